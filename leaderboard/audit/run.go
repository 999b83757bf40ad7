package audit

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/version"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/overall"
	"github.com/btrank/btrank/leaderboard/internal/warn"
)

const (
	minGap = 0.001
	maxGap = 2000
)

// Options say what [Run] examines. The zero value asks about first place.
type Options struct {
	// Places puts the line between that many models and the rest. 0 means 1.
	Places int
	// Gap is the gap, in points, that [Lead.MoreVotes] should be able to settle. 0 means the estimated one,
	// which makes the answer as uncertain as that estimate.
	Gap float64
	// Retired names models that hold no place. Their votes still count for the others.
	Retired []string
	// Workers is the most goroutines to run at once. 0 means one for each core. It never changes the result.
	Workers int
}

// Check returns the error that [Run] would give for the options, whatever the votes.
func (o Options) Check() error {
	switch {
	case o.Places < 0:
		return usage.Errorf("{Places} is %d; it must be at least 1", o.Places)
	case o.Gap != 0 && !(o.Gap >= minGap && o.Gap <= maxGap):
		return usage.Errorf("{Gap} is %v; it must lie between %v and %v points", o.Gap, minGap, maxGap)
	case o.Workers < 0:
		return usage.Errorf("{Workers} is %d; it cannot be negative", o.Workers)
	}
	return nil
}

// auditor is one call of Run. Its models are numbered as in the sample, whose first group is the largest.
type auditor struct {
	Method
	board     *leaderboard.Board
	fit       *overall.Fit
	group     estimate.Group // the largest
	standings []standing     // in it
	warnings  warn.List
	leading   sync.WaitGroup // the goroutine that examines the lead
}

// Run audits the overall board of a tally as it stands now, which may have up to 1,000 models. The lead allows for
// prompts, voters, ballots, weights and controls as [leaderboard.Rank] does. The voters are examined if the tally
// was made with [leaderboard.TallyOptions.KeepVoters], and some vote has one.
func Run(ctx context.Context, tally *leaderboard.Tally, options Options) (*Result, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	ranking := leaderboard.Options{Intervals: leaderboard.IntervalsSandwich, HeadToHead: true, Workers: options.Workers}
	ranked, fit, err := leaderboard.FitOverall(ctx, tally, ranking, limit.AuditModels)
	if err != nil {
		return nil, err
	}
	a := &auditor{board: ranked.Overall(), fit: fit, group: fit.Sample.Groups[0], warnings: ranked.AllWarnings()}
	a.Method = Method{
		Places: cmp.Or(options.Places, 1), Gap: options.Gap, Retired: overall.CleanNames(options.Retired),
		Level: ranked.Method.Level, Cluster: ranked.Method.Cluster, Controls: ranked.Method.Controls,
		Weighted: ranked.Method.Weighted, Reading: ranked.Method.Reading,
	}
	ratings := map[string]float64{}
	for model := range a.group.EndModel {
		ratings[fit.Name(model)] = fit.Fits[0].Values[model]
	}
	a.standings = a.rank(ratings)
	if a.Places >= len(a.standings) {
		return nil, usage.Errorf("{Places} is %d, which leaves none of the board's %s below the line",
			a.Places, message.Count(len(a.standings), "model"))
	}

	result := &Result{
		Schema: Schema, Version: version.Current(),
		Method: a.Method, Input: ranked.Input, Clusters: a.board.Clusters,
	}
	// The lead takes one worker, and so does the first half of the work on the voters.
	var leadErr error
	a.leading.Go(func() { result.Lead, leadErr = a.lead(ctx) })
	if fit.Fits[0].Plan.Workers == 1 {
		a.leading.Wait()
	}
	result.Voters, err = a.voters(ctx)
	a.leading.Wait()
	if err := cmp.Or(leadErr, err); err != nil {
		return nil, err
	}
	result.Warnings = a.warnings
	return result, nil
}

// standing is a model's place on a board.
type standing struct {
	model  int32
	name   string
	rank   int
	rating float64
}

// rank returns, by falling rating, the models of the largest group that have one and are not retired.
func (a *auditor) rank(ratings map[string]float64) []standing {
	var standings []standing
	for model := range a.group.EndModel {
		name := a.fit.Name(model)
		if rating, ok := ratings[name]; ok && !slices.Contains(a.Retired, name) {
			standings = append(standings, standing{model: model, name: name, rating: rating})
		}
	}
	estimate.Rank(standings, estimate.SameRating,
		func(s standing) float64 { return s.rating },
		func(s standing) string { return s.name },
		func(s *standing, rank int) { s.rank = rank })
	return standings
}
