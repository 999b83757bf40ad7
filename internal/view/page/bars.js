// Interval bars, and the scale that they share.

// bounded keeps the arithmetic of a scale finite, whatever a saved result holds.
const bounded = (x) => clamp(x, -1e15, 1e15);

// fitScale returns a scale for some rows of the bar columns. It cuts off an interval far wider than
// the others, as that of a model with one vote, which would squeeze them all into a dot.
function fitScale(bars, rows) {
  const valuesOf = (pick) => ascending(bars.flatMap((column) => rows.map((row) => pick(column, row)))
    .filter(Number.isFinite).map(bounded));
  const points = valuesOf(({ keys }, row) => keys[row]);
  const widths = valuesOf(({ lower, upper }, row) => (upper[row] ?? NaN) - (lower[row] ?? NaN));
  const [first, last] = [points[0] ?? 0, points.at(-1) ?? 1];
  const reach = Math.max(1.5 * (widths[widths.length >> 1] ?? 0), 0.2 * (last - first));
  let min = Math.max(Math.min(first, valuesOf(({ lower }, row) => lower[row])[0] ?? first), first - reach);
  let max = Math.min(Math.max(last, valuesOf(({ upper }, row) => upper[row]).at(-1) ?? last), last + reach);
  const { ends, reference, percent } = bars[0].scale;
  if (reference !== undefined) [min, max] = [Math.min(min, reference), Math.max(max, reference)];
  return { ...scaleBetween(...(ends ?? [min, max]), percent), reference };
}

// scaleBetween returns {min, max, ticks}, with the ticks at round numbers.
function scaleBetween(min, max, percent) {
  const least = Math.max(0.004, 1e-9 * Math.abs(max));
  if (max - min < least) [min, max] = [min - least / 2, max + least / 2];

  const power = 10 ** Math.floor(Math.log10((max - min) / 5));
  const step = [1, 2, 5, 10].map((multiple) => multiple * power).find((size) => size >= (max - min) / 5);
  const label = (x) => String(Number(x.toPrecision(10)));
  const ticks = indices(6).map((i) => (Math.ceil(min / step) + i) * step).filter((at) => at <= max)
    .map((at) => ({ at, label: percent ? `${label(100 * at)}%` : label(at) }));
  return { min, max, ticks };
}

function position(scale, x) {
  return `${(100 * clamp((x - scale.min) / (scale.max - scale.min), 0, 1)).toFixed(2)}%`;
}

// axis labels a column of bars. A crowded one has only its outer labels, each of which keeps to its own side.
function axis({ ticks, ...scale }, crowded) {
  const label = ({ at, label }, bound = (place) => place) =>
    element("span.tick", { "--at": bound(position(scale, at), `${label.length / 2 + 0.5}ch`) }, label);
  if (!crowded || ticks.length < 2) return track(ticks.map((tick) => label(tick)));
  const middle = position(scale, (ticks[0].at + ticks.at(-1).at) / 2);
  return track(
    label(ticks[0], (place, half) => `min(${place}, ${middle} - ${half})`),
    label(ticks.at(-1), (place, half) => `max(${place}, ${middle} + ${half})`));
}

const track = (...marks) => element("div.track", { "aria-hidden": "true" }, marks);

function bar(scale, { keys, lower, upper }, row) {
  const cut = `${lower[row] < scale.min ? "cut-low" : ""}.${upper[row] > scale.max ? "cut-high" : ""}`;
  return track(
    scale.ticks.map((tick) => element("span.rule", { "--at": position(scale, tick.at) })),
    scale.reference !== undefined && element("span.reference", { "--at": position(scale, scale.reference) }),
    lower[row] !== null && upper[row] !== null &&
      element(`span.interval.${cut}`, { "--at": position(scale, lower[row]), "--to": position(scale, upper[row]) }),
    keys[row] !== null && element("span.point", { "--at": position(scale, keys[row]) }));
}

