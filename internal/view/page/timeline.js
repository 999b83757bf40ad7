// A plot of scores over time.

const lineColors = 7;
const labelHeight = 17;
const minWidthForNames = 480; // pixels

// pointsOf lists the points of a line. Where a solid and a dashed stroke meet, the point is not weak.
function pointsOf(line) {
  const points = new Map();
  for (const { steps, scores, lower, upper, dashed } of line.strokes) {
    steps.forEach((step, i) => {
      const weak = Boolean(dashed) && points.get(step)?.weak !== false;
      points.set(step, { step, score: scores[i], lower: lower[i], upper: upper[i], weak });
    });
  }
  return [...points.values()];
}

// scaleOfLines lets weak points run off the plot, unless a line has no other, or ends in one.
function scaleOfLines(lines) {
  const fitted = lines.flatMap(({ points }) => points.every(({ weak }) => weak)
    ? points
    : points.filter((point) => !point.weak || point === points.at(-1)));
  const scores = ascending(fitted.map(({ score }) => score));
  const widths = ascending(fitted.map(({ lower, upper }) => upper - lower));
  const room = Math.max(0.7 * widths[widths.length >> 1], (scores.at(-1) - scores[0]) / 20, 2);
  return scaleBetween(bounded(scores[0] - room), bounded(scores.at(-1) + room));
}

// spreadLabels pushes heights, which are in order from the top, a line apart and above the bottom.
function spreadLabels(wanted, bottom) {
  const places = [];
  for (const y of wanted) places.push(Math.max(y, (places.at(-1) ?? -Infinity) + labelHeight));
  for (let i = places.length - 1; i >= 0; i--) {
    places[i] = Math.min(places[i], (places[i + 1] ?? bottom + labelHeight) - labelHeight);
  }
  return places;
}

// spanOfLines returns the part of the axis of time that the lines need: from the first of them, if that
// leaves two ticks, to the end.
function spanOfLines({ steps, ticks }, lines) {
  const start = steps[Math.min(...lines.map(({ points }) => points[0].step))].at;
  const first = Math.max(Math.min(start, ticks.at(-2)?.at ?? -Infinity), steps[0].at);
  return [first, steps.at(-1).at];
}

// lineFrame places steps and scores in a picture of a given width. A phone has no room for names beside it,
// and leaves those to the readout.
function lineFrame(timeline, lines, width) {
  const longest = Math.max(0, ...lines.map(({ name }) => printable(name).length));
  const letters = Math.min(longest, Math.floor(width / 32));
  const namesBeside = width >= minWidthForNames;
  const [left, right] = [52, width - (namesBeside ? 7.2 * letters + 36 : 24)];
  const [top, bottom] = [36, 36 + Math.max(Math.min(380, 0.75 * width), labelHeight * lines.length)];
  const [first, last] = spanOfLines(timeline, lines);
  const scale = scaleOfLines(lines);
  const xAt = (at) => left + 8 + (right - left - 16) * (first === last ? 0.5 : (at - first) / (last - first));
  return {
    left, right, top, bottom, scale, letters, namesBeside, xAt,
    ticks: timeline.ticks.filter(({ at }) => at >= first),
    firstStep: timeline.steps.findIndex(({ at }) => at >= first),
    x: (step) => xAt(timeline.steps[step].at),
    y: (score) => top + (bottom - top) * (scale.max - score) / (scale.max - scale.min),
  };
}

function timeAxis({ left, right, bottom, ticks, xAt }) {
  return [
    shape("line.axis", { x1: left, x2: right, y1: bottom, y2: bottom }),
    spacedTicks(ticks, xAt).map(({ at, label }) => [
      shape("line.axis", { x1: xAt(at), x2: xAt(at), y1: bottom, y2: bottom + 5 }),
      shape("text", { x: xAt(at), y: bottom + 16, "text-anchor": "middle" }, label)]),
  ];
}

// lineStrokes draws every band, and then every line over them, in an inner picture that cuts them off.
function lineStrokes(lines, { left, right, top, bottom, x, y }) {
  const strokes = lines.toReversed().flatMap(({ strokes, color }) =>
    strokes.map((stroke) => ({ ...stroke, style: `${color}.${stroke.dashed ? "dashed" : ""}` })));
  const band = ({ steps, lower, upper, style }) => {
    const sides = steps.length === 1 ? [-3, 3] : [0]; // a band needs some width
    const edge = (ends) =>
      steps.flatMap((step, i) => ends[i] === null ? [] : sides.map((side) => `${x(step) + side},${y(ends[i])}`));
    return shape(`polygon.band.${style}`, { points: [...edge(upper), ...edge(lower).reverse()].join(" ") });
  };
  const stroke = ({ steps, scores, style }) => steps.length === 1
    ? shape(`circle.dot.${style}`, { cx: x(steps[0]), cy: y(scores[0]), r: 2 })
    : shape(`polyline.stroke.${style}`, { points: steps.map((step, i) => `${x(step)},${y(scores[i])}`).join(" ") });
  const [width, height] = [Math.max(right - left, 1), bottom - top];
  return shape("svg", { x: left, y: top, width, height, viewBox: `${left} ${top} ${width} ${height}` },
    strokes.filter(({ banded }) => banded).map(band), strokes.map(stroke));
}

// lineLabels names the lines that reach the last step beside the plot, and the others where they end.
// It also marks their events.
function lineLabels(timeline, lines, { left, right, top, bottom, letters, namesBeside, x, y }) {
  const label = (name, attributes) => {
    const characters = [...printable(name)];
    const short = characters.length > letters ? `${characters.slice(0, letters - 1).join("")}…` : name;
    return shape("text.label", attributes, short, shape("title", {}, name));
  };
  const taken = [];
  const note = (text, color, atX, atY) => {
    const half = 3.6 * Math.min(text.length, letters) + 3;
    const middle = clamp(atX, left + half, right - half);
    const isFree = (height) => height > top - 8 && height < bottom - 8 && taken.every((other) =>
      Math.abs(other.middle - middle) > other.half + half || Math.abs(other.height - height) > labelHeight - 2);
    const heights = indices(24).flatMap((i) => [atY - (i + 1) * labelHeight, atY + (i + 1) * labelHeight]);
    const crosses = (height) => lines.some(({ points }) => points.slice(1).some((to, i) => {
      const ends = [y(points[i].score), y(to.score)];
      return x(points[i].step) < middle + half && x(to.step) > middle - half &&
        Math.min(...ends) < height + 8 && Math.max(...ends) > height - 8;
    }));
    const free = heights.filter(isFree);
    const height = free.slice(0, 12).find((place) => !crosses(place)) ?? free[0] ?? heights[0];
    taken.push({ middle, half, height });
    return [
      shape(`line.leader.${color}`, { x1: atX, x2: atX, y1: atY, y2: height + (height < atY ? 7 : -7) }),
      label(text, { x: middle, y: height, "text-anchor": "middle" })];
  };

  const ends = lines.map(({ name, color, points }) => ({ name, color, ...points.at(-1) }));
  const beside = ends.filter(({ step }) => step === timeline.steps.length - 1).sort((a, b) => b.score - a.score);
  const heights = spreadLabels(beside.map(({ score }) => y(score)), bottom);
  const event = ({ color, points }, { step, rise, label, text }) => {
    const { score } = points.find((point) => point.step >= step) ?? points.at(-1);
    const [atX, atY, tip] = [x(step), clamp(y(score), top, bottom), rise ? -7 : 7];
    const d = `M${atX},${atY + tip} l-6.5,${-1.7 * tip} h13 Z`;
    return [...note(label, color, atX, atY), shape(`path.event.${color}`, { d }, shape("title", {}, text))];
  };
  return [
    ...ends.map(({ color, step, score, weak }) =>
      shape(`circle.dot.${color}.${weak ? "dashed" : ""}`, { cx: x(step), cy: y(score), r: 3.2 })),
    ...beside.map(({ name, color, step, score }, i) => namesBeside ? [
      shape(`path.leader.${color}`, { d: `M${x(step) + 6},${y(score)} L${x(step) + 18},${heights[i]} h8` }),
      label(name, { x: x(step) + 30, y: heights[i] })] : []),
    ...ends.filter((end) => !beside.includes(end)).map((end) => note(end.name, end.color, x(end.step), y(end.score))),
    ...lines.flatMap((line) => line.events.map((each) => event(line, each))),
  ];
}

// timelinePlot returns a card, to be put anywhere, that draws the lines of some names and follows its own width.
// A name's place in the list sets its colour, and a name that has no line is passed over.
// Pointing at the plot, a tap, or the arrow keys, read out the scores of a step, which at first is current.
function timelinePlot(timeline, names, current = timeline.steps.length - 1) {
  const lines = names.flatMap((name, i) => {
    const at = timeline.lines.findIndex((line) => line.name === name);
    if (at < 0) return [];
    const events = (timeline.events ?? []).filter(({ line }) => line === at);
    return { ...timeline.lines[at], events, points: pointsOf(timeline.lines[at]), color: `c${i % lineColors}` };
  });
  if (lines.length === 0) return emptyCard("No line to draw.");

  const cursor = shape("line.axis", { "stroke-dasharray": "2 3" });
  const readout = element("p.readout", { role: "status" });
  const picture = shape("svg", { tabindex: 0, role: "img", "aria-label": `${timeline.heading} over time` });
  let frame;
  const read = (step) => {
    current = clamp(step, frame.firstStep, timeline.steps.length - 1);
    setAttributes(cursor, { x1: frame.x(current), x2: frame.x(current), y1: frame.top, y2: frame.bottom });
    const found = lines.map((line) => ({ ...line, ...line.points.find(({ step }) => step === current) }))
      .filter(({ step }) => step === current).sort((a, b) => b.score - a.score);
    readout.replaceChildren(element("b", {}, timeline.steps[current].label),
      ...found.map(({ name, color, score, lower, upper, weak }) => element(`span.swatch.${color}`, {},
        isolated(name), ` ${Math.round(score)}${weak ? "?" : ""}`,
        lower !== null && ` (${Math.round(lower)}–${Math.round(upper)})`)));
  };
  const draw = (width) => {
    frame = lineFrame(timeline, lines, width);
    picture.setAttribute("viewBox", `0 0 ${width} ${frame.bottom + 34}`);
    const axes = [scoreAxis(timeline.heading, frame.scale.ticks, frame), timeAxis(frame)];
    const parts = [axes, cursor, lineStrokes(lines, frame), lineLabels(timeline, lines, frame)];
    picture.replaceChildren(...parts.flat(Infinity));
    read(current);
  };
  const point = ({ clientX }) => {
    const distance = (step) => Math.abs(picture.getBoundingClientRect().left + frame.x(step) - clientX);
    read(indices(timeline.steps.length).reduce((best, step) => distance(step) < distance(best) ? step : best));
  };
  picture.addEventListener("pointermove", point);
  picture.addEventListener("pointerdown", point); // a finger that taps never moves
  picture.addEventListener("keydown", ({ key }) => read(current + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)));

  const card = element("div.card.plot.timeline", { "--opacity": Math.min(0.16, 0.6 / lines.length) }, picture, readout);
  followWidth(card, draw);
  return card;
}
