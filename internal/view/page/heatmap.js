// Heatmaps of names by the values of a dimension, and confusion matrices.

const maxHeatColumns = 40;

// heatmapPart draws a heatmap, whose columns lead to their slices. On the view of one of those, that column
// is always shown, and the rows that fill it come first.
function heatmapPart(heatmap, matches, slice) {
  const named = (names) => (names ?? []).map((name, index) => ({ name, index }));
  let columns = named(heatmap.columns);
  const width = columns.length;
  const cells = new Map((heatmap.cells ?? []).map((cell) => [cell.r * width + cell.c, cell]));
  const own = columns.find(({ name }) => heatmap.dimension === slice?.dimension && name === slice?.value);
  const fillsOwn = (row) => Boolean(own) && cells.has(row.index * width + own.index);
  let note = heatmap.markKey ? `${heatmap.note} ${heatmap.markKey}.` : heatmap.note;
  if (width > maxHeatColumns) {
    const filled = columns.map(() => 0);
    for (const cell of cells.values()) filled[cell.c]++;
    columns.sort((a, b) => (b === own) - (a === own) || filled[b.index] - filled[a.index]);
    columns = columns.slice(0, maxHeatColumns);
    const which = own ? `this slice and the ${maxHeatColumns - 1} fullest` : `the ${maxHeatColumns} fullest`;
    note += ` These are ${which} of ${count(width, "column")}; the JSON has them all.`;
  }
  const sliceAddress = (value) => {
    const section = findSection(heatmap.dimension, value);
    return section && addressOf(section, place.settings);
  };
  const card = gridCard({
    label: heatmap.caption,
    fromZero: heatmap.fromZero,
    rows: named(heatmap.rows).filter(({ name }) => !heatmap.dimension || matches(name))
      .sort((a, b) => fillsOwn(b) - fillsOwn(a)),
    columns: columns.map((column) => ({ ...column, href: sliceAddress(column.name), current: column === own })),
    cellAt(row, column) {
      const cell = cells.get(row.index * width + column.index);
      const figure = heatmap.fromZero ? cell?.text : `${cell?.text}%`;
      const words = () => [isolated(row.name), ", ", isolated(column.name), `: ${figure}`,
        cell.note && ` (${cell.note})`];
      // Chance gives cells of few votes the most extreme shares, so they get a mark and no shade.
      const marked = cell?.provisional && { text: `${cell.text}?`, share: 0.5 };
      return cell && { ...cell, ...marked, words };
    },
  });
  return part(null, heatmap.caption, noteOf(note), card);
}
