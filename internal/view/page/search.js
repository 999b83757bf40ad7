// Finding names, however their case, accents and punctuation are typed.

// wordsOf makes " claude 3 5 sonnet" of "Claude-3.5 Sonnet", and " curacao" of "Curaçao".
function wordsOf(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return " " + plain.replace(/[\s\p{Pd}_.,:/()'’]+/gu, " ").trim();
}

const squeezed = (text) => wordsOf(text).replaceAll(" ", "");
const wordsOfName = once(wordsOf);
const squeezedName = once(squeezed);

const termSeparator = /,|\svs\.?\s/gi;

// termsOf splits a search such as "gpt, claude" or "gpt vs claude".
const termsOf = (query) => query.split(termSeparator).filter(squeezed);

// termMatcher accepts a name that holds the term in one piece, or has a word that starts with each of its words.
function termMatcher(term) {
  const piece = squeezed(term);
  const words = term.trim().split(/\s+/).map(wordsOf);
  return (name) => squeezedName(name).includes(piece) || words.every((word) => wordsOfName(name).includes(word));
}

// matcher returns a test of names against a search.
function matcher(query) {
  const tests = termsOf(query).map(termMatcher);
  return (name) => tests.length === 0 || tests.some((test) => test(name));
}

// likeness is 3 for a name that is the term itself, 2 if only their case differs, 1 if their punctuation
// or accents do too, and otherwise 0.
function likeness(term) {
  const [exact, piece] = [term.trim(), squeezed(term)];
  return (name) => (name === exact) + (name.toLowerCase() === exact.toLowerCase()) + (squeezedName(name) === piece);
}

// findNames returns the names that match one term, the likest first.
function findNames(names, term) {
  const score = likeness(term);
  return names.filter(termMatcher(term)).map((name) => ({ name, score: score(name) }))
    .sort((a, b) => b.score - a.score).map(({ name }) => name);
}

// namesMeant returns the names that a term may stand for on a section. One that it spells in full is meant,
// even if only another section lists it.
function namesMeant(section, term) {
  const score = likeness(term);
  const [likest] = findNames(allNames(), term);
  if (!likest || score(likest) === 0) return findNames(namesOf(section), term);
  return allNames().filter((name) => score(name) === score(likest));
}
