// Package sieve applies the reading options to rows that are not plain votes, such as raw judgments
// and raters' labels, by the same rules as package votes: filters, joins, renaming, repeats and slices.
package sieve

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
)

// Sieve reads one source.
type Sieve struct {
	Roles  votes.Roles
	Naming *votes.Naming
	Slicer *Slicer

	options votes.Options
	where   []rows.Condition
	join    *rows.Join
	ids     map[string]string // for Unique: what the first row of each id said
	report  votes.Report
}

// New checks the options. Of by, it takes the dimensions and the cluster. roles are the fixed roles
// that --columns may name, besides the names that other options give.
func New(options votes.Options, by leaderboard.TallyOptions, roles []string) (*Sieve, error) {
	s := &Sieve{options: options, ids: map[string]string{}}
	var err error
	if s.Slicer, err = newSlicer(by); err != nil {
		return nil, err
	}
	if s.where, err = rows.ParseConditions(options.Where); err != nil {
		return nil, err
	}
	if s.join, err = options.NewJoin(); err != nil {
		return nil, err
	}
	if s.Naming, err = votes.NewNaming(options.Exclude, options.Rename); err != nil {
		return nil, err
	}
	s.Roles, err = options.Roles(roles, votes.Needs{By: s.Slicer.Dimensions, Cluster: by.Cluster}, s.where)
	return s, err
}

// Joined returns source with the columns that the options join onto it.
func (s *Sieve) Joined(source rows.Source) rows.Source {
	if s.join == nil {
		return source
	}
	return s.join.Onto(source)
}

// Note tells the user something about a table.
func (s *Sieve) Note(table *rows.Table, words string) {
	if s.options.Note != nil {
		s.options.Note(message.Printable(table.Name + ": " + words))
	}
}

// Doubt adds messages about unread columns to the report.
func (s *Sieve) Doubt(messages []string) { s.report.Add(&votes.Report{Unread: messages}) }

// Report says what became of the rows so far.
func (s *Sieve) Report() *votes.Report {
	report := s.report
	report.UnknownNames = s.Naming.Unmet()
	if s.join != nil {
		report.JoinUnmatched, report.JoinRepeated = s.join.Unmatched, s.join.Repeated
	}
	return &report
}

// Wants collects the columns to read from a table. After the first failure it only keeps that.
type Wants struct {
	Table   *rows.Table
	Columns []rows.Want
	Err     error

	where []rows.Condition
}

// Unread returns what finds the columns that a finished [Sieve.Walk] did not read.
func (w *Wants) Unread() votes.Unread {
	return votes.Unread{Table: w.Table, Wants: w.Columns, Where: w.where}
}

// Absent is the index of a column that is not read. Its cell is empty.
const Absent = -1

// Add wants a column that the table must have, and returns its index. The empty name is [Absent].
func (w *Wants) Add(name string) int {
	if name == "" {
		return Absent
	}
	found, err := w.Table.Find(name)
	w.Err = cmp.Or(w.Err, err)
	w.Columns = append(w.Columns, rows.Want{Name: found})
	return len(w.Columns) - 1
}

// Optional wants the first of the names that the table has. If it has none, the column is [Absent],
// unless later records may yet bring the first name.
func (w *Wants) Optional(names ...string) int {
	if i := slices.IndexFunc(names, w.Table.Has); i >= 0 {
		return w.Add(names[i])
	}
	if !w.Table.Sparse {
		return Absent
	}
	return w.Path(names[0])
}

// Path wants a nested field that any number of rows may lack.
func (w *Wants) Path(path string) int {
	w.Columns = append(w.Columns, rows.Want{Name: path, Optional: true})
	return len(w.Columns) - 1
}

// Row is a row that has passed the filters.
type Row struct {
	rows.Row
	sieve  *Sieve
	unique int
	levels [][][2]int // for each dimension and each of its parts, the column of each side
}

// Cell returns the clean text in a column, which may be [Absent].
func (r Row) Cell(column int) string {
	if column == Absent {
		return ""
	}
	return r.Cells[column]
}

// Walk calls visit on each row that passes --where and --match.
func (s *Sieve) Walk(ctx context.Context, wants *Wants, visit func(Row) error) error {
	table := wants.Table
	for _, note := range table.Notes {
		s.Note(table, note)
	}
	row := Row{sieve: s, unique: wants.Add(cmp.Or(s.Roles.Column(s.options.Unique), s.options.Unique))}
	var match [][2]int
	for _, name := range s.options.Match {
		a, b, _, err := s.Roles.Dimension(table, name)
		if err == nil && a == b {
			err = votes.ErrNoSides(table, name)
		}
		wants.Err = cmp.Or(wants.Err, err)
		match = append(match, [2]int{wants.Add(a), wants.Add(b)})
	}
	row.levels = s.Slicer.want(s.Roles, wants)
	where, err := s.Roles.Conditions(table, s.where)
	if err = cmp.Or(wants.Err, err); err != nil {
		return err
	}

	wants.where = where
	ledger, err := rows.Walk(ctx, table, wants.Columns, rows.Rules{Where: where, SkipBadRows: s.options.SkipBadRows}, func(next rows.Row) error {
		row.Row = next
		if slices.ContainsFunc(match, func(sides [2]int) bool { return row.Cell(sides[0]) == "" || row.Cell(sides[0]) != row.Cell(sides[1]) }) {
			row.Filter()
			return nil
		}
		return visit(row)
	})
	s.report.Ledger.Add(ledger)
	return err
}

// BadRow returns the fault of a row that --skip-bad-rows may leave out.
func BadRow(cause, advice string) *cell.Fault {
	return &cell.Fault{Cause: cause, Advice: advice + ", or leave such rows out with --skip-bad-rows", Kind: votes.ErrBadVote}
}

// Models returns the names in two columns after renaming. If the row is not to be used, it drops
// the row and returns false. An empty name stands for unnamed[0] or unnamed[1], if that is not empty too.
func (r Row) Models(columns [2]int, unnamed [2]string) (names [2]string, ok bool) {
	var kept [2]bool
	for side, column := range columns {
		names[side], kept[side] = r.sieve.Naming.Model(cmp.Or(r.Cell(column), unnamed[side]))
	}
	if !kept[0] || !kept[1] {
		r.Filter()
		return names, false
	}
	for side, name := range names {
		if name == "" {
			r.Reject(columns[side], BadRow("empty name", "fill the model in"))
			return names, false
		}
		if len(name) > limit.NameBytes {
			r.Reject(max(columns[side], 0), BadRow("name too long", fmt.Sprintf("keep names within %d bytes", limit.NameBytes)))
			return names, false
		}
	}
	return names, true
}

// SkipSelfVote leaves out a row in which a model meets itself.
func (r Row) SkipSelfVote(model string) {
	r.Skip(votes.CauseSelfVote)
	if i, found := slices.BinarySearch(r.sieve.report.SelfVoters, model); !found {
		r.sieve.report.SelfVoters = slices.Insert(r.sieve.report.SelfVoters, i, model)
	}
}

// Count returns how many times the row counts. That is 0, and the row is dropped, if --unique has seen
// its id before. content is what the row says, which a repeat must say too.
func (r Row) Count(content ...string) int64 {
	if r.unique == Absent {
		return r.Times()
	}
	s, id, says := r.sieve, cell.Key(r.Cells[r.unique]), string(tally.NewValue(content))
	switch earlier, seen := s.ids[id]; {
	case id == "":
		r.Reject(r.unique, BadRow("empty vote id", "with --unique every row needs one; fill it in"))
	case !seen:
		s.ids[id] = says
		s.report.Repeats += r.Times() - 1
		s.report.Filtered += r.Times() - 1
		return 1
	case earlier == says:
		r.Filter()
		s.report.Repeats += r.Times()
	default:
		r.Reject(r.unique, BadRow("conflicting vote id", "an earlier row has this id and says something else; correct one"))
	}
	return 0
}

// Place returns the slices that the row is in.
func (r Row) Place() (Place, error) {
	levels := make([]tally.Level, len(r.levels))
	for i, parts := range r.levels {
		a, b := make([]string, len(parts)), make([]string, len(parts))
		for j, sides := range parts {
			a[j], b[j] = r.Cell(sides[0]), r.Cell(sides[1])
		}
		levels[i] = tally.Level{A: tally.NewValue(a), B: tally.NewValue(b)}
	}
	return r.sieve.Slicer.Place(levels)
}
