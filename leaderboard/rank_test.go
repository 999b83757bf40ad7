package leaderboard_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

func TestAutomaticPrior(t *testing.T) {
	for name, c := range map[string]struct {
		votes [][]lb.Vote
		want  float64
	}{
		"ten wins and losses each": {[][]lb.Vote{record("A", "B", 10, 10)}, 0},
		"nine losses":              {[][]lb.Vote{record("A", "B", 50, 9, 100)}, 0.5},
		"a tier that never loses":  {[][]lb.Vote{record("A", "B", 20, 20), record("C", "D", 20, 20), record("A", "C", 5)}, 0.5},
	} {
		board := rankVotes(t, lb.Options{}, c.votes...).Overall()
		if warned := warning(board.Warnings, lb.WarnPriorApplied) != nil; board.Prior != c.want || warned != (c.want > 0) {
			t.Errorf("%s: prior %v, warnings %v", name, board.Prior, board.Warnings)
		}
	}
}

func TestUndefeatedModel(t *testing.T) {
	votes := [][]lb.Vote{record("ash", "birch", 3, 1), record("cedar", "ash", 1), record("cedar", "birch", 1)}
	if e := rankVotes(t, lb.Options{}, votes...).Overall().Entry("cedar"); e.Estimate > 1400 || *e.Upper-*e.Lower < 400 {
		t.Errorf("two wins gave %v, from %v to %v", e.Estimate, *e.Lower, *e.Upper)
	}
	_, err := lb.Rank(t.Context(), tallyOf(t, lb.TallyOptions{}, votes...), exact)
	none, ok := errors.AsType[*lb.NoMaximumError](err)
	if !ok || !errors.Is(err, lb.ErrNoMaximum) {
		t.Fatalf("got %v", err)
	}
	same(t, "the models named", *none, lb.NoMaximumError{Unbeaten: []string{"cedar"}, Winless: []string{}})
}

func TestResamplesWithNoMaximumAreKept(t *testing.T) {
	board := rankVotes(t, exact, record("A", "B", 3, 1)).Overall()
	if warning(board.Warnings, lb.WarnUnstableResamples) == nil || board.Prior != 0 {
		t.Errorf("prior %v, warnings %v", board.Prior, board.Warnings)
	}
	// Only a resample of 4–0 can pass 3–1.
	if a := board.Entry("A"); *a.Upper < a.Estimate+50 {
		t.Errorf("the interval ends at %v, so the sweeps were dropped", *a.Upper)
	}
}

func TestARareControlSurvivesResampling(t *testing.T) {
	var votes []lb.Vote
	for x, counts := range [][]int64{{40, 30}, {1, 1}} {
		for _, v := range record("A", "B", counts...) {
			v.Controls = map[string]float64{"table": float64(x)}
			votes = append(votes, v)
		}
	}
	board := rank(t, tallyOf(t, lb.TallyOptions{Controls: []string{"table"}}, votes), lb.Options{}).Overall()
	if c := board.Coefficients[0]; warning(board.Warnings, lb.WarnUnstableResamples) == nil || !(*c.Lower < -1 && *c.Upper > 1 && *c.Upper < 5) {
		t.Errorf("from %v to %v, with warnings %v", *c.Lower, *c.Upper, board.Warnings)
	}
}

func TestRanksAndSpreadsFollowTheirDefinitions(t *testing.T) {
	tally := tallyOf(t, lb.TallyOptions{}, messyVotes(rand.New(rand.NewPCG(1, 1)), 1500, false))
	for _, board := range rank(t, tally, lb.Options{Hide: []string{"m00"}}).Boards {
		for _, e := range board.Entries {
			want := [3]int{1, 1, 1}
			for _, other := range board.Entries {
				for i, counts := range []bool{other.Rating > e.Rating+1e-6, *other.Lower > *e.Upper, *other.Upper >= *e.Lower} {
					if counts && other.Group == e.Group && other.Model != e.Model {
						want[i]++
					}
				}
			}
			same(t, board.Value+" "+e.Model, [3]int{e.Rank, *e.RankBest, *e.RankWorst}, want)
		}
	}
}

func TestEqualModelsShareARank(t *testing.T) {
	board := rankVotes(t, lb.Options{Resamples: lb.NoResamples}, record("z", "low", 30, 10), record("y", "low", 30, 10)).Overall()
	var got []string
	for _, e := range board.Entries {
		got = append(got, fmt.Sprintf("%d %s %v", e.Rank, e.Model, e.Lower))
	}
	same(t, "entries", got, []string{"1 y <nil>", "1 z <nil>", "3 low <nil>"})
}

const perSide = `model_a,model_b,winner,language_a,language_b,topic
	A,B,a,Go,Go,web  A,B,a,Go,Go,web  B,A,a,Go,Go,art  A,B,tie,C,C,web  A,B,b,Go,C,web  A,B,b,C,Go,web  A,B,b,Go,,  A,B,b,,,web`

func TestSlices(t *testing.T) {
	result := rank(t, read(t, table(perSide), lb.TallyOptions{By: []string{"language", "language+topic"}}, lb.ReadOptions{}), lb.Options{})
	var boards []string
	for _, b := range result.Boards {
		boards = append(boards, fmt.Sprintf("%s=%s: %d votes, %d listed", b.Dimension, b.Value, b.Votes, len(b.Entries)))
	}
	same(t, "boards", boards, []string{
		"overall=all: 8 votes, 2 listed", "matched=language: 4 votes, 2 listed", "language=C: 1 votes, 0 listed", "language=Go: 3 votes, 2 listed",
		"language+topic=C + web: 1 votes, 0 listed", "language+topic=Go + art: 1 votes, 0 listed", "language+topic=Go + web: 2 votes, 0 listed",
	})
	same(t, "win rates, under each model's own language", result.WinRates, []lb.WinRate{
		{"language", "Go", "A", 5, 0.4}, {"language", "Go", "B", 4, 0.5},
		{"language+topic", "Go + web", "A", 3, 2.0 / 3}, {"language+topic", "Go + web", "B", 3, 1.0 / 3},
	})
	if w := warning(result.Warnings, lb.WarnMissingSliceValue); w == nil || !strings.Contains(w.Message, "2 votes") {
		t.Errorf("warnings are %v", result.Warnings)
	}
	same(t, "too few votes", warning(result.Board("language", "C").Warnings, lb.WarnTooFewVotes).Models, []string{"A", "B"})
}

func TestASliceThatCannotBeFittedIsLeftOut(t *testing.T) {
	result := rank(t, read(t, table(perSide), lb.TallyOptions{}, lb.ReadOptions{}), exact)
	if w := warning(result.Warnings, lb.WarnSliceLeftOut); result.Board("topic", "art") != nil || w == nil || !strings.Contains(w.Message, "topic=art") {
		t.Errorf("warnings are %v", result.Warnings)
	}
	if result.Board("topic", "web") == nil {
		t.Error("the other slice went too")
	}
}

func TestAnchorAddsOneConstant(t *testing.T) {
	votes := [][]lb.Vote{record("A", "B", 30, 10), record("B", "C", 30, 20), record("X", "Y", 20, 15)}
	plain := rankVotes(t, lb.Options{}, votes...).Overall()
	moved := rankVotes(t, lb.Options{Anchor: &lb.Anchor{Model: "B", Rating: 1114}}, votes...).Overall()
	near(t, "the anchor", moved.Entry("B").Rating, 1114, 0)
	shift := 1114 - plain.Entry("B").Rating
	for i, e := range moved.Entries {
		was := plain.Entries[i]
		if e.Group == 2 {
			shift = 0
		}
		for _, change := range []float64{e.Rating - was.Rating, e.Estimate - was.Estimate, *e.Lower - *was.Lower, *e.Upper - *was.Upper} {
			near(t, e.Model, change, shift, 1e-9)
		}
	}
	if w := warning(moved.Warnings, lb.WarnNotAligned); w == nil || !strings.Contains(w.Message, "group 2") {
		t.Errorf("warnings are %v", moved.Warnings)
	}
	_, err := lb.Rank(t.Context(), tallyOf(t, lb.TallyOptions{}, record("birch", "ash", 1)), lb.Options{Anchor: &lb.Anchor{Model: "brich"}})
	if err == nil || !strings.Contains(err.Error(), `did you mean "birch"`) {
		t.Errorf("an unknown anchor gave %v", err)
	}
}

func TestAlignToKeepsTheScale(t *testing.T) {
	options := lb.Options{RankBy: lb.RankByEstimate}
	old, newcomer := record("A", "B", 300, 100), record("B", "weak", 300, 20)
	yesterday := rankVotes(t, options, old)
	if lift := rankVotes(t, options, old, newcomer).Overall().Entry("A").Rating - yesterday.Overall().Entry("A").Rating; lift < 100 {
		t.Fatalf("a weak newcomer lifts A by only %v, so this test shows nothing", lift)
	}
	options.AlignTo = yesterday
	near(t, "A", rankVotes(t, options, old, newcomer).Overall().Entry("A").Rating, yesterday.Overall().Entry("A").Rating, 1e-6)
	if board := rankVotes(t, options, record("X", "Y", 3, 1)).Overall(); warning(board.Warnings, lb.WarnNotAligned) == nil {
		t.Error("no warning, although no model is shared")
	}
}

func TestAHiddenNameIsKeptOutOfColumnsAndFileNames(t *testing.T) {
	file := func(name string) lb.Source {
		return lb.Records(name, [][]string{{"ash", "secret-2", "Secret"}, {"1", "2", "3"}, {"3", "2", "1"}})
	}
	source := lb.Concat(file("secret.csv.gz"), file("secret-2.csv"), file("secretary.csv"))
	reading := lb.ReadOptions{Columns: map[string]string{"scores": "ash+secret-2+SECRET"}, Where: []string{"secret>0"}}
	result := rank(t, read(t, source, lb.TallyOptions{By: []string{"@file"}}, reading), lb.Options{Hide: []string{"Secret"}})
	same(t, "the columns", result.Method.Columns, []string{"scores=ash+secret-2+(hidden)"})
	same(t, "the filter", result.Method.Where, []string{"(hidden)>0"})
	same(t, "the boards", len(result.Boards), 3)
	if text := jsonOf(t, result); strings.Contains(text, "secret.csv") {
		t.Errorf("the result is %s", text)
	}
}

func TestAHiddenNameAppearsNowhere(t *testing.T) {
	source := table(`model_a,model_b,winner,topic
		secret,A,a,x  secret,A,a,x  secret-rc1,B,a,x  A,B,a,x  A,B,b,y  B,A,b,y  secret,secret,a,x  secret,A,a,z`)
	readOptions := lb.ReadOptions{Rename: map[string]string{"secret-rc1": "secret"}, Where: []string{"model_b!=secret2", "model_b!~(?i)SECRET3"}}
	tally := read(t, source, lb.TallyOptions{By: []string{"topic", "model_a"}}, readOptions)
	options := lb.Options{Hide: []string{"secret"}, HeadToHead: true, MinVotes: 1, Anchor: &lb.Anchor{Model: "secret", Rating: 1200}}
	result := rank(t, tally, options)
	if document := jsonOf(t, result); strings.Contains(strings.ToLower(document), "secret") || strings.Contains(document, "rc1") {
		t.Errorf("the result names the model:\n%s", document)
	}
	same(t, "the best listed rank", result.Overall().Entries[0].Rank, 1)
	near(t, "the gap, with the hidden votes", gap(result.Overall(), "A", "B"), gap(rank(t, tally, lb.Options{}).Overall(), "A", "B"), 1e-9)

	options.Prior = lb.NoPrior
	if _, err := lb.Rank(t.Context(), tally, options); err == nil || strings.Contains(err.Error(), "secret") {
		t.Errorf("the error is %v", err)
	}
	for _, miss := range []string{"Secret", "secret,A", "secret-rc1"} {
		if _, err := lb.Rank(t.Context(), tally, lb.Options{Hide: []string{miss}}); err == nil {
			t.Errorf("hiding %q was not refused, and the model is published", miss)
		}
	}
}

func TestAModelInOneClusterIsWarnedOf(t *testing.T) {
	votes := []lb.Vote{{A: "z", B: "y", Outcome: lb.WinA, Count: 20, Cluster: "0"}, {A: "z", B: "y", Outcome: lb.WinB, Count: 10, Cluster: "0"}}
	for prompt := range 50 {
		votes = append(votes, lb.Vote{A: "x", B: "y", Outcome: lb.WinA + lb.Outcome(prompt%2), Cluster: fmt.Sprint(prompt)})
	}
	board := rank(t, tallyOf(t, lb.TallyOptions{Cluster: "prompt"}, votes), lb.Options{Intervals: lb.IntervalsSandwich}).Overall()
	if w := warning(board.Warnings, lb.WarnFewClusters); w == nil {
		t.Errorf("the warnings are %v", board.Warnings)
	}
}

func TestOptionsWithNoMeaningAreRefused(t *testing.T) {
	ordered := lb.TallyOptions{KeepOrder: true}
	for _, c := range []struct {
		lb.TallyOptions
		lb.Options
	}{
		{Options: lb.Options{Ties: "split"}}, {Options: lb.Options{Prior: -2}}, {Options: lb.Options{Prior: lb.Prior(math.NaN())}},
		{Options: lb.Options{Resamples: 10}}, {Options: lb.Options{Level: 95}}, {Options: lb.Options{K: 8}},
		{Options: lb.Options{Standardize: true}}, {Options: lb.Options{Method: lb.OnlineElo}},
		{Options: lb.Options{Intervals: lb.IntervalsSandwich, Resamples: 200}},
		{Options: lb.Options{Resamples: lb.NoResamples, RankBy: lb.RankByMedian}},
		{Options: lb.Options{Anchor: &lb.Anchor{Model: "A"}, AlignTo: &lb.Result{}}},
		{ordered, lb.Options{Method: lb.OnlineElo, Prior: 1}}, {ordered, lb.Options{Method: lb.OnlineElo, PositionBias: true}},
		{ordered, lb.Options{Method: lb.OnlineElo, Ties: lb.TiesDavidson}}, {ordered, lb.Options{Method: lb.OnlineElo, Intervals: lb.IntervalsSandwich}},
		{TallyOptions: lb.TallyOptions{By: []string{"topic", "topic"}}}, {TallyOptions: lb.TallyOptions{By: []string{"overall"}}},
		{TallyOptions: lb.TallyOptions{By: []string{"topic"}, OverallOnly: true}},
	} {
		if _, err := lb.Rank(t.Context(), lb.NewTally(c.TallyOptions), c.Options); !errors.Is(err, lb.ErrInvalidOptions) {
			t.Errorf("%+v gave %v", c, err)
		}
	}
}

func TestRankErrors(t *testing.T) {
	if _, err := lb.Rank(t.Context(), new(lb.Tally), lb.Options{}); !errors.Is(err, lb.ErrNoVotes) {
		t.Errorf("an empty tally gave %v", err)
	}
	tally := tallyOf(t, lb.TallyOptions{}, messyVotes(rand.New(rand.NewPCG(1, 2)), 300, false))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := lb.Rank(ctx, tally, lb.Options{Progress: func(done, total int64) {
		if done > total/2 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling among the slices gave %v", err)
	}
}

func TestResultJSON(t *testing.T) {
	for _, options := range []lb.Options{{}, {Prior: lb.NoPrior, Resamples: lb.NoResamples}, {Prior: 2, HeadToHead: true, Ties: lb.TiesDavidson}} {
		result := rankVotes(t, options, record("A", "B", 30, 10, 5))
		var saved bytes.Buffer
		if err := result.WriteJSON(&saved); err != nil {
			t.Fatal(err)
		}
		for _, list := range []string{"win_rates", "warnings", "models", "entries"} {
			if strings.Contains(saved.String(), `"`+list+`": null`) {
				t.Errorf("the list %s is null", list)
			}
		}
		back, err := lb.ReadResult(&saved)
		if err != nil {
			t.Fatal(err)
		}
		same(t, "the result read back", back, result)
	}
	for document, want := range map[string]string{
		`{"schema": "btrank.leaderboard/2"}`: "upgrade", `{"schema": "btrank.pairs/1"}`: "is needed", `{}`: "not a saved result",
		"{\n\"schema\": \"btrank.leaderboard/1\",\n\"boards\": 3}": "line 3", `{"schema": "btrank.leaderboard/1"}`: "no overall board",
	} {
		if _, err := lb.ReadResult(strings.NewReader(document)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", document, err, want)
		}
	}
}
