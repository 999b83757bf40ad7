package live_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/live"
	"github.com/btrank/btrank/leaderboard/report"
)

func win(winner, loser string) leaderboard.Vote {
	return leaderboard.Vote{A: winner, B: loser, Outcome: leaderboard.WinA}
}

func stored(records ...live.Record) func(func(live.Record, error) bool) {
	return func(yield func(live.Record, error) bool) {
		for _, record := range records {
			if !yield(record, nil) {
				return
			}
		}
	}
}

// listed returns each model on the overall board with its votes, by name.
func listed(t *testing.T, arena *live.Arena) string {
	var models []string
	for _, e := range must(arena.Boards(t.Context(), live.Query{NoIntervals: true})).Overall().Entries {
		models = append(models, fmt.Sprint(e.Model, ":", e.Votes))
	}
	slices.Sort(models)
	return strings.Join(models, " ")
}

func drawn(t *testing.T, arena *live.Arena) string {
	var models []string
	for range 200 {
		pair := must(arena.NextPair(t.Context(), 0))
		models = append(models, pair.A, pair.B)
	}
	slices.Sort(models)
	return strings.Join(slices.Compact(models), " ")
}

func TestWithNoVotes(t *testing.T) {
	arena := must(live.New(live.Options{}))
	for _, result := range []*leaderboard.Result{must(arena.Boards(t.Context(), live.Query{})), must(arena.History(t.Context(), live.Query{}))} {
		if saved := must(leaderboard.ReadResult(strings.NewReader(jsonOf(result)))); saved.Overall().Entries == nil {
			t.Errorf("the empty result is %s", jsonOf(result))
		}
		check(t, report.Leaderboard(result).Write(io.Discard, report.FormatHTML, report.Options{}))
	}
	if _, err := arena.Audit(t.Context(), 0); !errors.Is(err, leaderboard.ErrNoVotes) {
		t.Errorf("the audit's error is %v", err)
	}
	if _, err := arena.NextPair(t.Context(), time.Hour); !errors.Is(err, live.ErrNoPair) {
		t.Errorf("the pair's error is %v", err)
	}
	check(t, errors.Join(arena.Enter("ash"), arena.Enter("elm")))
	must(arena.NextPair(t.Context(), time.Hour)) // the error was not kept for an hour
	if decision := must(arena.Decide(t.Context(), 0)); len(decision.Rivals) != 2 {
		t.Errorf("the decision is %s", jsonOf(decision))
	}
}

func TestRenamesAndRetirements(t *testing.T) {
	arena := must(live.Load(t.Context(), live.Options{}, stored(
		live.Record{ID: "1", Vote: win("ash", "birch")}, live.Record{ID: "2", Vote: win("birch", "Ash")},
		live.Record{ID: "3", Vote: win("Ash", "elm")}, live.Record{ID: "4", Vote: win("ash", "Ash")})))
	for i, step := range []struct {
		change        func() error
		board, models string
	}{
		{func() error { return arena.Retire("Ash") }, "ash:2 birch:2 elm:1", "ash birch elm"},
		{func() error { return arena.Rename("Ash", "oak") }, "ash:2 birch:2 elm:1", "ash birch elm"},
		{func() error { return arena.Rename("oak", "ash") }, "ash:3 birch:2 elm:1", "ash birch elm"},
		{func() error { return arena.Put("5", win("oak", "elm")) }, "ash:4 birch:2 elm:2", "ash birch elm"},
		{func() error { return arena.Rename("ash", "oak") }, "birch:2 elm:2 oak:4", "birch elm oak"},
		{func() error { return arena.Rename("ash", "ash") }, "ash:2 birch:2 elm:2 oak:4", "ash birch elm oak"},
		{func() error { return arena.Retire("elm") }, "ash:2 birch:2 oak:4", "ash birch oak"},
		{func() error { return errors.Join(arena.Enter("elm"), arena.Enter("fir")) }, "ash:2 birch:2 elm:2 oak:4", "ash birch elm fir oak"},
	} {
		check(t, step.change())
		if board, models := listed(t, arena), drawn(t, arena); board != step.board || models != step.models {
			t.Fatalf("after step %d the board is %q, and the pairs have %q", i, board, models)
		}
	}
}

func TestCheckSaysWhatPutWould(t *testing.T) {
	options := live.Options{Models: []string{"ash", "birch", "elm", "fir"}, MaxNames: 3}
	arena := must(live.Load(t.Context(), options, stored(live.Record{ID: "old", Vote: win("ash", "gone")})))
	topic := func(value string) leaderboard.Vote {
		vote := win("ash", "birch")
		vote.Tags = map[string]string{"topic": value}
		return vote
	}
	for _, c := range []struct {
		id    string
		vote  leaderboard.Vote
		words string
	}{
		{"", win("ash", "birch"), "needs an id"},
		{"1", win("ash", " ash"), "itself"},
		{"1", leaderboard.Vote{A: "ash", B: "birch"}, "outcome"},
		{"1", win("ash", "gone"), "not a model of this arena"},
		{"old", win("ash", "gone"), ""},
		{"1", topic("1"), ""},
		{"2", win("ash", "elm"), ""},
		{"2", topic("2"), ""},
		{"3", topic("3"), ""},
		{"4", topic("4"), "no room for another topic"},
	} {
		before := arena.Votes()
		checked, err := arena.Check(c.id, c.vote), error(nil)
		if arena.Votes() == before {
			err = arena.Put(c.id, c.vote)
		}
		refused := errors.Is(err, leaderboard.ErrBadVote) && strings.Contains(err.Error(), c.words) && arena.Votes() == before
		if fmt.Sprint(checked) != fmt.Sprint(err) || (c.words == "") != (err == nil) || err != nil && !refused {
			t.Errorf("%s %+v: checked %v, put %v", c.id, c.vote, checked, err)
		}
	}
	if models := drawn(t, arena); models != "ash birch elm fir" {
		t.Errorf("the pairs have %s", models)
	}
	arena.Withdraw("1")
	check(t, arena.Put("4", topic("4"))) // its topic has made room
}

func TestWhatIsRefusedAtOnce(t *testing.T) {
	for _, options := range []live.Options{
		{Tally: leaderboard.TallyOptions{KeepOrder: true}}, {Rank: leaderboard.Options{Level: 2}},
		{Window: -1}, {MaxNames: -1}, {Models: []string{" "}},
	} {
		if _, err := live.New(options); !errors.Is(err, leaderboard.ErrInvalidOptions) {
			t.Errorf("%+v: %v", options, err)
		}
	}
	_, err := must(live.New(live.Options{})).Boards(t.Context(), live.Query{Only: []string{"topci"}})
	if !errors.Is(err, leaderboard.ErrInvalidOptions) || !strings.Contains(err.Error(), `"topic"`) {
		t.Errorf("a misspelt dimension gives %v", err)
	}
	failing := func(yield func(live.Record, error) bool) { yield(live.Record{}, io.ErrUnexpectedEOF) }
	if _, err := live.Load(t.Context(), live.Options{}, failing); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("failing storage gives %v", err)
	}
	if _, err := live.Load(t.Context(), live.Options{}, stored(live.Record{ID: "seven"})); err == nil || !strings.Contains(err.Error(), "seven") {
		t.Errorf("a bad stored vote gives %v", err)
	}
}

func TestAnArenaThatWasNotMadeIsAnError(t *testing.T) {
	for _, arena := range []*live.Arena{nil, {}} {
		_, boards := arena.Boards(t.Context(), live.Query{})
		_, history := arena.History(t.Context(), live.Query{})
		_, audit := arena.Audit(t.Context(), 0)
		_, decision := arena.Decide(t.Context(), 0)
		_, pair := arena.NextPair(t.Context(), 0)
		for i, err := range []error{boards, history, audit, decision, pair, arena.Put("1", win("ash", "elm")), arena.Retire("ash")} {
			if !errors.Is(err, leaderboard.ErrInvalidOptions) {
				t.Errorf("call %d gives %v", i, err)
			}
		}
		if arena.Withdraw("1") || arena.ForgetVoter("ann") != 0 || arena.Votes() != 0 {
			t.Error("it has votes")
		}
	}
}

func TestAnswersAreKeptUntilSomethingChanges(t *testing.T) {
	arena := must(live.Load(t.Context(), live.Options{}, stored(live.Record{ID: "1", Vote: win("ash", "elm")})))
	boards := func(maxAge time.Duration) *leaderboard.Result {
		return must(arena.Boards(t.Context(), live.Query{MaxAge: maxAge}))
	}
	first := boards(0)
	check(t, errors.Join(arena.Put("1", win("ash", "elm")), arena.Rename("ash", "ash")))
	if arena.Withdraw("2") || arena.ForgetVoter("ann") > 0 || boards(0) != first {
		t.Error("what changes nothing made new boards")
	}
	check(t, arena.Put("1", win("elm", "ash")))
	if boards(time.Hour) != first || boards(0).Overall().Entries[0].Model != "elm" {
		t.Error("an age of an hour was not accepted, or one of 0 was")
	}
}

func TestReadersShareOneRankingAndHoldUpNoChange(t *testing.T) {
	var rankings atomic.Int64
	started, resume := make(chan struct{}), make(chan struct{})
	progress := func(done, _ int64) {
		if done == 1 && rankings.Add(1) == 1 {
			close(started)
			<-resume
		}
	}
	options := live.Options{Rank: leaderboard.Options{Progress: progress}}
	arena := must(live.Load(t.Context(), options, stored(live.Record{ID: "1", Vote: win("ash", "elm")})))

	impatient, giveUp := context.WithCancel(t.Context())
	go func() { <-started; giveUp() }()
	if _, err := arena.Boards(impatient, live.Query{}); !errors.Is(err, context.Canceled) {
		t.Fatalf("a reader that gave up got %v", err)
	}
	check(t, arena.Put("2", win("ash", "elm")))
	var readers sync.WaitGroup
	for range 8 {
		readers.Go(func() {
			if votes := must(arena.Boards(t.Context(), live.Query{})).Input.Votes; votes != 2 {
				t.Errorf("a reader who came after the second vote saw %d", votes)
			}
		})
	}
	close(resume)
	readers.Wait()
	if rankings.Load() != 2 {
		t.Errorf("nine readers took %d rankings, want one before the change and one after", rankings.Load())
	}
}
