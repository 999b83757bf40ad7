// A plot of points {name, x, score, lower, upper, weak, words}, with steps along their frontier.

const maxPoints = 1000;
const roomForName = 60; // pixels of width for each point, below which only the frontier is named
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

// linearAxis returns {fraction, ticks} for some values, with a little room at each end.
function linearAxis(numbers) {
  const sorted = ascending(numbers);
  const room = (sorted.at(-1) - sorted[0]) / 16 || 1;
  const { min, max, ticks } = scaleBetween(bounded(sorted[0] - room), bounded(sorted.at(-1) + room));
  const labelled = ticks.map(({ at, label }) => ({ at, label: Math.abs(max) > 1e4 ? compact.format(at) : label }));
  return { fraction: (x) => (x - min) / (max - min), ticks: labelled };
}

// logAxis gives 0, as the price of a free model, a place of its own to the left.
function logAxis(numbers) {
  const powers = ascending(numbers.filter((x) => x > 0).map(Math.log10));
  if (powers.length === 0) return linearAxis(numbers);
  const room = Math.max((powers.at(-1) - powers[0]) / 20, 0.2);
  const [low, high] = [powers[0] - room, powers.at(-1) + room];
  const start = numbers.includes(0) ? 0.12 : 0;
  const multiples = high - low < 3 ? [1, 2, 5] : [1];
  const ticks = indices(Math.ceil(high - low) + 1)
    .flatMap((i) => multiples.map((multiple) => multiple * 10 ** (Math.floor(low) + i)))
    .filter((at) => Math.log10(at) >= low && Math.log10(at) <= high);
  return {
    fraction: (x) => (x === 0 ? 0.03 : start + (1 - start) * (Math.log10(x) - low) / (high - low)),
    ticks: [...(start > 0 ? [0] : []), ...ticks].map((at) => ({ at, label: compact.format(at) })),
  };
}

// pointLabels names some points, the last first, wherever there is room.
function pointLabels(points, { left, right, x, y }) {
  const taken = points.map((point) => ({ from: x(point.x) - 5, to: x(point.x) + 5, height: y(point.score) }));
  return points.toReversed().map((point) => {
    const width = 6.8 * printable(point.name).length;
    const [atX, atY] = [x(point.x), y(point.score)];
    const [before, after] = [atX - 12 - width, atX + 12];
    const spots = [[before, atY - 12], [after, atY - 14], [before, atY + 14], [after, atY + 14]]
      .map(([from, height]) => ({ from, to: from + width, height }));
    const spot = spots.find(({ from, to, height }) => from > left && to < right + 12 &&
      taken.every((other) => to < other.from || from > other.to || Math.abs(other.height - height) >= 14));
    if (!spot) return null;
    taken.push(spot);
    const [near, anchor] = spot.from === before ? [spot.to, "end"] : [spot.from, "start"];
    return [
      shape("line.leader", { x1: atX, y1: atY, x2: near, y2: spot.height }),
      shape("text.label", { x: near, y: spot.height, "text-anchor": anchor }, point.name),
    ];
  });
}

function fieldAxis(heading, ticks, { left, right, top, bottom, x }) {
  return [
    shape("text", { x: (left + right) / 2, y: bottom + 34, "text-anchor": "middle" }, heading),
    spacedTicks(ticks, x).map(({ at, label }) => [
      shape("line.grid", { x1: x(at), x2: x(at), y1: top, y2: bottom }),
      shape("text", { x: x(at), y: bottom + 14, "text-anchor": "middle" }, label)]),
  ];
}

function scatterCard({ points, frontier, log, section, xHeading, yHeading }) {
  const onFrontier = new Set(frontier);
  const drawn = [...points.slice(0, maxPoints).filter((point) => !onFrontier.has(point)), ...frontier];
  const across = (log ? logAxis : linearAxis)(drawn.map(({ x }) => x));
  const margins = ascending(drawn.map(({ lower, upper }) => (upper - lower) / 2 || 0));
  const margin = margins[margins.length >> 1]; // a far wider interval is cut off
  const up = linearAxis(drawn.flatMap(({ score }) => [score - margin, score + margin]));
  const picture = shape("svg", { role: "img", "aria-label": `${yHeading} against ${xHeading}` });
  const cursor = shape("circle.ring", { r: 0 });
  const readout = element("p.readout", { role: "status" }, touchScreen.matches ? "Tap" : "Point at",
    " a model to read it.",
    drawn.length < points.length && ` Of those off the line, only the first ${grouped(maxPoints)} are drawn.`);
  let frame;

  const draw = (width) => {
    const [left, right, top, bottom] = [52, width - 20, 40, 40 + Math.min(400, 0.85 * width)];
    const x = (value) => left + (right - left) * across.fraction(value);
    const y = (score) => bottom - (bottom - top) * clamp(up.fraction(score), 0, 1);
    frame = { left, right, top, bottom, x, y };
    const steps = frontier.map((point, i) =>
      (i === 0 ? `M${x(point.x)},${y(point.score)}` : `H${x(point.x)}V${y(point.score)}`));
    const whisker = (point) => Number.isFinite(point.lower + point.upper) &&
      shape("line.whisker", { x1: x(point.x), x2: x(point.x), y1: y(point.lower), y2: y(point.upper) });
    const dot = (point) => shape(`circle.${onFrontier.has(point) ? "best" : "other"}.${point.weak ? "weak" : ""}`,
      { cx: x(point.x), cy: y(point.score), r: onFrontier.has(point) ? 5 : 3.5 });
    picture.setAttribute("viewBox", `0 0 ${width} ${bottom + 48}`);
    picture.replaceChildren(shape("g", {},
      scoreAxis(yHeading, up.ticks, frame), fieldAxis([xHeading, log && " (log axis)"], across.ticks, frame),
      drawn.map(whisker), shape("path.steps", { d: steps.join("") }),
      drawn.map(dot), pointLabels(drawn.length > width / roomForName ? frontier : drawn, frame), cursor));
  };
  const read = ({ clientX, clientY }) => {
    const box = picture.getBoundingClientRect();
    const distance = ({ x, score }) => Math.hypot(box.left + frame.x(x) - clientX, box.top + frame.y(score) - clientY);
    const point = drawn.reduce((nearest, each) => (distance(each) < distance(nearest) ? each : nearest));
    if (distance(point) > 24) return;
    setAttributes(cursor, { cx: frame.x(point.x), cy: frame.y(point.score), r: 8 });
    readout.replaceChildren(element("span", {}, modelLink(section, point.name), `: ${point.words}`));
  };
  picture.addEventListener("pointermove", read);
  picture.addEventListener("pointerdown", read);
  const card = element("div.card.plot.scatter", {}, picture, readout);
  followWidth(card, draw);
  return card;
}
