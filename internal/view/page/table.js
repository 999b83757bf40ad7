// A sortable table of rows, with interval bars.

const firstRows = 50;
const collator = new Intl.Collator("en", { numeric: true });
const sorts = new WeakMap(); // by table, so that an order outlasts a search

const isText = (column) => column.role === "name" || column.role === "words";
const isMarked = (column, row) => column.role === "score" && column.cells[row].endsWith("?");
const hasMarks = (table) =>
  table.columns.some((column) => column.cells?.some((_, row) => isMarked(column, row)));
const rowCount = (table) => (table.columns[0].cells ?? table.columns[0].keys ?? []).length;

// matchingRows returns the rows of which some name passes the search.
function matchingRows(table, matches) {
  const names = table.columns.filter((column) => column.role === "name");
  const passes = (row) => names.length === 0 || names.some((column) => matches(column.cells[row]));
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

// comparer orders rows by a column, with blanks last in either direction.
function comparer({ column, direction }) {
  if (!column.keys) return (a, b) => direction * collator.compare(column.cells[a], column.cells[b]);
  return (a, b) => {
    const [x, y] = [column.keys[a], column.keys[b]];
    return x === null || y === null ? (x === null) - (y === null) : direction * (x - y);
  };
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

function tableCard(table, label, matches) {
  const rows = matchingRows(table, matches);
  if (rows.length === 0) {
    return element("div.card.empty", {}, rowCount(table) === 0 ? "Nothing is listed." : "No name matches the search.");
  }
  const hidden = (column) => (column.detail && !roomy.matches) || (column.minor && narrow.matches);
  const columns = table.columns.filter((column) => !hidden(column));
  const hiddenRange = table.columns.find((column) => column.role === "range" && !columns.includes(column));
  const bars = columns.filter((column) => column.role === "bar");
  const runs = runsOf(table);
  const body = element("tbody");
  let shown = 0;

  const cell = (column, row, scale) => {
    if (column.role === "bar") return element("td.bar", {}, bar(scale, column, row));
    if (column.role === "name") return element("th.name", { scope: "row" }, isolated(column.cells[row]));
    const text = isMarked(column, row)
      ? [column.cells[row].slice(0, -1), element("span.mark", { title: data.markLegend }, "?")]
      : column.cells[row];
    return element(`td.${column.role}`, {}, text,
      column.role === "score" && hiddenRange && element("small", {}, hiddenRange.cells[row]));
  };
  const draw = () => {
    const sort = sorts.get(table);
    const compare = sort ? comparer(sort) : () => 0;
    rows.sort((a, b) => runs[a].row - runs[b].row || compare(a, b) || a - b);
    const scale = bars.length > 0 && fitScale(bars, rows.slice(0, shown));
    body.replaceChildren();
    rows.slice(0, shown).forEach((row, i) => {
      if (runs[row].label && runs[row] !== runs[rows[i - 1]]) {
        body.append(element("tr.break", {}, element("th", { colspan: columns.length }, runs[row].label)));
      }
      body.append(element("tr", {}, columns.map((column) => cell(column, row, scale))));
    });
    const order = sort?.direction > 0 ? "ascending" : "descending";
    columns.forEach((column, i) => {
      if (column.role === "bar") headings[i].replaceChildren(axis(scale, narrow.matches || bars.length > 1));
      else if (column === sort?.column) headings[i].setAttribute("aria-sort", order);
      else headings[i].removeAttribute("aria-sort");
    });
  };
  const sortBy = (column) => {
    const before = sorts.get(table);
    const natural = isText(column) || column.role === "rank" ? 1 : -1;
    sorts.set(table, { column, direction: before?.column === column ? -before.direction : natural });
    draw();
  };
  const headings = columns.map((column) => column.role === "bar"
    ? element("td.bar")
    : element(`th.${column.role}`, { scope: "col" },
      element("button", { type: "button", title: column.hint, onclick: () => sortBy(column) }, column.heading)));

  const head = element("thead", {}, groupHeadings(columns), element("tr", {}, headings));
  const footer = pager(rows.length, firstRows, (n) => {
    shown = n;
    draw();
  });
  const kind = bars.length > 0 ? "barred" : "";
  const grid = element(`table.rows.${kind}`, { "aria-label": label }, head, body);
  return element("div.card", {}, scroller(label, grid), footer);
}

