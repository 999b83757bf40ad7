// The view of two models.

// recordBar draws the wins of each, with the ties between them.
function recordBar({ wins, losses, ties }) {
  const all = wins + losses + ties;
  const piece = (kind, n, text) => n > 0 && element(`span.${kind}`, { "--share": n }, n / all > 0.17 && text);
  return all > 0 && element("div.tally", { "aria-hidden": "true" },
    piece("c0", wins, count(wins, "win")), piece("ties", ties, count(ties, "tie")),
    piece("c1", losses, count(losses, "win")));
}

// pairSlicesPart sets the two side by side on every board that lists both.
function pairSlicesPart(board, names) {
  const boards = everyBoard();
  const everywhere = boards.map((section) => {
    const rows = names.map((name) => namesOf(section).indexOf(name));
    return { section, rows, pair: pairOf(section, ...rows) };
  });
  const items = everywhere.filter(({ rows }) => !rows.includes(-1));
  if (boards.length === 1 || items.length === 0) return null;

  const scoreColumn = (name, side) => ({
    role: "score", heading: name,
    cells: ({ section, rows }) => columnOf(section, "score")?.cells[rows[side]],
    keys: ({ section, rows }) => columnOf(section, "score")?.keys[rows[side]],
  });
  const anyVerdict = items.some(({ pair }) => Number.isFinite(pair?.verdict));
  const verdicts = {
    1: names[0], 0.5: `leans ${names[0]}`, 0: "too close", "-0.5": `leans ${names[1]}`, "-1": names[1],
    null: anyVerdict && "not tested",
  };
  const verdictOf = ({ section, pair }) => (pair ? verdicts[pair.verdict] : section.headToHead && "different groups");
  const gaps = { keys: ({ pair }) => pair?.gap, minor: true };
  const card = sliceCard(items, [
    ...names.map(scoreColumn),
    {
      ...gaps, role: "figure", heading: "Gap", minor: anyVerdict,
      hint: `The rating of ${names[0]} less that of ${names[1]}`,
      cells: ({ pair }) => pair && signed(pair.gap),
    },
    { ...gaps, role: "figure", heading: "Its interval", cells: ({ pair }) => pair && gapRange(pair) },
    {
      ...gaps, role: "bar", scale: { reference: 0 },
      lower: ({ pair }) => pair?.lower, upper: ({ pair }) => pair?.upper,
    },
    recordColumn(({ pair }) => pair, `The wins, losses and ties of ${names[0]} against ${names[1]}`),
    { role: "words", heading: anyVerdict ? "Ahead" : "Note", cells: verdictOf },
  ], board);
  const untested = items.filter(({ section, pair }) => !section.headToHead || pair?.verdict === null);
  const missing = boards.length - items.length;
  const notes = [
    data.scaleNote && "Boards have scales of their own, so compare the gaps from one to another, not the ratings.",
    ...new Set(untested.map(({ section }) => section.noVerdict)),
    items.some(({ pair }) => leans(pair)) && leanNote,
    missing > 0 && `One or both are not listed on ${count(missing, "other board")}.`,
  ];
  return part("slices", slicesHeading, notesOf(notes), card);
}

function versusView(section, names) {
  const board = boardOf(section);
  const compared = comparison(board, ...names);
  const warnings = warningParts(board);
  const side = (name, i) => element("div.card.standing", {},
    element(`h3.swatch.c${i}`, {}, nameCells(section)(name)), tiles(standing(board, name)));
  return [
    element("section", { id: "versus" },
      profileLead(board, [isolated(names[0]), " vs ", isolated(names[1])], warnings.flag),
      element("div.card.verdict", {}, comparisonLines(compared), compared.pair && recordBar(compared.pair)),
      compared.pair && element("details.glossary", {},
        element("summary", {}, "What do these numbers mean?"),
        element("p", {}, guide.pairNote), element("p", {}, data.legend), hintsOf(board.tables[0])),
      element("div.sides", {}, names.map(side))),
    historyPart(names),
    pairSlicesPart(board, names),
    warnings.list,
  ];
}
