// A grid of shaded cells, with a line that reads out the one in hand.

const firstGridRows = 20;
const arrowSteps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function shadedCell({ share, text, firm }, fromZero) {
  const strength = fromZero ? share : Math.abs(2 * share - 1) ** 0.75; // most shares lie near one half
  const side = fromZero || share >= 0.5 ? "high" : "low";
  const deep = side === "high" && strength > 0.815;
  return element(`td.${side}.${deep ? "deep" : ""}.${firm ? "firm" : ""}`,
    { "--strength": `${Math.round(100 * strength)}%` }, text);
}

// gridReadout returns the words of the cell under the pointer. A click or an arrow key pins a cell,
// so that the pointer can leave it; a second click or Escape lets it go.
function gridReadout(frame, body, wordsAt) {
  const readout = element("div.readout", { "aria-live": "polite" },
    touchScreen.matches ? "Tap a cell to read it." : "Point at a cell to read it. A click, or the arrow keys, pin it.");
  let cursor = null;
  let pinned = false;

  const select = (cell, pin) => {
    cursor?.classList.remove("cursor", "pinned");
    [cursor, pinned] = [cell, pin];
    cell.classList.add("cursor");
    cell.classList.toggle("pinned", pin);
    const words = wordsAt(cell.parentNode.sectionRowIndex, cell.cellIndex - 1);
    readout.replaceChildren(element("div", {}, words ?? "Nothing is known here."));
  };
  const neighbour = ([down, across]) => (cursor?.isConnected
    ? body.rows[cursor.parentNode.sectionRowIndex + down]?.cells[cursor.cellIndex + across]
    : body.querySelector("td"));

  body.addEventListener("pointerover", ({ target }) => {
    if (target.tagName === "TD" && !(pinned && cursor.isConnected)) select(target, false);
  });
  body.addEventListener("click", ({ target }) => {
    if (target.tagName === "TD") select(target, !(pinned && target === cursor));
  });
  frame.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && cursor?.isConnected) select(cursor, false);
    const cell = arrowSteps[event.key] && neighbour(arrowSteps[event.key]);
    if (cell?.tagName === "TD") {
      event.preventDefault();
      select(cell, true);
      cell.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  });
  return readout;
}

// gridCard draws rows × columns of {name, href, current}.
// cellAt returns {share, text, firm, words()}, or nothing for a blank.
function gridCard({ label, rows, columns, cellAt, fromZero }) {
  if (rows.length === 0) return emptyCard(nothingMatches());
  const body = element("tbody");
  const draw = (shown) => body.replaceChildren(...rows.slice(0, shown).map((row) => element("tr", {},
    element("th", { scope: "row", title: row.name }, nameOf(row.name)),
    columns.map((column) => {
      const cell = cellAt(row, column);
      return cell?.text ? shadedCell(cell, fromZero) : element("td.blank");
    }))));

  const longestWord = Math.max(0, ...columns.flatMap(({ name }) => name.split(" ", 8).map((word) => word.length)));
  const room = narrow.matches ? 30 : 125; // characters
  const upright = columns.length * (longestWord + 2) > room || columns.some(({ name }) => name.length > 40);
  const head = element("thead", {}, element("tr", {}, element("td"), columns.map(({ name, href, current }) =>
    element("th", { scope: "col", title: name, "aria-current": current && "true" },
      element(href ? "a" : "span", { href }, nameOf(name))))));
  const frame = scroller(label, element(`table.heat.${upright ? "upright" : ""}`, { "aria-label": label }, head, body));
  const readout = gridReadout(frame, body, (row, column) => cellAt(rows[row], columns[column])?.words());
  const key = element("div.key", { "aria-hidden": "true" },
    "0%", element(fromZero ? "span.from-zero" : "span"), "100%");
  const caption = element("div.caption", {}, readout, key);
  return element("div.card", {}, frame, caption, pager(rows.length, firstGridRows, draw));
}
