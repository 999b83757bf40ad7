package agreement

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/sieve"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

// layout says which of the wanted columns of a table hold the item and its labels.
type layout struct {
	*study
	wants   *sieve.Wants
	labels  []int // one for each rater in the table
	key     []int
	sides   [2]int
	headers [2]string // of the sides, which labels may name
	seen    map[string]reading
}

type reading struct {
	label
	given bool
}

// hint finds the header by the columns that the raters and the key need.
func (s *study) hint(raters []*rater, key []string) rows.Hint {
	return rows.Hint{IsHeader: func(names []string) bool {
		table := &rows.Table{Columns: names}
		return !slices.ContainsFunc(append([]string{raters[0].column}, key...), func(name string) bool { return name != "" && !table.Has(name) })
	}}
}

func (s *study) newLayout(table *rows.Table, raters []*rater, key []string) (*layout, error) {
	l := &layout{study: s, wants: &sieve.Wants{Table: table}, seen: map[string]reading{}}
	for _, r := range raters {
		if r.column == "" {
			var err error
			if r.column, err = s.sieve.Roles.Winner(table); r.column == "" && err == nil && table.Has("winner_name") {
				r.column = "winner_name"
			}
			if r.column == "" {
				return nil, cmp.Or(err, fmt.Errorf("%s: cannot tell which column holds the labels, among %s; name it with --label",
					message.Printable(table.Name), message.List(table.Columns)))
			}
		}
		l.labels = append(l.labels, l.wants.Add(r.column))
	}
	for _, column := range key {
		l.key = append(l.key, l.wants.Add(column))
	}

	// The files may call the sides differently, so the user's names hold only where they fit.
	roles := s.sieve.Roles
	if slices.ContainsFunc([]string{roles.Column("a"), roles.Column("b")}, func(name string) bool { return name != "" && !has(table, name) }) {
		roles = votes.Roles{}
	}
	a, b, err := roles.Sides(table)
	if slices.ContainsFunc(l.wants.Columns[:len(raters)], func(want rows.Want) bool { return want.Name == a || want.Name == b }) {
		a, b = "", "" // raters called a and b
	}
	s.sidesFound = s.sidesFound || a != "" && len(roles) > 0
	l.sides = [2]int{l.wants.Add(a), l.wants.Add(b)}
	if l.headers = [2]string{a, b}; a == "" {
		l.headers = s.headers // a judge that names no models has the reference's sides
	}
	return l, cmp.Or(l.wants.Err, err)
}

// has reports whether the table has a column, or the field that a path starts from.
func has(table *rows.Table, name string) bool {
	for i, r := range name {
		if r == '.' && table.Nested && table.Has(name[:i]) {
			return true
		}
	}
	return table.Has(name)
}

// item returns the item of a row, or false if it has dropped the row.
func (l *layout) item(row sieve.Row) (it item, ok bool) {
	if l.sides[0] != sieve.Absent {
		if it.models, ok = row.Models(l.sides, [2]string{}); !ok {
			return it, false
		}
	}
	for _, column := range l.key {
		if row.Cell(column) == "" {
			row.Reject(column, sieve.BadRow("empty key", "every item needs a value in the columns of --on; fill it in"))
			return it, false
		}
		it.id += cell.Key(row.Cell(column)) + "\xff" // no clean text holds this byte
	}
	return it, true
}

var ambiguousWinner = &cell.Fault{
	Cause: "ambiguous winner", Kind: votes.ErrBadVote, Fatal: true,
	Advice: "it is both a label and the name of a model in this row; use --columns winner_name=COLUMN if the column holds names, or --labels if it holds labels",
}

// label returns the label in a column, which may be the winner's name. If it is in doubt, it drops the row.
func (l *layout) label(row sieve.Row, column int, models [2]string) (label, bool) {
	cell := row.Cell(column)
	r, ok := l.seen[cell]
	if !ok {
		if r.label, r.given = l.vocabulary.read(cell); !r.given && r.text != "" {
			r.outcome = votes.LabelUnder(l.headers[0], l.headers[1], cell)
		}
		if len(l.seen) < mostClasses {
			l.seen[cell] = r
		}
	}
	if r.given || cell == "" || models[0] == models[1] {
		return r.label, true
	}
	var named tally.Outcome
	if side := slices.Index(models[:], l.sieve.Naming.Renamed(cell)); side >= 0 {
		named = tally.WinA + tally.Outcome(side)
	} else if r.outcome == 0 {
		named = votes.SideNamed(models[0], models[1], cell)
	}
	if named == 0 {
		return r.label, true
	}
	if r.outcome != 0 && r.outcome != named && l.sieve.Roles.Column("winner_name") == "" {
		row.Reject(column, ambiguousWinner)
		return label{}, false
	}
	return label{r.text, named}, true
}
