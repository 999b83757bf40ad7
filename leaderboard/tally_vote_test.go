package leaderboard_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

func TestAVoteOfWeightZeroIsLeftOutAsInAFile(t *testing.T) {
	distrusted := lb.Vote{A: "birch", B: "oak", Outcome: lb.WinA, Weight: new(0.0)}
	tally := tallyOf(t, lb.TallyOptions{}, record("ash", "birch", 1, 1), []lb.Vote{distrusted})
	file := table("a,b,winner,weight ash,birch,a,1 ash,birch,b,1 birch,oak,a,0")
	got, want := rank(t, tally, lb.Options{}), rank(t, read(t, file, lb.TallyOptions{}, lb.ReadOptions{}), lb.Options{})
	same(t, "the result", got, want)
	if warning(got.Warnings, lb.WarnZeroWeight) == nil || got.Overall().Entry("oak") != nil {
		t.Errorf("the vote counts, or vanishes with no word: %+v", got)
	}

	if err := tally.AddRanking([][]string{{"oak"}, {"ash"}}, lb.Vote{Weight: new(0.0)}); err != nil || tally.Votes() != 2 {
		t.Errorf("a ballot of weight 0 leaves %d votes, with %v", tally.Votes(), err)
	}
	for _, want := range []error{nil, nil, lb.ErrNoSuchVote} {
		if err := tally.Remove(distrusted); !errors.Is(err, want) {
			t.Errorf("taking it back gives %v, want %v", err, want)
		}
	}
	same(t, "once taken back", rank(t, tally, lb.Options{}), rankVotes(t, lb.Options{}, record("ash", "birch", 1, 1)))
}

func TestNoTagVanishesInSilence(t *testing.T) {
	tagged := func(tags map[string]string) []lb.Vote {
		return []lb.Vote{{A: "ash", B: "birch", Outcome: lb.WinA, Count: 3, Tags: tags}}
	}
	given := map[string]string{"Language": "Go", "Topic A": "web", "topic-b": "web", "region": "EU", "blank": ""}
	result := rank(t, restored(t, tallyOf(t, lb.TallyOptions{}, tagged(given), tagged(given))), lb.Options{})
	if result.Board("language", "Go") == nil || result.Board("topic", "web") == nil || len(given) != 5 {
		t.Errorf("the tags %v give the boards %+v", given, result.Boards)
	}
	if len(result.Warnings) != 1 || result.Warnings[0].String() != `the tag "region" was not read; to slice by it, list it in By` {
		t.Errorf("the warnings are %v", result.Warnings)
	}

	chosen := rank(t, tallyOf(t, lb.TallyOptions{By: []string{"Region"}}, tagged(given)), lb.Options{})
	if chosen.Board("Region", "EU") == nil || len(chosen.Warnings) > 0 {
		t.Errorf("with By, the result is %+v", chosen)
	}
	err := new(lb.Tally).Add(tagged(map[string]string{"language": "Go", "Language": "C"})[0])
	if !errors.Is(err, lb.ErrBadVote) {
		t.Errorf("two languages give %v", err)
	}
}

func TestATallyIsWholeInsideOtherJSON(t *testing.T) {
	type state struct{ Tally *lb.Tally }
	before := state{tallyOf(t, lb.TallyOptions{OverallOnly: true}, record("ash", "birch", 3, 1))}
	var after state
	if err := json.Unmarshal([]byte(jsonOf(t, before)), &after); err != nil {
		t.Fatal(err)
	}
	same(t, "options", after.Tally.Options(), before.Tally.Options())
	same(t, "result", rank(t, after.Tally, lb.Options{}), rank(t, before.Tally, lb.Options{}))
	if err := json.Unmarshal([]byte(`{"Tally": {}}`), &after); err == nil || after.Tally.Votes() != 4 {
		t.Errorf("an empty object gives %v, and leaves %d votes", err, after.Tally.Votes())
	}
}

func TestAspectIsNoNameForANewDimension(t *testing.T) {
	vote := lb.Vote{A: "ash", B: "birch", Outcome: lb.WinA, Count: 3, Tags: map[string]string{"facet": "ui"}}
	if err := lb.NewTally(lb.TallyOptions{By: []string{"aspect"}}).Add(vote); !errors.Is(err, lb.ErrInvalidOptions) {
		t.Errorf("got %v", err)
	}
	saved := jsonOf(t, tallyOf(t, lb.TallyOptions{By: []string{"facet"}}, []lb.Vote{vote}))
	opened, err := lb.ReadTally(strings.NewReader(strings.ReplaceAll(saved, "facet", "aspect")))
	if err != nil || rank(t, opened, lb.Options{}).Board("aspect", "ui") == nil {
		t.Errorf("a saved tally with that dimension lost its slice: %v", err)
	}
}

func TestARecordedSeedReplaysItsResult(t *testing.T) {
	tally := tallyOf(t, lb.TallyOptions{}, record("ash", "birch", 30, 20))
	for seed, written := range map[int64]string{lb.ZeroSeed: `"seed": 0`, 0: `"seed": 1`, 7: `"seed": 7`} {
		first := rank(t, tally, lb.Options{Seed: seed})
		var saved strings.Builder
		if err := first.WriteJSON(&saved); err != nil || !strings.Contains(saved.String(), written) {
			t.Fatalf("want %s in %s, with %v", written, &saved, err)
		}
		opened, err := lb.ReadResult(strings.NewReader(saved.String()))
		if err != nil {
			t.Fatal(err)
		}
		same(t, "replayed", rank(t, tally, lb.Options{Seed: first.Method.Seed}), first)
		same(t, "replayed from the file", rank(t, tally, lb.Options{Seed: opened.Method.Seed}), first)
	}
}
