package leaderboard_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	lb "github.com/btrank/btrank/leaderboard"
)

var twoPinned = lb.FrozenRatings(map[string]float64{"ash": 1100, "birch": 1000})

// placed ranks some rows, the first of which is their header.
func placed(t *testing.T, tally lb.TallyOptions, options lb.Options, lines ...string) (*lb.Result, error) {
	t.Helper()
	counted := lb.NewTally(tally)
	if err := counted.Read(t.Context(), tableOfLines(lines...), lb.ReadOptions{}); err != nil {
		t.Fatal(err)
	}
	return lb.Rank(t.Context(), counted, options)
}

func tableOfLines(lines ...string) lb.Source {
	var records [][]string
	for _, line := range lines {
		records = append(records, strings.Split(line, ","))
	}
	return lb.Records("table", records)
}

func mustPlace(t *testing.T, options lb.Options, lines ...string) *lb.Result {
	t.Helper()
	result, err := placed(t, lb.TallyOptions{}, options, append([]string{"model_a,model_b,wins_a,wins_b"}, lines...)...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func checkPoints(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 0.01) {
		t.Errorf("%s is %v, not %v", what, got, want)
	}
}

func TestFrozenWorkedValues(t *testing.T) {
	options := lb.Options{Frozen: twoPinned}
	result := mustPlace(t, options, "new,ash,10,30", "ash,birch,0,50")
	board := result.Overall()
	checkPoints(t, "10–30 against ash", board.Entry("new").Estimate, 909.15)
	want := []lb.Entry{
		{Rank: 1, Group: 1, Model: "ash", Rating: 1100, Estimate: 1100, Frozen: true},
		{Rank: 2, Group: 1, Model: "birch", Rating: 1000, Estimate: 1000, Frozen: true},
	}
	if diff := cmp.Diff(want, board.Entries[:2]); diff != "" || board.Votes != 40 || result.Method.Frozen != 2 ||
		len(board.Warnings) != 1 || board.Warnings[0].Code != lb.WarnFrozenVotes {
		t.Errorf("got %+v\n%s", board, diff)
	}
	if diff := cmp.Diff(board.Entries, mustPlace(t, options, "ash,new,30,10").Overall().Entries); diff != "" {
		t.Errorf("votes between frozen models, or sides, matter:\n%s", diff)
	}
	checkPoints(t, "20–20 against each", mustPlace(t, options, "new,ash,20,20", "birch,new,20,20").Overall().Entry("new").Estimate, 1050)

	// With the prior it is 6–1 against ash, wherever the other frozen models lie.
	far := lb.Options{Frozen: lb.FrozenRatings(map[string]float64{"ash": 2500, "birch": 0})}
	checkPoints(t, "5–0", mustPlace(t, far, "new,ash,5,0").Overall().Entry("new").Estimate, 2500+400*math.Log10(6))
}

func TestANewcomerInheritsTheFrozenError(t *testing.T) {
	options := lb.Options{Intervals: lb.IntervalsSandwich, HeadToHead: true}
	old := mustPlace(t, options, "ash,birch,30,20")
	ash := *old.Overall().Entry("ash")
	options.Frozen = old
	board := mustPlace(t, options, "new,ash,6000,4000", "newer,new,5000,5000").Overall()

	const own, further = 3.5460, 3.4744 // 400/ln 10 over √2400, and over √2500
	checkPoints(t, "new's error", *board.Entry("new").StdError, math.Hypot(own, *ash.StdError))
	checkPoints(t, "newer's error", *board.Entry("newer").StdError, math.Hypot(math.Hypot(own, further), *ash.StdError))
	if now := board.Entry("ash"); now.Rating != ash.Rating || *now.Lower != *ash.Lower || *now.Upper != *ash.Upper || now.Rank != 3 {
		t.Errorf("ash was %+v, and is %+v", ash, now)
	}
	errorOfGap := map[string]float64{
		"new newer": further, "new ash": own, "ash birch": 2 * *ash.StdError,
		"new birch": math.Hypot(own, math.Sqrt2**ash.StdError),
	}
	for _, h := range board.HeadToHead {
		if want, ok := errorOfGap[h.A+" "+h.B]; ok {
			checkPoints(t, "the error of "+h.A+" less "+h.B, (*h.GapUpper-*h.GapLower)/2/1.959964, want)
			delete(errorOfGap, h.A+" "+h.B)
		}
		if h.A == "new" && h.B == "ash" && (h.WinsA != 6000 || h.Ahead != lb.AheadA) {
			t.Errorf("got %+v", h)
		}
	}
	if len(board.HeadToHead) != 6 || len(errorOfGap) > 0 {
		t.Errorf("the pairs are %+v", board.HeadToHead)
	}
}

func TestModelsOffTheFrozenScale(t *testing.T) {
	options := lb.Options{Frozen: twoPinned, Hide: []string{"birch"}}
	for want, lines := range map[string][]string{
		"1 ash;1 new;2 x;2 y;2 z;": {"new,ash,10,30", "x,y,30,20", "y,z,30,20"},
		"1 ash;2 x;2 y;":           {"x,y,30,20"},
		"1 ash;":                   {"ash,birch,30,20"},
	} {
		board, got := mustPlace(t, options, lines...).Overall(), ""
		for _, e := range board.Entries {
			got += fmt.Sprintf("%d %s;", e.Group, e.Model)
		}
		apart := slices.ContainsFunc(board.Warnings, func(w lb.Warning) bool { return slices.Contains(w.Models, "x") })
		if got != want || apart != (board.Groups == 2) || apart != strings.Contains(want, "x") {
			t.Errorf("%v gives %s in %d groups, with %v", lines, got, board.Groups, board.Warnings)
		}
	}
}

// Either answer wins 3 to 1 when it is the longer. The newcomer always is, so alone it could not be told from length.
func TestFrozenCoefficientsAndSlices(t *testing.T) {
	const header = "model_a,model_b,wins_a,wins_b,length,topic"
	tally := lb.TallyOptions{Controls: []string{"length"}}
	old, err := placed(t, tally, lb.Options{}, header, "ash,birch,300,100,1,T", "ash,birch,100,300,-1,T")
	if err != nil {
		t.Fatal(err)
	}
	lines := []string{header, "new,ash,300,100,1,T", "birch,new,100,300,-1,U"}
	result, err := placed(t, tally, lb.Options{Frozen: old}, lines...)
	if err != nil {
		t.Fatal(err)
	}
	checkPoints(t, "the newcomer", result.Overall().Entry("new").Estimate, 1000)
	checkPoints(t, "the newcomer on T", result.Board("topic", "T").Entry("new").Estimate, 1000)
	if len(result.Boards) != 2 || result.Warnings[0].Code != lb.WarnSliceLeftOut || !cmp.Equal(result.Overall().Coefficients, old.Overall().Coefficients) {
		t.Errorf("got %+v", result)
	}
	if _, err := placed(t, lb.TallyOptions{}, lb.Options{Frozen: old}, lines...); !errors.Is(err, lb.ErrInvalidOptions) {
		t.Errorf("without the control: %v", err)
	}

	// A table has no coefficients, so they are fitted.
	result, err = placed(t, tally, lb.Options{Frozen: twoPinned}, header, "new,ash,300,100,1,", "new,ash,100,300,-1,")
	if err != nil {
		t.Fatal(err)
	}
	checkPoints(t, "the newcomer beside a table", result.Overall().Entry("new").Estimate, 1100)
	checkPoints(t, "its coefficient", result.Overall().Coefficients[0].Estimate, math.Log(3))
}

// On each ballot the newcomer's two pairs have one result, so they say as much as a single vote does.
func TestBallotsOnAFrozenBoard(t *testing.T) {
	options := lb.Options{Frozen: lb.FrozenRatings(map[string]float64{"ash": 1000, "birch": 1000}), Intervals: lb.IntervalsSandwich}
	result, err := placed(t, lb.TallyOptions{}, options, "ranking,count", "new>ash>birch,200", "birch>ash>new,200")
	if err != nil {
		t.Fatal(err)
	}
	if e := result.Overall().Entry("new"); math.Abs(*e.StdError/17.37-1) > 0.01 || result.Method.Cluster != "ballot" {
		t.Errorf("the error is %v, allowing for %+v", *e.StdError, result.Overall().Clusters)
	}
}

func TestOrderChangesNoBitOfAFrozenBoard(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 24))
	options := lb.Options{Frozen: mustPlace(t, lb.Options{}, "a,b,30,20", "b,c,25,20"), HeadToHead: true}
	var ballots []string
	for range 300 {
		models := strings.Fields("a b c x y")
		rng.Shuffle(len(models), func(i, j int) { models[i], models[j] = models[j], models[i] })
		ballots = append(ballots, strings.Join(models[:3], ">"))
	}
	var results [2]*lb.Result
	for i := range results {
		var err error
		results[i], err = placed(t, lb.TallyOptions{}, options, append([]string{"ranking"}, ballots...)...)
		if err != nil {
			t.Fatal(err)
		}
		slices.Reverse(ballots)
	}
	if diff := cmp.Diff(results[0].Boards, results[1].Boards); diff != "" {
		t.Error(diff)
	}
}

func TestReadFrozen(t *testing.T) {
	table, err := lb.ReadFrozen(t.Context(), tableOfLines("Model,Rating,lower,upper,group", "ash,1100,1080.4,1119.6,oaks", "birch,1000,,,elms"))
	if err != nil {
		t.Fatal(err)
	}
	board := mustPlace(t, lb.Options{Frozen: table, Intervals: lb.IntervalsSandwich}, "new,ash,5000,5000").Overall()
	checkPoints(t, "the error", *board.Entry("new").StdError, math.Hypot(10, 3.4744))

	for want, lines := range map[string][]string{
		`"rating"`: {"model,elo", "ash,1100"}, "high": {"model,rating", "ash,high"}, "empty": {"model,rating", "ash,"},
		"twice": {"model,rating", "ash,1", "ash,2"}, "no model": {"model,rating"}, "out of range": {"model,rating,std_error", "ash,1,-1"},
	} {
		table, err := lb.ReadFrozen(t.Context(), tableOfLines(lines...))
		if err == nil {
			err = lb.Options{Frozen: table}.Check(lb.TallyOptions{})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", lines, err)
		}
	}
}

func TestFrozenRefusesAnotherScale(t *testing.T) {
	saved := mustPlace(t, lb.Options{}, "ash,birch,30,20")
	for _, options := range []lb.Options{
		{Anchor: &lb.Anchor{Model: "ash"}}, {AlignToOverall: true}, {Pool: true}, {BalancePairs: true},
		{Ties: lb.TiesDrop}, {BothBad: lb.BothBadDrop}, {PositionBias: true}, {Level: 0.9},
	} {
		options.Frozen = saved
		if err := options.Check(lb.TallyOptions{}); !errors.Is(err, lb.ErrInvalidOptions) {
			t.Errorf("%+v gives %v", options, err)
		}
	}
}

// frozenArena simulates ten old models and a newcomer, which is the last.
type frozenArena struct {
	*rand.Rand
	ratings []float64
	tastes  [][]float64 // by prompt and model
}

func (a *frozenArena) rank(t *testing.T, votes int, pair func() (x, y int), options lb.Options) *lb.Result {
	tally := lb.NewTally(lb.TallyOptions{OverallOnly: true})
	for range votes {
		x, y := pair()
		vote, gap := lb.Vote{A: fmt.Sprint(x), B: fmt.Sprint(y), Outcome: lb.WinB}, a.ratings[x]-a.ratings[y]
		if len(a.tastes) > 0 {
			prompt := a.IntN(len(a.tastes))
			vote.Prompt, gap = fmt.Sprint(prompt), gap+a.tastes[prompt][x]-a.tastes[prompt][y]
		}
		if a.Float64() < 1/(1+math.Pow(10, -gap/400)) {
			vote.Outcome = lb.WinA
		}
		if err := tally.Add(vote); err != nil {
			t.Fatal(err)
		}
	}
	options.Workers = 1
	result, err := lb.Rank(t.Context(), tally, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// holdsNewcomer reports whether the newcomer's interval holds its rating about the old models' mean.
func holdsNewcomer(t *testing.T, seed, oldVotes, newVotes, opponents, prompts int) bool {
	a := &frozenArena{Rand: rand.New(rand.NewPCG(uint64(seed), 24))}
	var centre float64
	for model := range 11 {
		a.ratings = append(a.ratings, 80*a.NormFloat64())
		if model < 10 {
			centre += a.ratings[model] / 10
		}
	}
	old := a.rank(t, oldVotes, func() (x, y int) { x = a.IntN(10); return x, (x + 1 + a.IntN(9)) % 10 }, lb.Options{})
	for range prompts {
		tastes := make([]float64, 11)
		for model := range tastes {
			tastes[model] = 50 * a.NormFloat64()
		}
		a.tastes = append(a.tastes, tastes)
	}
	e := a.rank(t, newVotes, func() (x, y int) { return 10, a.IntN(opponents) }, lb.Options{Frozen: old}).Overall().Entry("10")
	truth := 1000 + a.ratings[10] - centre
	return *e.Lower <= truth && truth <= *e.Upper
}

func TestANewcomersIntervalCovers(t *testing.T) {
	boards, least := 15, 0.8
	if *full {
		boards, least = 2000, 0.93
	}
	for _, c := range []struct{ oldVotes, newVotes, opponents, prompts int }{
		{5000, 200, 3, 0}, {500, 2000, 1, 0}, {500, 2000, 10, 0}, {5000, 20, 3, 0}, {5000, 1000, 3, 13},
	} {
		held := 0
		for seed := range boards {
			if holdsNewcomer(t, seed, c.oldVotes, c.newVotes, c.opponents, c.prompts) {
				held++
			}
		}
		t.Logf("%+v: %d of %d", c, held, boards)
		if float64(held) < least*float64(boards) {
			t.Errorf("%+v: %d of %d intervals hold the newcomer", c, held, boards)
		}
	}
}
