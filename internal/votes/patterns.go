package votes

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/rows"
)

// This file finds the slots whose columns follow a pattern.

// findChosen pairs columns such as X_chosen and X_rejected.
func findChosen(h header) []bindings {
	pairs := [][]string{
		{"winner_name", "loser_name"}, {"chosen_model", "rejected_model"}, {"winner_model", "loser_model"},
	}
	for _, column := range h.table.Columns {
		if subject, ok := strings.CutSuffix(cell.Fold(column), "chosen"); ok {
			pairs = append(pairs, []string{column, subject + "rejected"}, []string{column, subject + "notchosen"})
		}
	}
	var found, ofModels []bindings
	for _, pair := range pairs {
		winner, loser := h.byFold[cell.Fold(pair[0])], h.byFold[cell.Fold(pair[1])]
		differs := func(role, column string) bool {
			return cell.Fold(cmp.Or(h.roles.Column(role), column)) != cell.Fold(column)
		}
		if winner == "" || loser == "" || differs("winner", winner) || differs("loser", loser) {
			continue
		}
		choice := bindings{{"winner", winner}, {"loser", loser}}
		found = append(found, choice)
		if strings.Contains(cell.Fold(winner), "model") || namesItems(winner) {
			ofModels = append(ofModels, choice)
		}
	}
	if len(ofModels) > 0 {
		return ofModels // the others are their answers and scores
	}
	return found
}

// findBallot returns the column called ballot, or else all that name a task, with any that number its repeats.
func findBallot(h header) []bindings {
	if found := h.all("ballot", "ballot"); len(found) > 0 {
		return []bindings{found}
	}
	if tasks := h.all("ballot", taskHeaders...); len(tasks) > 0 {
		return []bindings{append(tasks, h.all("ballot", repeatHeaders...)...)}
	}
	return nil
}

func findModel(h header) []bindings {
	for _, headers := range modelHeaders {
		if found := h.choices(oneSlot("", "model", headers...)); len(found) > 0 {
			return found
		}
	}
	return nil
}

// listSlot is a role that the user gives a column for each model, as scores=ash+birch.
func listSlot(role string) slot {
	return slot{what: "the models", roles: []string{role}, find: func(h header) []bindings {
		columns, _ := splitColumns(h.table, h.roles.Column(role))
		if !slices.Contains(h.asked, role) || len(columns) == 1 && (role == "lower" || role == "higher") {
			return nil
		}
		return []bindings{lists.Map(columns, func(column string) binding { return binding{role, column} })}
	}}
}

// splitColumns splits a list such as ash+birch, and reports whether the table has all the columns.
// A header may itself hold a plus sign.
func splitColumns(table *rows.Table, list string) (columns []string, found bool) {
	const maxPlusSigns = 4 // in one header
	headers := newHeader(table, nil, nil).byFold
	pieces := strings.Split(list, "+")
	found = true
	for len(pieces) > 0 {
		n := min(len(pieces), 1+maxPlusSigns)
		for n > 1 && headers[cell.Fold(strings.Join(pieces[:n], "+"))] == "" {
			n--
		}
		column := cell.Clean(strings.Join(pieces[:n], "+"))
		root, _, _ := strings.Cut(column, ".")
		found = found && (headers[cell.Fold(column)] != "" || table.Nested && headers[cell.Fold(root)] != "")
		columns, pieces = append(columns, column), pieces[n:]
	}
	return columns, found
}

// numberedSlot is columns such as model_1 to model_3, followed by those of a role, such as rank_1 to rank_3.
func numberedSlot(role string) slot {
	return slot{what: "the models", roles: []string{"model", role}, find: func(h header) []bindings {
		models, numbers := h.numbered("model"), h.numbered(role)
		isPair := len(models) == 2 && h.roles.Column("model")+h.roles.Column(role) == ""
		isBounds := (role == "lower" || role == "higher") && !slices.Contains(h.asked, role)
		if len(models) < 2 || len(numbers) == 0 || isPair || isBounds {
			return nil
		}
		return []bindings{slices.Concat(models, numbers)}
	}}
}

// numbered returns, in order, the columns that fit the pattern of a role.
func (h header) numbered(role string) bindings {
	columns := h.byMark(role)
	inOrder := func(x, y string) int { return cmp.Or(len(x)-len(y), strings.Compare(x, y)) }
	marks := slices.SortedFunc(maps.Keys(columns), inOrder)
	return lists.Map(marks, func(mark string) binding { return binding{role, columns[mark]} })
}

// byMark returns the columns that fit the pattern of a role, such as system*Id, by the number or letter
// that * stands for.
func (h header) byMark(role string) map[string]string {
	prefix, suffix, isPattern := strings.Cut(cell.Fold(cmp.Or(h.roles.Column(role), role+"*")), "*")
	found := map[string]string{}
	for folded, column := range h.byFold {
		rest, starts := strings.CutPrefix(folded, prefix)
		mark, ends := strings.CutSuffix(rest, suffix)
		isLetter := len(mark) == 1 && mark >= "a" && mark <= "z"
		if isPattern && starts && ends && (isLetter || mark != "" && strings.Trim(mark, "0123456789") == "") {
			found[mark] = column
		}
	}
	if found["r"] == "" {
		delete(found, "s") // a plural, as models
	}
	return found
}
