package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
)

// storedCounts is a counts file that count adds to in place: it is both an operand and a destination.
type storedCounts struct {
	path   string
	name   string // as the reader calls it
	source leaderboard.Source
	header []string
}

// findStored returns the counts files that the run adds to, and lets it replace them. The files must be locked.
// Only an operand that names one will do: in a folder, it may be the counts of the very votes beside it.
func (s *session) findStored(ctx context.Context, operands []string) []storedCounts {
	files := s.files()
	files.Check = nil // whether they may be replaced is what this finds out
	var all []storedCounts
	for _, d := range s.destinations {
		at := slices.IndexFunc(operands, func(operand string) bool { return d.Holds(s.fileNamed(operand)) })
		if at < 0 || d.IsStream() {
			continue
		}
		d.Refresh() // this run reads what those that it waited for have written
		stored := storedCounts{path: d.Path, name: operands[at], source: files.Open(d.Path)}
		if stored.name == "-" {
			stored.name = "standard input"
		}
		err := rows.Each(ctx, stored.source, rows.Hint{}, func(table *rows.Table) error {
			stored.header = table.Columns
			return nil
		})
		if err == nil && votes.IsCountsFile(stored.header) {
			all = append(all, stored)
			d.addedTo = true
			s.renewed = append(s.renewed, operands[at])
		}
	}
	return all
}

// retried returns the stored counts that, by an error of counting, hold all the other operands already, or nil.
func retried(all []storedCounts, err error) *storedCounts {
	if copied, ok := errors.AsType[*leaderboard.CopyError](err); ok && copied.Retry {
		return lists.Find(all, func(c *storedCounts) bool { return c.name == copied.Original })
	}
	return nil
}

// fileNamed describes the file that an operand names as it stands, or returns nil.
func (s *session) fileNamed(operand string) fs.FileInfo {
	if operand == "-" {
		return fileBehind(s.stdin)
	}
	info, _ := os.Stat(operand) // it may be a glob, and reading it will report any other fault
	return info
}

// checkKept refuses new counts unless they hold every stored vote, with its outcome and its dimensions.
func (c storedCounts) checkKept(ctx context.Context, counts *leaderboard.Counts, o leaderboard.CountOptions) error {
	lost := lostColumns(c.header, counts.Table)
	if slices.Contains(lost, votes.PeriodColumn) {
		return c.refuse("lose its periods; keep them with --every, or choose another path")
	}
	if len(lost) > 0 {
		return c.refuse("lose its " + message.List(lost) + "; keep them with --by, or choose another path")
	}
	if c.losesIDs(counts.Table, o.Cluster) {
		return c.refuse("lose ids that its intervals need; leave out --cluster, or choose another path")
	}
	if err := c.checkPeriodsKept(ctx, o.Every); err != nil {
		return err
	}
	const advice = "; count the new votes into a file of their own and add that, or choose another path"
	reinterprets := len(o.Read.Columns)+len(o.Read.Labels) > 0 || o.Read.ScoreRange != [2]float64{}
	if counts.Input.Used == counts.Input.Rows && !reinterprets {
		return nil
	}

	// The rows that were left out may all be new ones. Reading the stored ones alone tells.
	o.Read = c.optionsAlone(o.Read)
	kept, err := leaderboard.Count(ctx, c.source, o)
	if errors.Is(err, votes.ErrNoVoters) {
		o.Read.Ban = []string{} // it reaches none of them
		kept, err = leaderboard.Count(ctx, c.source, o)
	}
	if errors.Is(err, leaderboard.ErrNoVotes) {
		_, err := leaderboard.Count(ctx, c.source, leaderboard.CountOptions{OverallOnly: true})
		if errors.Is(err, leaderboard.ErrNoVotes) {
			return nil // a header alone has nothing to lose
		}
		return c.refuse("lose all its votes" + advice)
	}
	if err != nil {
		return err
	}
	if read := kept.Input; read.Used < read.Rows {
		lost := message.Integer(read.Rows-read.Used) + " of its " + message.Count(read.Rows, "row")
		return c.refuse("lose " + lost + ", which this run filters out or skips" + advice)
	}
	if !reinterprets {
		return nil
	}

	o.Read.Columns, o.Read.Labels, o.Read.ScoreRange = nil, nil, [2]float64{}
	// If it cannot be read without these options, they are what gives it its meaning.
	if literal, err := leaderboard.Count(ctx, c.source, o); err == nil && !sameTable(literal.Table, kept.Table) {
		return c.refuse("change what its votes say, by --labels, --columns or --score-range" + advice)
	}
	return nil
}

// losesIDs reports whether --cluster keeps a stored column of ids out of the new counts.
func (c storedCounts) losesIDs(counts *leaderboard.Table, cluster string) bool {
	return cluster != "" && slices.ContainsFunc(c.header, func(old string) bool {
		kept := slices.ContainsFunc(counts.Columns, func(c leaderboard.Column) bool { return c.Name == old })
		// The ids of ballots move to the column that they stand in for.
		return votes.IsHashColumn(old) && !kept && (old != votes.BallotHashColumn || cluster == leaderboard.NoClusters)
	})
}

// checkPeriodsKept refuses to merge the stored periods into longer ones, which could not be undone.
func (c storedCounts) checkPeriodsKept(ctx context.Context, every cell.Period) error {
	if every == "" || every == cell.Daily || !slices.Contains(c.header, votes.PeriodColumn) {
		return nil
	}
	return rows.Each(ctx, c.source, rows.Hint{}, func(table *rows.Table) error {
		wants, last := []rows.Want{{Name: votes.PeriodColumn}}, ""
		_, err := rows.Walk(ctx, table, wants, rows.Rules{}, func(row rows.Row) error {
			if row.Cells[0] == last {
				return nil
			}
			last = row.Cells[0]
			stored, _ := cell.ParseTime(last) // counting has reported any fault
			if stored.Day == cell.NoDay || stored.Within == every {
				return nil
			}
			return c.refuse(fmt.Sprintf("merge its %[1]ss into %[2]ss; "+
				"keep them with --every %[1]s, or choose another path", stored.Within, every))
		})
		return err
	})
}

// optionsAlone returns the options without those that describe only the raw votes beside the counts.
func (c storedCounts) optionsAlone(o leaderboard.ReadOptions) leaderboard.ReadOptions {
	o.Note, o.Columns = nil, maps.Clone(o.Columns)
	maps.DeleteFunc(o.Columns, func(_, column string) bool { return len(rows.Matches(c.header, column)) == 0 })
	if o.Columns["score"] == "" {
		o.ScoreRange = [2]float64{}
	}
	return o
}

func (c storedCounts) refuse(harm string) error {
	return usage.Errorf("-o %s would replace an input and %s", c.path, harm)
}

// lostColumns returns the columns of an old header that new counts do not keep.
func lostColumns(header []string, counts *leaderboard.Table) []string {
	return slices.DeleteFunc(slices.Clone(header), func(old string) bool {
		return votes.Reserved(old) || slices.ContainsFunc(counts.Columns, func(c leaderboard.Column) bool {
			return c.Name == old || c.Name == old+"_a"
		})
	})
}

// sameTable compares tables as text, in which a missing number equals another.
func sameTable(a, b *leaderboard.Table) bool {
	var textA, textB bytes.Buffer
	return a.WriteCSV(&textA) == nil && b.WriteCSV(&textB) == nil && bytes.Equal(textA.Bytes(), textB.Bytes())
}
