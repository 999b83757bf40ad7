package pairing_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/pairing"
)

func TestAModelWithTooFewVotesIsDrawnAndAHiddenOneOnlyIfAdded(t *testing.T) {
	tally := leaderboard.NewTally(leaderboard.TallyOptions{})
	for _, rival := range strings.Fields(strings.Repeat("birch ", 10) + "newcomer secret") {
		if err := tally.Add(leaderboard.Vote{A: "ash", B: rival, Outcome: leaderboard.Tie}); err != nil {
			t.Fatal(err)
		}
	}
	soFar, err := leaderboard.Rank(t.Context(), tally, leaderboard.Options{MinVotes: 5, Hide: []string{"secret"}})
	if err != nil {
		t.Fatal(err)
	}
	models := list(t, soFar, pairing.Options{}, 0).Models
	if len(models) != 3 || models[2].Model != "newcomer" || models[2].Weight != 4 {
		t.Errorf("got %+v", models)
	}
	models = list(t, soFar, pairing.Options{Add: []string{"secret"}, Exclude: []string{"newcomer"}}, 0).Models
	if len(models) != 3 || models[2].Model != "secret" {
		t.Errorf("got %+v", models)
	}
}

func TestASamplerWithoutModels(t *testing.T) {
	for _, sampler := range []*pairing.Sampler{nil, {}} {
		if pair := sampler.Draw(nil); pair != (pairing.Pair{}) {
			t.Errorf("it drew %v", pair)
		}
		if _, err := sampler.Result(t.Context(), pairing.ResultOptions{Draws: 1}); !errors.Is(err, usage.Err) {
			t.Errorf("got %v", err)
		}
	}
	if _, err := pairing.FromTally(t.Context(), nil, pairing.Options{}); err == nil {
		t.Error("a nil tally gave a sampler")
	}
}
