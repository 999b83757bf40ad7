package leaderboard

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/btrank/btrank/internal/limit"
	"github.com/btrank/btrank/internal/text"
	"github.com/btrank/btrank/internal/votes"
)

// Outcome is the result of a vote. The zero Outcome is invalid, so that a forgotten field is not a win.
type Outcome uint8

// The outcomes.
const (
	WinA Outcome = iota + 1
	WinB
	Tie
	BothBad // fitted as a tie, but counted apart
	Scored  // A takes the share [Vote.Score] of the win
)

var outcomeNames = [...]string{WinA: "a", WinB: "b", Tie: "tie", BothBad: "both_bad", Scored: "scored"}

func (o Outcome) valid() bool { return o >= WinA && o <= Scored }

// String returns "a", "b", "tie", "both_bad" or "scored".
func (o Outcome) String() string {
	if !o.valid() {
		return "Outcome(" + strconv.Itoa(int(o)) + ")"
	}
	return outcomeNames[o]
}

// MarshalText returns what [Outcome.String] does, or an error for an invalid outcome.
func (o Outcome) MarshalText() ([]byte, error) {
	if !o.valid() {
		return nil, badVote("%v is not an outcome", o)
	}
	return []byte(o.String()), nil
}

// UnmarshalText reads what [Outcome.String] gives, and the labels that arenas use, such as "model_a",
// "left" and "tie (bothbad)". Any other text is an error, never a tie.
func (o *Outcome) UnmarshalText(label []byte) error {
	outcome := Outcome(votes.UsualLabel(string(label)))
	if string(label) == Scored.String() {
		outcome = Scored
	}
	if outcome == 0 {
		return badVote("unknown outcome %s; use a, b, tie or both_bad", text.Quote(string(label)))
	}
	*o = outcome
	return nil
}

// Vote is one comparison of two models. Names and values are trimmed and Unicode-normalised.
type Vote struct {
	A, B    string // the models, on the sides on which they were shown
	Outcome Outcome
	Score   float64 // with the outcome Scored: A's share of the win, from 0 to 1

	// Count repeats the vote, which narrows intervals. 0 means 1.
	Count int64
	// Weight scales the vote's pull on the fit, and does not narrow intervals. 0 means 1.
	Weight float64

	// Tags gives the vote's value in each dimension, as "language": "Go", or each side's, as
	// "language_a" and "language_b". Tags that the tally does not slice by are ignored.
	Tags map[string]string
	// Cluster is the prompt or voter that the vote belongs to, if [TallyOptions.Cluster] is set.
	Cluster string
	// Controls gives a value for each of [TallyOptions.Controls]: either "length", which favours A when
	// positive, or "length_a" and "length_b", which become (a − b) / (a + b).
	Controls map[string]float64
}

func badVote(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrBadVote, fmt.Sprintf(format, args...))
}

// checkedVote is a vote that a tally can take. Its block lacks only the ids of its names.
type checkedVote struct {
	votes.Block
	a, b, cluster string
	levels        []votes.Level
	perSide       []string // the dimensions that it tags by side
}

func (o *TallyOptions) checkVote(v Vote) (*checkedVote, error) {
	c := &checkedVote{a: text.Clean(v.A), b: text.Clean(v.B), cluster: text.Clean(v.Cluster)}
	switch {
	case c.a == "" || c.b == "":
		return nil, badVote("it needs the names of two models")
	case max(len(c.a), len(c.b)) > limit.NameBytes:
		return nil, badVote("a model's name is longer than %d bytes", limit.NameBytes)
	case c.a == c.b:
		return nil, badVote("%s cannot meet itself", text.Quote(c.a))
	case o.Cluster != "" && c.cluster == "":
		return nil, badVote("the tally is clustered by %s, and the vote has no cluster", text.Quote(o.Cluster))
	}
	for _, check := range []func(*checkedVote, Vote) error{o.checkNumbers, o.checkControls, o.checkTags} {
		if err := check(c, v); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (o *TallyOptions) checkNumbers(c *checkedVote, v Vote) error {
	switch {
	case !v.Outcome.valid():
		return badVote("it needs an outcome: a win for A or B, a tie, or both bad")
	case v.Outcome == Scored && !(v.Score >= 0 && v.Score <= 1):
		return badVote("the score is %v; it must lie between 0 and 1", v.Score)
	case v.Outcome != Scored && v.Score != 0:
		return badVote("it has a score, so its outcome must be Scored")
	case v.Count < 0 || v.Count > limit.Votes:
		return badVote("the count is %d; it must lie between 1 and %s", v.Count, text.Integer(int64(limit.Votes)))
	case v.Count > 1 && o.KeepOrder:
		return badVote("the count is %d, but a tally that keeps order takes votes one by one", v.Count)
	case v.Weight != 0 && !(v.Weight >= votes.SmallestWeight && v.Weight <= votes.LargestMeasure):
		return badVote("the weight is %v; it must lie between %v and %v", v.Weight, votes.SmallestWeight, votes.LargestMeasure)
	}
	c.Outcome = []votes.Outcome{votes.Outcome(v.Outcome)}
	if v.Outcome == Scored {
		c.Outcome[0], c.Score = votes.OutcomeOfScore(v.Score), []float64{v.Score}
	}
	if v.Count > 1 {
		c.Count = []int64{v.Count}
	}
	if v.Weight != 0 && v.Weight != 1 {
		c.Weight = []float64{v.Weight}
	}
	return nil
}

func (o *TallyOptions) checkControls(c *checkedVote, v Vote) error {
	for _, name := range o.Controls {
		x, ok := v.Controls[name]
		if !ok {
			a, hasA := v.Controls[name+"_a"]
			b, hasB := v.Controls[name+"_b"]
			if !hasA || !hasB {
				return badVote("it lacks the control %s", text.Quote(name))
			}
			if x = votes.Contrast(a, b); !(min(a, b) >= 0) || math.IsInf(max(a, b), 0) {
				return badVote("the sides of the control %s are %v and %v; they must be amounts, 0 or more", text.Quote(name), a, b)
			}
		}
		if !(math.Abs(x) <= votes.LargestMeasure) {
			return badVote("the control %s is %v; it must lie within ±%v", text.Quote(name), x, votes.LargestMeasure)
		}
		c.Controls = append(c.Controls, []float64{x})
	}
	return nil
}

func (o *TallyOptions) checkTags(c *checkedVote, v Vote) error {
	for _, dimension := range o.dimensions() {
		var a, b []string
		for _, name := range votes.Crossed(dimension) {
			valueA, hasA := v.Tags[name+"_a"]
			valueB, hasB := v.Tags[name+"_b"]
			if hasA || hasB {
				c.perSide = append(c.perSide, name)
			} else {
				valueA, valueB = v.Tags[name], v.Tags[name]
			}
			a, b = append(a, text.Clean(valueA)), append(b, text.Clean(valueB))
		}
		if slices.ContainsFunc(slices.Concat(a, b), func(value string) bool { return len(value) > limit.NameBytes }) {
			return badVote("its %s is longer than %d bytes", text.Quote(dimension), limit.NameBytes)
		}
		c.levels = append(c.levels, votes.Level{A: votes.NewValue(a), B: votes.NewValue(b)})
	}
	return nil
}

// resolve fills in the ids of the vote's names, and reports whether it has them all.
// With add, it gives ids to new names.
func (c *checkedVote) resolve(vocabulary *votes.Vocabulary, clustered, add bool) (known bool) {
	known = true
	c.A, c.B = lookUp(&vocabulary.Models, c.a, add, &known), lookUp(&vocabulary.Models, c.b, add, &known)
	if clustered {
		c.Cluster = lookUp(&vocabulary.Clusters, c.cluster, add, &known)
	}
	c.Levels = c.Levels[:0]
	for dimension, level := range c.levels {
		c.Levels = append(c.Levels, lookUp(&vocabulary.Levels[dimension], level, add, &known))
	}
	return known
}

func lookUp[T comparable](ids *votes.Interner[T], value T, add bool, known *bool) []int32 {
	if add {
		return []int32{ids.ID(value)}
	}
	id, ok := ids.Lookup(value)
	*known = *known && ok
	return []int32{id}
}

func (c *checkedVote) count() int64 {
	if c.Count == nil {
		return 1
	}
	return c.Count[0]
}
