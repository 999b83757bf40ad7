// What every part of the page is built with. Text reaches the page only through element(),
// as text nodes and attribute values, so no name is ever read as markup.

const narrow = matchMedia("(max-width: 720px)");
const touchScreen = matchMedia("(pointer: coarse)");
const maxWordLength = 18;

// printable spells out the characters that are invisible or would reorder a line.
function printable(text) {
  const named = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
  return String(text).replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu, (character) => {
    const code = character.charCodeAt(0);
    const digits = code.toString(16);
    return named[character] ?? (code < 0x80 ? "\\x" + digits.padStart(2, "0") : "\\u" + digits.padStart(4, "0"));
  });
}

// element("td.name", {title: "…", onclick: f, "--x": "4%"}, children…) leaves out what is null, false or "".
const element = builder("http://www.w3.org/1999/xhtml");
// shape is element() for the inside of an SVG picture.
const shape = builder("http://www.w3.org/2000/svg");

function builder(namespace) {
  return (selector, attributes = {}, ...children) => {
    const [tag, ...classes] = selector.split(".");
    const node = document.createElementNS(namespace, tag);
    node.classList.add(...classes.filter(Boolean));
    setAttributes(node, attributes);
    for (const child of children.flat(Infinity).filter(given)) {
      node.append(child instanceof Node ? child : printable(child));
    }
    return node;
  };
}

const given = (value) => value !== undefined && value !== null && value !== false && value !== "";

function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes).filter(([, value]) => given(value))) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, printable(value));
  }
}

const collator = new Intl.Collator("en", { numeric: true });
const isolated = (text) => element("bdi", {}, text);
const noteOf = (text) => text && element("p.note", {}, text);
const notesOf = (sentences) => noteOf(sentences.filter(Boolean).join(" "));
const indices = (length) => Array.from({ length }, (_, i) => i);
const ascending = (numbers) => numbers.toSorted((a, b) => a - b);
const clamp = (x, low, high) => Math.min(Math.max(x, low), high);
const grouped = (n) => n.toLocaleString("en");
const count = (n, noun) => `${grouped(n)} ${noun}${n === 1 ? "" : "s"}`;
const part = (id, heading, ...children) => element("section", { id }, element("h2", {}, heading), ...children);
const emptyCard = (text) => element("div.card.empty", {}, text);

// nameOf sets a name that may wrap after a space, hyphen, slash or underscore. Only a word that is too long
// for a phone's column may break anywhere.
function nameOf(text) {
  const word = (piece) => (piece.length > maxWordLength ? element("span.unbroken", {}, piece) : piece);
  const pieces = text.split(/(?<=[\s/_-])/u);
  const node = element("bdi", {}, pieces.map((piece) => [word(piece), /[/_]$/.test(piece) && element("wbr")]));
  node.normalize();
  return node;
}

// outLink leads to another site. The address is one that the page's maker has checked.
const outLink = (href, attributes, ...children) =>
  element("a.out", { href, target: "_blank", rel: "noopener noreferrer", ...attributes }, ...children);

// listOf joins texts or elements as "a, b and c", of which it names only so many.
function listOf(items, most = items.length) {
  const named = items.length > most ? [...items.slice(0, most), `${grouped(items.length - most)} more`] : items;
  return named.flatMap((item, i) => (i === 0 ? [item] : [i === named.length - 1 ? " and " : ", ", item]));
}

// menu returns a select of [value, text] pairs.
function menu(attributes, choices, chosen, choose) {
  const option = ([value, text]) => element("option", { selected: value === chosen }, text);
  const onchange = ({ target }) => choose(choices[target.selectedIndex][0]);
  return element("select.button", { ...attributes, onchange }, choices.map(option));
}

// scroller lets a table that is too wide slide sideways, by keyboard too. One that fits gets no
// frame of its own to scroll in, so that its headings can stick to the top of the window. It starts without one,
// so that the page is at once as high as it will be, and the Back button finds the reader's place.
function scroller(label, table) {
  const frame = element("div.scroll.fits", { tabindex: 0, role: "group", "aria-label": label }, table);
  const fit = () => frame.classList.toggle("fits", table.offsetWidth <= frame.offsetWidth);
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(frame);
  observer.observe(table);
  return frame;
}

// pager shows the first rows of a long list, and more on request. draw gets the number to show.
function pager(total, first, draw) {
  const step = 1000;
  const status = element("span", { role: "status", tabindex: -1 });
  const button = element("button.button", { type: "button" });
  const footer = element("div.pager", {}, status, button);
  let shown = total <= first * 1.25 ? total : first;
  const update = () => {
    draw(shown);
    status.textContent = shown < total ? `The first ${grouped(shown)} of ${grouped(total)}` : `All ${grouped(total)}`;
    button.textContent = total - shown > step ? `Show ${grouped(step)} more` : "Show all";
    button.hidden = shown === total;
  };
  button.addEventListener("click", () => {
    shown = Math.min(total, shown + step);
    update();
    if (button.hidden) status.focus({ preventScroll: true });
  });
  update();
  footer.hidden = shown === total;
  return footer;
}
