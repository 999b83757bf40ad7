// The page: the slice picker, the search box, and the parts of the chosen slice.

const data = JSON.parse(document.getElementById("data").textContent);
const mostChips = 14;
const mostMatrices = 30;
const mostWarnings = 100;

const address = (dimension, value) => `#${encodeURIComponent(dimension)}=${encodeURIComponent(value)}`;
const addressOfSection = (section) => address(section.dimension, section.value);
const sectionsByAddress = new Map(data.sections.toReversed().map((section) => [addressOfSection(section), section]));
const dimensions = new Map();
for (const section of data.sections) {
  if (!dimensions.has(section.dimension)) dimensions.set(section.dimension, []);
  dimensions.get(section.dimension).push(section);
}

// addressedSection also reads an address typed by hand, such as #language=C++.
function addressedSection() {
  const [dimension, ...value] = location.hash.slice(1).split("=");
  try {
    return sectionsByAddress.get(address(decodeURIComponent(dimension), decodeURIComponent(value.join("="))));
  } catch {
    return undefined; // a stray percent sign
  }
}

const currentSection = () => addressedSection() ?? data.sections[0];

const search = element("input", {
  id: "search", type: "search", placeholder: "Search names", "aria-label": "Search names; separate several with commas",
  autocomplete: "off", spellcheck: "false", oninput: drawContent,
});
const tabs = [...dimensions].map(([dimension, sections]) => ({
  dimension, link: element("a", { href: addressOfSection(sections[0]) }, isolated(dimension)),
}));
const values = element("nav.values", { "aria-label": "Slice" });
let pickedDimension;

// drawPicker keeps its elements where it can, so that the keyboard's focus stays put.
function drawPicker() {
  const current = currentSection();
  const mark = (link, isCurrent) => {
    if (isCurrent) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  };
  for (const { dimension, link } of tabs) mark(link, dimension === current.dimension);
  if (pickedDimension !== current.dimension) {
    pickedDimension = current.dimension;
    const sections = dimensions.get(current.dimension);
    values.hidden = sections.length === 1 && current === data.sections[0];
    const onchange = ({ target }) => {
      location.hash = target.value;
    };
    values.replaceChildren(...(sections.length > mostChips
      ? [element("select.button", { "aria-label": current.dimension, onchange },
        sections.map((section) => element("option", { value: addressOfSection(section) }, section.value)))]
      : sections.map((section) => element("a", { href: addressOfSection(section) }, isolated(section.value)))));
  }
  for (const child of values.children) {
    if (child.tagName === "SELECT") child.value = addressOfSection(current);
    else mark(child, child.getAttribute("href") === addressOfSection(current));
  }
}

const part = (id, heading, ...children) => element("section", { id }, element("h2", {}, heading), ...children);

const markLegend = (table) => hasMarks(table) && noteOf(data.markLegend);

// warningList shows the first warnings, and folds the rest away.
function warningList(warnings, open) {
  const item = (warning) => element("p.warning", {}, warning);
  const folded = warnings.slice(open);
  const summary = open > 0
    ? count(folded.length, "more warning")
    : `${count(folded.length, "warning")} about the whole result`;
  return element("div", { id: "warnings", tabindex: -1 },
    warnings.slice(0, open).map(item),
    folded.length > 0 && element("details", {},
      element("summary", {}, summary),
      folded.slice(0, mostWarnings).map(item),
      folded.length > mostWarnings && noteOf("The JSON lists the rest.")));
}

function mainPart(section, matches) {
  const [table] = section.tables;
  const warnings = [...(section.warnings ?? []), ...(data.warnings ?? [])];
  const flagged = section === data.sections[0] ? warnings.length : section.warnings?.length ?? 0;
  const list = warnings.length > 0 && warningList(warnings, Math.min(flagged, 4));
  return element("section", { id: "board" },
    location.hash.length > 1 && !addressedSection() &&
      element("p.warning", { role: "alert" }, "This page has no slice of that address, so it shows the first."),
    element("div.lead", {},
      element("h2", {}, isolated(section.heading)),
      section !== data.sections[0] && element("span.summary", {}, section.summary), // the first is under the title
      flagged > 0 && element("button.flag", { type: "button", onclick: () => list.focus() },
        count(flagged, "warning"))),
    (section.findings ?? []).map((finding) => element("p.finding", {}, finding)),
    data.timeline && section === data.sections[0] && timelinePart(data.timeline),
    section.findings && table.caption && element("h2", {}, table.caption),
    tableCard(table, section.heading, matches),
    noteOf([table.note, data.legend].filter(Boolean).join(" ")),
    markLegend(table),
    list);
}

function drawContent() {
  const section = currentSection();
  const matches = matcher(search.value);
  const whole = section.dimension === data.sections[0].dimension || section.dimension === "matched";
  const linkTo = (dimension, value) => sectionsByAddress.has(address(dimension, value)) && address(dimension, value);
  const tablePart = (id, table) =>
    part(id, table.caption, noteOf(table.note), tableCard(table, table.caption, matches), markLegend(table));
  const heatmapPart = (heatmap) => part(null, heatmap.caption, heatmapParts(heatmap, matches, linkTo));
  document.getElementById("content").replaceChildren(element("div", {},
    mainPart(section, matches),
    section.tables.slice(1).map((table) => tablePart(null, table)),
    whole && data.beside && tablePart("settings", data.beside),
    section.headToHead?.groups?.length > 1 && part("head-to-head", "Head to head", headToHeadParts(section, matches)),
    element("div.pairs", {}, (section.heatmaps ?? []).slice(0, mostMatrices).map(heatmapPart)),
    section.heatmaps?.length > mostMatrices && noteOf(`The JSON has all ${grouped(section.heatmaps.length)} matrices.`),
    element("div", { id: "heatmaps" },
      (data.heatmaps ?? []).filter((heatmap) => whole || heatmap.dimension === section.dimension).map(heatmapPart))));
}

async function download() {
  const packed = atob(document.getElementById("result").textContent);
  const bytes = new Uint8Array(packed.length).map((_, i) => packed.charCodeAt(i));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const saved = await new Response(unpacked, { headers: { "Content-Type": "application/json" } }).blob();
  const link = element("a", { href: URL.createObjectURL(saved), download: `${document.title}.json` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

document.getElementById("controls").append(
  element(data.sections.length > 1 ? "div.toolbar" : "div.toolbar.plain", {},
    data.sections.length > 1 && element("nav.tabs", { "aria-label": "Dimension" }, tabs.map(({ link }) => link)),
    search),
  values);
document.getElementById("download").hidden = false;
document.getElementById("download").addEventListener("click", download);
addEventListener("hashchange", () => {
  const fromBelow = !document.getElementById("controls").contains(document.activeElement);
  drawPicker();
  drawContent();
  if (fromBelow) (values.querySelector("[aria-current], select") ?? tabs[0].link).focus();
});
narrow.addEventListener("change", drawContent);
roomy.addEventListener("change", drawContent);
drawPicker();
drawContent();
