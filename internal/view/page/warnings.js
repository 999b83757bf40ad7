// The warnings of a section, and those about the whole result.

const maxOpenWarnings = 4;
const maxWarnings = 100;

// allNamesOf unfolds the names that a warning only counts.
function allNamesOf({ names }) {
  return names?.length > 0 && element("details", {},
    element("summary", {}, names.length === 1 ? "Its name" : `All ${grouped(names.length)} names`),
    element("div", {}, names.join(", ")));
}

// warningItems draws some warnings, and explains the terms that they use.
function warningItems(warnings) {
  const used = (guide.terms ?? []).filter(({ name }) => warnings.some(({ text }) => text.includes(name)));
  return [
    warnings.map((warning) => element("div.warning", {}, element("p", {}, warning.text), allNamesOf(warning))),
    [...new Set(used.map(({ text }) => text))].map(noteOf),
  ];
}

// warningParts returns the list, which folds away all but the first few, and a flag that leads to it.
// Warnings about the whole result are flagged on the first section alone.
function warningParts(section) {
  const own = section.warnings ?? [];
  const warnings = [...own, ...(data.warnings ?? [])];
  if (warnings.length === 0) return {};
  const flagged = section === firstSection ? warnings.length : own.length;
  const open = Math.min(flagged, maxOpenWarnings);
  const folded = warnings.slice(open);
  const summary = open > 0
    ? count(folded.length, "more warning")
    : `${count(folded.length, "warning")} about the whole result`;
  const list = element("div", { id: "warnings", tabindex: -1 },
    warningItems(warnings.slice(0, open)),
    folded.length > 0 && element("details", {},
      element("summary", {}, summary),
      warningItems(folded.slice(0, maxWarnings)),
      folded.length > maxWarnings && noteOf("The JSON lists the rest.")));
  const flag = flagged > 0 &&
    element("button.flag", { type: "button", onclick: () => list.focus() }, count(flagged, "warning"));
  return { list, flag };
}
