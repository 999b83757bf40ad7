// The parts of a history: the lines that the reader picks, and whether each model changed.

const maxOpenEvents = 10;

// findingsOf says of each name what the test for changes found.
const findingsOf = (timeline, names) => names
  .flatMap((name) => timeline.lines.find((line) => line.name === name) ?? [])
  .map(({ finding }) => element("p.finding.changes", {}, finding));

const linesWithFindings = (timeline, names) =>
  [findingsOf(timeline, names), timelinePlot(timeline, names), noteOf(timeline.note)];

// eventList lists the changes, and folds away all but the first few. choose gets the one that is clicked.
function eventList(events, choose) {
  const item = (event) => element("li", {},
    element("button", { type: "button", title: "Show it in the plot", onclick: () => choose(event) },
      event.rise ? "▲ " : "▼ ", isolated(event.text)));
  const list = (some) => element("ul.events", {}, some.map(item));
  const folded = events.slice(maxOpenEvents);
  return [
    list(events.slice(0, maxOpenEvents)),
    folded.length > 0 &&
      element("details.glossary", {}, element("summary", {}, count(folded.length, "more change")), list(folded)),
  ];
}

// timelinePart returns the plot with its picker, and the events, each of which picks its line.
// A name that is taken out leaves a hole among those picked, so that the others keep their colours.
function timelinePart(timeline) {
  const names = timeline.lines.map(({ name }) => name);
  let picked = place.settings.line?.filter((name) => name === "" || names.includes(name)) ??
    timeline.shown.map((line) => names[line]);
  const [chips, plot] = [element("span.chips"), element("div")];
  const draw = (step) => {
    chips.replaceChildren(...picked.map(chip).filter(Boolean));
    plot.replaceChildren(timelinePlot(timeline, picked, step), ...findingsOf(timeline, place.settings.line ?? []));
  };
  const setPicked = (line, step) => {
    picked = line;
    amend({ line });
    draw(step);
  };
  const pick = (name, step) => {
    const hole = picked.includes("") ? picked.indexOf("") : picked.length;
    setPicked(picked.includes(name) ? picked : picked.toSpliced(hole, 1, name), step);
  };
  const remove = (name) => {
    const at = picked.filter(Boolean).indexOf(name);
    setPicked(picked.map((other) => (other === name ? "" : other)));
    (chips.children[at] ?? chips.lastChild ?? clear).focus({ preventScroll: true });
  };
  const chip = (name, i) => name && element(`button.button.swatch.c${i % lineColors}`,
    { type: "button", "aria-label": `Remove ${name}`, onclick: () => remove(name) }, isolated(name));
  const add = chooser("add-line", "Add a line", "Add a line…", () => names.toSorted(collator.compare), (name) => {
    pick(name);
    add.show("");
  });
  const clear = element("button.button", { type: "button", onclick: () => setPicked([]) }, "Clear");
  const showEvent = ({ line, step }) => {
    pick(names[line], step);
    plot.firstChild.scrollIntoView({ block: "nearest" });
  };
  draw();
  return element("div", { id: "timeline" },
    element("div.picks", {}, chips, add.node, clear), plot, noteOf(timeline.note),
    eventList(timeline.events ?? [], showEvent), noteOf(timeline.eventNote));
}
