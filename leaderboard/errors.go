package leaderboard

import (
	"errors"
	"strings"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard/types"
)

// The errors that callers can act on, for use with [errors.Is].
var (
	// ErrBadVote means that a vote, or a row of a source, was refused.
	ErrBadVote = votes.ErrBadVote
	// ErrNoSuchVote means that [Tally.Remove] was given a vote that the tally does not hold.
	ErrNoSuchVote = errors.New("the tally holds no such vote")
	// ErrNoVotes means that there is nothing to rank.
	ErrNoVotes = errors.New("no votes")
	// ErrNoMaximum means that without a prior some rating, or the tie parameter, would be infinite.
	ErrNoMaximum = bt.ErrNoMaximum
	// ErrInvalidOptions means that an option is out of range, or has no meaning together with another.
	ErrInvalidOptions = usage.Err
	// ErrLimit means that the input is past one of the documented limits on size.
	ErrLimit = limit.Err
)

// RowError is a fault at a known place in a source: its File, Line, Column and Value.
type RowError = types.RowError

// CopyError reports two files that hold the same votes. Its Retry says that counts hold all the other files already.
type CopyError = types.CopyError

// NoMaximumError names the models whose ratings would be infinite under [NoPrior]. Hidden ones are left out.
type NoMaximumError struct {
	Unbeaten []string // never lost to, or tied with, the main body of their group
	Winless  []string // never beat it, or tied with it
}

func (e *NoMaximumError) Error() string { return option.TextOf(e).String() }

// Template returns the message with its options in braces.
func (e *NoMaximumError) Template() string {
	unbeaten, winless := message.SortedSet(e.Unbeaten), message.SortedSet(e.Winless)
	var reasons []string
	add := func(reason string, models []string, inBoth bool) {
		models = lists.Filter(models, func(model string) bool {
			return inBoth == (holds(unbeaten, model) && holds(winless, model))
		})
		if len(models) > 0 {
			reasons = append(reasons, message.List(models)+" "+reason)
		}
	}
	add("never lost to the other models", unbeaten, false)
	add("never beat the other models", winless, false)
	add("cannot all be linked to the other models by wins and losses", winless, true)
	if len(reasons) == 0 {
		reasons = append(reasons, "a hidden model won or lost everything")
	}
	return string(option.Textf("%v: %s; use {AutoPrior}, or add votes", ErrNoMaximum, strings.Join(reasons, ", and ")))
}

// Unwrap returns [ErrNoMaximum].
func (e *NoMaximumError) Unwrap() error { return ErrNoMaximum }

// ControlError reports a control, or the position bias, whose coefficient cannot be fitted.
type ControlError struct {
	Control string // "position" for the position bias
	Problem bt.ControlProblem
}

func (e *ControlError) Error() string { return option.TextOf(e).String() }

// Template returns the message with its options in braces.
func (e *ControlError) Template() string {
	return string(option.Textf("%s cannot be fitted: it %s; leave it out of {Controls} or {PositionBias}",
		message.Quote(e.Control), e.Problem))
}
