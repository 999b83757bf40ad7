package leaderboard_test

import (
	"math"
	"slices"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

func TestAlignToOverall(t *testing.T) {
	votes := slices.Concat(
		inTopic("old", record("A", "B", 600, 400)),
		inTopic("new", record("A", "B", 600, 400), record("N", "A", 900, 100), record("X", "Y", 20, 10)))
	for _, anchor := range []*lb.Anchor{nil, {Model: "N", Rating: 1500}} {
		r := rankVotes(t, lb.Options{AlignToOverall: anchor != nil, Anchor: anchor, Resamples: lb.NoResamples}, votes)
		for _, board := range r.Boards[1:] {
			for _, e := range board.Entries {
				near(t, e.Model+" in "+board.Value, e.Estimate, r.Overall().Entry(e.Model).Estimate, 1e-6)
			}
		}
		if !r.Method.AlignedToOverall || anchor != nil && r.Overall().Entry("N").Rating != 1500 {
			t.Errorf("the result is %s", jsonOf(t, r))
		}
	}
}

func TestAlignmentWeighsEachModelByItsVotesUpTo100(t *testing.T) {
	votes := slices.Concat(
		inTopic("1", record("A", "B", 200, 50), record("A", "C", 20, 30)),
		inTopic("2", record("A", "B", 10, 80), record("B", "C", 40, 20)))
	overall, alone := rankVotes(t, lb.Options{}, votes).Overall(), rankVotes(t, lb.Options{CenterSlices: true}, votes).Board("topic", "1")
	var shift float64
	for model, weight := range map[string]float64{"A": 0.4, "B": 0.4, "C": 0.2} {
		shift += weight * (overall.Entry(model).Estimate - alone.Entry(model).Estimate)
	}
	if math.Abs(shift) < 1 {
		t.Fatalf("a shift of %v shows nothing", shift)
	}
	// A hidden model still counts.
	for _, e := range rankVotes(t, lb.Options{Hide: []string{"C"}}, votes).Board("topic", "1").Entries {
		near(t, "the rating", e.Rating, alone.Entry(e.Model).Rating+shift, 1e-9)
		near(t, "the lower end", *e.Lower, *alone.Entry(e.Model).Lower+shift, 1e-9)
	}
}

func TestShiftingPooledSlices(t *testing.T) {
	options := pooled
	plain := rankVotes(t, options, opposites()).Board("topic", "1").Entry("A")
	options.AlignToOverall = true
	same(t, "aligned", rankVotes(t, options, opposites()).Board("topic", "1").Entry("A"), plain)
	options.Anchor = &lb.Anchor{Model: "B", Rating: 1200}
	near(t, "anchored overall", rankVotes(t, options, opposites()).Board("topic", "1").Entry("A").Rating, plain.Rating+200, 1e-6)
	options.AlignToOverall = false
	near(t, "anchored", rankVotes(t, options, opposites()).Board("topic", "1").Entry("B").Rating, 1200, 0)
}
