// Finding names, however their case, accents and punctuation are typed.

// wordsOf makes " claude 3 5 sonnet" of "Claude-3.5 Sonnet", and " curacao" of "Curaçao".
function wordsOf(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return " " + plain.replace(/[\s\p{Pd}_.,:/()'’]+/gu, " ").trim();
}

const squeezed = (text) => wordsOf(text).replaceAll(" ", "");
const wordsOfName = once(wordsOf);
const squeezedName = once(squeezed);

// termsOf splits a search such as "gpt, claude" or "gpt vs claude".
const termsOf = (query) => query.split(/,|\svs\.?\s/i).filter(squeezed);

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

// findNames returns the names that match one term, with those that it spells in full first.
function findNames(names, term) {
  const piece = squeezed(term);
  const found = names.filter(termMatcher(term));
  const isSpelt = (name) => squeezedName(name) === piece;
  return found.sort((a, b) => isSpelt(b) - isSpelt(a));
}

// searchedPair returns the two names that a search of two terms means, if there is no doubt.
function searchedPair(names, query) {
  const meant = (term) => {
    const found = findNames(names, term);
    return found.length === 1 || (found.length > 1 && squeezedName(found[0]) === squeezed(term)) ? found[0] : null;
  };
  const terms = termsOf(query);
  const pair = terms.length === 2 ? terms.map(meant) : [];
  return pair[0] && pair[1] && pair[0] !== pair[1] ? pair : null;
}
