package leaderboard

import (
	"iter"

	"github.com/btrank/btrank/internal/rows"
)

// Source is an opaque supply of rows, which is opened only when it is read. Packages votefile,
// votearrow and votesql make one from files, Arrow records and databases; [Records] makes one from memory.
type Source = rows.Source

// Records returns a source of text records, of which the first is the header. name is used in errors.
func Records(name string, records [][]string) Source { return rows.FromRecords(name, records) }

// Stream returns a source of your own rows, which are counted as they come and not kept. Each has a text for
// every column of header, and the slice may be reused. An error from records stops the read, and is wrapped
// in a [*RowError]. name is used in errors. Each read ranges over records anew.
func Stream(name string, header []string, records iter.Seq2[[]string, error]) Source {
	return rows.FromIterator(name, header, records)
}

// Concat returns the rows of each source in turn. Their columns may differ.
func Concat(sources ...Source) Source { return rows.Concat(sources...) }

// ReadOptions say how rows become votes. The zero value detects the usual columns and labels,
// keeps every row, and stops at the first bad one. Errors name each option by its command-line flag.
type ReadOptions struct {
	// Columns maps a role to the column that plays it, where that is not detected. The roles are a, b,
	// winner, second_winner, winner_name, loser, tie, score, score_a, score_b, rank_a, rank_b, win_rate,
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

	// Where keeps the rows for which every condition holds, such as "turns>=2".
	// The operators are = != < <= > >=, and ~ and !~ for a regular expression.
	Where []string
	// Match keeps the votes whose two sides have the same value of each of these dimensions.
	Match []string
	// Exclude drops the votes of these models.
	Exclude []string
	// Rename maps an old name to a new one, which merges two spellings. It is applied once.
	Rename map[string]string
	// Unique names a column of vote ids. An id that comes again within one read is counted once.
	Unique string

	// Voter names the column that says who voted, where it is not detected. It is read only for Ban and
	// for [TallyOptions.KeepVoters]. With any of the three, a result records no value of a Where on it.
	Voter string
	// Ban drops the votes of these voters, and a result records only their number. Every table must then
	// have a column of voters, except a counts file, whose votes are all kept.
	Ban []string
	// Time names the column of times, where periods are kept and it is not detected. Those that are detected
	// are tstamp, timestamp, time, date, created_at and period.
	Time string

	// Join is a second source whose columns are added to each row by key. It is read more than once.
	Join Source
	// JoinOn names that key: one column, or "LEFT=RIGHT" if the sources call it differently.
	JoinOn string

	// SkipBadRows counts bad rows by cause instead of stopping at the first.
	SkipBadRows bool
	// WatchPrompts also reads a column of prompts, if there is one and the tally is not clustered, so that
	// [Options.Pool] can give [WarnUnclustered] where votes share them.
	WatchPrompts bool
	// Workers is the most goroutines to read with. 0 means one for each core.
	Workers int
	// Note, if not nil, is told what was decided without being asked, such as which column was taken
	// for what. It is not called concurrently.
	Note func(message string)
}
