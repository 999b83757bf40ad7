package live_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/audit"
	"github.com/btrank/btrank/leaderboard/decide"
	"github.com/btrank/btrank/leaderboard/live"
)

var firstDay = time.Date(2025, 3, 1, 12, 0, 0, 0, time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func jsonOf(result interface{ WriteJSON(io.Writer) error }) string {
	var out bytes.Buffer
	return must(&out, result.WriteJSON(&out)).String()
}

// shadow is the plainest arena that could be: a map of votes, which is counted afresh for each answer.
type shadow struct {
	votes   map[string]leaderboard.Vote
	renames map[string]string
	retired map[string]bool
}

func (s *shadow) name(model string) string { return cmp.Or(s.renames[model], model) }

func (s *shadow) tally(t *testing.T, options leaderboard.TallyOptions) *leaderboard.Tally {
	tally := leaderboard.NewTally(options)
	for _, vote := range s.votes {
		if vote.A, vote.B = s.name(vote.A), s.name(vote.B); vote.A != vote.B {
			check(t, tally.Add(vote))
		}
	}
	return tally
}

func randomVote(rng *rand.Rand) leaderboard.Vote {
	pick := func(values ...string) string { return values[rng.IntN(len(values))] }
	models := rng.Perm(5)
	vote := leaderboard.Vote{
		A: fmt.Sprint("m", models[0]), B: fmt.Sprint("m", models[1]), Outcome: leaderboard.Outcome(1 + rng.IntN(4)),
		Prompt: pick("", "p", "q", "r"), Voter: pick("", "ann", "bo", "cy", "dee", "ed", "fay"),
		Tags:     map[string]string{"topic": pick("", "games", "web")},
		Controls: map[string]float64{"length": rng.NormFloat64()},
		Aspects:  map[string]leaderboard.Outcome{"ui": leaderboard.Outcome(rng.IntN(3))},
		Time:     firstDay.AddDate(0, 0, rng.IntN(3)),
	}
	switch rng.IntN(30) { // rare, so that each comes and goes
	case 0:
		vote.Count = 3
	case 1:
		vote.Outcome, vote.Score = leaderboard.Scored, 0.25
	case 2:
		vote.Tags["language_a"], vote.Tags["language_b"] = "Go", pick("Go", "C")
	case 3:
		vote.Time = time.Time{}
	case 4:
		vote.Weight = new(0.5 * float64(rng.IntN(2)))
	}
	return vote
}

// play makes one random change to an arena and to its shadow. Models 0 to 2 are renamed, and 3 and 4 are retired.
func play(t *testing.T, rng *rand.Rand, arena *live.Arena, s *shadow, ids int) {
	id := fmt.Sprint(rng.IntN(ids))
	_, held := s.votes[id]
	switch move := rng.IntN(40); {
	case move < 26:
		s.votes[id] = randomVote(rng)
		check(t, arena.Put(id, s.votes[id]))
	case move < 29 && held:
		check(t, arena.Put(id, s.votes[id]))
	case move < 35:
		delete(s.votes, id)
		if arena.Withdraw(id) != held {
			t.Fatalf("withdrawing %s did not report %v", id, held)
		}
	case move < 36:
		before, voter := len(s.votes), randomVote(rng).Voter
		maps.DeleteFunc(s.votes, func(_ string, v leaderboard.Vote) bool { return v.Voter == voter && voter != "" })
		if found := arena.ForgetVoter(voter); found != before-len(s.votes) {
			t.Fatalf("%q had %d votes, not %d", voter, before-len(s.votes), found)
		}
	case move < 38:
		from := fmt.Sprint("m", rng.IntN(3))
		s.renames[from] = []string{from, "m3", "new"}[rng.IntN(3)]
		check(t, arena.Rename(from, s.renames[from]))
	case move < 39:
		s.retired["m4"] = true
		check(t, arena.Retire("m4"))
	default:
		delete(s.retired, "m4")
		check(t, arena.Enter("m4"))
	}
}

func newShadow() *shadow {
	return &shadow{map[string]leaderboard.Vote{}, map[string]string{}, map[string]bool{}}
}

func TestAfterEachChangeTheBoardsAreThoseOfRank(t *testing.T) {
	quick := leaderboard.Options{Intervals: leaderboard.IntervalsSandwich}
	for name, c := range map[string]struct {
		options live.Options
		query   live.Query
		tally   leaderboard.TallyOptions // and what follows is what Rank is given
		rank    leaderboard.Options
	}{
		"by default":   {options: live.Options{Rank: leaderboard.Options{Resamples: 39}}, rank: leaderboard.Options{Resamples: 39}},
		"no intervals": {query: live.Query{NoIntervals: true}, rank: leaderboard.Options{Intervals: leaderboard.IntervalsNone}},
		"some boards": {
			options: live.Options{Tally: leaderboard.TallyOptions{Aspects: []string{"ui"}}, Rank: quick},
			query:   live.Query{Only: []string{"topic", "aspect"}, HeadToHead: true},
			tally:   leaderboard.TallyOptions{By: []string{"topic"}, Aspects: []string{"ui"}},
			rank:    leaderboard.Options{Intervals: leaderboard.IntervalsSandwich, HeadToHead: true},
		},
		"a control": {
			options: live.Options{Tally: leaderboard.TallyOptions{Controls: []string{"length"}}, Rank: quick},
			query:   live.Query{Only: []string{"overall"}},
			tally:   leaderboard.TallyOptions{OverallOnly: true, Controls: []string{"length"}}, rank: quick,
		},
	} {
		t.Run(name, func(t *testing.T) {
			arena, s, rng := must(live.New(c.options)), newShadow(), rand.New(rand.NewPCG(1, 2))
			// A reader in the background takes snapshots at any moment, for the race detector to see.
			var reading sync.WaitGroup
			defer reading.Wait()
			steps, compared := 200, 0
			if testing.Short() {
				steps = 80
			}
			for step := range steps {
				reading.Go(func() { _, _ = arena.NextPair(t.Context(), 0) })
				play(t, rng, arena, s, 60)

				c.rank.Retired = slices.Collect(maps.Keys(s.retired))
				want, wantErr := leaderboard.Rank(t.Context(), s.tally(t, c.tally), c.rank)
				got, err := arena.Boards(t.Context(), c.query)
				switch {
				case errors.Is(wantErr, leaderboard.ErrNoVotes) && err == nil && got.Overall().Votes == 0:
				case fmt.Sprint(err) != fmt.Sprint(wantErr):
					t.Fatalf("at step %d the error is %v, want %v", step, err, wantErr)
				case err == nil && jsonOf(got) != jsonOf(want):
					t.Fatalf("at step %d the boards are\n%.3000s\nwant\n%.3000s", step, jsonOf(got), jsonOf(want))
				case err == nil:
					compared++
				}
			}
			if compared < steps*3/4 {
				t.Errorf("only %d boards were compared", compared)
			}
		})
	}
}

// The votes fill several pages of storage, of which snapshots share some and not others.
func TestReplicasAgreeOnEveryAnswer(t *testing.T) {
	ctx, rng, s := t.Context(), rand.New(rand.NewPCG(3, 4)), newShadow()
	reference := leaderboard.Options{Anchor: &leaderboard.Anchor{Model: "m3", Rating: 1500}}
	for i := range 50 {
		s.votes[fmt.Sprint(i)] = randomVote(rng)
	}
	options := live.Options{Rank: leaderboard.Options{AlignTo: must(leaderboard.Rank(ctx, s.tally(t, leaderboard.TallyOptions{}), reference))}}

	busy, s := must(live.New(options)), newShadow()
	var reading sync.WaitGroup
	for step := range 3000 {
		play(t, rng, busy, s, 2000)
		if step%100 == 0 {
			reading.Go(func() { must(busy.Boards(ctx, live.Query{NoIntervals: true})) })
		}
	}
	for i := range 400 {
		s.votes[fmt.Sprint("last", i)] = randomVote(rng)
		check(t, busy.Put(fmt.Sprint("last", i), s.votes[fmt.Sprint("last", i)]))
	}
	reading.Wait()
	fresh := must(live.Load(ctx, options, func(yield func(live.Record, error) bool) {
		for id, vote := range s.votes {
			yield(live.Record{ID: id, Vote: vote}, nil)
		}
	}))
	for from, to := range s.renames {
		check(t, fresh.Rename(from, to))
	}
	check(t, errors.Join(fresh.Retire("m4"), busy.Retire("m4")))

	retired := []string{"m4"}
	options.Rank.Retired = retired
	tally := s.tally(t, leaderboard.TallyOptions{KeepVoters: true, Every: leaderboard.EveryDay})
	want := []string{
		jsonOf(must(leaderboard.Rank(ctx, tally, options.Rank))),
		jsonOf(must(leaderboard.History(ctx, tally, leaderboard.HistoryOptions{Options: options.Rank}))),
		jsonOf(must(audit.Run(ctx, tally, audit.Options{Retired: retired}))),
		jsonOf(must(decide.Run(ctx, tally, decide.Options{Retired: retired}))),
	}
	for name, arena := range map[string]*live.Arena{"busy": busy, "fresh": fresh} {
		for i, got := range []string{
			jsonOf(must(arena.Boards(ctx, live.Query{}))), jsonOf(must(arena.History(ctx, live.Query{}))),
			jsonOf(must(arena.Audit(ctx, 0))), jsonOf(must(arena.Decide(ctx, 0))),
		} {
			if got != want[i] {
				t.Errorf("answer %d of the %s arena is\n%.1500s\nwant\n%.1500s", i, name, got, want[i])
			}
		}
	}
}
