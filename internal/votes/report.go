package votes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/leaderboard/types"
)

// The causes under which rows are skipped without being at fault.
const (
	causeSelfVote     = "self-vote"
	causeUnjudged     = "unjudged"      // the judge gave no verdict or score
	causeNotAnonymous = "not anonymous" // the voter saw the names of the models
	causeLoneModel    = "ballot of under two models"
)

// Account is the part of a [Report] that a saved tally holds as its input.
type Account struct {
	rows.Ledger
	Repeats       int64 `json:"repeats"`                 // filtered for a vote id already seen
	ZeroWeights   int64 `json:"zero_weights"`            // filtered for a weight of 0
	FailedScores  int64 `json:"failed_scores,omitempty"` // left out of ballots whose rows were used
	JoinUnmatched int64 `json:"join_unmatched"`
	JoinRepeated  int64 `json:"join_repeated"`
	Wins          Wins  `json:"wins,omitzero"`

	SelfVoters   []string `json:"self_voters"`   // sorted
	UnknownNames []string `json:"unknown_names"` // to exclude or rename, but in no row; sorted
	// Findings holds the warnings that are no count of rows, each once, by code and message.
	Findings []Warning `json:"warnings,omitempty"`
}

// Report says what became of the rows that were read. The zero Report is empty.
type Report struct {
	Account
	Sources     string // the files of one read, as counts remember them
	LastTable   string
	VoterColumn string // in the last table that had one
	Ban         BanReport

	IDColumns [2]string // those that gave the prompts and the voters, if any did
	Judges    bool      // the voters were found in a column of judges
	// Period is the shortest of [Needs.Periods] that suits the times of one read. If several were possible,
	// the votes have still to be regrouped into it.
	Period cell.Period

	// By the name of a dimension, or of a part of a crossed one.
	PerSide map[string]bool // some table has a column for each side
	Headed  map[string]bool // some table has it in its header
	Valued  map[string]bool // some vote has a value
}

// Add adds another report to this one.
func (r *Report) Add(other *Report) {
	r.Ledger.Add(other.Ledger)
	r.LastTable = cmp.Or(other.LastTable, r.LastTable)
	for i, name := range other.IDColumns {
		r.IDColumns[i] = cmp.Or(r.IDColumns[i], name)
	}
	r.Judges = r.Judges || other.Judges
	r.VoterColumn = cmp.Or(other.VoterColumn, r.VoterColumn)
	r.Ban.Add(other.Ban)
	r.Repeats += other.Repeats
	r.ZeroWeights += other.ZeroWeights
	r.FailedScores += other.FailedScores
	r.JoinUnmatched += other.JoinUnmatched
	r.JoinRepeated += other.JoinRepeated
	r.Wins.add(other.Wins)
	r.SelfVoters = message.SortedSet(r.SelfVoters, other.SelfVoters)
	r.UnknownNames = message.SortedSet(r.UnknownNames, other.UnknownNames)
	r.Warn(other.Findings...)
	if r.PerSide == nil {
		r.PerSide, r.Headed, r.Valued = map[string]bool{}, map[string]bool{}, map[string]bool{}
	}
	maps.Copy(r.PerSide, other.PerSide)
	maps.Copy(r.Headed, other.Headed)
	maps.Copy(r.Valued, other.Valued)
}

// Warn adds to the findings. It changes no slice in place.
func (r *Report) Warn(warnings ...Warning) {
	compare := func(a, b Warning) int { return cmp.Or(cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message)) }
	all := slices.SortedStableFunc(slices.Values(slices.Concat(r.Findings, warnings)), compare)
	r.Findings = slices.CompactFunc(all, func(a, b Warning) bool { return compare(a, b) == 0 })
}

// Input returns the account of the rows, given the number of votes in those that were used.
func (r *Report) Input(votes int64) types.Input {
	return types.Input{
		Rows: r.Rows, Used: r.Used(), Votes: votes, Filtered: r.Filtered, Skipped: r.SkippedRows(),
		SkippedByCause: maps.Clone(r.Skipped),
	}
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
		return fmt.Sprintf("the filters left out %s of %s; check their spelling and letter case",
			message.Integer(r.Filtered), message.Count(r.Rows, "row"))
	}
	return "every count is 0"
}

// ErrBadVote is wrapped by the error for a row that cannot be counted.
var ErrBadVote = types.ErrBadVote
