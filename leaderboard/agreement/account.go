package agreement

import (
	"fmt"
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/sieve"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
)

// account fills in the input and the warnings of a scored result. It refuses scores that would
// measure a misreading rather than a judge.
func (s *study) account(result *Result) error {
	places := map[sieve.Place]int64{}
	var items int64
	for _, row := range s.rows {
		places[row.place] += row.count
		items += row.count
	}
	result.Input, result.Warnings = sieve.Account(s.report, items)
	warn := func(applies bool, code leaderboard.WarningCode, format string, args ...any) {
		if applies {
			result.Warnings = append(result.Warnings, sieve.Warning(code, nil, format, args...))
		}
	}

	for i, pair := range s.pairs() {
		scores, judge := &result.Results[i], pair[1]
		name, reference := message.Quote(judge.name), message.Quote(pair[0].name)
		if err := s.check(scores, pair, items); err != nil {
			return err
		}
		warn(judge.ledger.SkippedRows() > 0, leaderboard.WarnSkippedRows, "left out %s of %s (%s)",
			message.Count(judge.ledger.SkippedRows(), "bad row"), name, judge.ledger.Causes())
		warn(scores.Missing > 0, WarnMissingItems, "%s and %s do not both label %s of %s, which the scores leave out",
			reference, name, message.Integer(scores.Missing), message.Count(items, "item"))
		warn(judge.extra > 0 && s.report.Filtered == 0, WarnExtraItems, "%s labels %s that %s lacks",
			name, message.Count(judge.extra, "item"), reference)
		warn(scores.Invalid > 0, WarnInvalidAnswers, "%s gives no label of %s on %s%s; they are %s",
			name, reference, message.Count(scores.Invalid, "item"), s.examples(pair),
			map[InvalidRule]string{InvalidWrong: "scored as wrong", InvalidDrop: "left out of the scores"}[s.Invalid])
		warn(scores.Inconsistent > 0, WarnInconsistent, "%s contradicts itself on %s, scored as %s; if those are different items, add a column to --on",
			name, message.Count(scores.Inconsistent, "item"), map[bool]string{true: "a tie", false: "invalid"}[s.vocabulary.votes])
	}

	result.Warnings = append(result.Warnings, s.sieve.Slicer.Warnings(places, "item")...)
	for _, similar := range votes.SimilarNames(s.vocabulary.classes) {
		warn(true, leaderboard.WarnSimilarNames, "the labels %s differ only in letter case, and are separate classes; merge them with --labels", message.List(similar))
	}
	virtual := s.slicesWhere(result, func(d doubts) bool { return d.virtual })
	warn(virtual != "", leaderboard.WarnPriorApplied,
		"where a judge has under %d right or %[1]d wrong, the intervals but not the scores allow for a virtual item of each kind: %s", fewAnswers, virtual)
	few := s.slicesWhere(result, func(d doubts) bool { return d.fewUnits })
	warn(few != "", leaderboard.WarnFewClusters,
		"with under %d items or clusters to resample an interval may be too narrow, and with one there is none: %s", fewUnits, few)
	return nil
}

func (s *study) check(scores *Scores, pair [2]*rater, items int64) error {
	name, reference := message.Quote(pair[1].name), message.Quote(pair[0].name)
	answered := scores.Items
	if s.Invalid == InvalidDrop {
		answered += scores.Invalid
	}
	switch {
	case scores.Missing == items && !s.oneSource:
		id := s.rows[0].keys()
		if s.paired {
			id = append(id, s.rows[0].models[:]...)
		}
		return fmt.Errorf("%s has none of the items of %s, such as that of %s; check --on, and match the spellings of models with --rename",
			name, reference, message.List(id))
	case scores.Missing == items && len(s.raters) == 2:
		return fmt.Errorf("%s and %s label no item in common", reference, name)
	case answered == 0 && len(s.raters) == 2:
		return fmt.Errorf("%w: --drop-ties or --both-bad drop leaves out every item that both %s and %s label", leaderboard.ErrNoVotes, reference, name)
	case 2*scores.Invalid > answered:
		var labels []string
		for c, known := range pair[0].known {
			if known {
				labels = append(labels, s.vocabulary.classes[c])
			}
		}
		return fmt.Errorf("%s gives no label of %s on %s of %s%s; the labels are %s; say what its answers mean with --labels TEXT=LABEL",
			name, reference, message.Integer(scores.Invalid), message.Count(answered, "item"), s.examples(pair), message.List(labels))
	}
	return nil
}

// examples words a few of a judge's invalid answers.
func (s *study) examples(pair [2]*rater) string {
	examples := slices.Clone(pair[1].examples)
	for c, known := range pair[0].known {
		if !known && slices.Contains(pair[1].answers, answer{class: class(c)}) {
			examples = append(examples, s.vocabulary.classes[c])
		}
	}
	if len(examples) == 0 {
		return ""
	}
	return ", but answers such as " + message.List(examples)
}

// slicesWhere lists the slices in which some judge's scores are in doubt.
func (s *study) slicesWhere(result *Result, inDoubt func(doubts) bool) string {
	var names []string
	for i, scores := range result.Results {
		if inDoubt(s.doubts[i]) {
			names = append(names, scores.Dimension+"="+scores.Value)
		}
	}
	return message.List(slices.Compact(names))
}
