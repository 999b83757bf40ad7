// The reader's place, which the address holds: a slice, and then settings, as in
// #language=Go&search=claude&sort=Votes. The first section needs no naming: #model=ash&vs=elm.

const settingName = /^(search|sort|order|model|vs|plot|better|axis|(only|min|max)\..+)$/s;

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

function readAddress(hash) {
  const whole = findSection(...readPair(hash.slice(1))); // such as #team=R&D
  if (whole) return { section: whole, settings: {} };
  const pairs = hash.slice(1).split("&").filter(Boolean).map(readPair);
  const namesSlice = pairs.length > 0 && (dimensions.has(pairs[0][0]) || !settingName.test(pairs[0][0]));
  const section = namesSlice ? findSection(...pairs.shift()) : firstSection;
  return {
    section: section ?? firstSection,
    settings: Object.fromEntries(pairs.filter(([name, value]) => settingName.test(name) && value)),
    lost: !section,
  };
}

function addressOf(section, settings = {}) {
  const pairs = Object.entries(settings).filter(([, value]) => value);
  if (section !== firstSection || pairs.length === 0 || dimensions.has(pairs[0][0])) {
    pairs.unshift([section.dimension, section.value]);
  }
  return "#" + pairs.map((pair) => pair.map((text) => encodeURIComponent(text.toWellFormed())).join("=")).join("&");
}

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

const modelLink = (section, model) => element("a", { href: addressOf(section, { model }) }, isolated(model));
