package agreement

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/parallel"
	"github.com/btrank/btrank/internal/votes"
)

const maxCells = 20_000_000 // of all the confusion matrices of a result

// pairs returns every two raters that are compared, the reference first.
func (s *study) pairs() [][2]*rater {
	if s.oneSource {
		return everyTwo(s.raters)
	}
	return everyTwo(s.raters)[:len(s.raters)-1]
}

// everyTwo pairs each rater with those after it.
func everyTwo(raters []*rater) (pairs [][2]*rater) {
	for i, first := range raters {
		for _, second := range raters[i+1:] {
			pairs = append(pairs, [2]*rater{first, second})
		}
	}
	return pairs
}

// bySlice returns the rows of each slice, those of one unit together.
func (s *study) bySlice() map[votes.Slice][]int {
	order := lists.Indexes[int](len(s.rows))
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(s.rows[i].unit, s.rows[j].unit) })
	members := map[votes.Slice][]int{}
	for _, i := range order {
		for _, slice := range s.slicer.Slices(s.rows[i].place) {
			members[slice] = append(members[slice], i)
		}
	}
	return members
}

// score fills in the scores and the differences of a result.
func (s *study) score(ctx context.Context, plan bootstrap.Plan, result *Result) error {
	members := s.bySlice()
	sorted := slices.SortedFunc(maps.Keys(members), votes.Slice.Compare)
	pairs, rivals := s.pairs(), everyTwo(s.raters[1:])
	if classes := len(s.vocabulary.classes); len(sorted)*len(pairs)*classes*classes > maxCells {
		return limit.Errorf("the confusion matrices would have more than %s cells; choose fewer slices with {By}",
			message.Integer(maxCells))
	}
	result.Results = make([]Scores, len(sorted)*len(pairs))
	result.Differences = make([]Difference, len(sorted)*len(rivals))
	s.caveats = make([]caveats, len(result.Results))
	return parallel.Each(ctx, len(result.Results)+len(result.Differences), plan.Workers, func(job int) error {
		if job < len(result.Results) {
			slice, pair := sorted[job/len(pairs)], pairs[job%len(pairs)]
			result.Results[job] = Scores{
				Reference: pair[0].name, Judge: pair[1].name, Dimension: slice.Dimension, Value: slice.Value,
			}
			return s.scorePair(ctx, plan, pair, members[slice], &result.Results[job], &s.caveats[job])
		}
		job -= len(result.Results)
		slice, pair := sorted[job/len(rivals)], rivals[job%len(rivals)]
		result.Differences[job] = Difference{
			Left: pair[0].name, Right: pair[1].name, Dimension: slice.Dimension, Value: slice.Value,
		}
		return s.contrast(ctx, plan, pair, members[slice], &result.Differences[job])
	})
}

// caveats is what limits the intervals of one [Scores].
type caveats struct{ virtual, fewUnits bool }

// cellOf returns a row's place in the confusion matrix, or false if it is not scored. It counts the row in scores.
func (s *study) cellOf(reference, judge *rater, i int, scores *Scores) (confusionCell, bool) {
	truth, given, count := reference.answers[i].class, judge.answers[i].class, s.rows[i].count
	if truth < 0 || given == missing {
		scores.Missing += count
		return confusionCell{}, false
	}
	if judge.answers[i].inconsistent {
		scores.Inconsistent += count
	}
	if s.drops(truth) || s.drops(given) {
		scores.Dropped += count
		return confusionCell{}, false
	}
	if given == invalid || !reference.known[given] {
		scores.Invalid += count
		if s.Invalid == InvalidDrop {
			return confusionCell{}, false
		}
		given = class(len(s.vocabulary.classes))
	}
	scores.Items += count
	return confusionCell{truth, given}, true
}

func (s *study) drops(c class) bool {
	return s.DropTies && (c == classTie || c == classBothBad) || s.BothBad == BothBadDrop && c == classBothBad
}

func (s *study) scorePair(
	ctx context.Context, plan bootstrap.Plan, pair [2]*rater, members []int, scores *Scores, limits *caveats,
) error {
	var units sample
	for _, i := range members {
		if c, ok := s.cellOf(pair[0], pair[1], i, scores); ok {
			units.add(&s.rows[i], c)
		}
	}
	table := units.table()
	observed, drawn := newMarginals(len(s.vocabulary.classes)), newMarginals(len(s.vocabulary.classes))
	var right int64
	for c, items := range table {
		observed.add(c, float64(items))
		if c.row == c.column {
			right += items
		}
	}
	s.describe(scores, table, observed)

	if plan.Resamples > 0 && scores.Items > 0 {
		*limits = caveats{
			virtual:  units.units > 1 && min(right, scores.Items-right) < estimate.FewOutcomes,
			fewUnits: units.units < estimate.FewClusters,
		}
	}
	var resampled [scoreCount][]float64
	err := units.resample(ctx, plan, drawn.add, func(rng *rand.Rand) {
		if limits.virtual {
			// As with win rates, half a cluster where that is more than an item, which a large one would drown.
			drawn.addVirtual(rng, observed, max(1, float64(scores.Items)/float64(2*units.units)))
		}
		for i, x := range drawn.scores() {
			resampled[i] = append(resampled[i], x)
		}
		drawn.reset()
	})
	estimates := observed.scores()
	for i, score := range [...]*Score{
		accuracy: &scores.Accuracy, balancedAccuracy: &scores.BalancedAccuracy, macroF1: &scores.MacroF1,
		kappa: &scores.Kappa, mcc: &scores.MCC,
	} {
		*score = newScore(estimates[i], resampled[i], plan.Level)
	}
	return err
}

// describe fills in the classes and the confusion matrix.
func (s *study) describe(scores *Scores, table map[confusionCell]int64, m marginals) {
	names := append(slices.Clip(s.vocabulary.classes), LabelInvalid)
	var used []class
	for c := range names {
		if m.reference[c]+m.judge[c] > 0 {
			used = append(used, class(c))
		}
	}
	scores.Classes, scores.Confusion = []Class{}, []Cell{}
	for _, c := range used {
		if int(c) == len(s.vocabulary.classes) {
			break
		}
		scores.Classes = append(scores.Classes, Class{
			Label: names[c], Precision: number(m.agreed[c] / m.judge[c]), Recall: number(m.agreed[c] / m.reference[c]),
			F1: 2 * m.agreed[c] / (m.reference[c] + m.judge[c]), Support: int64(m.reference[c]),
		})
		for _, given := range used {
			scores.Confusion = append(scores.Confusion, Cell{
				Reference: names[c], Judge: names[given], Items: table[confusionCell{c, given}],
			})
		}
	}
}

// contrast finds the difference in accuracy of two judges, by a paired bootstrap. Both are resampled on the
// same items, so what makes an item hard for both adds nothing to the interval.
func (s *study) contrast(
	ctx context.Context, plan bootstrap.Plan, judges [2]*rater, members []int, difference *Difference,
) error {
	var units sample // of cells that hold 1 where the left judge, and the right, is right
	for _, i := range members {
		left, leftScored := s.cellOf(s.raters[0], judges[0], i, new(Scores))
		right, rightScored := s.cellOf(s.raters[0], judges[1], i, new(Scores))
		if leftScored && rightScored {
			units.add(&s.rows[i], confusionCell{left.credit(), right.credit()})
		}
	}
	var lead, items float64
	add := func(c confusionCell, n float64) { lead, items = lead+float64(c.row-c.column)*n, items+n }
	for c, n := range units.table() {
		add(c, float64(n))
	}
	estimate := lead / items
	difference.Items, lead, items = int64(items), 0, 0

	var resampled []float64
	err := units.resample(ctx, plan, add, func(*rand.Rand) {
		resampled = append(resampled, lead/items)
		lead, items = 0, 0
	})
	difference.Accuracy = newScore(estimate, resampled, plan.Level)
	return err
}

func (c confusionCell) credit() class {
	if c.row == c.column {
		return 1
	}
	return 0
}
