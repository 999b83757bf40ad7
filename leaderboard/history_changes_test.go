package leaderboard_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

func TestEveryModelIsChangedUnchangedOrUntested(t *testing.T) {
	votes := append(stepVotes(), inMonth(3, record("new", "B", 50, 50))...)
	tally := tallyOf(t, monthly, votes)
	if got := history(t, tally, lb.HistoryOptions{}).Unchanged; !slices.Equal(got, []string{"B", "C"}) {
		t.Errorf("unchanged are %q", got)
	}
	for _, options := range []lb.Options{
		{Hide: []string{"B"}}, {Models: modelTable(t, "model A B C"), Only: []string{"model!=B"}},
	} {
		if got := history(t, tally, lb.HistoryOptions{Options: options}).Unchanged; !slices.Equal(got, []string{"C"}) {
			t.Errorf("without B, unchanged are %q", got)
		}
	}
}

// Of 30 models, the first 20 rise or fall by 200 points, each in a random month.
// Every pair has 8 votes in each of 8 months.
func TestChangesAreAllFoundAndBlameNoOther(t *testing.T) {
	skipIfShort(t)
	const models, changing, months, votes = 30, 20, 8, 8
	runs, found, blaming := trials(4, 1000), 0, 0
	for run := range runs {
		rng := rand.New(rand.NewPCG(23, uint64(run)))
		var strengths [months][models]float64
		for m := range models {
			rating, since := 120*rng.NormFloat64(), 2+rng.IntN(months-3)
			for month := range months {
				if m < changing && month == since {
					rating += float64(200 - 400*rng.IntN(2))
				}
				strengths[month][m] = rating / pointsPerLogit
			}
		}
		var log []lb.Vote
		for month, strength := range strengths {
			for a := range models {
				for b := range a {
					wins := int64(0)
					for range votes {
						if rng.Float64() < 1/(1+math.Exp(strength[b]-strength[a])) {
							wins++
						}
					}
					log = append(log, inMonth(month, record(modelName(a), modelName(b), wins, votes-wins))...)
				}
			}
		}
		result := history(t, tallyOf(t, monthly, log), estimatesAlone)
		blames := false
		for m := range models {
			changed := slices.ContainsFunc(result.Changes, func(c lb.Change) bool { return c.Model == modelName(m) })
			if changed && m < changing {
				found++
			}
			blames = blames || changed && m >= changing
		}
		if blames {
			blaming++
		}
	}
	t.Logf("%d of %d changes are found, and %d of %d runs blame another model", found, runs*changing, blaming, runs)
	if 100*found < 95*runs*changing || blaming > 1+7*runs/100 {
		t.Error("too many are missed, or blamed")
	}
}
