package leaderboard_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	lb "github.com/btrank/btrank/leaderboard"
)

// deed is a vote, or with places a ballot.
type deed struct {
	lb.Vote
	places [][]string
}

func drawDeed(rng *rand.Rand, options lb.TallyOptions, ballots bool) deed {
	model := func(i int) string { return fmt.Sprint("m", i) }
	order := rng.Perm(5)
	d := deed{Vote: lb.Vote{
		Count: 1 + rng.Int64N(2), Voter: fmt.Sprint("voter", rng.IntN(6)), Cluster: fmt.Sprint(rng.IntN(40)),
		Tags: map[string]string{"topic": fmt.Sprint(rng.IntN(3))},
		Time: time.Date(2024, time.Month(1+rng.IntN(6)), 9, 0, 0, 0, 0, time.UTC),
	}}
	if rng.IntN(5) == 0 {
		d.Voter, d.Time = "", time.Time{}
	}
	if ballots && rng.IntN(3) == 0 {
		d.places = [][]string{{model(order[0])}, {model(order[1]), model(order[2])}}
		return d
	}
	outcomes := []lb.Outcome{lb.WinA, lb.WinB, lb.Tie}
	d.A, d.B, d.Outcome = model(order[0]), model(order[1]), outcomes[rng.IntN(3)]
	if len(options.Aspects) > 0 && rng.IntN(2) == 0 {
		d.Aspects = map[string]lb.Outcome{"ui": outcomes[rng.IntN(3)]}
	}
	return d
}

func tallyOfDeeds(t *testing.T, options lb.TallyOptions, deeds []deed) *lb.Tally {
	t.Helper()
	tally := lb.NewTally(options)
	for _, d := range deeds {
		if d.places != nil {
			must(t, tally.AddRanking(d.places, d.Vote))
		} else {
			must(t, tally.Add(d.Vote))
		}
	}
	return tally
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// However a tally came by its votes, it ranks as one that was given just those.
func TestATallyForgetsHowItWasEdited(t *testing.T) {
	for name, options := range map[string]lb.TallyOptions{
		"aspects":              {Every: lb.EveryMonth, KeepVoters: true, Aspects: []string{"ui"}},
		"aspects and clusters": {Every: lb.EveryMonth, KeepVoters: true, Aspects: []string{"ui"}, Cluster: "prompt"},
		"ballots":              {Every: lb.EveryMonth, KeepVoters: true},
		"ballots and clusters": {Every: lb.EveryMonth, KeepVoters: true, Cluster: "prompt"},
	} {
		rng := rand.New(rand.NewPCG(8, 9))
		deeds := make([]deed, 400)
		for i := range deeds {
			deeds[i] = drawDeed(rng, options, len(options.Aspects) == 0)
		}
		first, other := tallyOfDeeds(t, options, deeds[:200]), tallyOfDeeds(t, options, deeds[200:])
		asked := lb.Options{Resamples: 40, Cap: 30, Pool: true}
		var readers sync.WaitGroup
		readers.Go(func() {
			for range 3 {
				if _, err := lb.Rank(t.Context(), first, asked); err != nil {
					t.Error(err)
				}
			}
		})

		must(t, first.Merge(restored(t, other)))
		deeds = slices.DeleteFunc(deeds, func(d deed) bool {
			removed := d.places == nil && rng.IntN(5) == 0
			if removed {
				must(t, first.Remove(d.Vote))
			}
			return removed || d.Voter == "voter1" || !d.Time.IsZero() && d.Time.Month() < time.March
		})
		must(t, first.DropBefore(time.Date(2024, time.March, 20, 0, 0, 0, 0, time.UTC)))
		edited, err := first.Without([]string{"voter1"})
		must(t, err)
		readers.Wait()

		var saved bytes.Buffer
		must(t, edited.WriteJSON(&saved))
		same(t, name+": the banned voter is saved", strings.Contains(saved.String(), "voter1"), false)
		fresh := tallyOfDeeds(t, options, deeds)
		fading := lb.HistoryOptions{Options: lb.Options{Resamples: 40, Cap: 30}, HalfLife: 2}
		for _, got := range []*lb.Tally{edited, restored(t, edited)} {
			same(t, name+": the boards", jsonOf(t, rank(t, got, asked).Boards), jsonOf(t, rank(t, fresh, asked).Boards))
			same(t, name+": the history", jsonOf(t, history(t, got, fading).Boards), jsonOf(t, history(t, fresh, fading).Boards))
		}
	}
}
