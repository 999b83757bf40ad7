package votes

import (
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
)

// slot is a role, or some roles whose columns are found together.
type slot struct {
	what    string // as an error calls it
	roles   []string
	headers [][]string              // the usual ones; each has a header for every role
	find    func(header) []bindings // in place of headers, where the columns follow a pattern
	rivals  []slot                  // beside these it is not detected
}

func oneSlot(what, role string, headers ...string) slot {
	return slot{what: what, roles: []string{role}, headers: slices.Collect(slices.Chunk(headers, 1))}
}

func pairSlot(what, roleA, roleB string, headers [][]string) slot {
	return slot{what: what, roles: []string{roleA, roleB}, headers: headers}
}

func (s slot) notBeside(rivals ...slot) slot {
	s.rivals = rivals
	return s
}

// binding gives a column a role.
type binding struct{ role, column string }

// bindings is one way to fill a slot, or all the slots of a form.
type bindings []binding

func (b bindings) columns() []string {
	return lists.Map(b, func(bound binding) string { return bound.column })
}

// header is the names of a table's columns, with what the user has said of them.
type header struct {
	table  *rows.Table
	roles  Roles
	asked  []string          // the roles that a form must have; see [askedRoles]
	byFold map[string]string // the first column of each folded name
	taken  map[string]bool   // the folded names that the user has given a role, and which are not detected
}

func newHeader(table *rows.Table, roles Roles, asked []string) header {
	h := header{table: table, roles: roles, byFold: map[string]string{}, taken: map[string]bool{}}
	for _, column := range slices.Backward(table.Columns) {
		h.byFold[cell.Fold(column)] = column
	}
	delete(h.byFold, "")
	h.asked = lists.Filter(asked, func(role string) bool { return roles.Column(role) != "" })
	for _, role := range slices.Concat(OutcomeRoles, h.asked) {
		h.taken[cell.Fold(roles.Column(role))] = true
	}
	return h
}

// isAmong reports whether a name is one of some others, as headers are compared.
func isAmong(name string, names []string) bool { return len(rows.Matches(names, name)) > 0 }

func hasAll(table *rows.Table, columns []string) bool {
	return !slices.ContainsFunc(columns, func(column string) bool { return !table.Has(column) })
}

// column returns the user's column for a role, or else the free one that has a usual header, or else "".
func (h header) column(role, usual string) string {
	named := h.roles.Column(role)
	switch {
	case strings.Contains(named, "*") && !h.table.Has(named):
		return "" // a pattern of numbered columns
	case named != "":
		return named
	case h.taken[cell.Fold(usual)]:
		return ""
	}
	return h.byFold[cell.Fold(usual)]
}

// choices returns every way to fill a slot.
func (h header) choices(s slot) []bindings {
	isFilled := func(rival slot) bool { return len(h.choices(rival)) > 0 }
	switch {
	case slices.ContainsFunc(s.roles, h.roles.IsOff):
		return nil
	case !slices.Contains(h.asked, s.roles[0]) && slices.ContainsFunc(s.rivals, isFilled):
		return nil
	case s.find != nil:
		return s.find(h)
	}
	return h.byHeaders(s.roles, s.headers)
}

// all returns the user's column for a role, or else every free one that has one of the headers.
func (h header) all(role string, headers ...string) bindings {
	return slices.Concat(h.choices(oneSlot("", role, headers...))...)
}

// byHeaders fills roles with the user's columns, and the rest with each set of usual headers that the table has.
func (h header) byHeaders(roles []string, headers [][]string) []bindings {
	var found []bindings
	none := make([]string, len(roles)) // enough where the user has named every column
	for _, usual := range append([][]string{none}, headers...) {
		var choice bindings
		for i, role := range roles {
			if column := h.column(role, usual[i]); column != "" {
				choice = append(choice, binding{role, column})
			}
		}
		isSame := func(other bindings) bool { return slices.Equal(choice, other) }
		if len(choice) == len(roles) && !slices.ContainsFunc(found, isSame) {
			found = append(found, choice)
		}
	}
	return found
}

// only returns the column of each role of a slot. They are empty if it cannot be filled, or on an error.
func (h header) only(s slot) ([]string, error) {
	none := make([]string, len(s.roles))
	found := h.choices(s)
	switch {
	case len(found) == 0:
		return none, nil
	case len(found) > 1:
		return none, h.ambiguous(found[0], found[1])
	}
	if err := h.resolve(found[0]); err != nil {
		return none, err
	}
	return found[0].columns(), nil
}

// resolve respells each column as the table does. It refuses one that is missing, or that stands twice.
func (h header) resolve(b bindings) error {
	roleOf := map[string]string{}
	for i, bound := range b {
		find := h.table.Find
		if h.roles.Column(bound.role) == "" {
			find = h.table.Detect
		}
		column, err := find(bound.column)
		if err != nil {
			return err
		}
		if roleOf[column] != "" {
			return usage.Errorf("{Columns}: %s and %s are the same column, %s",
				roleOf[column], bound.role, message.Quote(column))
		}
		b[i].column, roleOf[column] = column, bound.role
	}
	return nil
}
