// The order of a table's rows. A sort is {column, direction}, and a sorting keeps one: {get, set}.

const isText = (column) => column.role === "name" || column.role === "words";
const sortable = (column) => column.role !== "bar" && column.role !== "spark";

// naturalDirection puts the best first, or texts in the order of the alphabet.
const naturalDirection = (column) => (isText(column) || column.role === "rank" ? 1 : -1);
const directionName = (direction) => (direction > 0 ? "ascending" : "descending");

// comparer orders rows by a column, with blanks last in either direction.
function comparer({ column, direction }) {
  const valueOf = (row) => (column.keys ? column.keys[row] : column.cells[row] || null);
  return (a, b) => {
    const [x, y] = [valueOf(a), valueOf(b)];
    if (x === null || y === null) return (x === null) - (y === null);
    return direction * (column.keys ? x - y : collator.compare(x, y));
  };
}

const sorts = new WeakMap(); // by table, so that an order outlasts a search
const rememberedSorting = (table) => ({ get: () => sorts.get(table), set: (sort) => sorts.set(table, sort) });

// addressedSorting keeps the sort in the address, so that it also holds on the next slice.
function addressedSorting(table) {
  const keyOf = (column) => (column.field ? `field.${column.heading}` : column.heading);
  return {
    get() {
      const column = table.columns.filter(sortable).find((each) => keyOf(each) === place.settings.sort);
      const direction = [1, -1].find((each) => directionName(each) === place.settings.order);
      return column && { column, direction: direction ?? naturalDirection(column) };
    },
    set({ column, direction }) {
      amend({ sort: keyOf(column), order: direction !== naturalDirection(column) && directionName(direction) });
    },
  };
}

// sortMenu sorts by any column, on a phone that has no room for all their headings.
function sortMenu(columns, sortBy) {
  const choices = columns.filter(sortable)
    .map((column) => [column, [column.group, column.heading].filter(Boolean).join(": ")]);
  const select = menu({}, [[null, "…"], ...choices], null, sortBy);
  select.options[0].disabled = true;
  const reverse = element("button.button", { type: "button" }, "Reverse");
  reverse.addEventListener("click", () => sortBy(choices[select.selectedIndex - 1][0]));
  return {
    node: element("div.sorter", {}, element("label", {}, "Sort by ", select), reverse),
    show(sort) {
      select.selectedIndex = 1 + choices.findIndex(([column]) => column === sort?.column);
      reverse.hidden = !sort;
    },
  };
}
