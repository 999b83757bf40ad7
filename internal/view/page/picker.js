// The slice picker: a tab for each dimension, and its values as chips or, if they are many, as a list.

const maxChips = () => (narrow.matches ? 3 : 14);

const tabs = element("nav.tabs", { "aria-label": "Dimension", hidden: data.sections.length === 1 });
const values = element("nav.values", { "aria-label": "Slice" });
const linkedSections = new Map(); // by link
let pickedDimension;
let pickedOnPhone;

// openingSection is where a tab leads: to the latest period, or else to the largest slice that lists somebody.
function openingSection(sections) {
  if (isPeriod(sections[0])) return sections.at(-1);
  return bySize(sections).find((section) => !listsNobody(section)) ?? sections[0];
}

// inListOrder puts the largest slices first, unless they are numbers or dates, which have an order of their own.
function inListOrder(sections) {
  if (isPeriod(sections[0])) return sections.toReversed();
  return sections.every(({ value }) => /^-?\d/.test(value)) ? sections : bySize(sections);
}

const sizeOf = (section) => section.unit && count(section.size ?? 0, section.unit);

function sectionLink(section, selector, ...children) {
  const link = element(selector, {}, ...children);
  linkedSections.set(link, section);
  return link;
}

function valueChip(section) {
  const size = [sizeOf(section), listsNobody(section) && "nobody listed"].filter(Boolean).join(", ");
  return sectionLink(section, listsNobody(section) ? "a.vacant" : "a",
    isolated(section.value), size && element("small", {}, size));
}

function valueList(dimension, sections) {
  const option = (section) => element("option", { value: addressOf(section) },
    section.value, sizeOf(section) && ` (${sizeOf(section)})`);
  const vacant = sections.filter(listsNobody);
  const onchange = ({ target }) => go(addressOf(readAddress(target.value).section, place.settings));
  return element("select.button", { "aria-label": dimension, onchange },
    sections.filter((section) => !listsNobody(section)).map(option),
    vacant.length > 0 && element("optgroup", { label: "Too few votes to list anybody" }, vacant.map(option)));
}

// drawPicker keeps its elements where it can, so that the keyboard's focus stays put.
function drawPicker() {
  const current = place.section;
  if (tabs.children.length === 0) {
    for (const [name, sections] of dimensions) tabs.append(sectionLink(openingSection(sections), "a", isolated(name)));
  }
  if (pickedDimension !== current.dimension || pickedOnPhone !== narrow.matches) {
    pickedDimension = current.dimension;
    pickedOnPhone = narrow.matches;
    const sections = inListOrder(dimensions.get(current.dimension));
    values.hidden = sections.length === 1 && (current === firstSection || current.dimension === "overall");
    for (const link of values.children) linkedSections.delete(link);
    values.replaceChildren(...(sections.length > maxChips()
      ? [valueList(current.dimension, sections)]
      : sections.map(valueChip)));
  }
  for (const [link, section] of linkedSections) {
    const isCurrent = link.parentNode === tabs ? section.dimension === current.dimension : section === current;
    link.setAttribute("href", addressOf(section, place.settings));
    if (isCurrent) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
  for (const list of values.querySelectorAll("select")) list.value = addressOf(current);
}
