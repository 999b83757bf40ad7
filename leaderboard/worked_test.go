package leaderboard_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/btrank/btrank/bt"
	lb "github.com/btrank/btrank/leaderboard"
)

// The values in this file can be worked out with pencil and paper.

func TestWorkedGaps(t *testing.T) {
	near(t, "3–1", gap(rankVotes(t, exact, record("A", "B", 3, 1)).Overall(), "A", "B"), 190.85, 0.005)
	near(t, "3–0 under the automatic prior", gap(rankVotes(t, lb.Options{}, record("A", "B", 3)).Overall(), "A", "B"), 240.82, 0.005)
	for _, c := range []struct {
		wins, losses int64
		want         float64
	}{{2, 1, 120.41}, {99, 1, 798.25}, {99e10, 1e10, 798.25}} {
		board := rankVotes(t, exact, record("A", "B", c.wins, c.losses), record("B", "C", c.wins, c.losses)).Overall()
		near(t, "A–B", gap(board, "A", "B"), c.want, 0.005)
		near(t, "B–C", gap(board, "B", "C"), c.want, 0.005)
	}
}

func TestWorkedHeadToHead(t *testing.T) {
	options := lb.Options{Prior: lb.NoPrior, HeadToHead: true, RankBy: lb.RankByEstimate}
	pairs := rankVotes(t, options, record("Z", "B", 2, 1), record("C", "B", 1, 2)).Overall().HeadToHead
	var got []string
	for _, h := range pairs {
		got = append(got, fmt.Sprintf("%s-%s %d:%d %.3f %.2f", h.A, h.B, h.WinsA, h.WinsB, h.PA, h.Gap))
		if !(*h.GapLower < h.Gap && h.Gap < *h.GapUpper) {
			t.Errorf("%+v: the gap lies outside its interval", h)
		}
	}
	same(t, "pairs", got, []string{"Z-B 2:1 0.667 120.41", "Z-C 0:0 0.800 240.82", "B-C 2:1 0.667 120.41"})
}

func TestWorkedSandwich(t *testing.T) {
	board := rankVotes(t, lb.Options{Prior: lb.NoPrior, Intervals: lb.IntervalsSandwich, HeadToHead: true}, record("A", "B", 3, 1)).Overall()
	h, a := board.HeadToHead[0], board.Entry("A")
	near(t, "the standard error of the gap", (*h.GapUpper-h.Gap)/1.959964, 200.59, 0.005)
	near(t, "that of A", *a.StdError, 200.59/2, 0.005)
	near(t, "the rating", a.Rating, a.Estimate, 0)

	// With the prior the record is 4–1, and virtual votes are observations like any other.
	board = rankVotes(t, lb.Options{Intervals: lb.IntervalsSandwich}, record("A", "B", 3)).Overall()
	near(t, "the standard error under the prior", 2**board.Entry("A").StdError, pointsPerLogit/math.Sqrt(5*0.8*0.2), 1e-3)
}

func TestWorkedTieModels(t *testing.T) {
	for _, c := range []struct {
		ties     lb.Ties
		bothBad  lb.BothBadRule
		gap, tie float64
	}{
		{lb.TiesHalf, "", 0.5108, 0}, {lb.TiesDrop, "", 1.0986, 0}, {lb.TiesDavidson, "", 1.0986, 2.3094},
		{lb.TiesRaoKupper, "", 0.7175, 1.2284}, {lb.TiesHalf, lb.BothBadDrop, math.Log(3.5 / 1.5), 0},
	} {
		board := rankVotes(t, lb.Options{Prior: lb.NoPrior, Ties: c.ties, BothBad: c.bothBad}, record("A", "B", 3, 1, 1, 3)).Overall()
		near(t, string(c.ties), gap(board, "A", "B")/pointsPerLogit, c.gap, 5e-5)
		if c.tie > 0 {
			near(t, "tie", board.Coefficients[0].Estimate, c.tie, 5e-5)
		}
		if a := board.Entry("A"); a.Votes != 8 || a.Ties != 1 || a.BothBad != 3 || a.WinRate != 0.625 {
			t.Errorf("%s changed the counts shown: %+v", c.ties, a)
		}
	}
}

func TestWorkedClusters(t *testing.T) {
	var votes []lb.Vote
	for prompt := range 20 {
		votes = append(votes, lb.Vote{A: "A", B: "B", Outcome: lb.WinA + lb.Outcome(prompt%2), Count: 10, Cluster: fmt.Sprint(prompt)})
	}
	for _, options := range []lb.Options{{Resamples: 2000}, {Intervals: lb.IntervalsSandwich}} {
		for cluster, want := range map[string]float64{"prompt": 0.112, lb.NoClusters: 0.035} {
			board := rank(t, tallyOf(t, lb.TallyOptions{Cluster: cluster}, votes), options).Overall()
			// At even odds the win rate moves a quarter as far as the gap, which moves twice as far as a rating.
			near(t, "the standard error of the win rate by "+cluster, *board.Entry("A").StdError/pointsPerLogit/2, want, want/10)
		}
	}
	if e := rank(t, read(t, table("ranking A>B>C"), lb.TallyOptions{}, lb.ReadOptions{}), lb.Options{}).Overall().Entry("A"); e.Lower != nil || e.Rating != e.Estimate {
		t.Errorf("one ballot gave an interval: %+v", e)
	}
}

func TestWorkedWeightsAndScores(t *testing.T) {
	weighted := func(scale float64) *lb.Result {
		return rankVotes(t, lb.Options{}, []lb.Vote{
			{A: "A", B: "B", Outcome: lb.WinA, Count: 50, Weight: new(3 * scale)}, {A: "A", B: "B", Outcome: lb.WinB, Count: 50, Weight: new(scale)},
		})
	}
	light, heavy := weighted(1), weighted(1024)
	near(t, "weights of 3 and 1", gap(light.Overall(), "A", "B"), 190.85, 0.005)
	near(t, "the win rate", light.Overall().Entry("A").WinRate, 0.5, 0)
	same(t, "scaled weights", heavy, light)

	board := rankVotes(t, exact, []lb.Vote{{A: "A", B: "B", Outcome: lb.Scored, Score: 0.9}, {A: "B", B: "A", Outcome: lb.Scored, Score: 0.4}}).Overall()
	near(t, "scores", gap(board, "A", "B"), 190.85, 0.005)
	near(t, "the win rate of scores", board.Entry("A").WinRate, 0.75, 1e-12)
	same(t, "the wins shown", board.Entry("A").Wins, 2)

	// Balanced, the thousand votes of A–B weigh no more than the hundred of each other pair.
	cycle := [][]lb.Vote{record("A", "B", 750, 250), record("B", "C", 75, 25), record("C", "A", 75, 25)}
	near(t, "a balanced cycle", gap(rankVotes(t, lb.Options{BalancePairs: true}, cycle...).Overall(), "A", "B"), 0, 1e-9)
}

func TestWorkedControls(t *testing.T) {
	// A leads by odds of 2, and being longer by (30-10)/(30+10) multiplies the odds by 3.
	var votes []lb.Vote
	for _, c := range []struct {
		a, b         float64
		wins, losses int64
	}{{30, 10, 60, 10}, {10, 30, 20, 30}} {
		for _, v := range record("A", "B", c.wins, c.losses) {
			v.Controls = map[string]float64{"length_a": c.a, "length_b": c.b}
			votes = append(votes, v)
		}
	}
	tally := tallyOf(t, lb.TallyOptions{Controls: []string{"length"}}, votes)
	board := rank(t, tally, lb.Options{}).Overall()
	near(t, "the gap", gap(board, "A", "B"), 120.41, 0.005)
	near(t, "the coefficient", board.Coefficients[0].Estimate, 2*math.Log(3), 1e-9)
	near(t, "standardised", rank(t, tally, lb.Options{Standardize: true}).Overall().Coefficients[0].Estimate, math.Log(3), 1e-9)

	_, err := lb.Rank(t.Context(), tally, lb.Options{PositionBias: true})
	if control, ok := errors.AsType[*lb.ControlError](err); !ok || *control != (lb.ControlError{Control: "position", Problem: bt.Collinear}) {
		t.Errorf("position bias with A always first gave %v", err)
	}

	// The coefficient is the only link between groups: alone, C–D could not tell position from strength.
	board = rankVotes(t, lb.Options{PositionBias: true}, record("A", "B", 60, 10), record("B", "A", 30, 20), record("C", "D", 30, 10)).Overall()
	near(t, "position", board.Coefficients[0].Estimate, math.Log(3), 1e-9)
	near(t, "the other group", gap(board, "C", "D"), 0, 1e-7)
}

func TestWorkedElo(t *testing.T) {
	votes := []lb.Vote{{A: "A", B: "B", Outcome: lb.WinA}, {A: "B", B: "A", Outcome: lb.WinA}, {A: "A", B: "C", Outcome: lb.Tie}}
	elo := func() *lb.Board {
		return rank(t, tallyOf(t, lb.TallyOptions{KeepOrder: true}, votes), lb.Options{Method: lb.OnlineElo, K: 32}).Overall()
	}
	afterTwo := 1016 - 32/(1+math.Pow(10, -32.0/400))
	board := elo()
	near(t, "B", board.Entry("B").Estimate, 2000-afterTwo, 1e-9)
	near(t, "A", board.Entry("A").Estimate, afterTwo+32*(0.5-1/(1+math.Pow(10, (1000-afterTwo)/400))), 1e-9)
	if a := board.Entry("A"); !(*a.Lower < 990 && *a.Upper > 1010) {
		t.Errorf("the interval is %v to %v", *a.Lower, *a.Upper)
	}
	slices.Reverse(votes)
	near(t, "B, the other way round", elo().Entry("B").Estimate, afterTwo, 1e-9)
}

func TestANewcomerBarelyMovesTheCentre(t *testing.T) {
	board := rankVotes(t, lb.Options{}, record("A", "B", 300, 100), record("A", "new", 2, 1)).Overall()
	centre := 100*board.Entry("A").Estimate + 100*board.Entry("B").Estimate + 3*board.Entry("new").Estimate
	near(t, "the weighted mean", centre/203, 1000, 1e-9)
}
