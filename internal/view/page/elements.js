// What every part of the page is built with. Text reaches the page only through element(),
// as text nodes and attribute values, so no name is ever read as markup.

const narrow = matchMedia("(max-width: 720px)");
const roomy = matchMedia("(min-width: 1000px)");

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
function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  const given = (value) => value !== undefined && value !== null && value !== false && value !== "";
  for (const [name, value] of Object.entries(attributes).filter(([, value]) => given(value))) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, printable(value));
  }
  for (const child of children.flat().filter(given)) {
    node.append(child instanceof Node ? child : printable(child));
  }
  return node;
}

const isolated = (text) => element("bdi", {}, text);
const noteOf = (text) => text && element("p.note", {}, text);
const indices = (length) => Array.from({ length }, (_, i) => i);
const grouped = (n) => n.toLocaleString("en");
const count = (n, noun) => `${grouped(n)} ${noun}${n === 1 ? "" : "s"}`;

// fold makes "Curaçao" match "curacao".
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

// matcher returns a test of names against a search such as "gpt, claude".
function matcher(query) {
  const terms = fold(query).split(",").map((term) => term.trim()).filter(Boolean);
  return (name) => {
    const folded = terms.length > 0 && fold(name);
    return terms.length === 0 || terms.some((term) => folded.includes(term));
  };
}

// scroller lets a wide table slide sideways, by keyboard too.
const scroller = (label, table) => element("div.scroll", { tabindex: 0, role: "group", "aria-label": label }, table);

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

