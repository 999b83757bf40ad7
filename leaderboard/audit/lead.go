package audit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message/limit"
)

const (
	// power is the chance that more votes should have of showing a gap.
	power = 0.8
	// mostTies keeps a board of nearly all ties from promising that a few votes will do.
	mostTies = 0.9
)

func (a *auditor) lead(ctx context.Context) (Lead, error) {
	above, below := a.standings[a.Places-1].model, a.standings[a.Places].model
	lead := Lead{Places: a.Places, Above: a.board.names[above], Below: a.board.names[below], Contenders: []string{}}
	var err error
	lead.Gap, lead.GapStdError, err = a.gap(ctx, above, below)
	if err != nil {
		return lead, err
	}

	ahead, err := a.verdicts(ctx)
	if err != nil {
		return lead, err
	}
	lead.Ahead = ahead[[2]int32{above, below}]
	for _, rest := range a.standings[a.Places:] {
		notAhead := func(top standing) bool { return !ahead[[2]int32{top.model, rest.model}] }
		if slices.ContainsFunc(a.standings[:a.Places], notAhead) {
			lead.Contenders = append(lead.Contenders, a.board.names[rest.model])
		}
	}

	if gap := cmp.Or(a.Gap, lead.Gap); a.Gap > 0 || gap > 0 && !lead.Ahead {
		if more := moreVotes(gap, lead.GapStdError, a.board.tieShare()); more > 0 || a.Gap > 0 {
			lead.MoreVotes = &more
		}
	}
	lead.Fragility, err = a.fragility(ctx)
	return lead, err
}

// gap returns one model's estimate less another's, which is 0 if they share a rank, and its sandwich error.
func (a *auditor) gap(ctx context.Context, above, below int32) (gap, stdError float64, err error) {
	estimates, err := a.fitted.Estimates(ctx, [][2]int32{{above, below}})
	if err != nil {
		return 0, 0, err
	}
	e := estimates[len(estimates)-1]
	if e.Value <= estimate.SameRating {
		return 0, e.StdError, nil
	}
	return e.Value, e.StdError, nil
}

// verdicts returns whether the first model of a pair is ahead of the second, for every pair across the line.
// It resamples and compares as a head-to-head table does by default, so that the two agree.
func (a *auditor) verdicts(ctx context.Context) (map[[2]int32]bool, error) {
	plan, err := bootstrap.NewPlan(bootstrap.Options{Level: level, Workers: a.Workers})
	if err != nil {
		return nil, err
	}
	sample, err := newSample(ctx, a.board.names, a.board.cells)
	if err != nil {
		return nil, err
	}
	settings := estimate.Settings{Intervals: estimate.Bootstrap, Plan: plan, AutoPrior: true}
	fitted, err := estimate.Fit(ctx, sample, sample.Groups, settings)
	if err != nil {
		return nil, err
	}

	// On a very large board the table leaves out pairs that never met. Those are judged along with its own.
	table := sample.ComparedPairs(func(int32) bool { return true })
	wider := slices.Clone(table)
	for _, pair := range pairsAcross(a.standings, a.Places) {
		wider = append(wider, [2]int32{min(pair[0], pair[1]), max(pair[0], pair[1])})
	}
	slices.SortFunc(wider, estimate.ComparePairs)
	wider = slices.Compact(wider)

	ahead := map[[2]int32]bool{}
	if len(wider) > len(table) {
		if err := judge(ctx, fitted, wider, ahead); err != nil {
			return nil, err
		}
	}
	return ahead, judge(ctx, fitted, table, ahead)
}

// judge records the verdicts on some pairs, both ways round.
func judge(ctx context.Context, fitted *estimate.Fitted, pairs [][2]int32, ahead map[[2]int32]bool) error {
	estimates, err := fitted.Estimates(ctx, pairs)
	if err != nil {
		return err
	}
	verdicts, err := fitted.Ahead(ctx, pairs, estimates[len(fitted.Values):])
	for i, verdict := range verdicts {
		ahead[pairs[i]], ahead[[2]int32{pairs[i][1], pairs[i][0]}] = verdict > 0, verdict < 0
	}
	return err
}

// moreVotes returns how many votes between two models bring the error of their gap down far enough for its
// interval to clear 0 with the wanted power. Both are in points. Information, which is 1 / error², adds up.
func moreVotes(gap, stdError, tieShare float64) int64 {
	gap, stdError = gap/estimate.PointsPerLogit, stdError/estimate.PointsPerLogit
	z := distuv.UnitNormal.Quantile((1+level)/2) + distuv.UnitNormal.Quantile(power)
	lacking := (z/gap)*(z/gap) - 1/(stdError*stdError)
	perVote := estimate.Logistic(gap) * estimate.Logistic(-gap) / (1 - min(tieShare, mostTies))
	return int64(min(max(0, math.Ceil(lacking/perVote)), limit.Votes))
}

func (a *auditor) fragility(ctx context.Context) (*Fragility, error) {
	found, err := a.board.findSwap(ctx, a.fitted, a.Places)
	if found == nil {
		return nil, err
	}
	f := &Fragility{
		Above: a.board.names[found.above], Below: a.board.names[found.below],
		Votes: found.votes, Share: float64(found.votes) / float64(a.board.votes), Dropped: a.board.dropped(found),
	}
	f.Gap, f.GapStdError, err = a.gap(ctx, found.above, found.below)
	return f, err
}
