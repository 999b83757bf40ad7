// The reader's place, which the address holds: a slice and settings, in any order, as in
// #language=Go&search=claude&sort=Votes. The first section needs no naming: #model=ash&vs=elm.

const settingName = /^(search|sort|order|model|vs|line|plot|better|axis|(only|min|max)\..+)$/s;

// place is {section, settings}. lost is set if the address names a slice that the page lacks.
let place = readAddress(location.hash);

// readPair reads "name=value". It also takes one typed by hand, such as language=C++.
function readPair(text) {
  const [name, ...value] = text.split("=");
  try {
    return [decodeURIComponent(name), decodeURIComponent(value.join("="))];
  } catch {
    return [name, value.join("=")]; // a stray percent sign
  }
}

// sliceIn returns the pair that names a slice, if any does. A dimension may be called as a setting is.
function sliceIn(pairs) {
  const others = pairs.filter(([name]) => !settingName.test(name));
  return [...others, ...pairs].find((pair) => findSection(...pair)) ?? others[0];
}

// Each setting is a text, but for line: a list of names, which may be empty.
function readAddress(hash) {
  const whole = findSection(...readPair(hash.slice(1))); // such as #team=R&D
  if (whole) return { section: whole, settings: {} };
  const pairs = hash.slice(1).split("&").filter(Boolean).map(readPair);
  const slice = sliceIn(pairs);
  const section = slice ? findSection(...slice) : firstSection;
  const settings = {};
  for (const [name, value] of pairs.filter((pair) => pair !== slice && settingName.test(pair[0]))) {
    if (name === "line") settings.line = [...new Set([...(settings.line ?? []), value])].filter(Boolean);
    else if (value) settings[name] = value;
  }
  return { section: section ?? firstSection, settings, lost: !section };
}

function addressOf(section, { line, ...settings } = {}) {
  const pairs = Object.entries(settings).filter(([, value]) => value);
  if (line) pairs.push(...(line.some(Boolean) ? line.filter(Boolean) : [""]).map((name) => ["line", name]));
  if (section !== firstSection || pairs.length === 0 || pairs.some(([name]) => dimensions.has(name))) {
    pairs.unshift([section.dimension, section.value]);
  }
  return "#" + pairs.map((pair) => pair.map((text) => encodeURIComponent(text.toWellFormed())).join("=")).join("&");
}

// addressOfModels leads to the view of none, one or two models. It keeps the reader's search, filters and order,
// which are there again on the way back to the board.
const addressOfModels = (section, model, vs) => addressOf(section, { ...place.settings, model, vs });

// writeAddress gives the whole address: in a frame that has none of its own, as in a notebook,
// a bare "#…" would mean the page around it.
function writeAddress(method, hash) {
  try {
    history[method](null, "", location.href.split("#")[0] + hash);
  } catch {
    // Safari refuses changes that come as fast as typing. The next one makes up for it.
  }
}

// go moves to another place, from which the browser's Back button returns.
function go(hash) {
  if (hash !== location.hash) writeAddress("pushState", hash);
  place = readAddress(hash);
  drawPage();
}

// amend changes some settings, and leaves no step for the Back button. The caller draws what they affect.
function amend(changes) {
  place = { section: place.section, settings: { ...place.settings, ...changes } };
  writeAddress("replaceState", addressOf(place.section, place.settings));
  drawPicker();
}

const modelLink = (section, model) => element("a", { href: addressOf(section, { model }) }, nameOf(model));
