// What the view of one model and the view of two have in common.

const slicesHeading = data.timeline ? "In every period" : "On every slice";

// everyBoard lists the sections that have numbers of their own, each dimension's in the picker's order.
const everyBoard = () => [...dimensions.values()].flatMap(inListOrder).filter((section) => !isHistory(section));

// sliceCard draws a table whose items each have a section, under a break for each dimension.
// A slice's name leads to the same view of that slice.
function sliceCard(items, columns, current) {
  const names = { role: "name", heading: "Slice", cells: ({ section }) => sliceName(section) };
  const table = { ...tableOf(items, [names, ...columns]), breaks: {} };
  items.forEach(({ section: { dimension } }, row) => {
    if (dimension !== "overall" && dimension !== items[row - 1]?.section.dimension) table.breaks[row] = dimension;
  });
  const nameCell = (name, row) => {
    const { section, badge } = items[row];
    const href = addressOf(section, place.settings);
    return [
      element("a", { href, "aria-current": section === current && "true" }, nameOf(name)),
      badge && element("span.badge", {}, badge),
    ];
  };
  return [tableCard(table, slicesHeading, { nameCell }), markLegend(table)];
}

// placing returns a row's rank among those that it compares with, as "3 of 12".
function placing(section, row) {
  const rivals = section.headToHead?.groups.filter((group) => group === groupOf(section, row)) ?? namesOf(section);
  const apart = groupOf(section, row) !== groupOf(section, 0) ? ` (group ${groupOf(section, row)})` : "";
  return `${columnOf(section, "rank").cells[row]} of ${grouped(rivals.length)}${apart}`;
}

// standing lists a model's numbers on a board, and then its fields, as [heading, text, hint].
function standing(section, name) {
  const row = namesOf(section).indexOf(name);
  const isNumber = ({ role, field, cells }) => row >= 0 && cells && role !== "name" && !field;
  const textOf = (column) => (column === columnOf(section, "rank") ? placing(section, row) : column.cells[row]);
  return {
    numbers: section.tables[0].columns.filter(isNumber).map((column) => [column.heading, textOf(column), column.hint]),
    described: fields.map((field) => [field.name, fieldText(field, name)]),
  };
}

// tiles draws what standing returns.
function tiles({ numbers, described }) {
  const tile = ([heading, text, hint]) =>
    text && element("div", { title: hint }, element("dt", {}, heading), element("dd", {}, isolated(text)));
  return [
    element("dl.tiles", {}, numbers.map(tile)),
    described.some(([, text]) => text) && element("dl.tiles.described", {}, described.map(tile)),
  ];
}

// profileLead heads a view with the way back, its title, and the board that its numbers are from.
function profileLead(board, title, flag) {
  return [
    element("a.back", { href: addressOfModels(place.section) }, "All models"),
    element("div.lead", {},
      element("h2", { tabindex: -1 }, title),
      element("span.summary", {}, isolated(board.heading), ` · ${board.summary}`),
      flag),
    noteOf(board.about),
  ];
}

const historyPart = (names) => data.timeline && part("history", "History", linesWithFindings(data.timeline, names));
