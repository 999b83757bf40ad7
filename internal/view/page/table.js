// A sortable table of rows, with interval bars.

const firstRows = 50;
const maxPhoneColumns = 4;
const maxUnbroken = 16; // characters of a field
const shownRows = new WeakMap(); // by table, so that a reader comes back to as many as they asked for

const isMarked = (column, row) => column.role === "score" && column.cells[row].endsWith("?");
const hasMarks = (table) =>
  table.columns.some((column) => column.cells?.some((_, row) => isMarked(column, row)));
const markLegend = (table) => hasMarks(table) && noteOf(data.markLegend);

// matchingRows returns the rows of which some name passes the search.
function matchingRows(table, matches) {
  const names = table.columns.filter((column) => column.role === "name");
  const passes = (row) => names.length === 0 || names.some((column) => matches(column.cells[row])) ||
    table.columns.some((column) => column.names?.[row]?.some(matches));
  return indices(rowCount(table)).filter(passes);
}

// runsOf returns, for each row, the break that it comes under.
function runsOf(table) {
  let run = { row: 0 };
  return indices(rowCount(table)).map((row) => {
    if (table.breaks?.[row]) run = { row, label: table.breaks[row] };
    return run;
  });
}

// groupHeadings returns the row of headings that neighbouring columns share, if there are any.
function groupHeadings(columns) {
  const spans = [];
  for (const column of columns) {
    if (spans.length > 0 && spans.at(-1).group === column.group) spans.at(-1).width++;
    else spans.push({ group: column.group, width: 1 });
  }
  return spans.some((span) => span.group) && element("tr", {},
    spans.map(({ group, width }) =>
      element(group ? "th.group" : "td", { colspan: width, scope: group && "colgroup" }, group)));
}

const hintsOf = (table) => table.columns.filter((column) => column.hint)
  .map((column) => element("p", {}, element("b", {}, column.heading), `: ${column.hint}.`));

// glossary explains the columns of a table. A phone has no pointer to show a heading's hint with.
function glossary(table) {
  const explained = table.columns.filter((column) => column.hint);
  return explained.length > 0 && element("details.glossary", {},
    element("summary", {}, explained.length > 1 ? "What do " : "What does ",
      listOf(explained.map((column) => column.heading)), " mean?"),
    hintsOf(table));
}

// layOut decides where each column goes. On a phone the interval goes under the score, and the
// other minor columns into a line under the row. A bar stays if there is room.
// In a wide window only the interval moves, and only to make room for several fields.
function layOut(table) {
  if (!narrow.matches) {
    const isFull = table.columns.filter(({ field }) => field).length > 2;
    const range = isFull && table.columns.find(({ role }) => role === "range");
    return { columns: table.columns.filter((column) => column !== range), range, below: [] };
  }
  const major = table.columns.filter((column) => !column.minor && !column.detail);
  const columns = major.filter((column) => column.role !== "bar" || major.length <= maxPhoneColumns);
  const moved = table.columns.filter((column) => !columns.includes(column) && column.role !== "bar");
  const range = columns.some(({ role }) => role === "score") && moved.find(({ role }) => role === "range");
  return { columns, range, below: moved.filter((column) => column !== range && !column.group) };
}

const kindOf = ({ role, field, keys }) => [role, field && "field", keys && "numeric"].filter(Boolean).join(".");

function cellText(column, row) {
  return isMarked(column, row)
    ? [column.cells[row].slice(0, -1), element("span.mark", { title: data.markLegend }, "?")]
    : column.cells[row];
}

function rowElements({ columns, range, below }, row, scale, nameCell) {
  const cell = (column) => {
    if (column.role === "bar") return element("td.bar", {}, bar(scale, column, row));
    if (column.role === "name") return element("th.name", { scope: "row" }, nameCell(column.cells[row], row));
    return element(`td.${kindOf(column)}.${column.cells[row].length > maxUnbroken ? "long" : ""}`, {},
      column.role === "words" ? nameOf(column.cells[row]) : cellText(column, row),
      column.role === "score" && range && element("small", {}, range.cells[row]));
  };
  const fact = (column) => element(`span.${column.role === "spark" ? "spark" : ""}`, {},
    isolated(column.heading), " ", element("b", {}, nameOf(column.cells[row])));
  const facts = below.filter((column) => column.cells[row]).map(fact);
  const indent = columns.findIndex(({ role }) => role === "name");
  return [
    element("tr", {}, columns.map(cell)),
    facts.length > 0 && element("tr.facts", {},
      indent > 0 && element("td", { colspan: indent }),
      element("td", { colspan: columns.length - Math.max(indent, 0) }, facts)),
  ].filter(Boolean);
}

// tableCard draws the rows that match. nameCell gets a name and its row, and returns what stands for it.
function tableCard(table, label, { matches = () => true, sorting = rememberedSorting(table), nameCell = nameOf }) {
  const rows = matchingRows(table, matches);
  if (rows.length === 0) return emptyCard(rowCount(table) === 0 ? "Nothing is listed." : nothingMatches());
  const layout = layOut(table);
  const { columns } = layout;
  const bars = columns.filter((column) => column.role === "bar");
  const crowded = narrow.matches || bars.length > 1 || columns.some(({ field }) => field);
  const runs = runsOf(table);
  const body = element("tbody");
  const byRank = table.columns[0].role === "rank" ? { column: table.columns[0], direction: 1 } : undefined;
  const currentSort = () => sorting.get() ?? byRank;
  let shown = 0;

  const draw = () => {
    const sort = currentSort();
    const compare = sort ? comparer(sort) : () => 0;
    rows.sort((a, b) => runs[a].row - runs[b].row || compare(a, b) || a - b);
    const scale = bars.length > 0 && fitScale(bars, rows.slice(0, shown));
    body.replaceChildren();
    rows.slice(0, shown).forEach((row, i) => {
      if (runs[row].label && runs[row] !== runs[rows[i - 1]]) {
        body.append(element("tr.break", {}, element("th", { colspan: columns.length }, runs[row].label)));
      }
      body.append(...rowElements(layout, row, scale, nameCell));
    });
    columns.forEach((column, i) => {
      if (column.role === "bar") headings[i].replaceChildren(axis(scale, crowded));
      else if (column === sort?.column) headings[i].setAttribute("aria-sort", directionName(sort.direction));
      else headings[i].removeAttribute("aria-sort");
    });
    if (sorter) sorter.show(sort);
  };
  const sortBy = (column) => {
    const before = currentSort();
    sorting.set({ column, direction: before?.column === column ? -before.direction : naturalDirection(column) });
    draw();
  };
  const heading = (column) => {
    if (column.role === "bar") return element("td.bar");
    const button = element("button", { type: "button", title: column.hint, onclick: () => sortBy(column) },
      nameOf(column.heading));
    const canSort = sortable(column) && rowCount(table) > 1;
    return element(`th.${kindOf(column)}`, { scope: "col" }, canSort ? button : column.heading);
  };
  const headings = columns.map(heading);
  const sorter = layout.below.length > 0 && rows.length > 2 && sortMenu(table.columns, sortBy);

  const footer = pager(rows.length, shownRows.get(table) ?? firstRows, (n) => {
    shown = n;
    if (n > firstRows) shownRows.set(table, n);
    draw();
  });
  const head = element("thead", {}, groupHeadings(columns), element("tr", {}, headings));
  const grid = element(`table.rows.${bars.length > 0 ? "barred" : ""}`, { "aria-label": label }, head, body);
  return [glossary(table), element("div.card", {}, sorter && sorter.node, scroller(label, grid), footer)];
}

// tableOf makes a table of the columns that hold something. Each is given as a column is, but with
// functions of an item in place of its lists.
function tableOf(items, columns) {
  const filled = ({ cells, keys, lower, upper, ...rest }) => ({
    ...rest,
    cells: cells && items.map((item) => cells(item) || ""),
    keys: keys && items.map((item) => keys(item) ?? null),
    lower: lower && items.map((item) => lower(item) ?? null),
    upper: upper && items.map((item) => upper(item) ?? null),
  });
  const holdsSomething = ({ cells, keys }) => cells?.some(Boolean) ?? keys.some(Number.isFinite);
  return { columns: columns.filter(Boolean).map(filled).filter((column, i) => i === 0 || holdsSomething(column)) };
}
