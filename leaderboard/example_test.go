package leaderboard_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/btrank/btrank/leaderboard"
)

func Example() {
	tally := leaderboard.NewTally(leaderboard.TallyOptions{By: []string{"language"}})
	for _, vote := range []leaderboard.Vote{
		{A: "ash", B: "birch", Outcome: leaderboard.WinA, Count: 90, Tags: map[string]string{"language": "Go"}},
		{A: "ash", B: "birch", Outcome: leaderboard.WinB, Count: 20, Tags: map[string]string{"language": "Go"}},
		{A: "ash", B: "birch", Outcome: leaderboard.WinA, Count: 15, Tags: map[string]string{"language": "Rust"}},
		{A: "ash", B: "birch", Outcome: leaderboard.WinB, Count: 30, Tags: map[string]string{"language": "Rust"}},
	} {
		if err := tally.Add(vote); err != nil {
			log.Fatal(err)
		}
	}

	result, err := leaderboard.Rank(context.Background(), tally, leaderboard.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, board := range result.Boards {
		best := board.Entries[0]
		fmt.Printf("%s=%s: %s at %.0f\n", board.Dimension, board.Value, best.Model, best.Estimate)
	}
	// Output:
	// overall=all: ash at 1064
	// language=Go: ash at 1131
	// language=Rust: birch at 1060
}

// A refused vote changes nothing.
func ExampleTally_Add() {
	var tally leaderboard.Tally
	err := tally.Add(leaderboard.Vote{A: "ash", B: "birch"})
	fmt.Println(errors.Is(err, leaderboard.ErrBadVote), tally.Votes())
	fmt.Println(err)
	// Output:
	// true 0
	// bad vote: it needs an outcome: a win for A or B, a tie, or both bad
}

func ExampleTally_Remove() {
	var tally leaderboard.Tally
	vote := leaderboard.Vote{A: "ash", B: "birch", Outcome: leaderboard.Tie}
	fmt.Println(tally.Add(vote), tally.Votes())
	fmt.Println(tally.Remove(vote), tally.Votes())
	fmt.Println(tally.Remove(vote))
	// Output:
	// <nil> 1
	// <nil> 0
	// the tally holds no such vote
}

// Each server counts its own votes and sends its tally on.
func ExampleTally_Merge() {
	var here, there leaderboard.Tally
	var sent bytes.Buffer
	err := errors.Join(
		here.Add(leaderboard.Vote{A: "ash", B: "birch", Outcome: leaderboard.WinA}),
		there.Add(leaderboard.Vote{A: "birch", B: "cedar", Outcome: leaderboard.Tie}),
		there.WriteJSON(&sent),
	)
	if err != nil {
		log.Fatal(err)
	}

	received, err := leaderboard.ReadTally(&sent)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(here.Merge(received), here.Votes())
	// Output: <nil> 2
}

// Package votefile makes a source of files in the same way.
func ExampleTally_Read() {
	source := leaderboard.Records("votes", [][]string{
		{"model_a", "model_b", "winner"},
		{"ash", "birch", "model_a"},
		{"ash", "birch", "mdl_b"},
	})
	var tally leaderboard.Tally
	err := tally.Read(context.Background(), source, leaderboard.ReadOptions{})
	if at, ok := errors.AsType[*leaderboard.RowError](err); ok {
		fmt.Println("line", at.Line, "has", at.Value)
	}

	err = tally.Read(context.Background(), source, leaderboard.ReadOptions{Labels: map[string]string{"mdl_b": "b"}})
	fmt.Println(err, tally.Votes())
	// Output:
	// line 3 has mdl_b
	// <nil> 2
}

// A service ranks on one goroutine while others add. Each result is of one moment.
func ExampleRank_whileAdding() {
	var tally leaderboard.Tally
	vote := leaderboard.Vote{A: "ash", B: "birch", Outcome: leaderboard.WinA}
	added := make(chan error)
	go func() {
		defer close(added)
		for range 100 {
			added <- tally.Add(vote)
		}
	}()

	var result *leaderboard.Result
	for err := range added {
		if err == nil {
			result, err = leaderboard.Rank(context.Background(), &tally, leaderboard.Options{RankBy: leaderboard.RankByEstimate})
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	board := result.Overall()
	fmt.Println(board.Votes, board.Entries[0].Model, board.Warnings[0].Code)
	// Output: 100 ash prior_applied
}

func ExampleCount() {
	source := leaderboard.Records("votes", [][]string{
		{"left", "right", "vote", "topic"},
		{"ash", "birch", "left", "games"},
		{"ash", "birch", "tie", "games"},
		{"ash", "birch", "left", "games"},
	})
	counts, err := leaderboard.Count(context.Background(), source, leaderboard.CountOptions{})
	if err != nil {
		log.Fatal(err)
	}
	if err := counts.Table.WriteCSV(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// model_a,model_b,winner,topic,count
	// ash,birch,model_a,games,2
	// ash,birch,tie,games,1
}
