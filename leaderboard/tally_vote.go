package leaderboard

import (
	"fmt"
	"time"

	"github.com/btrank/btrank/leaderboard/types"
)

// Outcome is the result of a vote. The zero Outcome is invalid, so that a forgotten field is not a win.
type Outcome = types.Outcome

// The outcomes.
const (
	WinA    = types.WinA
	WinB    = types.WinB
	Tie     = types.Tie
	BothBad = types.BothBad // fitted as a tie, but counted apart
	Scored  = types.Scored  // A takes the share [Vote.Score] of the win
)

// Vote is one comparison of two models. Names and values are trimmed and Unicode-normalised.
type Vote struct {
	A, B    string // the models, on the sides on which they were shown
	Outcome Outcome
	Score   float64 // with the outcome Scored: A's share of the win, from 0 to 1

	// Count repeats the vote, which narrows intervals. 0 means 1.
	Count int64
	// Weight, if not nil, scales how much the vote counts in the fit, as in new(0.5). It does not narrow intervals.
	// A vote of weight 0 is left out, as it is in a file, with [WarnZeroWeight].
	Weight *float64

	// Tags gives the vote's value in each dimension, as "language": "Go", or each side's, as
	// "language_a" and "language_b". Keys match as a file's columns do, whatever their letter case. A tally with
	// the default dimensions warns of other keys, with [WarnUnreadColumn]; one that was told its own ignores them.
	Tags map[string]string
	// Prompt and Voter say what was asked and who judged, where that is known. Intervals allow for the votes that
	// share either. A tally keeps only their hashes, unless it has [TallyOptions.KeepVoters].
	Prompt, Voter string
	// Cluster is the vote's value in the column that [TallyOptions.Cluster] names, if that is neither of those.
	Cluster string
	// Controls gives a value for each of [TallyOptions.Controls]: either "length", which favours A when
	// positive, or "length_a" and "length_b", which become (a − b) / (a + b).
	Controls map[string]float64
	// Aspects gives the outcome in each of [TallyOptions.Aspects], which cannot be Scored.
	// One that is left out is no vote on that aspect.
	Aspects map[string]Outcome
	// Time is when the vote was cast. A tally made with [TallyOptions.Every] keeps its period, and counts a vote
	// with the zero Time in none.
	Time time.Time
}

func badVote(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrBadVote, fmt.Sprintf(format, args...))
}
