package decide_test

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/decide"
	"github.com/btrank/btrank/leaderboard/pairing"
)

type record struct {
	a, b         string
	wins, losses int64
}

func tallyOf(t *testing.T, records ...record) *leaderboard.Tally {
	t.Helper()
	tally := new(leaderboard.Tally)
	for _, r := range records {
		err := errors.Join(
			tally.Add(leaderboard.Vote{A: r.a, B: r.b, Outcome: leaderboard.WinA, Count: r.wins}),
			tally.Add(leaderboard.Vote{A: r.a, B: r.b, Outcome: leaderboard.WinB, Count: r.losses}))
		if err != nil {
			t.Fatal(err)
		}
	}
	return tally
}

func run(t *testing.T, tally *leaderboard.Tally, options decide.Options) *decide.Result {
	t.Helper()
	result, err := decide.Run(t.Context(), tally, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func checkEvidence(t *testing.T, rival decide.Rival, want float64) {
	t.Helper()
	if got := math.Exp(*rival.LogEvidence); math.Abs(got/want-1) > 5e-4 {
		t.Errorf("against %s the evidence is %v, not %v", rival.Model, got, want)
	}
}

var threeModels = []record{{"A", "B", 110, 90}, {"A", "C", 150, 50}, {"B", "C", 140, 60}}

// The worked values come from an independent program.
func TestWorkedGates(t *testing.T) {
	for _, c := range []struct {
		wins, losses     int64
		margin, evidence float64
		verdict          decide.Verdict
	}{
		{70, 30, 0, 191.4, decide.Pass},
		{65, 35, 0, 18.52, decide.Undecided},
		{7, 13, 0, 0.4137, decide.Undecided},
		{20, 180, 0, 0.05378, decide.Fail},
		{500, 500, 40, 189.5, decide.Pass},
		{100, 100, 40, 1.894, decide.Undecided},
	} {
		options := decide.Options{Candidate: "new", Baseline: "old", Margin: c.margin, Draws: 3}
		result := run(t, tallyOf(t, record{"new", "old", c.wins, c.losses}), options)
		checkEvidence(t, result.Rivals[0], c.evidence)
		undecided := c.verdict == decide.Undecided
		if result.Verdict != c.verdict || (len(result.Draws) == 3) != undecided || (result.Rivals[0].MoreVotes != nil) != undecided {
			t.Errorf("%+v gives %+v", c, result)
		}
	}
}

func TestWorkedBest(t *testing.T) {
	tally := tallyOf(t, threeModels...)
	result := run(t, tally, decide.Options{})
	checkEvidence(t, result.Rivals[0], 2.275)
	if result.Verdict != decide.Undecided || result.Leader != "A" || !slices.Equal(result.Contenders(), []string{"B"}) {
		t.Errorf("got %+v", result)
	}
	checkEvidence(t, run(t, tally, decide.Options{Margin: 50}).Rivals[0], 1162)

	within := *result.SettledWithin
	for margin, want := range map[float64]decide.Verdict{within: decide.Settled, within - 0.01: decide.Undecided} {
		if got := run(t, tally, decide.Options{Margin: margin}); got.Verdict != want || *got.SettledWithin != within {
			t.Errorf("at a margin of %v it is %s, within %v", margin, got.Verdict, *got.SettledWithin)
		}
	}
	if more := run(t, tallyOf(t, record{"A", "B", 30, 20}), decide.Options{}).Rivals[0].MoreVotes; *more != 347 {
		t.Errorf("30–20 needs %d more votes", *more)
	}
}

func TestWhatCannotBeComparedIsAContender(t *testing.T) {
	tally := tallyOf(t, append(slices.Clone(threeModels), record{"X", "Y", 30, 20})...)
	result := run(t, tally, decide.Options{Margin: 100, Add: []string{" new ", "B"}})
	if !slices.Equal(result.Contenders(), []string{"X", "Y", "new"}) || result.SettledWithin != nil || result.Rivals[2].Gap != nil {
		t.Errorf("got %+v", result)
	}
	for candidate, compares := range map[string]bool{"X": true, "A": false} {
		gate := run(t, tally, decide.Options{Candidate: candidate, Baseline: "Y"})
		if gate.Verdict != decide.Undecided || (gate.Rivals[0].Gap != nil) != compares {
			t.Errorf("%s against Y gives %+v", candidate, gate)
		}
	}
}

func TestARetiredModelIsOutOfTheRunning(t *testing.T) {
	tally := tallyOf(t, threeModels...)
	result := run(t, tally, decide.Options{Retired: []string{"A", "unknown"}})
	if result.Verdict != decide.Settled || result.Leader != "B" || len(result.Rivals) != 1 || result.Input.Votes != 600 {
		t.Errorf("got %+v", result)
	}
	if _, err := decide.Run(t.Context(), tally, decide.Options{Retired: []string{"A", "B"}}); !errors.Is(err, leaderboard.ErrInvalidOptions) {
		t.Errorf("one model left gives %v", err)
	}
}

func TestDraws(t *testing.T) {
	distinct := func(tally *leaderboard.Tally, entrants ...string) map[pairing.Pair]bool {
		seen := map[pairing.Pair]bool{}
		for _, pair := range run(t, tally, decide.Options{Draws: 100, Add: entrants}).Draws {
			seen[pair] = true
		}
		return seen
	}
	want := map[pairing.Pair]bool{{A: "A", B: "B"}: true, {A: "B", B: "A"}: true}
	for _, got := range []map[pairing.Pair]bool{distinct(tallyOf(t, threeModels...)), distinct(tallyOf(t), "A", "B")} {
		if !reflect.DeepEqual(got, want) {
			t.Errorf("the draws are %v", got)
		}
	}
	if got := distinct(tallyOf(t), "A", "B", "C"); len(got) != 6 {
		t.Errorf("with no votes the draws are %v", got)
	}
	draws := func(wins, seed int64) []pairing.Pair {
		return run(t, tallyOf(t, record{"A", "B", wins, 20}), decide.Options{Draws: 40, Seed: seed}).Draws
	}
	if first := draws(20, 1); !slices.Equal(first, draws(20, 1)) || slices.Equal(first, draws(21, 1)) || slices.Equal(first, draws(20, 2)) {
		t.Error("the draws do not follow the seed and the votes")
	}
}

func TestExtremeRecordsCanBeSaved(t *testing.T) {
	for _, r := range []record{{"A", "B", 1, 1e12}, {"A", "B", 1e14, 1e14}, {"A", "B", 1e6, 1e13}, {"A", "B", 1, 1}} {
		result := run(t, tallyOf(t, r), decide.Options{Candidate: "A", Baseline: "B"})
		var saved bytes.Buffer
		if err := result.WriteJSON(&saved); err != nil {
			t.Fatal(err)
		}
		if opened, err := decide.ReadResult(&saved); err != nil || !reflect.DeepEqual(opened.Rivals, result.Rivals) {
			t.Errorf("%v comes back as %+v, %v", r, opened, err)
		}
	}
	if _, err := decide.Run(t.Context(), nil, decide.Options{}); err == nil {
		t.Error("a nil tally is accepted")
	}
}
