// The boxes in which a reader chooses a name, and the two for the models to compare.

const maxSuggestions = 50;

// chooser returns a box that suggests names as the reader types. choose gets one, or "" if the box is emptied.
function chooser(id, label, placeholder, offered, choose) {
  const list = element("ul.suggestions", { id: `${id}-list`, role: "listbox", "aria-label": label, tabindex: -1 });
  const input = element("input", {
    id, type: "text", role: "combobox", placeholder, "aria-label": label, "aria-controls": list.id,
    "aria-autocomplete": "list", autocomplete: "off", autocapitalize: "off", spellcheck: "false",
  });
  let chosen = "";
  let found = [];
  let active = -1;

  const setOpen = (open) => {
    list.hidden = !open;
    input.setAttribute("aria-expanded", open);
    input.removeAttribute("aria-activedescendant");
  };
  const show = (name) => {
    chosen = name;
    input.value = printable(name);
    setOpen(false);
  };
  const activate = (index) => {
    active = index;
    found.forEach((_, i) => list.children[i].setAttribute("aria-selected", i === active));
    if (!found[active]) return;
    input.setAttribute("aria-activedescendant", list.children[active].id);
    list.children[active].scrollIntoView({ block: "nearest" });
  };
  const suggest = (typed) => {
    found = findNames(offered(), typed).slice(0, maxSuggestions);
    list.replaceChildren(...found.map((name, i) =>
      element("li", { id: `${id}-${i}`, role: "option", onclick: () => choose(name) }, isolated(name))));
    if (found.length === 0) list.append(element("li.empty", {}, "No such name"));
    setOpen(true);
    activate(typed ? 0 : -1);
  };
  const move = (step) => {
    if (list.hidden) suggest("");
    activate(clamp(active + step, 0, found.length - 1));
  };
  const accept = () => {
    if (!list.hidden && found[active]) choose(found[active]);
    else if (input.value === "" && chosen) choose("");
  };
  const keys = { ArrowDown: () => move(1), ArrowUp: () => move(-1), Enter: accept, Escape: () => show(chosen) };

  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Tab" && !event.shiftKey && !list.hidden) {
      accept();
      if (document.activeElement !== input) event.preventDefault(); // the choice has moved the focus on already
    } else if (keys[event.key]) {
      event.preventDefault();
      keys[event.key]();
    }
  });
  input.addEventListener("input", () => suggest(input.value));
  input.addEventListener("click", () => {
    if (!list.hidden) return;
    input.select();
    suggest("");
  });
  input.addEventListener("blur", () => show(chosen));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  show("");
  return { node: element("div.chooser", {}, input, list), input, show };
}

// compareBar leads to a model's own view once one is chosen, and to the comparison once both are.
function compareBar() {
  const allBut = (setting) => () =>
    [...new Set([...namesOf(place.section), ...allNames()])].filter((name) => name !== place.settings[setting]);
  const open = (...names) => {
    const [model, vs] = names.filter(Boolean);
    go(addressOfModels(place.section, model, vs));
    if (model && !vs) second.input.focus();
  };
  const first = chooser("first", "Compare a model", "a model", allBut("vs"),
    (name) => open(name, place.settings.vs));
  const second = chooser("second", "With another model", "another", allBut("model"),
    (name) => open(place.settings.model, name));
  return {
    node: element("div.compare", { role: "group", "aria-label": "Compare two models" },
      element("label", { for: "first" }, "Compare"), first.node,
      element("label", { for: "second" }, "with"), second.node),
    show({ model = "", vs = "" }) {
      first.show(model);
      second.show(vs);
    },
  };
}
