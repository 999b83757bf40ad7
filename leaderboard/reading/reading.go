// Package reading declares the options that say how rows become votes, which every job that reads votes takes.
// Package leaderboard has them as ReadOptions, so most programs need not import this one.
package reading

import (
	"cmp"
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
)

// Options say how rows become votes. The zero value detects the usual columns and labels,
// keeps every row, and stops at the first bad one.
type Options struct {
	// Columns maps a role to the column that plays it, where that is not detected. The roles are a, b,
	// winner, second_winner, swapped_winner, swapped, anony, winner_name,
	// loser, tie, score, score_a, score_b, rank_a, rank_b, win_rate,
	// count, weight, wins_a, wins_b, ties and both_bad; for ballots, ballot, model, rank, ranking, scores
	// and ranks; and the name of a dimension, cluster or control, alone or ending in _a or _b.
	// "codec+level" makes a name of two columns, or lists those of scores or ranks. In model, rank and
	// score, * stands for a column's number. "#2" is the second column of a file with no header.
	// A nested field is a dotted path, in which @last picks the last element or highest-numbered key.
	Columns map[string]string
	// Labels maps further texts of the winner column to "a", "b", "tie", "both_bad" or "skip".
	Labels map[string]string
	// ScoreRange holds the values of score at which B, then A, wins outright. Zero means 0 and 1.
	ScoreRange [2]float64
	// StrongWeight is how many plain verdicts a strong one, such as A>>B, is worth. 0 means 3.
	StrongWeight float64
	// Records is the dotted path of a list in each JSON record. Its elements are the rows, and the fields
	// around it are columns too.
	Records string
	// Dates is "dmy" or "mdy": the order in a date such as 03/04/2024, which is otherwise refused.
	Dates string

	// Where keeps the rows for which every condition holds, such as "turns>=2".
	// The operators are = != < <= > >=, and ~ and !~ for a regular expression.
	Where []string
	// Match keeps the votes whose two sides have the same value of each of these dimensions.
	Match []string
	// Exclude drops the votes of these models.
	Exclude []string
	// Rename maps an old name to a new one, which merges two spellings. It is applied once.
	Rename map[string]string
	// Unique names a column of vote ids. An id that comes again within one read is counted once. Without it,
	// so is a row that repeats both the vote_id and the vote of an earlier row of its file, and a copy of a whole file
	// is an error. "none" counts them all.
	Unique string

	// Voter names the column that says who voted, where it is not detected.
	// A result records no value of a Where on it, nor on any column whose name says that it identifies a person.
	Voter string
	// Ban drops the votes of these voters, and a result records only their number. Every table must then
	// have a column of voters, except a counts file, whose votes are all kept.
	Ban []string
	// Time names the column of times, where periods are kept and it is not detected. Those that are detected
	// are tstamp, timestamp, time, date, created_at and period.
	Time string

	// Join is a second source whose columns are added to each row by key. It is read more than once.
	Join rows.Source
	// JoinOn names that key: one column, or "LEFT=RIGHT" if the sources call it differently.
	JoinOn string

	// SkipBadRows counts bad rows by cause instead of stopping at the first.
	SkipBadRows bool
	// Workers is the most goroutines to read with. 0 means one for each core.
	Workers int
	// Note, if not nil, is told what was decided without being asked, such as which column was taken
	// for what. It is not called concurrently.
	Note func(message string)
	// OptionNames gives the names by which notes call options, by their Go names, if the two differ.
	OptionNames map[string]string
}

// Record holds the [Options] that decided which rows became which votes, as a result saves them.
type Record struct {
	Columns      []string  `json:"columns,omitempty"`     // ROLE=NAME
	Labels       []string  `json:"labels,omitempty"`      // TEXT=OUTCOME
	ScoreRange   []float64 `json:"score_range,omitempty"` // the scores at which B and A win
	StrongWeight float64   `json:"strong_weight,omitempty"`
	Records      string    `json:"records,omitempty"`
	Dates        string    `json:"dates,omitempty"`
	Where        []string  `json:"where,omitempty"`
	Match        []string  `json:"match,omitempty"`
	Unique       string    `json:"unique,omitempty"`
	Time         string    `json:"time,omitempty"`
	JoinOn       string    `json:"join_on,omitempty"`
	SkipBadRows  bool      `json:"skip_bad_rows,omitempty"`
	Voter        string    `json:"voter,omitempty"`  // the column, if it was named
	Banned       int       `json:"banned,omitempty"` // how many voters the ban listed; of several bans, the longest

	// Excluded and Renamed count the names of those options. The names may be secret, so a new result has no more.
	Excluded int `json:"excluded,omitempty"`
	Renamed  int `json:"renamed,omitempty"`
	// Exclude and Rename are in saved tallies, and in results that an earlier version saved.
	Exclude []string  `json:"exclude,omitempty"`
	Rename  Renamings `json:"rename,omitempty"`
}

// Add adds the options of a further read. It never changes a slice in place.
func (r *Record) Add(other Record) {
	union := message.SortedSet
	r.Columns, r.Labels = union(r.Columns, other.Columns), union(r.Labels, other.Labels)
	r.Where, r.Match = union(r.Where, other.Where), union(r.Match, other.Match)
	r.Exclude, r.Rename = union(r.Exclude, other.Exclude), r.Rename.With(other.Rename)
	r.Excluded, r.Renamed = r.Excluded+other.Excluded, r.Renamed+other.Renamed
	if other.ScoreRange != nil {
		r.ScoreRange = slices.Clone(other.ScoreRange)
	}
	r.Unique, r.JoinOn = cmp.Or(other.Unique, r.Unique), cmp.Or(other.JoinOn, r.JoinOn)
	r.Time, r.Dates = cmp.Or(other.Time, r.Time), cmp.Or(other.Dates, r.Dates)
	r.Records, r.StrongWeight = cmp.Or(other.Records, r.Records), cmp.Or(other.StrongWeight, r.StrongWeight)
	r.SkipBadRows = r.SkipBadRows || other.SkipBadRows
	r.Voter, r.Banned = cmp.Or(other.Voter, r.Voter), max(r.Banned, other.Banned)
}
