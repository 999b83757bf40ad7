package votes

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
)

// furtherRoles are those of the further forms: the ones that a table is tried in only if the user asks,
// or if none of the usual forms fits it.
var furtherRoles = []string{
	"second_winner", "rank_a", "rank_b", "win_rate", "ballot", "model", "rank", "ranking", "scores", "ranks",
}

// candidate is a further form that a table could be in.
type candidate struct {
	form    form
	roles   []string // one for each of columns
	columns []string
	accepts []string // roles that the user may give besides
}

func (c candidate) String() string {
	return message.List(c.columns) + " (the roles " + strings.Join(slices.Compact(slices.Clone(c.roles)), ", ") + ")"
}

// askedRoles returns those of the user's roles that ask for a further form. A role that something else
// has a use for does not: model in --by model --columns model=NAME is a dimension.
func askedRoles(roles Roles, otherUses []string) []string {
	return slices.DeleteFunc(slices.Clone(furtherRoles), func(role string) bool {
		isUsed := func(name string) bool {
			name, role := cell.Fold(name), cell.Fold(role)
			return role == name || role == name+"a" || role == name+"b"
		}
		column := roles.Column(role)
		return column == "" || slices.ContainsFunc(otherUses, isUsed) && !strings.Contains(column, "*")
	})
}

// Asked returns the roles that ask for a further form, given the dimensions to slice by.
func (r Roles) Asked(by []string) []string {
	return askedRoles(r, Options{}.namesUsed(Needs{By: by}, nil))
}

// fitsUsualForm reports whether the table is in one of the usual forms, or is ambiguous among them.
func (l *Layout) fitsUsualForm() bool {
	a, _, err := l.Roles.Sides(l.Table)
	if err != nil {
		return true
	}
	form, err := l.Roles.detectForm(l.Table, a != "")
	if a == "" {
		return form == byLoser
	}
	if err != nil || form != byLabel {
		return true
	}
	winner, err := l.Roles.Winner(l.Table)
	return winner != "" || err != nil
}

// chooseFurtherForm returns the one further form that fits the table and the user's roles, or nil.
func (l *Layout) chooseFurtherForm() (*candidate, error) {
	isUnnamed := func(role string) bool { return l.Roles.Column(role) == "" }
	asked := slices.DeleteFunc(slices.Clone(l.asked), isUnnamed)
	if len(asked) == 0 && l.fitsUsualForm() {
		return nil, nil
	}
	given := slices.DeleteFunc(slices.Concat(OutcomeRoles, asked), func(role string) bool {
		return isUnnamed(role) || role == "count" || role == "weight"
	})
	a, b, sidesErr := l.Roles.Sides(l.Table)
	ballots, err := l.ballotCandidates(a != "")
	if err != nil {
		return nil, err
	}
	found := slices.DeleteFunc(slices.Concat(ballots, l.pairCandidates(a, b)), func(c candidate) bool {
		return slices.ContainsFunc(given, func(role string) bool {
			return !slices.Contains(c.roles, role) && !slices.Contains(c.accepts, role)
		})
	})
	if len(found) > 1 && found[0].form == byNumbered {
		// Its first two columns of ranks are no second way to read it.
		found = slices.DeleteFunc(found, func(c candidate) bool { return c.form == byRanks })
	}

	switch name := message.Printable(l.Table.Name); {
	case len(found) == 1:
		return &found[0], nil
	case len(found) > 1:
		return nil, fmt.Errorf("%s could be read by %v, or by %v; choose by naming the columns with --columns",
			name, found[0], found[1])
	case len(asked) == 0:
		return nil, nil
	case sidesErr != nil:
		return nil, sidesErr
	}
	return nil, usage.Errorf("--columns: %s cannot be read by %s; these roles go together: ballot, model, and rank "+
		"or score; ranking, scores or ranks alone; winner, loser and tie; and a and b with rank_a and rank_b, "+
		"with winner and second_winner, or with win_rate and count",
		message.Printable(l.Table.Name), strings.Join(given, ", "))
}

// columnsFor returns the user's column for a role, or else the free columns with one of the usual headers.
func (l *Layout) columnsFor(role string, usual ...string) []string {
	if column := l.Roles.Column(role); column != "" {
		return []string{column}
	}
	var found []string
	for _, header := range usual {
		found = append(found, rows.Matches(l.Table.Columns, header)...)
	}
	return slices.DeleteFunc(found, l.isGiven)
}

// isGiven reports whether the user has given a column one of the fixed roles.
func (l *Layout) isGiven(column string) bool {
	return l.Roles.takes(column) || slices.ContainsFunc(furtherRoles, func(role string) bool {
		return cell.Fold(l.Roles.Column(role)) == cell.Fold(column)
	})
}

// combinations returns a candidate for each way to give every role one of its columns.
func combinations(f form, roles []string, columns ...[]string) []candidate {
	found := []candidate{{form: f, roles: roles}}
	for _, choices := range columns {
		var longer []candidate
		for _, c := range found {
			for _, column := range choices[:min(len(choices), 2)] { // two are enough to be ambiguous
				taken := append(slices.Clone(c.columns), column)
				longer = append(longer, candidate{form: f, roles: roles, columns: taken})
			}
		}
		found = longer
	}
	return found
}

// takeAll adopts a candidate, and wants its columns, which must all differ.
func (l *Layout) takeAll(c *candidate) []Column {
	l.form = c.form
	var columns []Column
	seen := map[Column]bool{}
	for i, name := range c.columns {
		column := l.Take(c.roles[i], name)
		if seen[column] {
			l.fail(usage.Errorf("--columns gives the column %s two parts to play", message.Quote(name)))
		}
		columns, seen[column] = append(columns, column), true
	}
	return columns
}

// numbered returns the columns that fit a pattern such as system*Id, by the number or letter that * stands for.
func numbered(table *rows.Table, pattern string) map[string]string {
	prefix, suffix, _ := strings.Cut(cell.Fold(pattern), "*")
	found := map[string]string{}
	for _, column := range table.Columns {
		rest, starts := strings.CutPrefix(cell.Fold(column), prefix)
		mark, ends := strings.CutSuffix(rest, suffix)
		isLetter := len(mark) == 1 && mark >= "a" && mark <= "z"
		if starts && ends && (isLetter || mark != "" && strings.Trim(mark, "0123456789") == "") {
			found[mark] = column
		}
	}
	return found
}

// marksOf returns the marks of numbered columns, in order.
func marksOf(columns map[string]string) []string {
	return slices.SortedFunc(maps.Keys(columns), func(x, y string) int {
		if len(x) != len(y) {
			return len(x) - len(y)
		}
		return strings.Compare(x, y)
	})
}
