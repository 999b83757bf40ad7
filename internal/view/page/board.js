// The view of one slice: its tables, and what goes with them.

const maxMatrices = 30;
const maxNamedAsAbsent = 12;
const maxChoices = 12;

const isSearching = () => termsOf(place.settings.search ?? "").length > 0;

// nameCells returns what stands for a name in a section's tables.
function nameCells(section) {
  if (!guide.profiles) return nameOf;
  return (name) => [
    modelLink(section, name),
    siteOf(name) && outLink(siteOf(name), { "aria-label": `The site of ${name}`, title: siteOf(name) }),
    badgeOf(section, name) && element("span.badge", {}, badgeOf(section, name)),
  ];
}

// absentNote names those that the reader may be looking for, and that the board does not list.
function absentNote(section, matches) {
  const searching = isSearching();
  if (!guide.profiles || !(searching || listsNobody(section))) return null;
  const unlisted = (section.unlisted ?? []).filter(matches);
  const here = new Set([...namesOf(section), ...unlisted]);
  const elsewhere = searching ? allNames().filter((name) => !here.has(name) && matches(name)) : [];
  const line = (words, names) => names.length > 0 && element("p.absent", { role: "status" }, words,
    listOf(names.map((name, i) => i < maxNamedAsAbsent && modelLink(section, name)), maxNamedAsAbsent), ".");
  return [line("Left out of this board for too few votes: ", unlisted), line("Only on other boards: ", elsewhere)];
}

// whichName asks what one of a search's terms stands for, and puts the answer in its place.
function whichName(terms, at, names) {
  const answer = (name) => {
    amend({ search: terms.with(at, name.replaceAll(termSeparator, " ")).map((term) => term.trim()).join(" vs ") });
    drawPage();
    content.querySelector(".verdict :is(button, a)")?.focus({ preventScroll: true });
  };
  const choice = (name) => element("button.button", { type: "button", onclick: () => answer(name) }, nameOf(name));
  return element("div.which", {},
    element("p", {}, "Which “", isolated(terms[at].trim()), "” do you want to compare?"),
    element("div.picks", {}, names.slice(0, maxChoices).map(choice)),
    names.length > maxChoices && noteOf(`Type more of the name to narrow down all ${grouped(names.length)}.`));
}

// searchedComparison answers a search for two models at once.
function searchedComparison(section) {
  const terms = termsOf(place.settings.search ?? "");
  if (!guide.profiles || terms.length !== 2) return null;
  const found = terms.map((term) => namesMeant(section, term));
  // In "gpt-4o vs gpt", the second is not gpt-4o.
  const meant = found.map((names, i) => names.filter((name) => found[1 - i].length > 1 || name !== found[1 - i][0]));
  if (meant.some((names) => names.length === 0)) return null;
  if (meant.some((names) => names.length > 1)) {
    return element("div.card.verdict", {}, meant.map((names, i) => names.length > 1 && whichName(terms, i, names)));
  }
  const pair = meant.flat();
  return element("div.card.verdict", {},
    isHistory(section) && noteOf(boardOf(section).heading),
    comparisonLines(comparison(boardOf(section), ...pair), " ", pairLink(section, ...pair)));
}

// historyPlot draws the lines that the reader has picked or, during a search, the first that match.
function historyPlot(section, matches) {
  if (!isSearching() && filterSettings().length === 0) return timelinePart(data.timeline);
  const scores = termsOf(place.settings.search ?? "").map(likeness);
  const isSpelt = (name) => scores.some((score) => score(name) > 0);
  const names = namesOf(section).filter(matches).sort((a, b) => isSpelt(b) - isSpelt(a)).slice(0, lineColors);
  return names.length > 0 && linesWithFindings(data.timeline, names);
}

// findingList sets findings as text. Beside a board, which is what a reader came for, they are set small.
// Elsewhere they are the result, and a short first sentence is set as a heading.
function findingList({ findings = [] }) {
  if (guide.profiles) return element("div.findings", {}, findings.map((text) => element("p.finding", {}, text)));
  return findings.map((text) => {
    const [opening = ""] = text.match(/^[^"]{1,70}?\.(?= |$)/) ?? [];
    return element("p.finding", {}, element("b", {}, opening), text.slice(opening.length));
  });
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
    searchedComparison(section),
    isHistory(section) && historyPlot(section, matches),
    absentNote(section, matches),
    table.caption && element("h3", {}, table.caption),
    cardOf(table),
    notesOf([table.note, filterSettings().length > 0 && "A filter changes no rank.", data.legend]),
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
    element("div.pairs", {}, matrices.slice(0, maxMatrices).map((heatmap) => heatmapPart(heatmap, matches))),
    matrices.length > maxMatrices && noteOf(`The JSON has all ${grouped(matrices.length)} matrices.`),
    element("div", { id: "heatmaps" }, heatmaps.map((heatmap) => heatmapPart(heatmap, matches, section))),
  ];
}
