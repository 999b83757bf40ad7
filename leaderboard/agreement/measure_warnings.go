package agreement

import (
	"fmt"
	"maps"
	"slices"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/warn"
)

// account fills in the input and the warnings of a scored result. It refuses scores that would
// measure a misreading rather than a judge.
func (s *study) account(result *Result) error {
	places := map[votes.Place]int64{}
	models := map[string]bool{}
	var items int64
	for i, row := range s.rows {
		models[row.models[0]], models[row.models[1]] = true, true
		s.countWin(s.raters[0].answers[i].class, row.count)
		places[row.place] += row.count
		items += row.count
	}
	result.Input = s.report.Input(items)
	warnings := append(warn.List{}, s.report.Warnings(nil)...)
	warnings = append(warnings, votes.NullModels(slices.Collect(maps.Keys(models)))...)
	for i, pair := range s.pairs() {
		if err := s.check(&result.Results[i], pair, items); err != nil {
			return err
		}
		s.warnOfPair(&warnings, &result.Results[i], pair, items)
	}
	warnings = append(warnings, s.slicer.Warnings(places, "item")...)
	for _, similar := range votes.SimilarNames(s.vocabulary.classes) {
		warnings.Add(leaderboard.WarnSimilarNames, nil,
			"the labels %s differ only in letter case, and are separate classes", message.List(similar))
		warnings.Advise("merge them with {Labels}")
	}
	if thin := s.slicesWhere(result, func(c caveats) bool { return c.virtual }); thin != "" {
		warnings.Add(leaderboard.WarnPriorApplied, nil, "where a judge has under %d right or %[1]d wrong, "+
			"the intervals but not the scores allow for a virtual item of each kind: %s", estimate.FewOutcomes, thin)
	}
	if few := s.slicesWhere(result, func(c caveats) bool { return c.fewUnits }); few != "" {
		warnings.Add(leaderboard.WarnFewClusters, nil, "with under %d items or clusters to resample "+
			"an interval may be too narrow, and with one there is none: %s", estimate.FewClusters, few)
	}
	result.Warnings = warnings
	return nil
}

// countWin watches for a side that never wins in the reference, where the user has said which labels are wins.
func (s *study) countWin(c class, items int64) {
	if !s.vocabulary.votes || !s.vocabulary.explained || c < 0 {
		return
	}
	shares := [...]float64{classA: 1, classB: 0, classTie: 0.5, classBothBad: 0.5}
	s.report.Wins.Count(shares[c], items)
}

func (s *study) warnOfPair(warnings *warn.List, scores *Scores, pair [2]*rater, items int64) {
	judge := pair[1]
	name, reference := message.Quote(judge.name), message.Quote(pair[0].name)
	if skipped := judge.ledger.SkippedRows(); skipped > 0 {
		warnings.Add(leaderboard.WarnSkippedRows, nil, "left out %s of %s (%s)",
			message.Count(skipped, "bad row"), name, judge.ledger.Causes())
	}
	if scores.Missing > 0 {
		warnings.Add(WarnMissingItems, nil, "%s and %s do not both label %s of %s, which the scores leave out",
			reference, name, message.Integer(scores.Missing), message.Count(items, "item"))
	}
	if judge.extra > 0 && s.report.Filtered == 0 {
		warnings.Add(WarnExtraItems, nil, "%s labels %s that %s lacks",
			name, message.Count(judge.extra, "item"), reference)
	}
	if scores.Invalid > 0 {
		fate := map[InvalidRule]string{InvalidWrong: "scored as wrong", InvalidDrop: "left out of the scores"}
		warnings.Add(WarnInvalidAnswers, nil, "%s gives no label of %s on %s%s; they are %s",
			name, reference, message.Count(scores.Invalid, "item"), s.examples(pair), fate[s.Invalid])
	}
	if scores.Inconsistent > 0 {
		fate := map[bool]string{true: "a tie", false: "invalid"}
		warnings.Add(WarnInconsistent, nil,
			"%s contradicts itself on %s, scored as %s",
			name, message.Count(scores.Inconsistent, "item"), fate[s.vocabulary.votes])
		warnings.Advise("if those are different items, add a column to {On}")
	}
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
		return option.Errorf("%s has none of the items of %s, such as that of %s; "+
			"check {On}, and match the spellings of models with {Rename}",
			name, reference, message.List(id))
	case scores.Missing == items && len(s.raters) == 2:
		return fmt.Errorf("%s and %s label no item in common", reference, name)
	case answered == 0 && len(s.raters) == 2:
		return option.Errorf("%w: {DropTies} or {BothBad drop} leaves out every item that both %s and %s label",
			leaderboard.ErrNoVotes, reference, name)
	case 2*scores.Invalid > answered:
		var labels []string
		for c, known := range pair[0].known {
			if known {
				labels = append(labels, s.vocabulary.classes[c])
			}
		}
		return option.Errorf("%s gives no label of %s on %s of %s%s; the labels are %s; "+
			"say what its answers mean with {Labels TEXT=LABEL}",
			name, reference, message.Integer(scores.Invalid), message.Count(answered, "item"), s.examples(pair),
			message.List(labels))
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

// slicesWhere lists the slices in which some judge's scores have a caveat.
func (s *study) slicesWhere(result *Result, applies func(caveats) bool) string {
	var names []string
	for i, scores := range result.Results {
		if applies(s.caveats[i]) {
			names = append(names, scores.Dimension+"="+scores.Value)
		}
	}
	return message.List(slices.Compact(names))
}
