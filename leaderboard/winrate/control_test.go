package winrate_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/winrate"
)

var full = flag.Bool("full", false, "run the simulations at the size that the docs quote")

var byLength = winrate.Options{Baseline: "base", Controls: []string{"length"}}

func hasWarning(warnings []leaderboard.Warning, code leaderboard.WarningCode) bool {
	return slices.ContainsFunc(warnings, func(w leaderboard.Warning) bool { return w.Code == code })
}

// Either answer wins 3 to 1 when it is the longer, and ash is the longer three times as often.
// The contrast of 30 with 10 is ½, so the coefficient is 2 ln 3.
func TestAControlledRate(t *testing.T) {
	var judgments []string
	for i := range 80 {
		lengths, wins := `"length_a": 10, "length_b": 30`, i%4 > 0
		if i >= 60 {
			lengths, wins = `"length_a": 30, "length_b": 10`, i%4 == 0
		}
		scores := map[bool][2]string{true: {"B>A", "A>B"}, false: {"A>B", "B>A"}}[wins]
		judgments = append(judgments, judgment(fmt.Sprint(i), "ash", scores[0], scores[1], lengths))
	}
	const header = "model_a,model_b,wins_a,wins_b,length_a,length_b"
	for name, source := range map[string]leaderboard.Source{
		"the model on side A": file(header, "ash,base,90,30,30,10", "ash,base,10,30,10,30"),
		"on either side":      file(header, "base,ash,30,90,10,30", "ash,base,10,30,10,30"),
		"raw judgments":       file(judgments...),
	} {
		board := measure(t, source, byLength).Overall()
		ash, length := board.Entry("ash"), board.Coefficients[0]
		if math.Abs(ash.WinRate-0.5) > 1e-6 || *ash.RawWinRate != 0.625 || math.Abs(length.Estimate-2*math.Log(3)) > 1e-6 {
			t.Errorf("%s: rate %v, plain rate %v and coefficient %v", name, ash.WinRate, *ash.RawWinRate, length.Estimate)
		}
		if *ash.Lower > 0.45 || *ash.Upper < 0.55 || !hasWarning(board.Warnings, winrate.WarnExtrapolated) {
			t.Errorf("%s: interval %v to %v, with the warnings %v", name, *ash.Lower, *ash.Upper, board.Warnings)
		}
	}
}

func TestASliceWithoutStyleIsLeftOut(t *testing.T) {
	result := measure(t, file("model_a,model_b,wins_a,wins_b,length,topic",
		"ash,base,90,30,1,long", "ash,base,10,30,-1,long", "ash,base,20,20,0,flat"), byLength)
	if result.Board("topic", "long") == nil || result.Board("topic", "flat") != nil ||
		!hasWarning(result.Warnings, leaderboard.WarnSliceLeftOut) {
		t.Errorf("got %s", summary(result))
	}
}

// styledArena is a simulated benchmark whose judge likes length.
type styledArena struct {
	prompts, games int
	// These shares of the variance of a verdict's luck belong to its prompt, and to its model's answer to the prompt.
	ofPrompt, ofAnswer float64
}

var trueRates = []float64{0.15, 0.3, 0.45, 0.6, 0.75}

// votes ties verdicts together by a Gaussian copula, which leaves each one's chance exactly logistic.
func (a styledArena) votes(rng *rand.Rand) leaderboard.Source {
	const coefficient = 2.5
	records := [][]string{{"uid", "model_a", "model_b", "winner", "length_a", "length_b"}}
	for prompt := range a.prompts {
		baseLength, promptLuck := math.Exp(0.4*rng.NormFloat64()), rng.NormFloat64()
		for model, rate := range trueRates {
			length, answerLuck := math.Exp(0.3*float64(model%3-1)+0.4*rng.NormFloat64()), rng.NormFloat64()
			logOdds := math.Log(rate/(1-rate)) + coefficient*(length-baseLength)/(length+baseLength)
			for range a.games {
				luck := math.Sqrt(a.ofPrompt)*promptLuck + math.Sqrt(a.ofAnswer)*answerLuck +
					math.Sqrt(1-a.ofPrompt-a.ofAnswer)*rng.NormFloat64()
				winner := "b"
				if math.Erfc(luck/math.Sqrt2)/2 < 1/(1+math.Exp(-logOdds)) {
					winner = "a"
				}
				records = append(records, []string{
					fmt.Sprint(prompt), fmt.Sprint(model), "base", winner, fmt.Sprint(length), fmt.Sprint(baseLength),
				})
			}
		}
	}
	return leaderboard.Records("simulated", records)
}

func TestAControlledRateIsThatOfRank(t *testing.T) {
	votes := styledArena{prompts: 60, games: 2, ofPrompt: 0.3, ofAnswer: 0.4}.votes(rand.New(rand.NewPCG(1, 1)))
	tally := leaderboard.NewTally(leaderboard.TallyOptions{Controls: byLength.Controls})
	if err := tally.Read(t.Context(), votes, leaderboard.ReadOptions{}); err != nil {
		t.Fatal(err)
	}
	ranked, err := leaderboard.Rank(t.Context(), tally, leaderboard.Options{})
	if err != nil {
		t.Fatal(err)
	}
	board := measure(t, votes, byLength).Overall()
	for _, entry := range board.Entries {
		gap := ranked.Overall().Entry(entry.Model).Estimate - ranked.Overall().Entry("base").Estimate
		if want := 1 / (1 + math.Pow(10, -gap/400)); math.Abs(entry.WinRate-want) > 1e-6 {
			t.Errorf("%s has %v, want %v", entry.Model, entry.WinRate, want)
		}
	}
	if hasWarning(board.Warnings, winrate.WarnExtrapolated) {
		t.Error("five models are no extrapolation")
	}
}

func TestControlledIntervalsCover(t *testing.T) {
	trials, least := 20, 0.88 // 100 intervals tell little more
	arenas := []styledArena{{30, 10, 0.3, 0.4}}
	if *full {
		trials, least = 1000, 0.93
		arenas = append(arenas, styledArena{200, 1, 0, 0}, styledArena{200, 1, 0.5, 0}, styledArena{50, 2, 0.3, 0.4})
	}
	for _, arena := range arenas {
		rng := rand.New(rand.NewPCG(uint64(arena.prompts), uint64(arena.games)))
		covered, options := 0, byLength
		for trial := range trials {
			options.Seed = int64(trial + 1)
			board := measure(t, arena.votes(rng), options).Overall()
			for model, rate := range trueRates {
				if e := board.Entry(fmt.Sprint(model)); *e.Lower <= rate && rate <= *e.Upper {
					covered++
				}
			}
		}
		share := float64(covered) / float64(trials*len(trueRates))
		t.Logf("%+v: covered %.1f%%", arena, 100*share)
		if share < least {
			t.Errorf("%+v: 95%% intervals covered %.1f%%", arena, 100*share)
		}
	}
}

func TestATableOfModelsLeavesTheWarningsOfAFitAlone(t *testing.T) {
	ofFit := []leaderboard.Warning{{Code: leaderboard.WarnFewClusters, Message: "few prompts", Models: []string{}}}
	result := &winrate.Result{Boards: []winrate.Board{{
		Entries: []winrate.Entry{{Model: "ash"}}, Coefficients: make([]leaderboard.Coefficient, 1), Warnings: ofFit,
	}}}
	table, err := leaderboard.ReadModels(t.Context(), file("model,maker", "ash,x"))
	if err == nil {
		result, err = result.WithModels(table)
	}
	if err != nil || !reflect.DeepEqual(result.Boards[0].Warnings, ofFit) {
		t.Errorf("got %+v, with %v", result, err)
	}
}
