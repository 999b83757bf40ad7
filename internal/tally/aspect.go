package tally

import "slices"

// An aspect is a further outcome of a vote, such as which answer is more correct. A store keeps it as one
// more dimension, whose value is that outcome, so that aspects are counted, merged and saved as slices are.

// aspectValues are part of the saved form.
var aspectValues = []Value{WinA: "a", WinB: "b", Tie: "tie", BothBad: "both_bad"}

// AspectTag returns the tag that stands for an aspect's outcome. 0, for no vote, gives the zero Tag.
func AspectTag(outcome Outcome) Tag { return Tag{aspectValues[outcome], aspectValues[outcome]} }

// AspectOutcome returns the outcome that a tag of an aspect stands for, or 0.
func AspectOutcome(tag Tag) Outcome { return Outcome(max(slices.Index(aspectValues, tag.A), 0)) }
