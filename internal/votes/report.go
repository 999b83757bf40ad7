package votes

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
)

// CauseSelfVote is the cause under which votes of a model against itself are skipped.
const CauseSelfVote = "self-vote"

// Report says what became of the rows that were read. The zero Report is empty.
type Report struct {
	rows.Ledger
	LastTable   string
	Repeats     int64 // filtered for a vote id already seen
	ZeroWeights int64 // filtered for a weight of 0

	JoinUnmatched, JoinRepeated int64

	SelfVoters   []string // sorted
	UnknownNames []string // to exclude or rename, but in no row; sorted
	Unread       []string // a message for each column that may have been meant; sorted

	// By the name of a dimension, or of a part of a crossed one.
	PerSide map[string]bool // some table has a column for each side
	Headed  map[string]bool // some table has it in its header
	Valued  map[string]bool // some vote has a value
}

// Add adds another report to this one.
func (r *Report) Add(other *Report) {
	r.Ledger.Add(other.Ledger)
	r.LastTable = cmp.Or(other.LastTable, r.LastTable)
	r.Repeats += other.Repeats
	r.ZeroWeights += other.ZeroWeights
	r.JoinUnmatched += other.JoinUnmatched
	r.JoinRepeated += other.JoinRepeated
	r.SelfVoters = message.SortedSet(r.SelfVoters, other.SelfVoters)
	r.UnknownNames = message.SortedSet(r.UnknownNames, other.UnknownNames)
	r.Unread = message.SortedSet(r.Unread, other.Unread)
	if r.PerSide == nil {
		r.PerSide, r.Headed, r.Valued = map[string]bool{}, map[string]bool{}, map[string]bool{}
	}
	maps.Copy(r.PerSide, other.PerSide)
	maps.Copy(r.Headed, other.Headed)
	maps.Copy(r.Valued, other.Valued)
}

// Input accounts for the rows. It converts to leaderboard.Input.
type Input struct {
	Rows, Used, Votes, Filtered, Skipped int64
	SkippedByCause                       map[string]int64
}

// Input returns the account of the rows, given the number of votes in those that were used.
func (r *Report) Input(votes int64) Input {
	return Input{r.Rows, r.Used(), votes, r.Filtered, r.SkippedRows(), maps.Clone(r.Skipped)}
}

// Warning is a warning about the input. Its code is one of package leaderboard's.
type Warning struct {
	Code    string
	Message string
	Models  []string // never nil
}

// Warnings words what a reader of the result should know. It names no model for which hidden, which may
// be nil, is true.
func (r *Report) Warnings(hidden map[string]bool) []Warning {
	var warnings []Warning
	warn := func(n int64, code string, models []string, format, noun string) {
		if n == 0 {
			return
		}
		words := fmt.Sprintf(format, message.Count(n, noun))
		models = slices.DeleteFunc(append([]string{}, models...), func(name string) bool { return hidden[name] })
		if len(models) > 0 {
			words += ": " + message.List(models)
		}
		warnings = append(warnings, Warning{code, words, models})
	}

	bad := rows.Ledger{Skipped: maps.Clone(r.Skipped)}
	delete(bad.Skipped, CauseSelfVote)
	warn(bad.SkippedRows(), "skipped_rows", nil, "left out %s ("+strings.ReplaceAll(bad.Causes(), "%", "%%")+")", "bad row")
	warn(r.Skipped[CauseSelfVote], "self_votes", r.SelfVoters, "left out %s in which a model meets itself", "row")
	warn(r.Repeats, "repeated_votes", nil, "left out %s whose vote id had been seen before", "row")
	warn(r.ZeroWeights, "zero_weight", nil, "left out %s of weight 0", "row")
	warn(r.JoinUnmatched, "join_unmatched", nil, "the joined file lacks the key of %s, whose added columns are empty", "row")
	warn(r.JoinRepeated, "join_repeated", nil, "the joined file repeats a key, with the same values, in %s", "row")
	warn(int64(len(r.UnknownNames)), "unknown_name", r.UnknownNames, "found no vote for %s to exclude or rename", "model")
	for _, words := range r.Unread {
		warnings = append(warnings, Warning{"unread_column", words, []string{}})
	}
	return warnings
}

// WhyNoVotes explains an input that left no vote.
func (r *Report) WhyNoVotes() string {
	switch {
	case r.Rows == 0 && r.LastTable == "":
		return "none have been added"
	case r.Rows == 0:
		return message.Printable(r.LastTable) + " has no rows"
	case r.SkippedRows() > 0:
		return fmt.Sprintf("of %s, %s filtered out and %s skipped (%s)",
			message.Count(r.Rows, "row"), message.Integer(r.Filtered), message.Integer(r.SkippedRows()), r.Causes())
	case r.Filtered > 0:
		return fmt.Sprintf("the filters left out %s of %s; check their spelling and letter case", message.Integer(r.Filtered), message.Count(r.Rows, "row"))
	}
	return "every count is 0"
}

// SimilarNames returns the sets of names that differ only in letter case, each sorted, in order.
func SimilarNames(names []string) [][]string {
	byCase := map[string][]string{}
	for _, name := range names {
		key := strings.ToLower(strings.ToUpper(name))
		byCase[key] = append(byCase[key], name)
	}
	var sets [][]string
	for _, set := range byCase {
		if len(set) > 1 {
			sets = append(sets, message.SortedSet(set))
		}
	}
	slices.SortFunc(sets, slices.Compare)
	return sets
}

// ErrBadVote is wrapped by the error for a row or a vote that cannot be counted.
var ErrBadVote = errors.New("bad vote")
