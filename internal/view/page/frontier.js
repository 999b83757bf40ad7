// The score against a field that is a number, such as a price, and the frontier: the models that
// nothing beats on both.

// More is better of these; of any other field, less. The plot says which it takes, and the reader can turn it round.
const moreIsBetter = /context|window|length|speed|throughput|tps|(per|\/)[ _-]?s(ec|\b)|score|accuracy|year/i;
const alwaysLessIsBetter = /price|cost|latency/i;
const maxLinearRatio = 30;

// frontierOf returns the points that no other equals on both counts and beats on one. sign is 1 if more is better.
function frontierOf(points, sign) {
  const frontier = [];
  for (const point of points.toSorted((a, b) => sign * (b.x - a.x) || b.score - a.score)) {
    const best = frontier.at(-1);
    if (!best || point.score > best.score || (point.score === best.score && point.x === best.x)) frontier.push(point);
  }
  return frontier;
}

// fieldPoints returns the rows that can be plotted. The ratings of other groups do not compare with the first's.
function fieldPoints(section, field, matches) {
  const [names, score, bars] = [namesOf(section), columnOf(section, "score"), columnOf(section, "bar")];
  const runs = runsOf(section.tables[0]);
  const rows = indices(names.length).filter((row) => matches(names[row]));
  const unit = bars?.scale.percent ? 100 : 1;
  const points = rows.filter((row) => runs[row] === runs[0]).map((row) => ({
    name: names[row], x: fieldNumber(field, names[row]), weak: isMarked(score, row),
    score: parseFloat(score.cells[row]), // as the table shows it
    lower: unit * (bars?.lower[row] ?? NaN), upper: unit * (bars?.upper[row] ?? NaN),
    words: `${score.heading} ${score.cells[row]}, ${field.name} ${fieldText(field, names[row])}`,
  })).filter(({ x, score }) => x !== null && Number.isFinite(score));
  return { points, leftOut: rows.length - points.length };
}

// plotSettings returns the reader's choices, or else what suits the field.
function plotSettings(numeric) {
  const { plot, better, axis } = place.settings;
  const field = numeric.find(({ name }) => name === plot) ?? numeric[0];
  const numbers = knownNumbers(field);
  const canLog = numbers[0] >= 0 && numbers.at(-1) > 0;
  const isWide = numbers.at(-1) > maxLinearRatio * numbers.find((x) => x > 0);
  const suitsMore = moreIsBetter.test(field.name) && !alwaysLessIsBetter.test(field.name);
  return {
    field, canLog,
    more: better ? better === "more" : suitsMore,
    log: canLog && (axis ? axis === "log" : isWide),
  };
}

function frontierPart(section, matches) {
  const numeric = fields.filter(({ numbers }) => numbers);
  const score = columnOf(section, "score");
  if (numeric.length === 0 || !score) return null;
  const { field, more, log, canLog } = plotSettings(numeric);
  const { points, leftOut } = fieldPoints(section, field, matches);
  const frontier = frontierOf(points, more ? 1 : -1);

  const setting = (id, label, choices, chosen, changesOf) =>
    menu({ id, "aria-label": label }, choices, chosen, (value) => {
      amend(changesOf(value));
      document.getElementById("frontier").replaceWith(frontierPart(section, matches));
      document.getElementById(id).focus();
    });
  const controls = element("div.picks", {},
    numeric.length > 1 && setting("plot", "Field", numeric.map(({ name }) => [name, name]), field.name,
      (plot) => ({ plot, better: "", axis: "" })),
    setting("better", "Direction", [["less", "Less is better"], ["more", "More is better"]], more ? "more" : "less",
      (better) => ({ better })),
    canLog && setting("axis", "Axis", [["linear", "Linear axis"], ["log", "Log axis"]], log ? "log" : "linear",
      (axis) => ({ axis })));
  const best = frontier.toReversed().map(({ name }) => modelLink(section, name));
  const card = points.length === 0
    ? emptyCard("No model to plot.")
    : scatterCard({ points, frontier, log, section, xHeading: field.name, yHeading: score.heading });
  return part("frontier", [`${score.heading} against `, isolated(field.name)],
    controls, card,
    best.length > 0 && element("p.best", {}, "Nothing shown beats these on both: ", listOf(best, 30), "."),
    noteOf([
      "That goes by the scores alone, so a model just off the line may be as good. Upright lines are intervals.",
      points.some(({ weak }) => weak) && " A hollow point is provisional.",
      leftOut > 0 && ` Left out, for lack of a number or of a score that compares: ${count(leftOut, "model")}.`,
    ]));
}
