package votes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
)

// OutcomeRoles are the fixed roles of plain votes.
var OutcomeRoles = []string{
	"a", "b", "winner", "winner_name", "loser", "tie", "score", "score_a", "score_b",
	"count", "weight", "wins_a", "wins_b", "ties", "both_bad",
}

// Roles maps what a column is for, folded, to the name that the user gave for it with --columns.
type Roles map[string]string

// parseRoles checks the user's roles. Each must be one of fixed, or one of names with or without _a or _b.
func parseRoles(given map[string]string, fixed, names []string) (Roles, error) {
	if fixed == nil {
		fixed = OutcomeRoles
	}
	if slices.Contains(fixed, "loser") {
		isFixed := func(role string) bool { return slices.Contains(fixed, role) }
		fixed = slices.Concat(fixed, slices.DeleteFunc(slices.Clone(furtherRoles), isFixed))
	}
	known := map[string]bool{}
	for _, role := range fixed {
		known[cell.Fold(role)] = true
	}
	roles := Roles{}
	for role, column := range given {
		roles[cell.Fold(role)] = column
	}
	for _, name := range names {
		if name == "" {
			continue
		}
		if (roles.Column(name+"_a") == "") != (roles.Column(name+"_b") == "") {
			return nil, usage.Errorf("--columns: name both %[1]s_a and %[1]s_b, or neither", message.Printable(name))
		}
		for _, suffix := range []string{"", "_a", "_b"} {
			known[cell.Fold(name+suffix)] = true
		}
	}
	for _, role := range slices.Sorted(maps.Keys(given)) {
		if !known[cell.Fold(role)] {
			return nil, usage.Errorf("--columns: nothing uses the role %s; "+
				"the roles are %s, and the names given to other flags such as --by",
				message.Quote(role), strings.Join(fixed, ", "))
		}
		if given[role] == "" {
			return nil, usage.Errorf("--columns: the role %s needs a column, as ROLE=NAME", message.Quote(role))
		}
	}
	return roles, nil
}

// Column returns the column that the user named for a role, or "".
func (r Roles) Column(role string) string { return r[cell.Fold(role)] }

// single returns the column for a role: the user's, or else the only one of the usual headers, or else "".
func (r Roles) single(table *rows.Table, role string, usual []string) (string, error) {
	if column := r.Column(role); column != "" {
		return table.Find(column)
	}
	var found []string
	for _, header := range usual {
		// A joined file's count or weight is as likely to be about its prompts as about the votes.
		foreign := (role == "count" || role == "weight") && len(rows.Matches(table.Joined, header)) > 0
		if table.Has(header) && !r.takes(header) && !foreign {
			column, err := table.Detect(header)
			if err != nil {
				return "", err
			}
			found = append(found, column)
		}
	}
	if len(found) > 1 {
		return "", fmt.Errorf("%s: the columns %s could each be the %s; choose one with --columns %[3]s=NAME",
			message.Printable(table.Name), message.List(found), role)
	}
	return strings.Join(found, ""), nil
}

// takes reports whether the user has given a column one of the fixed roles.
func (r Roles) takes(header string) bool {
	return slices.ContainsFunc(OutcomeRoles, func(role string) bool {
		return cell.Fold(r.Column(role)) == cell.Fold(header)
	})
}

// pair is single for two roles that go together.
func (r Roles) pair(table *rows.Table, roleA, roleB string, usual [][2]string) (a, b string, err error) {
	a, b = r.Column(roleA), r.Column(roleB)
	find := table.Find
	if a == "" || b == "" {
		find = table.Detect
		var found [][2]string
		for _, pair := range usual {
			if (a != "" || table.Has(pair[0])) && (b != "" || table.Has(pair[1])) {
				found = append(found, [2]string{cmp.Or(a, pair[0]), cmp.Or(b, pair[1])})
			}
		}
		switch {
		case len(found) == 0 && a == b:
			return "", "", nil
		case len(found) == 0:
			return "", "", usage.Errorf("--columns: name both %s and %s", roleA, roleB)
		case len(found) > 1:
			return "", "", fmt.Errorf("%s: both %s and %s could be the two sides; "+
				"choose with --columns %s=NAME,%s=NAME",
				message.Printable(table.Name), message.List(found[0][:]), message.List(found[1][:]), roleA, roleB)
		}
		a, b = found[0][0], found[0][1]
	}
	a, err = find(a)
	if err != nil {
		return "", "", err
	}
	b, err = find(b)
	if err == nil && a == b {
		err = usage.Errorf("--columns: %s and %s are the same column, %s", roleA, roleB, message.Quote(a))
	}
	return a, b, err
}
