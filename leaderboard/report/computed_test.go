package report_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/btrank/btrank/internal/cli/sample"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/agreement"
	"github.com/btrank/btrank/leaderboard/pairing"
	"github.com/btrank/btrank/leaderboard/report"
	"github.com/btrank/btrank/leaderboard/winrate"
)

// sampleVotes returns the built-in sample, with an id for each vote. Each nth vote becomes a tie.
func sampleVotes(nth int) leaderboard.Source {
	records := sample.Votes(1)
	winner := slices.Index(records[0], "winner")
	records[0] = append(records[0], "id")
	for i := 1; i < len(records); i++ {
		if records[i] = append(records[i], strconv.Itoa(i)); i%nth == 0 {
			records[i][winner] = "tie"
		}
	}
	return leaderboard.Records("simulated sample", records)
}

// What the other packages really compute must match the schemas, and be fit to draw.
func TestComputedResultsMatchTheirSchemas(t *testing.T) {
	ctx := t.Context()
	check := func(kind string, d *report.Document, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(kind, err)
		}
		saved := write(t, d, report.FormatJSON, report.Options{})
		if err := validate(t, kind, saved); err != nil {
			t.Errorf("%s: %.2000v", kind, err)
		}
		writeEveryStyle(t, []byte(saved))
	}
	rank := func(tallyOptions leaderboard.TallyOptions, read leaderboard.ReadOptions, options leaderboard.Options) *leaderboard.Result {
		t.Helper()
		tally := leaderboard.NewTally(tallyOptions)
		if err := tally.Read(ctx, sampleVotes(sample.Size), read); err != nil {
			t.Fatal(err)
		}
		result, err := leaderboard.Rank(ctx, tally, options)
		check("leaderboard", report.Leaderboard(result), err)
		return result
	}

	var everyRow leaderboard.ReadOptions
	usual := rank(leaderboard.TallyOptions{}, everyRow, leaderboard.Options{})
	best := usual.Overall().Entries[0].Model
	elo := rank(leaderboard.TallyOptions{OverallOnly: true, KeepOrder: true}, everyRow,
		leaderboard.Options{Method: leaderboard.OnlineElo, Intervals: leaderboard.IntervalsNone})
	rank(leaderboard.TallyOptions{OverallOnly: true}, everyRow, leaderboard.Options{
		Intervals: leaderboard.IntervalsSandwich, Ties: leaderboard.TiesDavidson, PositionBias: true, HeadToHead: true,
		Prior: leaderboard.NoPrior, Anchor: &leaderboard.Anchor{Model: best, Rating: 0},
	})
	rank(leaderboard.TallyOptions{}, leaderboard.ReadOptions{Where: []string{"id<8"}}, leaderboard.Options{HeadToHead: true}) // boards that list nobody

	rates, err := winrate.Measure(ctx, sampleVotes(sample.Size), winrate.Options{Baseline: best, By: []string{"topic"}})
	check("winrate", report.WinRates(rates), err)

	scores, err := agreement.Measure(ctx, agreement.Rater{Name: "sample", Source: sampleVotes(sample.Size)},
		[]agreement.Rater{{Name: "close", Source: sampleVotes(9)}, {Name: "always ties", Source: sampleVotes(1)}},
		agreement.Options{On: []string{"id"}, By: []string{"topic"}})
	check("agreement", report.Agreement(scores), err)

	comparison, err := agreement.Compare(ctx, []agreement.Ranking{
		agreement.FromBoard("bt", usual.Overall()), agreement.FromBoard("elo", elo.Overall()),
		agreement.FromScores("test", map[string]float64{best: 0.9, usual.Overall().Entries[1].Model: 0.9, "other": 0.1}),
	}, agreement.CompareOptions{})
	check("comparison", report.Comparison(comparison), err)

	sampler, err := pairing.New(usual, pairing.Options{Add: []string{"entrant"}, Weights: map[string]float64{best: 2}})
	if err != nil {
		t.Fatal(err)
	}
	pairs, err := sampler.Result(ctx, pairing.ResultOptions{Draws: 3})
	check("pairs", report.Pairs(pairs), err)
}
