package leaderboard_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

func savedForm(t testing.TB, tally *lb.Tally) string {
	t.Helper()
	var saved bytes.Buffer
	if err := tally.WriteJSON(&saved); err != nil {
		t.Fatal(err)
	}
	return saved.String()
}

func TestARefusedVoteChangesNothing(t *testing.T) {
	good := lb.Vote{A: "new", B: "other", Outcome: lb.WinA, Cluster: "p", Controls: map[string]float64{"length": 1}}
	tally := tallyOf(t, lb.TallyOptions{Cluster: "prompt", Controls: []string{"length"}}, messyVotes(rand.New(rand.NewPCG(1, 3)), 20, true))
	before := savedForm(t, tally)
	for name, spoil := range map[string]func(*lb.Vote){
		"no outcome":        func(v *lb.Vote) { v.Outcome = 0 },
		"unknown outcome":   func(v *lb.Vote) { v.Outcome = 9 },
		"no model":          func(v *lb.Vote) { v.B = " " },
		"self-vote":         func(v *lb.Vote) { v.B = " new" },
		"huge name":         func(v *lb.Vote) { v.B = strings.Repeat("x", 5000) },
		"name not in UTF-8": func(v *lb.Vote) { v.B = "caf\xe9" },
		"tag not in UTF-8":  func(v *lb.Vote) { v.Tags = map[string]string{"topic": "caf\xe9"} },
		"huge tag":          func(v *lb.Vote) { v.Tags = map[string]string{"topic": strings.Repeat("x", 5000)} },
		"negative count":    func(v *lb.Vote) { v.Count = -1 },
		"NaN weight":        func(v *lb.Vote) { v.Weight = new(math.NaN()) },
		"score past 1":      func(v *lb.Vote) { v.Outcome, v.Score = lb.Scored, 1.5 },
		"stray score":       func(v *lb.Vote) { v.Score = 0.2 },
		"no control":        func(v *lb.Vote) { v.Controls = map[string]float64{"length_a": 1} },
		"infinite control":  func(v *lb.Vote) { v.Controls = map[string]float64{"length": math.Inf(1)} },
		"negative length":   func(v *lb.Vote) { v.Controls = map[string]float64{"length_a": 1, "length_b": -1} },
	} {
		vote := good
		spoil(&vote)
		if err := tally.Add(vote); !errors.Is(err, lb.ErrBadVote) {
			t.Errorf("%s gave %v", name, err)
		}
	}
	good.Count = 1e15
	if err := tally.Add(good); !errors.Is(err, lb.ErrLimit) {
		t.Errorf("too many votes gave %v", err)
	}
	source := table("model_a,model_b,winner,prompt,length  new,other,a,p,1  new,other,?,p,1")
	if err := tally.Read(t.Context(), source, lb.ReadOptions{}); !errors.Is(err, lb.ErrBadVote) {
		t.Errorf("a bad row gave %v", err)
	}
	same(t, "the tally", savedForm(t, tally), before)
}

func TestOnlyAVoteThatWasAddedCanBeTakenBack(t *testing.T) {
	for _, weight := range []float64{1, 2} { // counted, and kept as a row
		added := lb.Vote{A: "A", B: "B", Outcome: lb.WinA, Count: 2, Weight: new(weight), Tags: map[string]string{"topic": "web"}}
		tally := tallyOf(t, lb.TallyOptions{}, []lb.Vote{added, {A: "B", B: "C", Outcome: lb.Tie, Tags: map[string]string{"topic": "art"}}})
		before := savedForm(t, tally)
		for name, change := range map[string]func(*lb.Vote){
			"other outcome": func(v *lb.Vote) { v.Outcome = lb.Tie },
			"other model":   func(v *lb.Vote) { v.B = "D" },
			"other tag":     func(v *lb.Vote) { v.Tags = map[string]string{"topic": "art"} },
			"no tag":        func(v *lb.Vote) { v.Tags = nil },
			"other weight":  func(v *lb.Vote) { v.Weight = new(3.0) },
			"too many":      func(v *lb.Vote) { v.Count = 3 },
		} {
			vote := added
			change(&vote)
			if err := tally.Remove(vote); !errors.Is(err, lb.ErrNoSuchVote) {
				t.Errorf("weight %v, %s: %v", weight, name, err)
			}
		}
		same(t, "the tally", savedForm(t, tally), before)
		added.Count = 1
		if err := errors.Join(tally.Remove(added), tally.Remove(added)); err != nil || tally.Votes() != 1 || tally.Remove(added) == nil {
			t.Errorf("taking two votes back one by one: %v, leaving %d", err, tally.Votes())
		}
	}
}

func TestMerge(t *testing.T) {
	tally := tallyOf(t, lb.TallyOptions{}, record("A", "B", 3, 1))
	if err := tally.Merge(tally); err != nil || tally.Votes() != 8 {
		t.Errorf("merging a tally with itself: %v, %d votes", err, tally.Votes())
	}
	if err := tally.Merge(lb.NewTally(lb.TallyOptions{OverallOnly: true})); !errors.Is(err, lb.ErrInvalidOptions) {
		t.Errorf("merging unlike tallies gave %v", err)
	}
}

func TestRankingWhileOthersAdd(t *testing.T) {
	votes := messyVotes(rand.New(rand.NewPCG(5, 5)), 2000, true)
	tally := tallyOf(t, lb.TallyOptions{}, votes[:400])
	var voters sync.WaitGroup
	for voter := 1; voter < 5; voter++ {
		voters.Go(func() {
			for _, vote := range votes[400*voter:][:400] {
				if err := tally.Add(vote); err != nil {
					t.Error(err)
				}
			}
		})
	}
	for range 10 {
		result := rank(t, tally, lb.Options{Resamples: lb.NoResamples})
		var sides int64
		for _, e := range result.Overall().Entries {
			sides += e.Votes
		}
		if sides != 2*result.Input.Votes {
			t.Errorf("the entries have %d votes, and the input %d: not one moment of the tally", sides/2, result.Input.Votes)
		}
	}
	voters.Wait()
	same(t, "the result", rank(t, tally, lb.Options{}), rankVotes(t, lb.Options{}, votes))
}

func TestManyModelsAndThinSlices(t *testing.T) {
	// This is past the size at which pairs are found in a table, and slices keep arrays.
	tally, other := new(lb.Tally), new(lb.Tally)
	for i := range 1500 {
		tags := map[string]string{"topic": fmt.Sprint(i % 3)}
		err := errors.Join(
			tally.Add(lb.Vote{A: modelName(i), B: modelName(i + 1), Outcome: lb.WinA, Count: 30, Tags: tags}),
			other.Add(lb.Vote{A: modelName(1500 - i), B: modelName(1499 - i), Outcome: lb.WinA, Count: 10}))
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := tally.Merge(other); err != nil {
		t.Fatal(err)
	}
	result := rank(t, tally, lb.Options{Resamples: 39, HeadToHead: true})
	near(t, "the span", gap(result.Overall(), "m00", "m1500"), 1500*400*math.Log10(3), 1e-4)
	same(t, "the pairs compared", len(result.Overall().HeadToHead), 1500)
	same(t, "the groups of a slice", result.Board("topic", "1").Groups, 500)
}

func TestTooManyBoardsAreRefusedEarly(t *testing.T) {
	records := [][]string{{"model_a", "model_b", "winner", "id"}}
	for id := range 12_000 {
		records = append(records, []string{"A", "B", "a", fmt.Sprint(id)})
	}
	tally := lb.NewTally(lb.TallyOptions{By: []string{"id"}})
	if err := tally.Read(t.Context(), lb.Records("votes", records), lb.ReadOptions{Workers: 1}); !errors.Is(err, lb.ErrLimit) {
		t.Errorf("got %v", err)
	}
	if err := tally.Read(t.Context(), lb.Records("votes", records), lb.ReadOptions{Where: []string{"id<5"}}); err != nil {
		t.Errorf("filtered rows counted against the limit: %v", err)
	}
}

func TestOutcomeText(t *testing.T) {
	for want := lb.WinA; want <= lb.Scored; want++ {
		var got lb.Outcome
		if text, err := want.MarshalText(); err != nil || got.UnmarshalText(text) != nil || got != want {
			t.Errorf("%v came back as %v", want, got)
		}
	}
	if err := new(lb.Outcome).UnmarshalText([]byte("mdl_a")); !errors.Is(err, lb.ErrBadVote) {
		t.Errorf("an unknown label gave %v", err)
	}
}

// FuzzReadTally holds that whatever opens can be ranked, added to and saved again.
func FuzzReadTally(f *testing.F) {
	for _, s := range settings {
		f.Add(savedForm(f, tallyOf(f, s.tally, messyVotes(rand.New(rand.NewPCG(6, 6)), 6, s.rich))))
	}
	f.Fuzz(func(t *testing.T, saved string) {
		tally, err := lb.ReadTally(strings.NewReader(saved))
		if err != nil {
			return
		}
		if result, err := lb.Rank(t.Context(), tally, lb.Options{Resamples: 39}); err == nil {
			same(t, "the result after saving again", rank(t, restored(t, tally), lb.Options{Resamples: 39}), result)
		}
		if votes := tally.Votes(); tally.Merge(tally) == nil && tally.Votes() != 2*votes {
			t.Errorf("twice %d votes are %d", votes, tally.Votes())
		}
	})
}
