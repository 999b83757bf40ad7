package leaderboard_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

func TestRemovedNamesLeaveASavedTally(t *testing.T) {
	secrets := []lb.Vote{
		{A: "secret-model", B: modelName(1), Outcome: lb.WinA, Tags: map[string]string{"topic": "secret-topic"}, Cluster: "secret-voter"},
		{A: modelName(2), B: "secret-other", Outcome: lb.Tie, Weight: new(2.0), Tags: map[string]string{"language_a": "secret-language"}, Cluster: "p1"},
	}
	votes := messyVotes(rand.New(rand.NewPCG(7, 7)), 200, true)
	for _, options := range []lb.TallyOptions{{}, {Cluster: "voter"}} {
		tally := tallyOf(t, options, secrets, votes)
		for _, vote := range secrets {
			if err := tally.Remove(vote); err != nil {
				t.Fatal(err)
			}
		}
		var saved strings.Builder
		if err := tally.WriteJSON(&saved); err != nil || strings.Contains(saved.String(), "secret") {
			t.Errorf("%+v: %v, or a removed name was saved: %.300s", options, err, &saved)
		}
		same(t, "the boards", rank(t, restored(t, tally), lb.Options{}), rank(t, tallyOf(t, options, votes), lb.Options{}))
	}
}
