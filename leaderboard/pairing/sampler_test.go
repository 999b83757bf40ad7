package pairing_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/pairing"
)

func board(entries ...leaderboard.Entry) *leaderboard.Result {
	return &leaderboard.Result{Boards: []leaderboard.Board{{Dimension: "overall", Value: "all", Entries: entries}}}
}

func entry(model string, rating float64, votes int64) leaderboard.Entry {
	return leaderboard.Entry{Model: model, Group: 1, Estimate: rating, Votes: votes, WinRate: 0.5}
}

func list(t *testing.T, soFar *leaderboard.Result, options pairing.Options, draws int) *pairing.Result {
	t.Helper()
	sampler, err := pairing.New(soFar, options)
	if err != nil {
		t.Fatal(err)
	}
	result, err := sampler.Result(t.Context(), pairing.ResultOptions{Draws: draws})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func chance(result *pairing.Result, a, b string) float64 {
	return result.Probabilities[slices.IndexFunc(result.Probabilities, func(p pairing.Probability) bool { return p.A == a && p.B == b })].P
}

func TestProbabilitiesAreProductsOfWeights(t *testing.T) {
	got := list(t, nil, pairing.Options{Weights: map[string]float64{"ash": 1, "birch": 2, "cedar": 3}}, 0)
	want := []pairing.Probability{{A: "birch", B: "cedar", P: 6.0 / 11}, {A: "ash", B: "cedar", P: 3.0 / 11}, {A: "ash", B: "birch", P: 2.0 / 11}}
	if diff := cmp.Diff(want, got.Probabilities, cmpopts.EquateApprox(1e-15, 0)); diff != "" {
		t.Error(diff)
	}
	if ash := got.Models[0]; ash.Model != "ash" || math.Abs(ash.P-5.0/11) > 1e-15 {
		t.Errorf("first model = %+v", ash)
	}
}

func TestDrawsFollowTheirProbabilities(t *testing.T) {
	const draws = 200_000
	soFar := board(entry("ash", 1300, 900), entry("birch", 1050, 1000), entry("cedar", 1000, 300), entry("elm", 700, 2000))
	for name, options := range map[string]pairing.Options{
		"newcomers":     {Add: []string{"new"}},
		"given weights": {Weights: map[string]float64{"ash": 0.2, "birch": 7, "elm": 0}},
		"a huge weight": {Weights: map[string]float64{"ash": 1e90, "birch": 3}},
		"adaptive":      {Strategy: pairing.StrategyAdaptive, Add: []string{"new"}},
	} {
		t.Run(name, func(t *testing.T) {
			result := list(t, soFar, options, draws)
			seen := map[pairing.Pair]float64{}
			for _, pair := range result.Draws {
				seen[pair]++
			}
			// Each order of a pair is a cell of its own, which tests the shuffling of sides too.
			var chiSquare, cells, counted float64
			for _, p := range result.Probabilities {
				for _, pair := range []pairing.Pair{{A: p.A, B: p.B}, {A: p.B, B: p.A}} {
					if expected := draws * p.P / 2; expected >= 5 {
						chiSquare += (seen[pair] - expected) * (seen[pair] - expected) / expected
						cells, counted = cells+1, counted+seen[pair]
					}
				}
			}
			if p := (distuv.ChiSquared{K: cells - 1}).Survival(chiSquare); p < 0.001 || counted != draws {
				t.Errorf("chi-square %.1f on %v cells, p = %.2g; %v draws fell in them", chiSquare, cells, p, counted)
			}
		})
	}
}

func TestNewcomerWeightFades(t *testing.T) {
	for votes, want := range map[int64]float64{0: 4, 100: 3.4, 250: 2.5, 500: 1, 5000: 1} {
		soFar := board(entry("a", 1000, 1000), entry("b", 1000, 1000), entry("c", 1000, 1000), entry("new", 1000, votes))
		models := list(t, soFar, pairing.Options{Add: []string{"new"}}, 0).Models
		if got := models[3].Weight; math.Abs(got-want) > 1e-12 || models[0].Weight != 1 {
			t.Errorf("with %d votes: weights %+v, want 1 and %v", votes, models, want)
		}
	}
	soFar := board(entry("a", 1000, 1000), entry("new", 1000, 10))
	if got := list(t, soFar, pairing.Options{NewcomerWeight: 11, Established: 20}, 0).Models[1].Weight; got != 6 {
		t.Errorf("half way from 11 to 1 is %v", got)
	}
}

func TestAdaptiveFavoursWideIntervalsAndCloseRatings(t *testing.T) {
	loose := entry("loose", 1000, 1000)
	loose.StdError = new(30.0)
	soFar := board(entry("a", 1000, 1000), entry("b", 1000, 1000), entry("far", 1600, 1000), entry("thin", 1000, 400), loose)
	result := list(t, soFar, pairing.Options{Strategy: pairing.StrategyAdaptive}, 0)
	usual := chance(result, "a", "b")
	if far := chance(result, "a", "far"); !(far > 0 && far < usual/10) {
		t.Errorf("a lopsided pair has the chance %v, and an even one %v", far, usual)
	}
	for _, name := range []string{"thin", "loose"} {
		if got := chance(result, "a", name); got < 2*usual {
			t.Errorf("a pair with %s has the chance %v, and a usual one %v", name, got, usual)
		}
	}
}

func TestNewVotesDrawNewPairs(t *testing.T) {
	tally := leaderboard.NewTally(leaderboard.TallyOptions{})
	vote := func(a, b int) {
		if err := tally.Add(leaderboard.Vote{A: fmt.Sprint(a), B: fmt.Sprint(b), Outcome: leaderboard.Tie}); err != nil {
			t.Fatal(err)
		}
	}
	draw := func(seed int64) *pairing.Result {
		sampler, err := pairing.FromTally(t.Context(), tally, pairing.Options{})
		if err != nil {
			t.Fatal(err)
		}
		result, err := sampler.Result(t.Context(), pairing.ResultOptions{Draws: 20, Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	for a := range 8 {
		vote(a, (a+1)%8)
	}
	before := draw(0)
	if !slices.Equal(before.Draws, draw(0).Draws) {
		t.Error("the same votes drew other pairs")
	}
	vote(0, 1)
	if slices.Equal(before.Draws, draw(0).Draws) {
		t.Error("a new vote drew the same pairs")
	}
	if !slices.Equal(before.Draws, draw(before.Method.Seed).Draws) {
		t.Error("the recorded seed does not draw the pairs again")
	}
}

func TestDrawsAreSeeded(t *testing.T) {
	sampler, err := pairing.New(nil, pairing.Options{Add: []string{"a", "b", "c", "d"}})
	if err != nil {
		t.Fatal(err)
	}
	draw := func(n int, seed int64) *pairing.Result {
		result, err := sampler.Result(t.Context(), pairing.ResultOptions{Draws: n, Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	first := draw(20, 7)
	if !slices.Equal(first.Draws, draw(50, 7).Draws[:20]) || slices.Equal(first.Draws, draw(20, 8).Draws) {
		t.Error("the draws do not follow from the seed alone")
	}
	var saved bytes.Buffer
	if err := first.WriteJSON(&saved); err != nil {
		t.Fatal(err)
	}
	if read, err := pairing.ReadResult(&saved); err != nil || !cmp.Equal(first, read, cmpopts.EquateEmpty()) {
		t.Errorf("read back %+v, %v", read, err)
	}
}

func TestNamesInOptions(t *testing.T) {
	soFar := board(entry("ash", 1000, 9), entry("birch", 1000, 9), entry("cedar", 1000, 9))
	result := list(t, soFar, pairing.Options{Add: []string{"Ash"}, Exclude: []string{" cedar ", "elm"}, Weights: map[string]float64{"brich": 2}}, 0)
	var got []string
	for _, model := range result.Models {
		got = append(got, model.Model)
	}
	for _, warning := range result.Warnings {
		got = append(got, fmt.Sprint(warning.Code, warning.Models))
	}
	want := []string{"Ash", "ash", "birch", "brich", "similar_names[Ash ash]", "unknown_name[brich]", "unknown_name[]"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBadOptions(t *testing.T) {
	two := []string{"a", "b"}
	for want, options := range map[string]pairing.Options{
		"two models, and there are 1": {Add: two, Exclude: two[:1]},
		"above 0":                     {Weights: map[string]float64{"a": 1, "b": 0}},
		"weight -1":                   {Add: two, Weights: map[string]float64{"a": -1}},
		"weight NaN":                  {Add: two, Weights: map[string]float64{"a": math.NaN()}},
		"weight +Inf":                 {Add: two, Weights: map[string]float64{"a": math.Inf(1)}},
		"twice":                       {Add: two, Weights: map[string]float64{"a": 1, "a\u200b": 2}},
		"bytes":                       {Add: []string{"a", " "}},
		"Strategy is":                 {Add: two, Strategy: "greedy"},
		"NewcomerWeight is":           {Add: two, NewcomerWeight: 0.5},
		"Established is":              {Add: two, Established: -1},
		"by itself":                   {Add: two, Strategy: pairing.StrategyAdaptive, Established: 5},
	} {
		if _, err := pairing.New(nil, options); !errors.Is(err, usage.Err) || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
}

func ladder(models int) *leaderboard.Result {
	entries := make([]leaderboard.Entry, models)
	for i := range entries {
		entries[i] = entry(fmt.Sprint("m", i), 500+1000*float64(i)/float64(models), 100+int64(i%900))
	}
	return board(entries...)
}

func TestManyModelsAreDrawnButNotListed(t *testing.T) {
	result := list(t, ladder(20_000), pairing.Options{}, 10)
	total := 0.0
	for _, model := range result.Models {
		total += model.P
	}
	if len(result.Probabilities) > 0 || len(result.Draws) != 10 || math.Abs(total-2) > 1e-9 || result.Warnings[0].Code != pairing.WarnPairsNotListed {
		t.Errorf("%d pairs, %d draws, chances summing to %v, warnings %v", len(result.Probabilities), len(result.Draws), total, result.Warnings)
	}
}

func BenchmarkDraw(b *testing.B) {
	for _, strategy := range []pairing.Strategy{pairing.StrategyWeights, pairing.StrategyAdaptive} {
		b.Run(string(strategy), func(b *testing.B) {
			sampler, err := pairing.New(ladder(20_000), pairing.Options{Strategy: strategy})
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				sampler.Draw(nil)
			}
		})
	}
}
