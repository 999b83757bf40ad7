// The view of one slice: its tables, and what goes with them.

const mostMatrices = 30;
const mostNamedAsAbsent = 12;

// nameCells returns what stands for a name in a section's tables.
function nameCells(section) {
  if (!guide.profiles) return isolated;
  return (name) => [
    modelLink(section, name),
    siteOf(name) && outLink(siteOf(name), { "aria-label": `The site of ${name}`, title: siteOf(name) }),
    badgeOf(section, name) && element("span.badge", {}, badgeOf(section, name)),
  ];
}

// absentNote names those that the reader may be looking for, and that the board does not list.
function absentNote(section, matches) {
  const searching = termsOf(place.settings.search ?? "").length > 0;
  if (!guide.profiles || !(searching || listsNobody(section))) return null;
  const unlisted = (section.unlisted ?? []).filter(matches);
  const here = new Set([...namesOf(section), ...unlisted]);
  const elsewhere = searching ? allNames().filter((name) => !here.has(name) && matches(name)) : [];
  const line = (words, names) => names.length > 0 && element("p.absent", { role: "status" }, words,
    listOf(names.map((name, i) => i < mostNamedAsAbsent && modelLink(section, name)), mostNamedAsAbsent), ".");
  return [line("Left out of this board for too few votes: ", unlisted), line("Only on other boards: ", elsewhere)];
}

// searchedComparison answers a search for two models at once.
function searchedComparison(section) {
  const pair = guide.profiles && !isHistory(section) && searchedPair(namesOf(section), place.settings.search ?? "");
  return pair && element("div.card.verdict", {},
    comparisonLines(comparison(section, ...pair), " ", pairLink(section, ...pair)));
}

// findingList sets findings as text. Those of pooling are set small, since the board is what a reader came for.
function findingList({ findings }) {
  return findings && element(guide.profiles ? "div.findings" : "div", {},
    findings.map((finding) => element("p.finding", {}, finding)));
}

function mainPart(section, matches, cardOf) {
  const [table] = section.tables;
  const warnings = warningParts(section);
  return element("section", { id: "board" },
    element("div.lead", {},
      element("h2", { tabindex: -1 }, isolated(section.heading)),
      section !== firstSection && element("span.summary", {}, section.summary), // the first is under the title
      warnings.flag),
    noteOf(section.about),
    findingList(section),
    isHistory(section) && timelinePart(data.timeline),
    searchedComparison(section),
    absentNote(section, matches),
    table.caption && element("h3", {}, table.caption),
    cardOf(table),
    noteOf([table.note, filterSettings().length > 0 && "Ranks are among all models.", data.legend]
      .filter(Boolean).join(" ")),
    markLegend(table),
    warnings.list);
}

function boardView(section) {
  const matches = readersChoice();
  const sorted = section.tables.find((table) => rowCount(table) > 1); // the address holds the order of this one
  const cardOf = (table) => tableCard(table, table.caption || section.heading, {
    matches, nameCell: nameCells(section), sorting: table === sorted ? addressedSorting(table) : undefined,
  });
  const tablePart = (id, table) => part(id, table.caption, noteOf(table.note), cardOf(table), markLegend(table));
  const whole = section.dimension === firstSection.dimension || section.dimension === "matched";
  const heatmaps = (data.heatmaps ?? []).filter((heatmap) => whole || heatmap.dimension === section.dimension);
  const matrices = section.heatmaps ?? [];
  return [
    mainPart(section, matches, cardOf),
    frontierPart(section, matches),
    section.tables.slice(1).map((table) => tablePart(null, table)),
    whole && data.beside && tablePart("settings", data.beside),
    section.headToHead?.groups?.length > 1 && matrixPart(section, matches),
    element("div.pairs", {}, matrices.slice(0, mostMatrices).map((heatmap) => heatmapPart(heatmap, matches))),
    matrices.length > mostMatrices && noteOf(`The JSON has all ${grouped(matrices.length)} matrices.`),
    element("div", { id: "heatmaps" }, heatmaps.map((heatmap) => heatmapPart(heatmap, matches))),
  ];
}
