// Filters on the fields of the models: one value of a text, and the least and the most of a number.

const filterSettings = () =>
  Object.keys(place.settings).filter((name) => /^(only|min|max)\./.test(name) && place.settings[name]);

const nothingMatches = () =>
  (filterSettings().length > 0 ? "No name matches the search and the filters." : "No name matches the search.");

// fieldTest returns a test of names against a field's filter. A model that lacks the field passes none.
function fieldTest(field) {
  const only = place.settings[`only.${field.name}`];
  if (!field.numbers) return (name) => !only || fieldText(field, name) === only;
  const [min, max] = ["min", "max"].map((end) => Number(place.settings[`${end}.${field.name}`] || NaN));
  if (Number.isNaN(min) && Number.isNaN(max)) return () => true;
  return (name) => {
    const x = fieldNumber(field, name);
    return x !== null && !(x < min) && !(x > max);
  };
}

// readersChoice returns a test of names against the search and every filter.
function readersChoice() {
  const tests = [matcher(place.settings.search ?? ""), ...fields.map(fieldTest)];
  return (name) => tests.every((test) => test(name));
}

function textFilter(field, set) {
  const setting = `only.${field.name}`;
  const chosen = place.settings[setting] || "";
  const texts = [...new Set([...field.texts, chosen])].filter(Boolean).sort(collator.compare);
  const choices = [["", "Any"], ...texts.map((text) => [text, text])];
  return element("label", {}, isolated(field.name), menu({}, choices, chosen, (text) => set(setting, text)));
}

function numberFilter(field, set) {
  const numbers = knownNumbers(field);
  const ends = { min: numbers[0], max: numbers.at(-1) }; // they show the unit: a cell's 8k is 8000 here
  const box = (end) => element("input", {
    type: "number", step: "any", placeholder: ends[end], "aria-label": `${field.name}, ${end}`,
    value: place.settings[`${end}.${field.name}`], oninput: ({ target }) => set(`${end}.${field.name}`, target.value),
  });
  return element("div", {}, isolated(field.name), element("span", {}, box("min"), "to", box("max")));
}

const filterBar = element("details.filters");

function drawFilters() {
  filterBar.hidden = fields.length === 0 || Boolean(place.settings.model);
  filterBar.open ||= filterSettings().length > 0 || !narrow.matches;
  const set = (setting, value) => {
    amend({ [setting]: value });
    clear.hidden = filterSettings().length === 0;
    drawContent();
  };
  const clear = element("button.button", { type: "button", hidden: filterSettings().length === 0 }, "Clear");
  clear.addEventListener("click", () => {
    amend(Object.fromEntries(filterSettings().map((setting) => [setting, ""])));
    drawPage();
    filterBar.querySelector("select, input").focus();
  });
  filterBar.replaceChildren(
    element("summary", {}, "Filter by ", listOf(fields.map(({ name }) => isolated(name)), 4)),
    element("div", {}, fields.map((field) => (field.numbers ? numberFilter : textFilter)(field, set)), clear));
}
