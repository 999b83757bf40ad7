package votes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// Column is an index into the wanted columns of a [Layout].
type Column = int

// Absent is a column that is not read.
const Absent Column = -1

// sides is a column for each side, or one column twice.
type sides struct{ a, b Column }

// Layout says what the columns of one table are for. Its methods keep the first failure, which the reader
// returns once every column has been taken.
type Layout struct {
	Table *rows.Table
	Roles Roles

	// The payload sets these.
	A, B     Column // the models; B is Absent only if the table names none
	UnnamedA string // the name of side A where its column is empty or Absent
	Summary  string // what the note says is read, in place of the columns

	tableName string // as a message shows it
	header    header
	wants     []rows.Want
	taken     []string // for the note: ROLE=NAME, or the one word where they are the same
	suspects  []suspect
	unfilled  []unfilledRole
	checks    []func() error // of what shows only once every row is read
	err       error

	form           form       // 0 unless the table holds plain votes
	outcome        Column     // the first that states it, in a table of plain votes
	labelled       bool       // the user has given Labels
	matrixWins     [][2]int64 // of byMatrix: by row, the wins of each side
	mayHoldAnswers bool       // the sides were detected as chosen and rejected
	count          Column
	weight         Column
	unique         Column
	retries        *retries
	cluster        Column
	voter          Column
	time           Column
	ids            [2]Column // of the prompts and the voters
	promptHeader   string    // the column of prompts, where the layout knows better than the usual names
	swapped        Column
	order          Column // of times, for online Elo
	anony          Column
	judge          Column
	third          Column // may name a third model
	groups         *groupWatch
	aspects        []Column
	match          []sides
	controls       []sides
	by             [][]sides // the parts of each dimension
	where          []rows.Condition
	lacks          []string // optional dimensions that the table does not have
}

func newLayout(table *rows.Table, r *Reader) *Layout {
	roles := maps.Clone(r.Roles)
	if IsCountsFile(table.Columns) {
		// The user's roles describe the raw votes that are read beside the counts.
		maps.DeleteFunc(roles, func(_, name string) bool { return name != "" && !table.Has(name) })
	}
	if r.needs.Items { // each rater's file may state its verdicts in its own way
		for _, role := range VerdictRoles {
			if name := roles.Column(role); name != "" && !HasField(table, name) {
				delete(roles, cell.Fold(role))
			}
		}
	}
	return &Layout{
		Table: table, Roles: roles, tableName: message.Printable(table.Name),
		header: newHeader(table, roles, r.asked), labelled: len(r.Labels) > 0,
		A: Absent, B: Absent, outcome: Absent, count: Absent, weight: Absent, swapped: Absent, judge: Absent,
	}
}

// HasField reports whether a table has a column, or the field that a path starts from.
func HasField(table *rows.Table, name string) bool {
	for i, r := range name {
		if r == '.' && table.Nested && table.Has(name[:i]) {
			return true
		}
	}
	return table.Has(name)
}

// takeShared takes the columns that the options name, whatever the payload.
func (l *Layout) takeShared(r *Reader) error {
	l.unique = Absent
	if r.options.Unique != "" && r.options.Unique != keepRepeats {
		l.unique = l.TakeID(r.options.Unique, cmp.Or(l.Roles.Column(r.options.Unique), r.options.Unique))
	}
	l.cluster = l.TakeNamed(r.needs.Cluster)
	for _, name := range r.options.Match {
		pair := l.takeSides(name, false)
		l.match = append(l.match, pair)
		if pair.a == pair.b {
			l.fail(option.Errorf(
				"%s: {Match} %[2]s needs a column for each side; name them with {Columns %[2]s_a=NAME,%[2]s_b=NAME}",
				l.tableName, message.Printable(name)))
		}
	}
	l.controls = lists.Map(r.needs.Controls, l.takeControl)
	for _, dimension := range r.needs.By {
		var parts []sides
		for _, name := range tally.Crossed(dimension) {
			parts = append(parts, l.takeSides(name, r.needs.Optional))
		}
		l.by = append(l.by, parts)
	}
	l.takeAspects(r.needs.Aspects)
	l.time, l.order = l.takeTime(r), l.takeOrder(r)
	l.takeIDs(r)
	where, err := l.Roles.conditions(l.Table, r.where)
	l.where = where
	l.voter = l.takeVoter(r)
	l.retries = l.takeVoteID(r)
	l.anony, l.third, l.groups = l.takeAnony(r), l.watchThirdSide(), l.watchGroups()
	return cmp.Or(l.err, err, l.checkBallotOptions(r.needs))
}

func (l *Layout) fail(err error) { l.err = cmp.Or(l.err, err) }

// Header returns the name of a column.
func (l *Layout) Header(c Column) string { return l.wants[c].Name }

func (l *Layout) isWanted(name string) bool {
	return slices.ContainsFunc(l.wants, func(want rows.Want) bool {
		return want.Name == name && want != watching(name)
	})
}

func (l *Layout) hasHeader(c Column, name string) bool {
	return name != "" && cell.Fold(l.Header(c)) == cell.Fold(name)
}

// isForeign reports whether a column comes from a joined file, or from the record around a list of rows.
func (l *Layout) isForeign(name string) bool {
	return isAmong(name, l.Table.Joined) || isAmong(name, l.Table.Outer)
}

func (l *Layout) want(want rows.Want) Column {
	if i := slices.Index(l.wants, want); i >= 0 {
		return i
	}
	l.wants = append(l.wants, want)
	return len(l.wants) - 1
}

// Take wants the column of that name, which the table must have, for a role.
func (l *Layout) Take(role, name string) Column { return l.want(rows.Want{Name: l.find(role, name)}) }

// TakeID is [Layout.Take] for a column whose cells are only told apart, so that they need not be UTF-8.
func (l *Layout) TakeID(role, name string) Column {
	return l.want(rows.Want{Name: l.find(role, name), ID: true})
}

// find returns a name as the table spells it, and notes the role of that column.
func (l *Layout) find(role, name string) string {
	name, err := l.Table.Find(name)
	l.fail(err)
	l.noteTaken(role, name)
	return name
}

func (l *Layout) noteTaken(role, name string) {
	taken := message.Printable(name)
	if role != name {
		taken = message.Printable(role) + "=" + taken
	}
	if !slices.Contains(l.taken, taken) {
		l.taken = append(l.taken, taken)
	}
}

func (l *Layout) takeAll(found bindings) []Column {
	return lists.Map(found, func(b binding) Column { return l.Take(b.role, b.column) })
}

// takeUsual wants the user's column for a role, or else the only one with a usual header, if there is one.
func (l *Layout) takeUsual(role string, usual []string) Column {
	if role == "count" || role == "weight" { // a foreign one is as likely to be about a prompt, or a whole list
		usual = slices.DeleteFunc(slices.Clone(usual), l.isForeign)
	}
	columns, err := l.header.only(oneSlot("", role, usual...))
	l.fail(err)
	if columns[0] == "" {
		l.unfilled = append(l.unfilled, unfilledRole{role, usual})
		return Absent
	}
	return l.Take(role, columns[0])
}

// takeOptional also watches, in JSON, for a field that only later records have.
func (l *Layout) takeOptional(role string, usual []string) Column {
	c := l.takeUsual(role, usual)
	if c == Absent && l.Table.Sparse && !l.Roles.IsOff(role) && !l.Roles.takes(usual[0]) && !l.Table.Has(usual[0]) {
		return l.TakePath(usual[0])
	}
	return c
}

// TakeNamed wants the column that the user gave a role, or else the one of the role's own name.
// The empty role is [Absent].
func (l *Layout) TakeNamed(role string) Column {
	if role == "" {
		return Absent
	}
	return l.Take(role, cmp.Or(l.Roles.Column(role), role))
}

// TakeIfPresent is [Layout.TakeNamed] for a column that the table may lack.
func (l *Layout) TakeIfPresent(role string) Column {
	switch {
	case l.Roles.IsOff(role):
	case l.Roles.Column(role) != "" || l.Table.Has(role):
		return l.TakeNamed(role)
	case l.Table.Sparse:
		return l.TakePath(role)
	}
	return Absent
}

// TakePath wants a field that any number of records may lack.
func (l *Layout) TakePath(path string) Column { return l.want(rows.Want{Name: path, Optional: true}) }

// TakeCount wants the column that says how many times a row counts, if the table has one.
func (l *Layout) TakeCount() {
	if l.form == 0 && l.Roles.Column("count") == "" && slices.ContainsFunc(l.wants, isCountHeader) {
		return // raters label how many there are of something
	}
	l.count = l.takeOptional("count", countHeaders)
	if !l.counted() {
		l.suspect("count", slices.Concat(countHeaders, vagueCountHeaders),
			"if it counts votes, add {Columns count=NAME}")
	}
}

func isCountHeader(want rows.Want) bool { return isAmong(want.Name, countHeaders) }

func (l *Layout) takeSides(name string, optional bool) sides {
	a, b, found, err := l.Roles.dimension(l.Table, name)
	if !found && optional {
		l.lacks = append(l.lacks, name)
		c := Absent
		if l.Table.Sparse && !l.Roles.IsOff(name) {
			c = l.TakePath(name)
		}
		return sides{c, c}
	}
	l.fail(err)
	if a == b {
		c := l.Take(name, a)
		return sides{c, c}
	}
	return sides{l.Take(name+"_a", a), l.Take(name+"_b", b)}
}

// takeControl prefers x to x_a and x_b, as the user who made x has already chosen how to contrast them.
func (l *Layout) takeControl(name string) sides {
	var pair sides
	if l.Table.Has(name) && l.Roles.Column(name+"_a") == "" {
		pair.a = l.TakeNamed(name)
		pair.b = pair.a
	} else {
		pair = l.takeSides(name, false)
	}
	l.wants[pair.a].Distinct, l.wants[pair.b].Distinct = true, true
	return pair
}

// counted reports whether a row may stand for several votes.
func (l *Layout) counted() bool { return l.form.countsOutcomes() || l.Table.Grouped || l.hasCount() }

// hasCount reports whether the header has a column of counts.
func (l *Layout) hasCount() bool { return l.count != Absent && !l.wants[l.count].Optional }

// note says what is read, and which way a score runs if the user has given it no range.
func (l *Layout) note(scoreRange [2]float64) string {
	note := "reading " + cmp.Or(l.Summary, strings.Join(l.taken, ", "))
	if l.form == byScore && scoreRange == [2]float64{} {
		note += fmt.Sprintf("; %s is the share of %s, so 1 is its win and 0 its loss",
			message.Quote(l.Header(l.outcome)), message.Quote(l.Header(l.A)))
	}
	return note
}
