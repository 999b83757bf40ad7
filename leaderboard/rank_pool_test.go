package leaderboard_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/votefile"
)

var pooled = lb.Options{Pool: true, Intervals: lb.IntervalsSandwich}

// inTopic puts votes in one slice.
func inTopic(topic string, votes ...[]lb.Vote) []lb.Vote {
	all := slices.Concat(votes...)
	for i := range all {
		all[i].Tags = map[string]string{"topic": topic}
	}
	return all
}

func opposites() []lb.Vote {
	return slices.Concat(inTopic("1", record("A", "B", 30, 10)), inTopic("2", record("A", "B", 10, 30)))
}

func checkRating(t *testing.T, r *lb.Result, topic, model string, rating, stdError float64) {
	t.Helper()
	e := r.Board("topic", topic).Entry(model)
	near(t, model+" in "+topic, e.Rating, rating, 0.02)
	near(t, "its estimate", e.Estimate, e.Rating, 0)
	near(t, "its standard error", *e.StdError, stdError, 0.02)
	near(t, "its upper end", *e.Upper, rating+1.959964*stdError, 0.1)
}

// The values in the next four tests come from a separate implementation, in numpy.

func TestPoolingOppositeSlices(t *testing.T) {
	r := rankVotes(t, pooled, opposites())
	checkRating(t, r, "1", "A", 1092.29, 28.11)
	d := r.Dimensions[0]
	near(t, "the dispersion", d.Dispersion, 0.7955, 1e-4)
	near(t, "tau", d.Tau, 317.29, 0.05)
	near(t, "the ratio", d.Ratio, 22.4236, 1e-3)
	var standouts []string
	for _, s := range d.Standouts {
		standouts = append(standouts, fmt.Sprintf("%s %s %.4f", s.Model, s.Value, s.Z))
	}
	same(t, "the standouts", standouts, []string{"A 1 4.8889", "B 1 -4.8889", "A 2 -4.8889", "B 2 4.8889"})
	if len(r.Dimensions) != 1 || !*d.Matters || r.Overall().Pooled || !r.Board("topic", "1").Pooled || !r.Method.Pool {
		t.Errorf("the result is %s", jsonOf(t, r))
	}
}

func TestPoolingSlicesThatAreAlike(t *testing.T) {
	r := rankVotes(t, pooled, inTopic("1", record("A", "B", 30, 10, 20)), inTopic("2", record("A", "B", 3, 1, 2)))
	checkRating(t, r, "1", "A", 1060.21, 19.56)
	checkRating(t, r, "2", "A", 1060.21, 52.24)
	d := r.Dimensions[0]
	near(t, "the dispersion", d.Dispersion, 0.6977, 1e-4)
	if d.Ratio != 0 || *d.Matters || len(d.Standouts) > 0 {
		t.Errorf("the verdict is %s", jsonOf(t, d))
	}
}

func TestPoolingWithAnAbsentModelAndAPrior(t *testing.T) {
	first := inTopic("1", record("A", "B", 6, 2, 2), record("B", "C", 5, 3, 2))
	r := rankVotes(t, pooled, first, inTopic("2", record("A", "B", 0, 3)))
	for model, want := range map[string]float64{"A": 1099.69, "B": 979.61, "C": 917.35} {
		near(t, model, r.Board("topic", "1").Entry(model).Rating, want, 0.02)
	}
	checkRating(t, r, "2", "A", 788.50, 216.98)
	checkRating(t, r, "2", "B", 1149.08, 151.86)
	near(t, "the dispersion", r.Dimensions[0].Dispersion, 0.8059, 1e-4)
	near(t, "the ratio", r.Dimensions[0].Ratio, 2.4760, 1e-3)
	if r.Board("topic", "2").Entry("C") != nil {
		t.Error("C is listed in a slice where it has no vote")
	}
}

func TestPoolingSimulatedSlices(t *testing.T) {
	r := rank(t, read(t, votefile.Open("testdata/simulated-counts.csv.gz"), lb.TallyOptions{}, lb.ReadOptions{}), pooled)
	for i, want := range [][2]float64{{27.93, 10.705}, {30.77, 23.515}, {39.64, 65.275}} {
		near(t, r.Dimensions[i].Name+": tau", r.Dimensions[i].Tau, want[0], 0.02)
		near(t, r.Dimensions[i].Name+": the ratio", r.Dimensions[i].Ratio, want[1], 1e-3)
	}
	var width float64
	for _, e := range r.Board("language", "C++").Entries {
		width += (*e.Upper - *e.Lower) / 10
	}
	near(t, "the mean width in C++", width, 116, 0.5)
}

func TestPoolingLeavesOtherBoardsAlone(t *testing.T) {
	tally := tallyOf(t, lb.TallyOptions{}, messyVotes(rand.New(rand.NewPCG(1, 1)), 400, true))
	var done, total int64
	options := lb.Options{HeadToHead: true}
	alone := rank(t, tally, options)
	options.Pool, options.Progress = true, func(d, t int64) { done, total = d, t }
	for i, board := range rank(t, tally, options).Boards {
		if i < 2 {
			same(t, board.Dimension, board, alone.Boards[i])
		} else if !board.Pooled || board.HeadToHead != nil || board.Votes != alone.Boards[i].Votes {
			t.Errorf("the slice is %s", jsonOf(t, board))
		}
	}
	if done != 200 || total != 200 {
		t.Errorf("%d of %d resamples were drawn, where only the overall and the matched board need them", done, total)
	}
}

func TestPoolingDependsOnTheVotesAlone(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	votes := messyVotes(rng, 300, true)
	for i := range 300 { // enough models for the workers to share the slices
		a, b := drawPair(rng, 22)
		v := votes[i]
		v.A, v.B = modelName(a), modelName(b)
		votes = append(votes, v)
	}
	for _, cluster := range []string{lb.NoClusters, "prompt"} {
		tallyOptions := lb.TallyOptions{By: []string{"language", "language+topic"}, Cluster: cluster}
		options := pooled
		options.Workers, options.BalancePairs = 1, true
		want := rank(t, tallyOf(t, tallyOptions, votes), options)
		rng.Shuffle(len(votes), func(i, j int) { votes[i], votes[j] = votes[j], votes[i] })
		options.Workers = 3
		same(t, "shuffled, with more workers", rank(t, tallyOf(t, tallyOptions, votes), options), want)
	}
}

func TestPoolingWeighsVotesAsTheOverallBoardDoes(t *testing.T) {
	want := rankVotes(t, pooled, opposites()).Dimensions

	heavy := opposites()
	for i := range heavy {
		heavy[i].Weight = new(8.0)
	}
	same(t, "with equal weights", rankVotes(t, pooled, heavy).Dimensions, want)

	dropping := pooled
	dropping.Ties = lb.TiesDrop
	r := rankVotes(t, dropping, opposites(), inTopic("1", record("A", "B", 0, 0, 25)))
	same(t, "with dropped ties", r.Dimensions, want)
}

func TestVotesInNoSliceArePooledButNotShown(t *testing.T) {
	odd := record("A", "B", 2, 20)
	named := rankVotes(t, pooled, opposites(), inTopic("3", odd))
	odd[0].Tags = map[string]string{"topic_a": "1", "topic_b": "2"}
	r := rankVotes(t, pooled, opposites(), odd)
	same(t, "a slice", r.Board("topic", "1"), named.Board("topic", "1"))
	want := named.Dimensions[0]
	want.Standouts = slices.DeleteFunc(want.Standouts, func(s lb.Standout) bool { return s.Value == "3" })
	same(t, "the verdict", r.Dimensions[0], want)
}

func TestPooledSlicesMoveWithTheOverallBoard(t *testing.T) {
	free := rankVotes(t, pooled, opposites())
	aligned := pooled
	aligned.AlignTo = rankVotes(t, lb.Options{Anchor: &lb.Anchor{Model: "A", Rating: 1500}}, record("A", "B", 5, 5))
	moved := rankVotes(t, aligned, opposites())
	for i, board := range free.Boards {
		near(t, board.Value, moved.Boards[i].Entry("A").Rating-board.Entry("A").Rating, 500, 1e-6)
	}
}

func TestEachGroupIsPooledApart(t *testing.T) {
	want := rankVotes(t, pooled, opposites())
	r := rankVotes(t, pooled, opposites(), inTopic("1", record("X", "Y", 12, 11)), inTopic("3", record("X", "Y", 4, 3)))
	same(t, "the first group", r.Board("topic", "1").Entries[:2], want.Board("topic", "1").Entries)
	same(t, "the verdict", r.Dimensions, want.Dimensions)
	if board := r.Board("topic", "1"); board.Groups != 2 || board.Entry("X").Group != 2 {
		t.Errorf("the slice is %s", jsonOf(t, board))
	}

	// A slice whose own votes fall apart is held together by the others.
	r = rankVotes(t, pooled, inTopic("1", record("A", "B", 3, 2), record("C", "D", 3, 0)), inTopic("2", record("B", "C", 2, 2)))
	if board := r.Board("topic", "1"); board.Groups != 1 || len(board.Entries) != 4 {
		t.Errorf("the slice is %s", jsonOf(t, board))
	}
}

func TestTooLittleToPoolOrToJudge(t *testing.T) {
	tally := tallyOf(t, lb.TallyOptions{}, opposites(), record("A", "B", 3, 3))
	for _, vote := range opposites()[2:] {
		if err := tally.Remove(vote); err != nil {
			t.Fatal(err)
		}
	}
	if r := rank(t, tally, pooled); r.Board("topic", "1").Pooled || !strings.Contains(jsonOf(t, r), `"dimensions": []`) {
		t.Errorf("one slice gave %s", jsonOf(t, r))
	}

	votes := opposites()
	for i := range votes {
		votes[i].Cluster = fmt.Sprint(i)
	}
	d := rank(t, tallyOf(t, lb.TallyOptions{Cluster: "prompt"}, votes), pooled).Dimensions[0]
	if d.Matters != nil || len(d.Standouts) > 0 {
		t.Errorf("two clusters a slice gave %s", jsonOf(t, d))
	}
}

func TestSlicesThatAreAllSweptDoNotDiffer(t *testing.T) {
	for losses := range int64(3) {
		d := rankVotes(t, pooled, inTopic("1", record("A", "B", 100, losses)), inTopic("2", record("A", "B", 100, 0)))
		if matters := d.Dimensions[0].Matters; matters != nil && *matters {
			t.Errorf("%d losses in all gave %s", losses, jsonOf(t, d.Dimensions))
		}
	}
	d := rankVotes(t, pooled, inTopic("1", record("A", "B", 100, 0)), inTopic("2", record("A", "B", 85, 15)))
	same(t, "15 losses in one slice", d.Dimensions[0].Matters, new(true))
}

func TestUnlistedModelsAreNoStandouts(t *testing.T) {
	votes := slices.Concat(opposites(), inTopic("secret", record("A", "secret", 0, 25)), inTopic("1", record("A", "secret", 45, 5)))
	options := pooled
	shown := rankVotes(t, options, votes)
	options.Hide = []string{"secret"}
	hidden := rankVotes(t, options, votes)
	if !strings.Contains(jsonOf(t, shown.Dimensions), "secret") || strings.Contains(jsonOf(t, hidden), "secret") {
		t.Errorf("hiding gave %s", jsonOf(t, hidden))
	}
	near(t, "the ratio", hidden.Dimensions[0].Ratio, shown.Dimensions[0].Ratio, 0)

	options.Hide, options.MinVotes = nil, 60
	for _, s := range rankVotes(t, options, votes).Dimensions[0].Standouts {
		if s.Model != "A" || s.Value != "1" {
			t.Errorf("%+v has too few votes to be listed", s)
		}
	}
}

func TestPoolingHugeCounts(t *testing.T) {
	const n = 1e9
	r := rankVotes(t, pooled,
		inTopic("1", record("A", "B", 3*n, n), record("B", "C", 2, 1)), inTopic("2", record("A", "B", n, 3*n), record("A", "C", n, n)))
	near(t, "the gap", gap(r.Board("topic", "1"), "A", "B"), pointsPerLogit*math.Log(3), 0.2)
}

func TestPoolingRefuses(t *testing.T) {
	for flag, c := range map[string]struct {
		lb.Options
		tally lb.TallyOptions
	}{
		"Controls":     {tally: lb.TallyOptions{Controls: []string{"length"}}},
		"OverallOnly":  {tally: lb.TallyOptions{OverallOnly: true}},
		`Method "elo"`: {lb.Options{Method: lb.OnlineElo}, lb.TallyOptions{KeepOrder: true}},
		"PositionBias": {Options: lb.Options{PositionBias: true}},
		"Ties":         {Options: lb.Options{Ties: lb.TiesDavidson}},
	} {
		c.Pool = true
		if err := c.Check(c.tally); !errors.Is(err, lb.ErrInvalidOptions) || !strings.Contains(err.Error(), flag) {
			t.Errorf("with %s: %v", flag, err)
		}
	}

	for _, size := range []struct{ models, slices int }{{1001, 2}, {1000, 21}} {
		tally := lb.NewTally(lb.TallyOptions{})
		for i := range size.slices * (size.models - 1) {
			topic := map[string]string{"topic": fmt.Sprint(i % size.slices)}
			if err := tally.Add(lb.Vote{A: "base", B: modelName(i / size.slices), Outcome: lb.Tie, Tags: topic}); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := lb.Rank(t.Context(), tally, pooled); !errors.Is(err, lb.ErrLimit) {
			t.Errorf("%+v: %v", size, err)
		}
	}

	unbeaten := tallyOf(t, lb.TallyOptions{}, inTopic("1", record("A", "B", 3)), inTopic("2", record("A", "B", 3)))
	_, err := lb.Rank(t.Context(), unbeaten, lb.Options{Pool: true, Prior: lb.NoPrior})
	if _, ok := errors.AsType[*lb.NoMaximumError](err); !ok {
		t.Errorf("with no maximum: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := lb.Rank(ctx, unbeaten, pooled); !errors.Is(err, context.Canceled) {
		t.Errorf("when cancelled: %v", err)
	}
}

func TestPoolingTakesThePromptsIfTheyRepeat(t *testing.T) {
	const header = "model_a,model_b,winner,topic,prompt,voter "
	for rows, want := range map[string]string{
		"A,B,a,x,p,u A,B,b,y,p,u A,B,b,y,q,v": "prompt",
		"A,B,a,x,p,u A,B,b,y,q,u A,B,b,y,r,v": "voter",
		"A,B,a,x,p,u A,B,b,y,q,v A,B,b,y,r,w": "",
	} {
		tally := restored(t, read(t, table(header+rows), lb.TallyOptions{}, lb.ReadOptions{}))
		same(t, rows, rank(t, tally, lb.Options{Pool: true, Intervals: lb.IntervalsNone}).Method.Cluster, want)
	}
}
