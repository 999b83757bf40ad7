package leaderboard_test

import (
	"encoding/csv"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

func TestAnAspectIsTheBoardOfItsOwnVotes(t *testing.T) {
	for name, c := range map[string]struct {
		rich  bool
		tally lb.TallyOptions
		lb.Options
	}{
		"plain":    {Options: lb.Options{HeadToHead: true, PositionBias: true}},
		"pooled":   {rich: true, Options: lb.Options{Pool: true}},
		"clusters": {true, lb.TallyOptions{Cluster: "prompt", Controls: []string{"length"}}, lb.Options{Ties: lb.TiesDavidson}},
		"Elo":      {false, lb.TallyOptions{KeepOrder: true}, lb.Options{Method: lb.OnlineElo}},
	} {
		rng := rand.New(rand.NewPCG(5, 5))
		votes := messyVotes(rng, 300, c.rich)
		for i, v := range votes {
			if c.rich && v.Outcome == lb.BothBad {
				votes[i].Outcome = lb.Tie // a score cannot tell them apart
			}
		}
		records := recordsOf(votes, c.rich)
		records[0] = append(records[0], "ui")
		var own []lb.Vote
		for i, v := range votes {
			outcome := lb.Outcome(rng.IntN(5))
			votes[i].Aspects = map[string]lb.Outcome{"ui": outcome}
			records[i+1] = append(records[i+1], []string{"", v.A, "right", "tie", "tie (bothbad)"}[outcome])
			if outcome != 0 {
				v.Outcome, v.Score = outcome, 0
				own = append(own, v)
			}
		}
		c.MinVotes, c.Resamples, c.CenterSlices = 1, 39, true
		want, without := rank(t, tallyOf(t, c.tally, own), c.Options).Overall(), rank(t, tallyOf(t, c.tally, votes), c.Options)
		want.Dimension, want.Value = lb.DimensionAspect, "ui"
		boards := slices.Insert(without.Boards, 2, *want)

		c.tally.Aspects = []string{"ui"}
		same(t, name+", added and saved", rank(t, restored(t, tallyOf(t, c.tally, votes)), c.Options).Boards, boards)
		same(t, name+", read", rank(t, read(t, lb.Records("votes", records), c.tally, lb.ReadOptions{}), c.Options).Boards, boards)
	}
}

var byUI = lb.TallyOptions{Aspects: []string{"ui"}}

func TestReadingAspects(t *testing.T) {
	for _, c := range []struct {
		rows string
		lb.ReadOptions
		wins, losses int64 // of X
		fault        string
	}{
		{rows: "left,right,winner,ui,count X,Y,left,right,2 Y,X,left,right,3 X,Y,left,,9", wins: 3, losses: 2},
		{rows: "winner,loser,ui X,Y,Y Y,X,X Y,X,X", wins: 2, losses: 1},
		{rows: "winner,loser,ui X,Y,a", fault: "unknown label"},
		{rows: "model_a,model_b,winner,ui X,Y,a,meh", fault: `column "ui"`},
		{rows: "model_a,model_b,winner,ui X,Y,a,1", fault: "ambiguous label"},
		{rows: "model_a,model_b,winner X,Y,a", fault: `no column "ui"`},
		{rows: "model_a,model_b,wins_a,wins_b,ui X,Y,1,2,a", fault: "a row for each vote"},
		{
			rows: "model_a,model_b,score,look X,Y,1,1 X,Y,1,2 X,Y,1,2 X,Y,1,n/a X,Y,1,", wins: 1, losses: 2,
			ReadOptions: lb.ReadOptions{
				Columns: map[string]string{"ui": "look"}, Labels: map[string]string{"1": "a", "2": "b", "n/a": "skip", "": "a"},
			},
		},
		{rows: "model_a,model_b,winner,ui,id X,Y,a,a,1 Y,X,b,b,1", ReadOptions: lb.ReadOptions{Unique: "id"}, wins: 1},
		{rows: "model_a,model_b,winner,ui,id X,Y,a,a,1 X,Y,a,b,1", ReadOptions: lb.ReadOptions{Unique: "id"}, fault: "conflicting"},
	} {
		tally := lb.NewTally(byUI)
		err := tally.Read(t.Context(), table(c.rows), c.ReadOptions)
		if err != nil || c.fault != "" {
			if err == nil || c.fault == "" || !strings.Contains(err.Error(), c.fault) {
				t.Errorf("%s: %v", c.rows, err)
			}
			continue
		}
		e := rank(t, tally, lb.Options{MinVotes: 1}).Board("aspect", "ui").Entry("X")
		if e.Wins != c.wins || e.Losses != c.losses || e.Votes != c.wins+c.losses {
			t.Errorf("%s: %+v", c.rows, e)
		}
	}
}

func TestAspectsOfATally(t *testing.T) {
	vote := lb.Vote{A: "X", B: "Y", Outcome: lb.WinA, Aspects: map[string]lb.Outcome{"ui": lb.WinB}}
	tally := tallyOf(t, byUI, []lb.Vote{vote}, record("X", "Y", 0, 1))
	if err := tally.Remove(record("X", "Y", 1)[0]); !errors.Is(err, lb.ErrNoSuchVote) {
		t.Errorf("removing the vote without its aspect: %v", err)
	}
	if err := tally.Remove(vote); err != nil {
		t.Error(err)
	}
	if r := rank(t, tally, lb.Options{}); len(r.Boards) != 1 || warning(r.Warnings, lb.WarnSliceLeftOut) == nil {
		t.Errorf("an aspect with no votes gave %s", jsonOf(t, r))
	}

	vote.Aspects["ui"] = lb.Scored
	if err := tally.Add(vote); !errors.Is(err, lb.ErrBadVote) {
		t.Errorf("a scored aspect: %v", err)
	}
	clash := lb.TallyOptions{By: []string{"aspect"}, Aspects: []string{"ui"}}
	for _, err := range []error{tally.Merge(new(lb.Tally)), lb.Options{}.Check(clash)} {
		if !errors.Is(err, lb.ErrInvalidOptions) {
			t.Errorf("the error is %v", err)
		}
	}
}

func TestSlicingByFile(t *testing.T) {
	file := func(name, winner string) lb.Source {
		return lb.Records(name, [][]string{{"left", "right", "winner", "file", "topic"}, {"X", "Y", winner, "main.go", "web"}})
	}
	source := lb.Concat(file("a/people.csv", "X"), file("judge.csv", "Y"), file("b/people.csv", "X"))
	var notes string
	byFile := lb.TallyOptions{By: []string{"@file", "topic+@file"}}
	want := rank(t, read(t, source, byFile, lb.ReadOptions{Note: func(note string) { notes += note }}), lb.Options{MinVotes: 1})
	if want.Board("file", "people.csv").Entry("X").Wins != 2 || want.Board("topic+file", "web + judge.csv").Entry("Y").Wins != 1 {
		t.Errorf("the result is %s", jsonOf(t, want))
	}
	if !strings.Contains(notes, "b/people.csv: it has the same name as a/people.csv") {
		t.Errorf("the notes are %s", notes)
	}

	// Counts remember the files that they came from.
	counts, err := lb.Count(t.Context(), source, lb.CountOptions{By: byFile.By})
	var text strings.Builder
	if err != nil || counts.Table.WriteCSV(&text) != nil {
		t.Fatal(err)
	}
	records, _ := csv.NewReader(strings.NewReader(text.String())).ReadAll()
	for _, by := range [][]string{byFile.By, {"file", "topic+file"}} {
		tally := read(t, lb.Records("counts.csv", records), lb.TallyOptions{By: by}, lb.ReadOptions{})
		same(t, "from counts", rank(t, tally, lb.Options{MinVotes: 1}).Boards, want.Boards)
	}
	if err := (lb.Options{}).Check(lb.TallyOptions{By: []string{"@file", "file"}}); !errors.Is(err, lb.ErrInvalidOptions) {
		t.Errorf("two dimensions called file: %v", err)
	}
}
