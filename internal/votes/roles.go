package votes

import (
	"cmp"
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

// sharedRoles are the other roles of the forms. Each may name a dimension or a payload's column instead.
var sharedRoles = []string{
	"swapped", "swapped_winner", "anony", "judge", "baseline", "games",
	"second_winner", "rank_a", "rank_b", "win_rate", "ballot", "model", "rank", "ranking", "scores", "ranks",
	"lower", "higher", directionRole,
}

// VerdictRoles are those that qualify a column of labels.
var VerdictRoles = []string{"second_winner", "swapped_winner", "swapped", "tie"}

// Roles maps what a column is for, folded, to the name that the user gave for it with Columns.
// The empty name says that no column has the role.
type Roles map[string]string

// parseRoles checks the user's roles. Each must be one of fixed, or one of names with or without _a or _b.
func parseRoles(given map[string]string, fixed, names []string) (Roles, error) {
	if fixed == nil {
		fixed = OutcomeRoles
	}
	if slices.Contains(fixed, "loser") {
		fixed = slices.Concat(fixed, sharedRoles)
	}
	roles := Roles{}
	for role, column := range given {
		roles[cell.Fold(role)] = column
	}
	known := slices.Clone(fixed)
	for _, name := range names {
		if name == "" {
			continue
		}
		if (roles.Column(name+"_a") == "") != (roles.Column(name+"_b") == "") {
			return nil, usage.Errorf("{Columns}: name both %[1]s_a and %[1]s_b, or neither", message.Printable(name))
		}
		known = append(known, name, name+"_a", name+"_b")
	}
	for _, role := range slices.Sorted(maps.Keys(given)) {
		if !isAmong(role, known) {
			advice := cmp.Or(message.Suggest(role, slices.Concat(fixed, names)), "; a role is a part of the vote, as "+
				"a, b and winner are, or a name that another option gives")
			return nil, usage.Errorf("{Columns}: nothing uses the role %s%s", message.Quote(role), advice)
		}
	}
	return roles, nil
}

// Column returns the column that the user named for a role, or "".
func (r Roles) Column(role string) string { return r[cell.Fold(role)] }

// IsOff reports whether the user has said that no column has a role, as ROLE= does.
func (r Roles) IsOff(role string) bool {
	column, given := r[cell.Fold(role)]
	return given && column == ""
}

// takes reports whether the user has given a column one of the fixed roles.
func (r Roles) takes(header string) bool {
	return slices.ContainsFunc(OutcomeRoles, func(role string) bool {
		return cell.Fold(r.Column(role)) == cell.Fold(header)
	})
}

// askedRoles returns those of the user's roles that a form must have. A shared role that something else has
// a use for is not one: model in By model Columns model=NAME is a dimension.
func askedRoles(roles Roles, otherUses []string) []string {
	return slices.DeleteFunc(slices.Concat(OutcomeRoles, sharedRoles), func(role string) bool {
		isUsed := func(name string) bool { return isAmong(role, []string{name, name + "_a", name + "_b"}) }
		column := roles.Column(role)
		isShared := slices.Contains(sharedRoles, role) && !strings.Contains(column, "*")
		return column == "" || len(formsWith(role)) == 0 || isShared && slices.ContainsFunc(otherUses, isUsed)
	})
}

// Asked returns the shared roles that ask for a form, given the dimensions to slice by.
func (r Roles) Asked(by []string) []string {
	asked := askedRoles(r, Options{}.namesUsed(Needs{By: by}, nil))
	return slices.DeleteFunc(asked, func(role string) bool { return slices.Contains(OutcomeRoles, role) })
}

// checkTogether refuses asked roles that no one form has.
func (r Roles) checkTogether(asked []string) error {
	if len(formsWith(asked...)) == 0 {
		return usage.Errorf("{Columns} states the outcome in two ways: no layout has the roles %s together",
			message.List(asked))
	}
	isCount := func(role string) bool { return slices.Contains(countsRoles, role) }
	if r.Column("count") != "" && slices.ContainsFunc(asked, isCount) {
		return usage.Errorf("{Columns}: wins_a and wins_b are counts already; leave out count")
	}
	return nil
}

// IsHeader reports whether names, under the user's roles, include the two sides of a vote, or a ballot with
// its model or its score.
func (r Roles) IsHeader(names []string) bool {
	h := newHeader(&rows.Table{Columns: names}, r, nil)
	has := func(s slot) bool {
		return slices.ContainsFunc(h.choices(s), func(b bindings) bool { return hasAll(h.table, b.columns()) })
	}
	return has(sidesSlot) || IsCountsFile(names) ||
		has(loserSlot) && (has(wonSlot) || has(winnerNameSlot)) ||
		has(ballotSlot) && (has(modelSlot) || has(scoreSlot) || has(rankSlot))
}

// Sides returns the columns that name the two models, or empty names if the table has none.
func (r Roles) Sides(table *rows.Table) (a, b string, err error) {
	columns, err := newHeader(table, r, nil).only(sidesSlot)
	if err == nil && columns[0] == "" && r.Column("a")+r.Column("b") != "" {
		err = usage.Errorf("{Columns}: name both a and b")
	}
	return columns[0], columns[1], err
}

// Winner returns the column of outcome labels, or "" if the table has none.
func (r Roles) Winner(table *rows.Table) (string, error) {
	h := newHeader(table, r, nil)
	columns, err := h.only(winnerSlot)
	if columns[0] == "" && err == nil {
		columns, err = h.only(vagueWinnerSlot)
	}
	if columns[0] == "" && err == nil && len(h.choices(secondWinnerSlot))+len(h.choices(swappedWinnerSlot)) > 0 {
		columns, err = h.only(firstWinnerSlot)
	}
	return columns[0], err
}
