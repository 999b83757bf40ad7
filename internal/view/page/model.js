// The view of one model.

const maxRivals = 6;

function standoutsPart(name) {
  if (!guide.standoutNote) return null;
  const line = (badge, words) => {
    const links = data.sections.filter((section) => badgeOf(section, name) === badge)
      .map((section) => element("a", { href: addressOf(section) }, isolated(section.heading)));
    return links.length > 0 && element("p.finding", {}, words, listOf(links), ".");
  };
  const lines = [line("stronger here", "Stronger in "), line("weaker here", "Weaker in ")].filter(Boolean);
  return part("standouts", "Where it stands out", noteOf(guide.standoutNote),
    lines.length > 0 ? lines : element("p.finding", {}, "On no slice is it shown to stand out."));
}

const recordColumn = (pairOfItem, hint) => ({
  role: "figure", heading: "W–L–T", minor: true, hint,
  cells(item) {
    const { wins, losses, ties } = pairOfItem(item) ?? {};
    return wins !== undefined && [wins, losses, ties].map(grouped).join("–");
  },
  keys: (item) => pairOfItem(item)?.wins,
});

function rivalsPart(section, name) {
  const row = namesOf(section).indexOf(name);
  if (!section.headToHead || row < 0) return null;
  const score = columnOf(section, "score");
  const pairs = nearestRows(section, row, maxRivals).map((rival) => ({ rival, ...pairOf(section, row, rival) }));
  if (pairs.length === 0) return null;
  const hasRecords = Boolean(section.headToHead.records);
  const verdicts = {
    1: "rival is behind", 0.5: `leans ${name}`, 0: "too close", "-0.5": "leans rival", "-1": "rival is ahead",
  };
  const table = tableOf(pairs, [
    { role: "name", heading: "Rival", cells: ({ second }) => second },
    { role: "score", heading: "Rating", cells: ({ rival }) => score?.cells[rival], keys: ({ gap }) => -gap },
    {
      role: "figure", heading: "Gap", minor: hasRecords, hint: `The rating of ${name} less the rival's`,
      cells: ({ gap }) => signed(gap), keys: ({ gap }) => gap,
    },
    {
      role: "figure", heading: "Chance", hint: `The chance that ${name} beats the rival, as the gap implies`,
      cells: ({ chance }) => `${percentOf(chance)}%`, keys: ({ chance }) => chance,
    },
    recordColumn((pair) => pair, `The wins, losses and ties of ${name} against the rival`),
    { role: "words", heading: "Verdict", cells: ({ verdict }) => verdicts[verdict] },
  ]);
  const nameCell = (vs) => element("a", { href: addressOf(section, { model: name, vs }) }, nameOf(vs));
  return part("rivals", "Closest rivals",
    noteOf(["Gap and chance are those of ", isolated(name), ". Choose a rival to compare the two. ",
      pairs.some(({ verdict }) => verdict === null) && section.noVerdict, " ", pairs.some(leans) && leanNote]),
    tableCard(table, "Closest rivals", { nameCell }), markLegend(table));
}

// modelSlicesPart gathers the model's row from every board that lists it.
function modelSlicesPart(board, name) {
  const boards = everyBoard();
  const items = boards
    .map((section) => ({ section, row: namesOf(section).indexOf(name), badge: badgeOf(section, name) }))
    .filter(({ row }) => row >= 0);
  if (boards.length === 1 || items.length === 0) return null;

  const gathered = (column) => {
    const same = ({ role, heading, field }) => role === column.role && heading === column.heading && !field;
    const from = (list) => column[list] && (({ section, row }) => section.tables[0].columns.find(same)?.[list]?.[row]);
    return { ...column, cells: from("cells"), keys: from("keys"), lower: from("lower"), upper: from("upper") };
  };
  const [rank, ...others] = items[0].section.tables[0].columns
    .filter(({ role, field }) => role !== "name" && !field).map(gathered);
  rank.cells = ({ section, row }) => placing(section, row);
  // Bars would invite the eye to compare ratings that are on different scales.
  const oneScale = !data.scaleNote && items.every(({ section, row }) => groupOf(section, row) === groupOf(section, 0));
  const missing = boards.length - items.length;
  const couldPool = board.headToHead && !data.timeline && !guide.standoutNote;
  const notes = [
    couldPool && "A high or a low place on a small slice may be chance: only a pooled board tests that.",
    data.scaleNote,
    missing > 0 && `It is not listed on ${count(missing, "other board")}.`,
  ];
  return part("slices", slicesHeading, notesOf(notes),
    sliceCard(items, [rank, ...others.filter(({ role }) => oneScale || role !== "bar")], board));
}

function modelView(section, name) {
  const board = boardOf(section, name);
  const row = namesOf(board).indexOf(name);
  const score = columnOf(board, "score");
  const warnings = warningParts(board);
  return [
    element("section", { id: "profile" },
      profileLead(board, siteOf(name) ? outLink(siteOf(name), {}, isolated(name)) : isolated(name), warnings.flag),
      element("div.card.standing", {},
        row < 0 && element("p.sentence", {}, absence(board, name)),
        tiles(standing(board, name))),
      row >= 0 && glossary(board.tables[0]),
      row >= 0 && score && isMarked(score, row) && noteOf(data.markLegend)),
    standoutsPart(name),
    historyPart([name]),
    rivalsPart(board, name),
    modelSlicesPart(board, name),
    warnings.list,
  ];
}
