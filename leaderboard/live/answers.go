package live

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/audit"
	"github.com/btrank/btrank/leaderboard/decide"
	"github.com/btrank/btrank/leaderboard/pairing"
)

// ErrNoPair means that there are not two models to draw. [Arena.Enter] adds one that has no vote.
var ErrNoPair = errors.New("a pair needs two models that have a vote or were entered, and are not retired")

// Boards returns what [leaderboard.Rank] gives for the votes. With none, that is an overall board with no entries.
func (a *Arena) Boards(ctx context.Context, query Query) (*leaderboard.Result, error) {
	if err := a.check(); err != nil {
		return nil, err
	}
	wanted, err := a.wanted(query.Only)
	if err != nil {
		return nil, err
	}
	q := question{kind: "Boards", wanted: wanted, noIntervals: query.NoIntervals, headToHead: query.HeadToHead}
	return ask(ctx, a, q, query.MaxAge, func(m *moment, ctx context.Context) (*leaderboard.Result, error) {
		return m.boards(ctx, q)
	})
}

// History returns what [leaderboard.History] gives for the votes, or an empty board if none has a time.
func (a *Arena) History(ctx context.Context, query Query) (*leaderboard.Result, error) {
	if len(query.Only) > 0 {
		return nil, usage.Errorf("a history has no slices to choose among; leave out Only")
	}
	q := question{kind: "History", noIntervals: query.NoIntervals, headToHead: query.HeadToHead}
	return ask(ctx, a, q, query.MaxAge, func(m *moment, ctx context.Context) (*leaderboard.Result, error) {
		return m.history(ctx, q)
	})
}

// wanted returns the part of a [question] that stands for [Query.Only].
func (a *Arena) wanted(only []string) (string, error) {
	wanted, known := make([]byte, len(a.dimensions)), make([]string, 0, 8)
	known = append(known, leaderboard.DimensionOverall)
	for i, name := range a.dimensions {
		if i >= len(a.dimensions)-len(a.options.Tally.Aspects) {
			name = leaderboard.DimensionAspect
		}
		known = append(known, name)
		if len(only) == 0 || slices.Contains(only, name) {
			wanted[i] = 1
		}
	}
	for _, name := range only {
		if !slices.Contains(known, name) {
			return "", usage.Errorf("the query asks for the boards of %s, and the arena has those of %s",
				message.Quote(name), message.List(message.SortedSet(known)))
		}
	}
	return string(wanted), nil
}

// Audit returns what [audit.Run] gives for the votes. It may name voters and hidden models,
// so it is not for publishing. With no votes the error is [leaderboard.ErrNoVotes].
// Like the answers below, it may lack the changes of maxAge before the call.
func (a *Arena) Audit(ctx context.Context, maxAge time.Duration) (*audit.Result, error) {
	return ask(ctx, a, question{kind: "Audit"}, maxAge, (*moment).audit)
}

// Decide returns what [decide.Run] gives for the votes, and for the models that were entered.
// It may name hidden models.
func (a *Arena) Decide(ctx context.Context, maxAge time.Duration) (*decide.Result, error) {
	return ask(ctx, a, question{kind: "Decide"}, maxAge, (*moment).decide)
}

// NextPair draws two models to show, at random, as [Options.Pairing] says. Their chances change slowly, so a maxAge
// of a few seconds costs little, and saves ranking after every vote.
func (a *Arena) NextPair(ctx context.Context, maxAge time.Duration) (pairing.Pair, error) {
	sampler, err := ask(ctx, a, question{kind: "NextPair"}, maxAge, (*moment).sampler)
	return sampler.Draw(nil), err
}
