package tally

import (
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
)

// Vocabulary gives the names behind the ids of a [Block]. It may also hold names that are in no vote.
type Vocabulary struct {
	Models   Interner[string]
	Clusters Interner[string]
	Voters   *Names          // the first is [NoVoter]
	Tags     []Interner[Tag] // one for each dimension
}

// NewVocabulary returns a vocabulary for a number of dimensions, each of which starts with [NoTag].
func NewVocabulary(dimensions int) *Vocabulary {
	v := &Vocabulary{Voters: NewNames(), Tags: make([]Interner[Tag], dimensions)}
	for i := range v.Tags {
		v.Tags[i].ID(Tag{})
	}
	return v
}

// Clone returns an independent copy.
func (v *Vocabulary) Clone() *Vocabulary {
	clone := &Vocabulary{Models: v.Models.Clone(), Clusters: v.Clusters.Clone(), Voters: v.Voters.Clone()}
	for i := range v.Tags {
		clone.Tags = append(clone.Tags, v.Tags[i].Clone())
	}
	return clone
}

// ErrTooManyModels reports the limit on models.
func ErrTooManyModels() error {
	return limit.Errorf("more than %s models; check with {Columns} that a and b name the competitors",
		message.Integer(limit.Models))
}

// ErrTooManyBoards reports the limit on boards.
func ErrTooManyBoards(dimension string) error {
	return limit.Errorf("slicing by %s gives more than %s boards; choose another column with {By}, or {OverallOnly}",
		message.Quote(dimension), message.Integer(limit.Boards))
}

// Tag is where a vote stands in one dimension: the value of each side, which are the same unless the
// dimension has a column per side. The zero Tag has no value at all.
type Tag struct{ A, B Value }

// NoTag is the id of the zero Tag.
const NoTag = 0

// Value is a dimension's value. That of a crossed dimension has several parts.
type Value string

// partSeparator cannot occur in UTF-8.
const partSeparator = "\xff"

// NewValue returns the value with the given parts, which are valid UTF-8.
func NewValue(parts []string) Value {
	if !slices.ContainsFunc(parts, func(part string) bool { return part != "" }) {
		return ""
	}
	return Value(strings.Join(parts, partSeparator))
}

// Parts returns the n parts of the value.
func (v Value) Parts(n int) []string {
	if v == "" {
		return make([]string, n)
	}
	return strings.Split(string(v), partSeparator)
}

// Complete reports whether no part is empty, so that the value names a slice.
func (v Value) Complete() bool { return !slices.Contains(v.Parts(1), "") }

// String returns the value as boards show it: "Go", or "Go + React".
func (v Value) String() string { return strings.ReplaceAll(string(v), partSeparator, " + ") }

// DefaultDimensions returns the dimensions that are sliced, where present, unless others are asked for.
func DefaultDimensions() []string { return []string{"language", "environment", "topic"} }

// Crossed splits a dimension such as "language+topic" into the names of its parts.
func Crossed(dimension string) []string {
	parts := strings.Split(dimension, "+")
	for i := range parts {
		parts[i] = cell.Clean(parts[i])
		if parts[i] == "" {
			return []string{dimension} // a column called "c++"
		}
	}
	return parts
}

// MaxTags returns how many tags a dimension may have. With a value for each side, most make no board.
func MaxTags(perSide bool) int {
	if perSide {
		return 10 * limit.Boards
	}
	return limit.Boards + 1
}
