// Heatmaps and the head-to-head matrix.

const firstHeatRows = 20;
const mostHeatColumns = 40;
const mostOpponents = 20;

function shade(share, fromZero) {
  const strength = fromZero ? share : Math.abs(2 * share - 1) ** 0.75; // most shares lie near one half
  const side = fromZero || share >= 0.5 ? "high" : "low";
  const deep = side === "high" && strength > 0.815;
  return { classes: deep ? "high.deep" : side, strength: `${Math.round(100 * strength)}%` };
}

// gridCard draws rows × columns of {name, href}. cellAt returns {share, text, words}, or nothing for a blank.
// The words of the cell under the pointer, or under the arrow keys, appear below the grid.
function gridCard({ label, rows, columns, cellAt, fromZero }) {
  if (rows.length === 0) return element("div.card.empty", {}, "No name matches the search.");
  const body = element("tbody");
  const readout = element("p.readout", { "aria-live": "polite" },
    "Point at a cell, or use the arrow keys, to read it.");
  let cursor = null;

  const select = (row, column) => {
    const cell = body.rows[row]?.cells[column + 1];
    if (!cell || column < 0) return null;
    cursor?.cell.classList.remove("cursor");
    cursor = { cell, row, column };
    cell.classList.add("cursor");
    readout.textContent = printable(cellAt(rows[row], columns[column])?.words ?? "Nothing is known here.");
    return cell;
  };
  const point = ({ target }) => {
    if (target.tagName === "TD") select(target.parentNode.sectionRowIndex, target.cellIndex - 1);
  };
  body.addEventListener("pointerover", point);
  body.addEventListener("click", point);

  const draw = (shown) => body.replaceChildren(...rows.slice(0, shown).map((row) => element("tr", {},
    element("th", { scope: "row", title: row.name }, isolated(row.name)),
    columns.map((column) => {
      const cell = cellAt(row, column);
      if (!cell) return element("td.blank");
      const { classes, strength } = shade(cell.share, fromZero);
      return element(`td.${classes}`, { "--strength": strength }, cell.text);
    }))));

  const longestWord = Math.max(0, ...columns.flatMap(({ name }) => name.split(" ", 8).map((word) => word.length)));
  const room = narrow.matches ? 30 : 125; // characters
  const upright = columns.length * (longestWord + 2) > room || columns.some(({ name }) => name.length > 40);
  const head = element("thead", {}, element("tr", {}, element("td"), columns.map(({ name, href }) =>
    element("th", { scope: "col", title: name }, element(href ? "a" : "span", { href }, isolated(name))))));
  const frame = scroller(label, element(`table.heat.${upright ? "upright" : ""}`, { "aria-label": label }, head, body));
  frame.addEventListener("keydown", (event) => {
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    const cell = step && (cursor ? select(cursor.row + step[0], cursor.column + step[1]) : select(0, 0));
    if (cell) {
      event.preventDefault();
      cell.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  });
  const key = element("div.key", { "aria-hidden": "true" },
    "0%", element(fromZero ? "span.from-zero" : "span"), "100%");
  const caption = element("div.caption", {}, readout, key);
  return element("div.card", {}, frame, caption, pager(rows.length, firstHeatRows, draw));
}

// heatmapParts returns a heatmap's card and its note. addressOf links a column to its slice.
function heatmapParts(heatmap, matches, addressOf) {
  const named = (names) => (names ?? []).map((name, index) => ({ name, index }));
  let columns = named(heatmap.columns);
  const width = columns.length;
  const cells = new Map((heatmap.cells ?? []).map((cell) => [cell.r * width + cell.c, cell]));
  let note = heatmap.note;
  if (width > mostHeatColumns) {
    const filled = columns.map(() => 0);
    for (const cell of cells.values()) filled[cell.c]++;
    columns = columns.sort((a, b) => filled[b.index] - filled[a.index]).slice(0, mostHeatColumns);
    note += ` These are the ${mostHeatColumns} fullest of ${count(width, "column")}; the JSON has them all.`;
  }
  const card = gridCard({
    label: heatmap.caption,
    fromZero: heatmap.fromZero,
    rows: named(heatmap.rows).filter(({ name }) => !heatmap.dimension || matches(name)),
    columns: columns.map((column) => ({ ...column, href: addressOf(heatmap.dimension, column.name) })),
    cellAt(row, column) {
      const cell = cells.get(row.index * width + column.index);
      const figure = heatmap.fromZero ? cell?.text : `${cell?.text}%`;
      return cell && { ...cell, words: `${row.name}, ${column.name}: ${figure}${cell.note ? ` (${cell.note})` : ""}` };
    },
  });
  return [noteOf(note), card];
}

// pairRecords returns a look-up of what is known of two rows, as seen from the first.
function pairRecords({ groups, records = [] }) {
  const byPair = new Map(records.map((record) => [record[0] * groups.length + record[1], record]));
  const negated = (x) => (x === null ? null : -x);
  return (a, b) => {
    const forward = byPair.get(a * groups.length + b);
    const record = forward ?? byPair.get(b * groups.length + a);
    if (!record) return null;
    const [, , wins, losses, ties, gap, lower, upper, verdict] = record;
    if (forward) return { wins, losses, ties, gap, lower, upper, verdict };
    return {
      wins: losses, losses: wins, ties,
      gap: negated(gap), lower: negated(upper), upper: negated(lower), verdict: negated(verdict),
    };
  };
}

// signed rounds a number of points, but never to 0: its sign is what a reader looks for.
function signed(x) {
  const size = Math.round(Math.abs(x)) || Number(Math.abs(x).toPrecision(1));
  return (x > 0 ? "+" : x < 0 ? "-" : "") + size;
}

function recordWords({ wins, losses, ties, gap, lower, upper, verdict }) {
  const record = `Won ${grouped(wins)}, lost ${grouped(losses)}, tied ${grouped(ties)}.`;
  const met = wins + losses + ties > 0 ? record : "They never met.";
  const interval = lower === null || upper === null ? "" : ` (${signed(lower)} to ${signed(upper)})`;
  const ending = { 1: ": ahead.", 0: ": too close to call.", "-1": ": behind." }[verdict] ?? ".";
  return ` ${met} Gap ${signed(gap)}${interval}${ending}`;
}

// headToHeadParts returns the matrix of the models that match the search, against each other and the leaders.
function headToHeadParts(section, matches) {
  const { strengths, groups, records } = section.headToHead;
  const names = section.tables[0].columns.find((column) => column.role === "name").cells;
  const models = names.map((name, index) => ({ name, index }));
  const rows = models.filter(({ name }) => matches(name));
  const leaders = models.filter(({ index }) => groups[index] === groups[rows[0]?.index]);
  const opponents = new Set([...rows.slice(0, mostOpponents / 2), ...leaders.slice(0, mostOpponents)]);
  const columns = [...opponents].slice(0, mostOpponents).sort((a, b) => a.index - b.index);
  const recordOf = pairRecords(section.headToHead);
  const card = gridCard({
    label: "Head to head", rows, columns,
    cellAt(row, column) {
      if (row === column || groups[row.index] !== groups[column.index]) return null;
      const record = recordOf(row.index, column.index);
      const share = 1 / (1 + Math.exp(strengths[column.index] - strengths[row.index]));
      const text = String(Math.round(100 * share));
      const chance = `${row.name} beats ${column.name} ${text}% of the time.`;
      return { share, text, words: record ? chance + recordWords(record) : chance };
    },
  });
  const note = "The chance, in percent, that the row beats the column, as the ratings imply."
    + (records ? " Each cell also holds the pair's record." : "")
    + (models.length > mostOpponents ? " Search for names, with commas between them, to compare any models." : "");
  return [noteOf(note), card];
}

