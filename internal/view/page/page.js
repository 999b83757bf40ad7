// The page: its controls, and the view of the reader's place.

const pageTitle = document.title;
const controls = document.getElementById("controls");
const content = document.getElementById("content");
const compare = guide.profiles && compareBar();
const search = element("input", {
  id: "search", type: "search", placeholder: "Search names", "aria-label": "Search names; separate several with commas",
  autocomplete: "off", spellcheck: "false",
  oninput() {
    amend({ search: search.value });
    drawContent();
  },
});

// chosenModels returns none, one or two names.
function chosenModels() {
  const { model, vs } = place.settings;
  return guide.profiles && model ? [...new Set([model, vs].filter(Boolean))] : [];
}

function drawContent() {
  const { section, lost } = place;
  const models = chosenModels();
  const views = [() => boardView(section), () => modelView(section, models[0]), () => versusView(section, models)];
  content.replaceChildren(element("div", {},
    lost && element("p.warning", { role: "alert" }, "This page has no slice of that address, so it shows the first."),
    views[models.length]()));
}

function drawPage() {
  const models = chosenModels();
  const slice = place.section !== firstSection && place.section.heading;
  document.title = [printable(models.join(" vs ")), slice && printable(slice), pageTitle].filter(Boolean).join(" · ");
  search.value = place.settings.search ?? "";
  search.hidden = models.length > 0;
  if (compare) compare.show(place.settings);
  drawPicker();
  drawFilters();
  drawContent();
}

// rowLink returns the link in a model's row of the board, if that is drawn.
const rowLink = (model) => model && [...content.querySelectorAll("#board tbody .name a")]
  .find((link) => link.getAttribute("href") === addressOf(place.section, { model }));

// followLink takes a plain click on a link within the page. If the link goes with the view that held it,
// the reader starts at the top of the new one, or on the way back from a model, at its row.
function followLink(event) {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const [left] = chosenModels();
  const address = link.getAttribute("href");
  const { section, settings: { model, vs } } = readAddress(address);
  go(model ? addressOfModels(section, model, vs) : address);
  if (link.isConnected) return;
  const row = link.matches(".back") && rowLink(left);
  if (row) row.scrollIntoView({ block: "center" });
  else scrollTo(0, 0);
  (row || content.querySelector("h2")).focus({ preventScroll: true });
}

// followHistory takes the Back and Forward buttons, after which the browser itself scrolls to where it was.
function followHistory() {
  const [left] = chosenModels();
  place = readAddress(location.hash);
  drawPage();
  rowLink(left)?.focus({ preventScroll: true });
}

async function download() {
  const packed = atob(document.getElementById("result").textContent);
  const bytes = new Uint8Array(packed.length).map((_, i) => packed.charCodeAt(i));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const saved = await new Response(unpacked, { headers: { "Content-Type": "application/json" } }).blob();
  const link = element("a", { href: URL.createObjectURL(saved), download: `${pageTitle}.json` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

controls.append(element("div", {},
  compare && element("div.finder", {}, compare.node, search),
  element(`div.toolbar.${tabs.hidden ? "plain" : ""}`, { hidden: compare && tabs.hidden }, tabs, !compare && search),
  values, filterBar));
document.getElementById("download").hidden = false;
document.getElementById("download").addEventListener("click", download);
document.addEventListener("click", followLink);
addEventListener("popstate", followHistory);
narrow.addEventListener("change", drawPage);
drawPage();
