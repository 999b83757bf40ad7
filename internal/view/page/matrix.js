// The head-to-head matrix.

const maxOpponents = 20;

// nearestRows returns the rows of a row's group that are rated closest to it, in the order of the board.
function nearestRows(section, row, most) {
  const { strengths, groups } = section.headToHead;
  const distance = (other) => Math.abs(strengths[other] - strengths[row]);
  return indices(groups.length).filter((other) => other !== row && groups[other] === groups[row])
    .sort((a, b) => distance(a) - distance(b)).slice(0, most).sort((a, b) => a - b);
}

// matrixPart sets the models that match against each other, or a single one against its neighbours.
function matrixPart(section, matches) {
  const models = namesOf(section).map((name, index) => ({ name, index }));
  const rows = models.filter(({ name }) => matches(name));
  const columns = rows.length === 1
    ? nearestRows(section, rows[0].index, maxOpponents).map((index) => models[index])
    : rows.slice(0, maxOpponents);
  if (columns.length === 0) return null;
  const card = gridCard({
    label: "Head to head", rows, columns,
    cellAt(row, column) {
      if (row === column) return null;
      const words = () =>
        comparisonLines(comparison(section, row.name, column.name), " ", pairLink(section, row.name, column.name));
      const pair = pairOf(section, row.index, column.index);
      return { words, share: pair?.chance, text: pair && percentOf(pair.chance), firm: isCalled(pair) };
    },
  });
  const hasVerdicts = section.headToHead.records?.some((record) => record.at(-1) !== null);
  const note = [
    "The chance, in percent, that the row beats the column, as the ratings imply.",
    hasVerdicts && " A number is bold where one of the two is ahead; the others are not called.",
    " A gap is one rating less the other.",
    rows.length > maxOpponents && " Search for names, with commas between them, to choose the models.",
  ];
  return part("head-to-head", "Head to head", noteOf(note), card);
}
