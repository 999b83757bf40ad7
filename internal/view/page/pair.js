// What a board knows of two of its rows, and the words for it. Only the result's own verdict says "ahead".

const pointsPerLogit = 400 / Math.LN10;

const recordsOf = once(({ groups, records = [] }) =>
  new Map(records.map((record) => [record[0] * groups.length + record[1], record])));

// recordOf returns the record, the gap and the verdict of two rows, as seen from the first.
function recordOf(headToHead, a, b) {
  const [records, size] = [recordsOf(headToHead), headToHead.groups.length];
  const forward = records.get(a * size + b);
  const record = forward ?? records.get(b * size + a);
  if (!record) return {};
  const [, , wins, losses, ties, gap, lower, upper, verdict] = record;
  if (forward) return { wins, losses, ties, gap, lower, upper, verdict };
  const negated = (x) => (x === null ? null : -x);
  return {
    wins: losses, losses: wins, ties,
    gap: negated(gap), lower: negated(upper), upper: negated(lower), verdict: negated(verdict),
  };
}

// pairOf returns what is known of two rows, or null unless their ratings compare.
// Its verdict is 1 if the first is ahead, 0.5 if it leans that way, and the negative for the second.
// It is 0 if they are too close, and null if there is none.
function pairOf(section, a, b) {
  if (!section.headToHead || a < 0 || b < 0 || groupOf(section, a) !== groupOf(section, b)) return null;
  const { strengths } = section.headToHead;
  const pair = {
    first: namesOf(section)[a], second: namesOf(section)[b],
    gap: Math.round((strengths[a] - strengths[b]) * pointsPerLogit), lower: null, upper: null, verdict: null,
    ...recordOf(section.headToHead, a, b),
  };
  return { ...pair, chance: 1 / (1 + Math.exp(-pair.gap / pointsPerLogit)) };
}

// signed rounds a number of points, but never to 0: its sign is what a reader looks for.
function signed(x) {
  const size = Math.round(Math.abs(x)) || Number(Math.abs(x).toPrecision(1));
  return (x > 0 ? "+" : x < 0 ? "-" : "") + size;
}

// percentOf rounds a chance, but never to a certainty.
function percentOf(chance) {
  const rounded = Math.round(100 * chance);
  return { 0: "<1", 100: ">99" }[rounded] ?? String(rounded);
}

const gapRange = ({ lower, upper }) => lower !== null && upper !== null && `${signed(lower)} to ${signed(upper)}`;
const strong = (name) => element("b", {}, isolated(name));

const isCalled = (pair) => Math.abs(pair?.verdict) === 1;
const leans = (pair) => Math.abs(pair?.verdict) === 0.5;
const leanNote = "A pair leans where its gap's interval misses 0, but too narrowly to call it: " +
  "among a board's many pairs some do so by chance.";

// pairSentence says who is ahead, of a pair that has the leader first.
function pairSentence(pair) {
  const { first: high, second: low, gap, chance, verdict } = pair;
  const percent = percentOf(chance);
  const odds = `${percent === "50" && gap !== 0 ? "just over 50" : percent}%`;
  if (isCalled(pair)) return [strong(high), " is ahead of ", strong(low), `: its chance of winning is ${odds}.`];
  if (leans(pair)) {
    return ["The votes lean to ", strong(high), " over ", strong(low),
      `, with a chance of winning of ${odds}, but not enough to call it.`];
  }
  if (verdict === 0) {
    return [strong(high), " and ", strong(low), " are too close to call",
      percent === "50" ? "." : [", though the ratings put the chance that ", isolated(high), ` wins at ${odds}.`]];
  }
  if (gap === 0) return [strong(high), " and ", strong(low), " have the same rating."];
  return [strong(high), " is rated above ", strong(low),
    `, with a chance of winning of ${odds}, but that lead is untested.`];
}

function recordSentence({ first, second, wins, losses, ties }) {
  if (wins === undefined) return null;
  if (wins + losses + ties === 0) return "They never met, so this rests on their other opponents. ";
  return ["Record: ", isolated(first), ` won ${grouped(wins)}, `, isolated(second), ` won ${grouped(losses)}, `,
    `with ${count(ties, "tie")}. `];
}

function gapSentence(section, pair) {
  const range = gapRange(pair);
  const interval = columnOf(section, "range")?.heading ?? "interval";
  // It names its side, since the table of slices gives gaps from that of the model chosen first.
  return [`Gap in rating: ${signed(pair.gap)} for `, isolated(pair.first), range && ` (${interval} ${range})`, "."];
}

// overlapSentence gives what the table shows of two rows, where nothing better is known.
function overlapSentence(section, a, b) {
  const range = columnOf(section, "range");
  if (!range?.cells[a] || !range.cells[b]) return null;
  const { lower, upper } = columnOf(section, "bar");
  const overlap = Math.round(Math.max(lower[a], lower[b])) <= Math.round(Math.min(upper[a], upper[b]));
  return ` Their ${range.heading}s ${overlap ? "overlap" : "do not overlap"}.`;
}

// absence says why a section has no row for a name.
function absence(section, name) {
  if (section.unlisted?.includes(name)) return [strong(name), " has too few votes to be listed on this board. "];
  if (allNames().includes(name)) return [strong(name), " is not on this board. "];
  return ["This page lists no model called ", strong(name), ". "];
}

// comparison returns all that a section can say about two names: one sentence, and the facts behind it.
function comparison(section, first, second) {
  const names = [first, second];
  const [a, b] = names.map((name) => namesOf(section).indexOf(name));
  if (a < 0 || b < 0) {
    return { sentence: [a < 0 && absence(section, first), b < 0 && absence(section, second)] };
  }
  const score = columnOf(section, "score");
  const provisional = names.filter((_, i) => score && isMarked(score, [a, b][i])).map(isolated);
  const caution = provisional.length > 0 &&
    [listOf(provisional), provisional.length > 1 ? " have" : " has", " few votes here, and may still move far. "];
  if (!section.headToHead) {
    const shown = (row) => score?.cells[row].replace("?", "");
    const sentence = [strong(first), ` scores ${shown(a)} against the baseline, and `, strong(second), ` ${shown(b)}.`];
    return { sentence, doubts: [caution, section.noVerdict] };
  }
  const pair = pairOf(section, a, b);
  if (!pair) {
    return {
      sentence: ["No chain of votes links ", strong(first), " and ", strong(second),
        ", so their ratings do not compare."],
      doubts: "They are in different groups. For a verdict, collect votes between the groups.",
    };
  }
  const leaderFirst = (pair.verdict || pair.gap) >= 0 ? pair : pairOf(section, b, a);
  const doubts = [caution, pair.verdict === null && section.noVerdict, leans(pair) && leanNote];
  return {
    pair,
    sentence: pairSentence(leaderFirst),
    facts: [
      recordSentence(leaderFirst), gapSentence(section, leaderFirst), !gapRange(pair) && overlapSentence(section, a, b),
    ],
    doubts: doubts.some(Boolean) && doubts,
  };
}

// comparisonLines sets a comparison as paragraphs. What follows goes at the end of the last.
function comparisonLines({ sentence, facts, doubts }, ...follows) {
  const lines = [
    element("p.sentence", {}, sentence),
    facts && element("p.record", {}, facts),
    doubts && element("p.doubts", {}, doubts),
  ].filter(Boolean);
  lines.at(-1).append(...follows);
  return lines;
}

const pairLink = (section, model, vs) =>
  element("a.onward", { href: addressOf(section, { model, vs }) }, "Compare side by side");
