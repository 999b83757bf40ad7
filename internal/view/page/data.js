// What the page holds, and the ways to look things up in it. The words are those of package view.

const data = JSON.parse(document.getElementById("data").textContent);
const guide = data.guide;
const firstSection = data.sections[0];

// once remembers what a function gives for each argument.
function once(compute) {
  const known = new Map();
  return (argument) => {
    if (!known.has(argument)) known.set(argument, compute(argument));
    return known.get(argument);
  };
}

const dimensions = Map.groupBy(data.sections, (section) => section.dimension);
const findSection = (dimension, value) => dimensions.get(dimension)?.find((section) => section.value === value);
const isPeriod = (section) => Boolean(data.timeline) && section.dimension === "period";
const isHistory = (section) => Boolean(data.timeline) && section === firstSection;
const bySize = (sections) => sections.toSorted((a, b) => (b.size ?? 0) - (a.size ?? 0));

// boardOf returns the section whose numbers stand for another's. For a history that is the period in which
// the line of a name ends, or without a name, the latest.
function boardOf(section, name) {
  if (!isHistory(section)) return section;
  const step = data.timeline.lines.find((line) => line.name === name)?.strokes.at(-1).steps.at(-1);
  return dimensions.get("period").at(step ?? -1);
}

// sliceName names a section where its dimension goes without saying.
const sliceName = (section) => (["overall", "matched"].includes(section.dimension) ? section.heading : section.value);

const rowCount = (table) => (table.columns[0].cells ?? table.columns[0].keys ?? []).length;
const columnOf = (section, role) => section.tables[0].columns.find((column) => column.role === role);
const namesOf = (section) => columnOf(section, "name")?.cells ?? [];
const listsNobody = (section) => rowCount(section.tables[0]) === 0;
const groupOf = (section, row) => section.headToHead?.groups[row];
const badgeOf = (section, name) => Object.hasOwn(section.badges ?? {}, name) && section.badges[name];

// allNames lists every name that some section has or leaves out, those of the first section first.
const allNames = once(() => [...new Set([
  ...data.sections.flatMap(namesOf),
  ...data.sections.flatMap((section) => section.unlisted ?? []),
])]);

// The rows of the table of models.
const describedRows = new Map(data.models?.names.map((name, row) => [name, row]));
const fields = data.models?.fields ?? [];
const fieldText = (field, name) => field.texts[describedRows.get(name)] ?? "";
const fieldNumber = (field, name) => field.numbers[describedRows.get(name)] ?? null;
const knownNumbers = (field) => ascending(field.numbers.filter((x) => x !== null));
const siteOf = (name) => data.models?.links[describedRows.get(name)];
