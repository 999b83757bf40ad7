// Heatmaps of names by the values of a dimension, and confusion matrices.

const maxHeatColumns = 40;

// heatmapPart draws a heatmap, whose columns lead to their slices.
function heatmapPart(heatmap, matches) {
  const named = (names) => (names ?? []).map((name, index) => ({ name, index }));
  let columns = named(heatmap.columns);
  const width = columns.length;
  const cells = new Map((heatmap.cells ?? []).map((cell) => [cell.r * width + cell.c, cell]));
  let note = heatmap.note;
  if (width > maxHeatColumns) {
    const filled = columns.map(() => 0);
    for (const cell of cells.values()) filled[cell.c]++;
    columns = columns.sort((a, b) => filled[b.index] - filled[a.index]).slice(0, maxHeatColumns);
    note += ` These are the ${maxHeatColumns} fullest of ${count(width, "column")}; the JSON has them all.`;
  }
  const sliceAddress = (value) => {
    const section = findSection(heatmap.dimension, value);
    return section && addressOf(section, place.settings);
  };
  const card = gridCard({
    label: heatmap.caption,
    fromZero: heatmap.fromZero,
    rows: named(heatmap.rows).filter(({ name }) => !heatmap.dimension || matches(name)),
    columns: columns.map((column) => ({ ...column, href: sliceAddress(column.name) })),
    cellAt(row, column) {
      const cell = cells.get(row.index * width + column.index);
      const figure = heatmap.fromZero ? cell?.text : `${cell?.text}%`;
      const words = () => [isolated(row.name), ", ", isolated(column.name), `: ${figure}`,
        cell.note && ` (${cell.note})`];
      return cell && { ...cell, words };
    },
  });
  return part(null, heatmap.caption, noteOf(note), card);
}
