package bt

import (
	"errors"
	"fmt"
)

var (
	// ErrNoMaximum means that the likelihood keeps rising as some parameter goes to infinity.
	// A [*NoMaximumError] matches it, and so does the error for a tie parameter with no finite value.
	ErrNoMaximum = errors.New("the likelihood has no maximum")
	// ErrNotConverged means that the counts are too lopsided for floating point to find the maximum.
	ErrNotConverged = errors.New("the fit did not converge")

	errNoModel  = errors.New("the model is empty; make one with NewModel")
	errNoFit    = errors.New("the fit is empty; make one with Model.Fit")
	errOnlyTies = fmt.Errorf("%w: too few outright wins and losses to fit a tie parameter", ErrNoMaximum)
)

// NoMaximumError names the competitors whose strengths would be infinite.
type NoMaximumError struct {
	Unbeaten []int // never lost to, or tied with, the main body of their group
	Winless  []int // never beat it, or tied with it
}

func (e *NoMaximumError) Error() string {
	return fmt.Sprintf("%v: %d competitors never lost to the rest, and %d never beat the rest",
		ErrNoMaximum, len(e.Unbeaten), len(e.Winless))
}

// Unwrap returns [ErrNoMaximum].
func (e *NoMaximumError) Unwrap() error { return ErrNoMaximum }

// ControlError reports a control that has no finite coefficient, or many.
type ControlError struct {
	Control int // its index in [Design.Controls]
	Problem ControlProblem
}

func (e *ControlError) Error() string { return fmt.Sprintf("control %d %s", e.Control, e.Problem) }

// ControlProblem is what is wrong with a control, as the end of a sentence.
type ControlProblem string

// The problems that a control can have.
const (
	AllZero    ControlProblem = "is zero in every vote"
	Collinear  ControlProblem = "follows from the competitors and the other controls"
	Separating ControlProblem = "separates wins from losses"
)
