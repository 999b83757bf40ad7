package votes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// column is an index into the wanted columns of a layout.
type column int

const absent column = -1

// sides is a column for each side, or one column twice.
type sides struct{ a, b column }

// layout says what the columns of one table are for.
type layout struct {
	table *rows.Table
	roles Roles
	wants []rows.Want
	taken []string // for the note: ROLE=NAME, or the one word where they are the same
	err   error    // the first failure while building

	form     form
	a, b     column
	outcome  [4]column // as the form needs them
	share    column    // of a counts file
	count    column
	weight   column
	unique   column
	cluster  column
	match    []sides
	controls []sides
	by       [][]sides // the parts of each dimension
	where    []rows.Condition
	lacks    []string // optional dimensions that the table does not have
}

func (r *Reader) newLayout(table *rows.Table) (*layout, error) {
	l := &layout{table: table, roles: r.roles, outcome: [4]column{absent, absent, absent, absent}, share: absent}
	if IsCountsFile(table.Columns) {
		// The user's roles describe the raw votes that are read beside the counts.
		l.roles = Roles{}
		for role, name := range r.roles {
			if table.Has(name) {
				l.roles[role] = name
			}
		}
		if table.Has(ShareColumn) {
			l.share = l.take(ShareColumn, ShareColumn)
		}
	}
	if err := l.findOutcome(); err != nil {
		return nil, err
	}
	l.count = absent
	if l.form != byCounts {
		l.count = l.takeOptional("count", countHeaders)
	}
	l.weight = l.takeOptional("weight", weightHeaders)
	l.unique, l.cluster = l.takeNamed(r.options.Unique), l.takeNamed(r.needs.Cluster)

	for _, name := range r.options.Match {
		pair := l.takeSides(name, false)
		if l.match = append(l.match, pair); pair.a == pair.b {
			l.fail(ErrNoSides(table, name))
		}
	}
	for _, name := range r.needs.Controls {
		l.controls = append(l.controls, l.takeControl(name))
	}
	for _, dimension := range r.needs.By {
		var parts []sides
		for _, name := range tally.Crossed(dimension) {
			parts = append(parts, l.takeSides(name, r.needs.Optional))
		}
		l.by = append(l.by, parts)
	}
	where, err := l.roles.Conditions(table, r.where)
	l.where = where
	return l, cmp.Or(l.err, err)
}

// ErrNoSides reports a dimension to match that has one column for both sides.
func ErrNoSides(table *rows.Table, name string) error {
	return fmt.Errorf("%s: --match %[2]s needs a column for each side; name them with --columns %[2]s_a=NAME,%[2]s_b=NAME",
		message.Printable(table.Name), message.Printable(name))
}

func (l *layout) findOutcome() error {
	a, b, err := l.roles.Sides(l.table)
	if err != nil {
		return err
	}
	if l.form, err = l.roles.detectForm(l.table, a != ""); err != nil {
		return err
	}
	if l.form == byLoser {
		l.a = l.need("winner", []string{cmp.Or(l.roles.Column("winner_name"), "winner")})
		l.b = l.need("loser", []string{"loser"})
		l.outcome[0] = l.takeUsual("tie", tieFlagHeaders)
		return l.err
	}
	if a == "" {
		return l.undetected("the two models", "a=NAME,b=NAME")
	}
	l.a, l.b = l.take("a", a), l.take("b", b)

	switch l.form {
	case byLabel:
		winner, err := l.roles.Winner(l.table)
		if winner == "" {
			return cmp.Or(err, l.undetected("the outcome", "winner=NAME, or score_a=NAME,score_b=NAME"))
		}
		l.outcome[0] = l.take("winner", winner)
	case byName:
		l.outcome[0] = l.need("winner_name", []string{"winner_name"})
	case byScore:
		l.outcome[0] = l.need("score", []string{"score"})
	case byScores:
		a, b, err := l.roles.pair(l.table, "score_a", "score_b", scoreHeaders)
		l.fail(err)
		l.outcome[0], l.outcome[1] = l.take("score_a", a), l.take("score_b", b)
	default:
		headers := countsHeaders
		if l.form == byOneHot {
			headers = oneHotHeaders
		}
		l.outcome = [4]column{
			l.need(countsRoles[0], headers[0]), l.need(countsRoles[1], headers[1]),
			l.takeOptional(countsRoles[2], headers[2]), l.takeOptional(countsRoles[3], headers[3]),
		}
	}
	return l.err
}

func (l *layout) undetected(what, example string) error {
	return fmt.Errorf("%s: cannot tell which columns hold %s, among %s; name them with --columns %s",
		message.Printable(l.table.Name), what, message.List(l.table.Columns), example)
}

func (l *layout) fail(err error) { l.err = cmp.Or(l.err, err) }

func (l *layout) header(c column) string { return l.wants[c].Name }

func (l *layout) want(want rows.Want) column {
	if i := slices.Index(l.wants, want); i >= 0 {
		return column(i)
	}
	l.wants = append(l.wants, want)
	return column(len(l.wants) - 1)
}

func (l *layout) take(role, name string) column {
	taken := message.Printable(name)
	if role != name {
		taken = message.Printable(role) + "=" + taken
	}
	if !slices.Contains(l.taken, taken) {
		l.taken = append(l.taken, taken)
	}
	return l.want(rows.Want{Name: name})
}

func (l *layout) takeUsual(role string, usual []string) column {
	name, err := l.roles.single(l.table, role, usual)
	if l.fail(err); name == "" {
		return absent
	}
	return l.take(role, name)
}

func (l *layout) need(role string, usual []string) column {
	c := l.takeUsual(role, usual)
	if c == absent {
		l.fail(l.undetected("the "+role, role+"=NAME"))
	}
	return c
}

// takeOptional also watches, in JSON, for a field that only later records have.
func (l *layout) takeOptional(role string, usual []string) column {
	c := l.takeUsual(role, usual)
	if c == absent && l.table.Sparse && !l.roles.takes(usual[0]) && !l.table.Has(usual[0]) {
		return l.want(rows.Want{Name: usual[0], Optional: true})
	}
	return c
}

func (l *layout) takeNamed(name string) column {
	if name == "" {
		return absent
	}
	found, err := l.table.Find(cmp.Or(l.roles.Column(name), name))
	l.fail(err)
	return l.take(name, found)
}

func (l *layout) takeSides(name string, optional bool) sides {
	a, b, found, err := l.roles.Dimension(l.table, name)
	if !found && optional {
		l.lacks = append(l.lacks, name)
		c := absent
		if l.table.Sparse {
			c = l.want(rows.Want{Name: name, Optional: true})
		}
		return sides{c, c}
	}
	l.fail(err)
	if a == b {
		c := l.take(name, a)
		return sides{c, c}
	}
	return sides{l.take(name+"_a", a), l.take(name+"_b", b)}
}

// takeControl prefers x to x_a and x_b, as the user who made x has already chosen how to contrast them.
func (l *layout) takeControl(name string) sides {
	var pair sides
	if l.table.Has(name) && l.roles.Column(name+"_a") == "" {
		pair.a = l.takeNamed(name)
		pair.b = pair.a
	} else {
		pair = l.takeSides(name, false)
	}
	l.wants[pair.a].Distinct, l.wants[pair.b].Distinct = true, true
	return pair
}

// unread words the columns that were not taken, although their names suggest that they change the votes.
func (l *layout) unread() []string {
	u := Unread{l.table, l.wants, l.where}
	var doubts []string
	if !l.counted() {
		doubts = u.Counts()
	}
	if l.weight == absent {
		doubts = append(doubts, u.among(weightHeaders, "if it weighs the votes, add --columns weight=NAME")...)
	}
	switch l.form {
	case byLoser:
		doubts = append(doubts, u.among(winnerHeaders, "if it marks ties, they count as wins until a column called tie holds 1 for them")...)
	case byLabel, byName:
		doubts = append(doubts, u.Ties()...)
	}
	return doubts
}

// counted reports whether a row may stand for several votes.
func (l *layout) counted() bool {
	return l.form == byCounts || l.table.Grouped || l.count != absent && !l.wants[l.count].Optional
}

func (l *layout) note() string { return "reading " + strings.Join(l.taken, ", ") }
