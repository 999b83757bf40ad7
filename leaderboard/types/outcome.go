package types

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/btrank/btrank/internal/cell/normal"
	"github.com/btrank/btrank/internal/message"
)

// ErrBadVote is wrapped by the error for a row or a vote that cannot be counted.
var ErrBadVote = errors.New("bad vote")

// Outcome is the result of a vote. The zero Outcome is invalid, so that a forgotten field is not a win.
type Outcome uint8

// The outcomes.
const (
	WinA Outcome = iota + 1
	WinB
	Tie
	BothBad // fitted as a tie, but counted apart
	Scored  // A takes a share of the win
)

var outcomeNames = [...]string{WinA: "a", WinB: "b", Tie: "tie", BothBad: "both_bad", Scored: "scored"}

// Valid reports whether o is one of the outcomes.
func (o Outcome) Valid() bool { return o >= WinA && o <= Scored }

// String returns "a", "b", "tie", "both_bad" or "scored".
func (o Outcome) String() string {
	if !o.Valid() {
		return "Outcome(" + strconv.Itoa(int(o)) + ")"
	}
	return outcomeNames[o]
}

// MarshalText returns what [Outcome.String] does, or an error for an invalid outcome.
func (o Outcome) MarshalText() ([]byte, error) {
	if !o.Valid() {
		return nil, fmt.Errorf("%w: %v is not an outcome", ErrBadVote, o)
	}
	return []byte(o.String()), nil
}

// UnmarshalText reads what [Outcome.String] gives, and the labels that arenas use, such as "model_a",
// "left" and "tie (bothbad)". Any other text is an error, never a tie.
func (o *Outcome) UnmarshalText(label []byte) error {
	outcome := OutcomeOf(string(label))
	if string(label) == Scored.String() {
		outcome = Scored
	}
	if outcome == 0 {
		return fmt.Errorf("%w: unknown outcome %s; use a, b, tie or both_bad", ErrBadVote, message.Quote(string(label)))
	}
	*o = outcome
	return nil
}

// OutcomeOf returns the outcome that arenas mean by a label, or 0. It knows no digits:
// 1 is a win for A in some files, and for B in others.
func OutcomeOf(label string) Outcome {
	switch normal.Fold(label) {
	case "modela", "a", "left", "votemodela", "voteleft", "leftvote", "votea", "awins", "wina", "a>b", "b<a", "home":
		return WinA
	case "modelb", "b", "right", "votemodelb", "voteright", "rightvote", "voteb", "bwins", "winb", "b>a", "a<b", "away":
		return WinB
	case "tie", "draw", "votetie", "tievote", "tie(inconsistent)", "bothgood", "tie(bothgood)", "a=b", "b=a":
		return Tie
	case "bothbad", "tie(bothbad)", "tiebothbad", "votebothbad", "bothbadvote":
		return BothBad
	}
	return 0
}

// Swapped returns the outcome as seen with the sides turned round.
func (o Outcome) Swapped() Outcome {
	if int(o) < len(swapped) {
		return swapped[o]
	}
	return o
}

// swapped is a table, as a branch on who won is mispredicted half the time.
var swapped = [...]Outcome{WinA: WinB, WinB: WinA, Tie: Tie, BothBad: BothBad}
