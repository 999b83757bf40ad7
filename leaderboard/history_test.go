package leaderboard_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	lb "github.com/btrank/btrank/leaderboard"
)

var monthly = lb.TallyOptions{Every: lb.EveryMonth}

// inMonth dates votes, counting months from 0 for January 2024.
func inMonth(month int, votes ...[]lb.Vote) []lb.Vote {
	dated := slices.Concat(votes...)
	for i := range dated {
		dated[i].Time = time.Date(2024, time.Month(1+month), 10, 12, 0, 0, 0, time.UTC)
	}
	return dated
}

func history(t testing.TB, tally *lb.Tally, options lb.HistoryOptions) *lb.Result {
	t.Helper()
	result, err := lb.History(t.Context(), tally, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func period(result *lb.Result, value string) *lb.Board {
	return result.Board(lb.DimensionPeriod, value)
}

func periodValues(result *lb.Result) string {
	var values []string
	for _, board := range result.Boards[1:] {
		values = append(values, board.Value)
	}
	return strings.Join(values, " ")
}

// spreadOver dates each vote at some instant of the first days of 2024.
func spreadOver(rng *rand.Rand, days int, votes []lb.Vote) []lb.Vote {
	for i := range votes {
		votes[i].Time = time.Date(2024, 1, 1, 0, 0, rng.IntN(days*86400), 0, time.UTC)
	}
	return votes
}

// stepVotes has A play B and C evenly for two months, and then win four in five.
func stepVotes() (votes []lb.Vote) {
	for month, wins := range []int64{20, 20, 32, 32} {
		votes = append(votes, inMonth(month, record("A", "B", wins, 40-wins), record("A", "C", wins, 40-wins), record("B", "C", 20, 20))...)
	}
	return votes
}

func TestWorkedChange(t *testing.T) {
	changes := history(t, tallyOf(t, monthly, stepVotes()), lb.HistoryOptions{}).Changes
	if len(changes) != 1 || changes[0].Model != "A" || changes[0].Since != "2024-03" {
		t.Fatalf("the changes are %+v", changes)
	}
	near(t, "z", changes[0].Z, 5.6627, 1e-4)
	near(t, "p", changes[0].P, 1.34e-7, 1e-9)
	near(t, "the gap", changes[0].Gap, pointsPerLogit*math.Log(4), 1e-4)
}

func TestTwoStepsAreMeasuredApart(t *testing.T) {
	var votes []lb.Vote
	for month, wins := range []int64{100, 100, 250, -1, 400, 400} {
		votes = append(votes, inMonth(month, record("B", "C", 500, 500), record("C", "D", 500, 500), record("B", "D", 500, 500))...)
		if wins > 0 { // A sits one month out
			votes = append(votes, inMonth(month, record("A", "B", wins, 500-wins))...)
		}
	}
	changes := history(t, tallyOf(t, monthly, votes), lb.HistoryOptions{}).Changes
	slices.SortFunc(changes, func(x, y lb.Change) int { return strings.Compare(x.Since, y.Since) })
	if len(changes) != 2 || changes[0].Since != "2024-03" || changes[1].Since != "2024-05" {
		t.Fatalf("the changes are %+v", changes)
	}
	for _, change := range changes {
		near(t, "the step of "+change.Model, change.Gap, pointsPerLogit*math.Log(4), 1e-4)
	}
}

func TestWorkedHalfLife(t *testing.T) {
	tally := tallyOf(t, monthly, inMonth(0, record("A", "B", 8, 0)), inMonth(1, record("A", "B", 0, 4)))
	for halfLife, want := range map[float64]float64{1: 0, 2: 49.72} {
		board := period(history(t, tally, lb.HistoryOptions{HalfLife: halfLife}), "2024-02")
		near(t, fmt.Sprint("the gap at a half-life of ", halfLife), gap(board, "A", "B"), want, 0.005)
		if a := board.Entry("A"); a.Wins != 8 || a.Losses != 4 || board.Votes != 12 {
			t.Errorf("faded votes are shown as %+v", a)
		}
	}
}

func TestEmptyPeriodsCount(t *testing.T) {
	tally := tallyOf(t, monthly, inMonth(0, record("A", "B", 16, 0)), inMonth(2, record("A", "B", 0, 4)))
	for _, c := range []struct {
		options lb.HistoryOptions
		votes   int64
	}{{lb.HistoryOptions{Window: 2}, 4}, {lb.HistoryOptions{Window: 3}, 20}, {lb.HistoryOptions{HalfLife: 0.15}, 4}} {
		result := history(t, tally, c.options)
		if periodValues(result) != "2024-01 2024-03" || period(result, "2024-03").Votes != c.votes {
			t.Errorf("%+v gives %s, the last with %d votes", c.options, periodValues(result), period(result, "2024-03").Votes)
		}
	}
	near(t, "the gap", gap(period(history(t, tally, lb.HistoryOptions{HalfLife: 1}), "2024-03"), "A", "B"), 0, 1e-6)
}

func TestPeriodsAreOrdinaryBoardsOnOneScale(t *testing.T) {
	for name, c := range map[string]struct {
		tally   lb.TallyOptions
		options lb.Options
		rich    bool
	}{
		"plain":    {},
		"weights":  {options: lb.Options{BalancePairs: true, Ties: lb.TiesDrop}, rich: true},
		"sides":    {options: lb.Options{PositionBias: true, Ties: lb.TiesDavidson, Prior: 1}},
		"clusters": {tally: lb.TallyOptions{Cluster: "prompt", Controls: []string{"length"}}},
	} {
		rng := rand.New(rand.NewPCG(1, 2))
		votes := spreadOver(rng, 121, messyVotes(rng, 1500, c.rich))
		c.tally.Every = lb.EveryDay
		tally := tallyOf(t, c.tally, votes)
		options := lb.HistoryOptions{Options: c.options, Every: lb.EveryMonth}
		soFar := history(t, tally, options)
		for _, want := range soFar.Overall().Entries {
			near(t, name+": the last board", period(soFar, "2024-04").Entry(want.Model).Rating, want.Rating, 1e-9)
		}

		options.Window = 2
		result := history(t, tally, options)
		inWindow := slices.DeleteFunc(votes, func(v lb.Vote) bool { return v.Time.Month() < 2 || v.Time.Month() > 3 })
		alone := rank(t, tallyOf(t, c.tally, inWindow), c.options).Overall()
		sums, totals := map[int]float64{}, map[int]float64{}
		for _, e := range alone.Entries {
			weight := float64(min(e.Votes, 100))
			sums[e.Group] += weight * (result.Overall().Entry(e.Model).Estimate - e.Estimate)
			totals[e.Group] += weight
		}
		for _, want := range alone.Entries {
			got, shift := period(result, "2024-03").Entry(want.Model), sums[want.Group]/totals[want.Group]
			near(t, name+": a rating", got.Rating, want.Rating+shift, 1e-6)
			near(t, name+": an interval", *got.Upper, *want.Upper+shift, 1e-6)
		}
	}
}

func TestCountedVotesFadeAsSingleOnesDo(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	votes := spreadOver(rng, 365, messyVotes(rng, 6000, false))
	options := lb.HistoryOptions{Options: lb.Options{Intervals: lb.IntervalsSandwich}, HalfLife: 3}
	counted := period(history(t, tallyOf(t, monthly, votes), options), "2024-12")
	for i := range votes {
		votes[i].Weight = new(7.0) // which is scaled back to 1
	}
	for _, want := range period(history(t, tallyOf(t, monthly, votes), options), "2024-12").Entries {
		got := counted.Entry(want.Model)
		near(t, want.Model, got.Estimate, want.Estimate, 1e-6)
		near(t, want.Model+"'s standard error", *got.StdError, *want.StdError, 1e-6)
	}
}

func TestHistoryDependsOnTheVotesAlone(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	votes := slices.Concat(spreadOver(rng, 200, messyVotes(rng, 800, true)), stepVotes())
	for _, options := range []lb.HistoryOptions{{}, {HalfLife: 2}} {
		options.Workers = 1
		want := history(t, tallyOf(t, monthly, votes), options)
		rng.Shuffle(len(votes), func(i, j int) { votes[i], votes[j] = votes[j], votes[i] })
		options.Workers = 5
		same(t, "shuffled, on five workers", history(t, tallyOf(t, monthly, votes), options), want)
	}
}

func TestAnAnchorMovesEveryBoardAlike(t *testing.T) {
	tally := tallyOf(t, monthly, stepVotes())
	free := history(t, tally, lb.HistoryOptions{Window: 1})
	anchored := history(t, tally, lb.HistoryOptions{Window: 1, Options: lb.Options{Anchor: &lb.Anchor{Model: "B", Rating: 1500}}})
	for i, board := range free.Boards {
		near(t, board.Value, anchored.Boards[i].Entry("A").Rating-board.Entry("A").Rating, 1500-free.Overall().Entry("B").Rating, 1e-9)
	}
}

func TestHiddenModelsLeaveNoTraceInAHistory(t *testing.T) {
	result := history(t, tallyOf(t, monthly, stepVotes()), lb.HistoryOptions{Options: lb.Options{Hide: []string{"A"}}})
	if result.Changes == nil || len(result.Changes) > 0 || strings.Contains(jsonOf(t, result), `"A"`) {
		t.Errorf("the result gives A away: %+v", result.Changes)
	}
}

func TestChangesAreNotGuessed(t *testing.T) {
	votes := stepVotes()
	for i := range votes {
		votes[i].Cluster = votes[i].Time.String()
	}
	clustered := lb.TallyOptions{Every: lb.EveryMonth, Cluster: "day"}
	for reason, result := range map[string]*lb.Result{
		"position bias":  history(t, tallyOf(t, monthly, votes), lb.HistoryOptions{Options: lb.Options{PositionBias: true}}),
		"davidson":       history(t, tallyOf(t, monthly, votes, inMonth(0, record("A", "B", 0, 0, 9))), lb.HistoryOptions{Options: lb.Options{Ties: lb.TiesDavidson}}),
		"three clusters": history(t, tallyOf(t, clustered, votes), lb.HistoryOptions{}),
	} {
		if w := warning(result.Warnings, lb.WarnChangesUntested); result.Changes != nil || w == nil || !strings.Contains(w.Message, reason) {
			t.Errorf("%s: the changes are %+v, with the warning %+v", reason, result.Changes, w)
		}
	}
}

func TestAVoteWithoutATimeCountsOverallAlone(t *testing.T) {
	result := history(t, tallyOf(t, monthly, inMonth(0, record("A", "B", 3, 1)), record("A", "C", 2, 3)), lb.HistoryOptions{})
	w := warning(result.Warnings, lb.WarnMissingSliceValue)
	if result.Overall().Votes != 9 || period(result, "2024-01").Votes != 4 || w == nil || !strings.Contains(w.Message, "5 votes") {
		t.Errorf("the result is %s", jsonOf(t, result))
	}
	if _, err := lb.History(t.Context(), tallyOf(t, monthly, record("A", "B", 1)), lb.HistoryOptions{}); !errors.Is(err, lb.ErrNoVotes) {
		t.Errorf("a history of votes without times gives %v", err)
	}
}

func TestHistoryRefuses(t *testing.T) {
	votes := stepVotes()
	weekly := tallyOf(t, lb.TallyOptions{Every: lb.EveryWeek}, votes)
	for i, c := range []struct {
		tally   *lb.Tally
		options lb.HistoryOptions
	}{
		{nil, lb.HistoryOptions{}},
		{tallyOf(t, lb.TallyOptions{}, votes), lb.HistoryOptions{}},
		{lb.NewTally(lb.TallyOptions{Every: "hour"}), lb.HistoryOptions{}},
		{weekly, lb.HistoryOptions{Every: lb.EveryDay}},
		{weekly, lb.HistoryOptions{Every: lb.EveryMonth}},
		{weekly, lb.HistoryOptions{Window: -1}},
		{weekly, lb.HistoryOptions{HalfLife: math.NaN()}},
		{weekly, lb.HistoryOptions{Window: 2, HalfLife: 2}},
		{weekly, lb.HistoryOptions{Options: lb.Options{Pool: true}}},
	} {
		if _, err := lb.History(t.Context(), c.tally, c.options); !errors.Is(err, lb.ErrInvalidOptions) {
			t.Errorf("case %d gives %v", i, err)
		}
	}
}
