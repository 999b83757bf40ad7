package leaderboard_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

func verdicts(board *lb.Board) (all []string) {
	for _, pair := range board.HeadToHead {
		all = append(all, fmt.Sprint(pair.A, "-", pair.B, " ", pair.Ahead))
	}
	return all
}

func TestWorkedVerdicts(t *testing.T) {
	for _, intervals := range []lb.Intervals{lb.IntervalsBootstrap, lb.IntervalsSandwich} {
		options := lb.Options{HeadToHead: true, Intervals: intervals}
		same(t, "6–0", verdicts(rankVotes(t, options, record("Z", "B", 6)).Overall()), []string{"Z-B neither"})
		same(t, "7–0", verdicts(rankVotes(t, options, record("Z", "B", 7)).Overall()), []string{"Z-B a"})
	}
	none := rankVotes(t, lb.Options{HeadToHead: true, Intervals: lb.IntervalsNone}, record("A", "B", 700, 10))
	same(t, "with no intervals", verdicts(none.Overall()), []string{"A-B neither"})

	// 61–39 has p = 0.029. That passes alone, and beside another group, but not as the best of three pairs.
	options := lb.Options{HeadToHead: true, Intervals: lb.IntervalsSandwich, Ties: lb.TiesDavidson}
	apart := rankVotes(t, options, record("A", "B", 61, 39), record("C", "D", 20, 20)).Overall()
	same(t, "two groups", verdicts(apart), []string{"A-B a", "C-D neither"})
	linked := rankVotes(t, options, record("A", "B", 61, 39), record("C", "B", 11, 10)).Overall()
	same(t, "one group", verdicts(linked), []string{"A-C neither", "A-B neither", "C-B neither"})
	if pair := linked.HeadToHead[1]; *pair.GapLower <= 0 {
		t.Errorf("the interval alone would not have put A ahead: %+v", pair)
	}

	few := tallyOf(t, lb.TallyOptions{KeepOrder: true}, record("A", "B", 1), record("A", "C", 1))
	for _, pair := range rank(t, few, lb.Options{Method: lb.OnlineElo, HeadToHead: true}).Overall().HeadToHead {
		same(t, "Elo on two votes", pair.Ahead, lb.AheadNeither)
	}
}

func TestVerdictsAreSavedAndMissingOnesStayMissing(t *testing.T) {
	result := rankVotes(t, lb.Options{HeadToHead: true}, record("A", "B", 90, 10), record("B", "C", 21, 20))
	var saved bytes.Buffer
	if err := result.WriteJSON(&saved); err != nil || !strings.Contains(saved.String(), `"ahead": null`) {
		t.Fatalf("%v: %s", err, &saved)
	}
	without := regexp.MustCompile(`,\s*"ahead": \S+`).ReplaceAllString(saved.String(), "")
	for text, want := range map[string][]string{
		saved.String(): {"A-B a", "A-C a", "B-C neither"},
		without:        {"A-B ", "A-C ", "B-C "},
	} {
		back, err := lb.ReadResult(strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		same(t, "verdicts", verdicts(back.Overall()), want)
		var again bytes.Buffer
		if err := back.WriteJSON(&again); err != nil || again.String() != text {
			t.Errorf("saved again: %v: %s", err, &again)
		}
	}
	if _, err := lb.ReadResult(strings.NewReader(strings.Replace(saved.String(), `"ahead": null`, `"ahead": 1`, 1))); err == nil {
		t.Error("a verdict of 1 was read")
	}
}

func TestProvisional(t *testing.T) {
	board := rankVotes(t, lb.Options{}, record("A", "B", 15, 14), record("A", "C", 1)).Overall()
	same(t, "30 and 29 votes", []bool{board.Entry("A").Provisional(), board.Entry("B").Provisional()}, []bool{false, true})
}

func TestEqualModelsAreRarelyAhead(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	clustered := lb.TallyOptions{Cluster: "prompt"}
	for _, c := range []struct {
		name string
		simulation
		tally   lb.TallyOptions
		options lb.Options
	}{
		{name: "6 models, 300 votes", simulation: simulation{models: 6, votes: 300}},
		{name: "10 models, 100 votes", simulation: simulation{models: 10, votes: 100}},
		{name: "30 models, 600 votes", simulation: simulation{models: 30, votes: 600}},
		{name: "sandwich", simulation: simulation{models: 6, votes: 300}, options: lb.Options{Intervals: lb.IntervalsSandwich}},
		{name: "weights", simulation: simulation{models: 6, votes: 300, weights: true}},
		{name: "30 prompts", simulation: simulation{models: 6, votes: 600, prompts: 30}, tally: clustered},
		{name: "8 prompts", simulation: simulation{models: 6, votes: 600, prompts: 8}, tally: clustered},
		{"Elo", simulation{models: 6, votes: 300, oneByOne: true}, lb.TallyOptions{KeepOrder: true}, lb.Options{Method: lb.OnlineElo}},
	} {
		rng, boards := rand.New(rand.NewPCG(4, 4)), trials(40, 1000)
		c.equal, c.tally.OverallOnly, c.options.HeadToHead, c.options.Workers = true, true, true, 1
		var byRule, byInterval float64
		for board := range boards {
			_, votes := c.draw(rng)
			c.options.Seed = int64(board + 1)
			var ahead, apart float64
			for _, pair := range rank(t, tallyOf(t, c.tally, votes), c.options).Overall().HeadToHead {
				if pair.Ahead != lb.AheadNeither {
					ahead = 1
				}
				if *pair.GapLower > 0 || *pair.GapUpper < 0 {
					apart = 1
				}
			}
			byRule, byInterval = byRule+ahead/float64(boards), byInterval+apart/float64(boards)
		}
		t.Logf("%s: some pair is ahead on %.1f%% of %d boards; by intervals alone, %.1f%%", c.name, 100*byRule, boards, 100*byInterval)
		if most := float64(trials(15, 7)) / 100; byRule > most || byInterval < 2*byRule {
			t.Errorf("%s: want at most %v, and half as many as by intervals alone", c.name, most)
		}
	}
}
