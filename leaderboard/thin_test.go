package leaderboard_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/btrank/btrank/bt"
	lb "github.com/btrank/btrank/leaderboard"
)

func TestBalancedVirtualVotesWeighAsAModelsOwn(t *testing.T) {
	// The newcomer's one vote weighs as 2,000 of the others do, and so must its half win and half loss.
	votes := [][]lb.Vote{record("A", "B", 75_000, 25_000), record("new", "B", 1)}
	options := lb.Options{BalancePairs: true, Intervals: lb.IntervalsSandwich, HeadToHead: true}
	board := rankVotes(t, options, votes...).Overall()
	near(t, "the newcomer's lead, as for 1½–½", gap(board, "new", "B"), 190.85, 0.1)
	for _, pair := range board.HeadToHead {
		if pair.A == "new" && pair.B == "B" {
			near(t, "its standard error", (*pair.GapUpper-pair.Gap)/1.959964, pointsPerLogit/math.Sqrt(2*0.75*0.25), 0.1)
		}
	}
}

// lopsidedVotes are a few rows with wild counts, weights and controls, in a few clusters.
func lopsidedVotes(rng *rand.Rand) (votes []lb.Vote) {
	for range 4 + rng.IntN(6) {
		a, b := drawPair(rng, 3)
		votes = append(votes, lb.Vote{
			A: modelName(a), B: modelName(b), Outcome: lb.WinA + lb.Outcome(rng.IntN(3)), Cluster: fmt.Sprint(rng.IntN(4)),
			Count: int64(math.Exp(12 * rng.Float64())), Weight: new(math.Exp(rng.NormFloat64())),
			Controls: map[string]float64{"x": 50 * rng.NormFloat64()},
		})
	}
	return votes
}

func TestNoResampleFailsARunWhoseVotesFit(t *testing.T) {
	t.Parallel()
	rng, fitted := rand.New(rand.NewPCG(6, 6)), 0
	for board := range trials(40, 3000) {
		tally := tallyOf(t, lb.TallyOptions{Cluster: "p", Controls: []string{"x"}}, lopsidedVotes(rng))
		options := lb.Options{
			Ties:         []lb.Ties{lb.TiesHalf, lb.TiesDavidson, lb.TiesRaoKupper}[board%3],
			PositionBias: board%4 == 0, Intervals: lb.IntervalsNone, HeadToHead: true, Workers: 1,
		}
		if _, err := lb.Rank(t.Context(), tally, options); err != nil {
			continue
		}
		fitted++
		options.Intervals = lb.IntervalsBootstrap
		result, err := lb.Rank(t.Context(), tally, options)
		if err != nil {
			t.Fatalf("board %d: %v", board, err)
		}
		jsonOf(t, result) // which fails on a number that is not finite
	}
	if fitted < 10 {
		t.Errorf("only %d boards could be fitted at all", fitted)
	}
}

func TestARunawayFitBlamesTheRightTerm(t *testing.T) {
	for _, ties := range []lb.Ties{lb.TiesDavidson, lb.TiesRaoKupper} {
		// Side A never wins, though each model does.
		tally := tallyOf(t, lb.TallyOptions{}, record("A", "B", 0, 400, 400), record("B", "A", 0, 3000))
		_, err := lb.Rank(t.Context(), tally, lb.Options{Ties: ties, PositionBias: true})
		if control, ok := errors.AsType[*lb.ControlError](err); !ok || *control != (lb.ControlError{Control: "position", Problem: bt.Separating}) {
			t.Errorf("%s, with position at fault: %v", ties, err)
		}

		// B never wins, on either side.
		tally = tallyOf(t, lb.TallyOptions{}, record("A", "B", 30, 0, 40), record("B", "A", 0, 20, 10))
		_, err = lb.Rank(t.Context(), tally, lb.Options{Ties: ties, PositionBias: true, Prior: lb.NoPrior})
		if !errors.Is(err, lb.ErrNoMaximum) || !strings.Contains(err.Error(), `Ties "half"`) {
			t.Errorf("%s, with ties at fault: %v", ties, err)
		}
	}
}

func TestThePriorsWarningNamesItsCause(t *testing.T) {
	core := record("A", "B", 50, 40)
	for _, c := range []struct {
		votes  [][]lb.Vote
		models []string
		words  string
	}{
		{[][]lb.Vote{core, record("new", "A", 3)}, []string{"new"}, `"new" has under 10 wins or 10 losses`},
		{
			// The newcomers outnumber A and B, who are not to blame for beating them.
			[][]lb.Vote{core, record("A", "w", 9), record("A", "x", 2), record("B", "y", 1), record("B", "z", 5)},
			[]string{"w", "x", "y", "z"}, `4 models, such as "x" and "y", have under`,
		},
		{
			[][]lb.Vote{core, record("C", "D", 20, 20), record("D", "E", 20, 20), record("A", "C", 5)},
			[]string{"A", "B"}, `"A" and "B" never lost to the other models, or never beat them`,
		},
	} {
		w := warning(rankVotes(t, lb.Options{}, c.votes...).Overall().Warnings, lb.WarnPriorApplied)
		same(t, "the models", w.Models, c.models)
		if !strings.HasPrefix(w.Message, c.words) || !strings.Contains(w.Message, "more votes") {
			t.Errorf("the warning is %q; want it to start with %q, and to say what to do", w.Message, c.words)
		}
	}
}

func TestEloOnFewVotesClaimsNoCertainty(t *testing.T) {
	win, loss := record("A", "B", 1), record("A", "B", 0, 1)
	for _, c := range []struct {
		votes            []lb.Vote
		interval, warned bool
	}{
		{win, false, true},
		{slices.Repeat(win, 50), false, true},
		{slices.Concat(win, win, loss), true, true},
		{slices.Repeat(slices.Concat(win, loss), 10), true, false},
	} {
		board := rank(t, tallyOf(t, lb.TallyOptions{KeepOrder: true}, c.votes), lb.Options{Method: lb.OnlineElo}).Overall()
		got := []bool{board.Entry("A").Lower != nil, warning(board.Warnings, lb.WarnFewClusters) != nil, board.Prior > 0}
		same(t, fmt.Sprint("interval, warning and prior of ", len(c.votes), " votes"), got, []bool{c.interval, c.warned, false})
	}
}
