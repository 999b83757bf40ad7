package roster

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard/internal/conceal"
	"github.com/btrank/btrank/leaderboard/types"
)

// WarnUndescribed is the code of the warning about models that the table lacks.
const WarnUndescribed = "undescribed_models"

// Roster says which models to list, and describes them. A nil Roster lists every model.
type Roster struct {
	Fields []string // in the order of the table's columns
	Only   []string // the conditions, sorted

	table    *Table
	rows     map[string]*row
	matching map[string]bool
	hidden   conceal.Hidden
	ledger   rows.Ledger // what the conditions met
}

// New applies renamings and then conditions to a table. Without a table it returns nil.
func New(t *Table, only []string, renamings map[string]string) (*Roster, error) {
	if t == nil {
		if len(only) > 0 {
			return nil, usage.Errorf("{Only} picks from a table of models; give one with {Models}")
		}
		return nil, nil
	}
	conditions, err := t.conditions(only)
	if err != nil {
		return nil, err
	}
	if t.saved {
		renamings = nil
	}
	r := &Roster{Fields: slices.Clone(t.fields), Only: message.SortedSet(only), table: t, matching: map[string]bool{}}
	r.rows, err = t.byName(renamings)
	if err != nil {
		return nil, err
	}
	for _, row := range t.rows { // in order, so that the first fault is the one reported
		row.model = cmp.Or(renamings[row.model], row.model)
		r.matching[row.model], err = row.meets(conditions, &r.ledger)
		if err != nil {
			return nil, err
		}
	}
	return r, nil
}

// conditions parses conditions, and spells their columns as the table does.
func (t *Table) conditions(only []string) ([]condition, error) {
	conditions := make([]condition, len(only))
	header := rows.Table{Name: t.name, Columns: append([]string{nameColumn}, t.fields...)}
	for i, spec := range only {
		column, _, _ := rows.SplitCondition(spec)
		var err error
		if column != "" { // otherwise parsing says what is wrong
			if column, err = header.Find(column); err != nil {
				return nil, option.Errorf("{Only}: %w", err)
			}
		}
		if conditions[i], err = t.parseCondition(spec, column); err != nil {
			return nil, usage.Errorf("{Only} %s: %w", message.Quote(spec), err)
		}
	}
	return conditions, nil
}

func (r *row) meets(conditions []condition, ledger *rows.Ledger) (bool, error) {
	all := true
	for _, condition := range conditions {
		text, decimalComma := condition.cell(r)
		holds, fault := ledger.Test(condition.Condition, text, decimalComma)
		if fault != nil && all {
			return false, r.errorAt(condition.Column, fault)
		}
		all = all && holds
	}
	return all, nil
}

// Conceal keeps hidden models out of what the roster says of the others, such as the one that they build on.
// A field whose own name has one is left out.
func (r *Roster) Conceal(hidden conceal.Hidden) {
	if r != nil {
		r.hidden, r.Fields, r.Only = hidden, slices.DeleteFunc(r.Fields, hidden.In), hidden.Conditions(r.Only)
	}
}

// Lists reports whether a model meets the conditions. One that the table lacks meets none.
func (r *Roster) Lists(model string) bool { return r == nil || len(r.Only) == 0 || r.matching[model] }

// Describe returns every field of those of the models that the table has. It is never nil.
func (r *Roster) Describe(models []string) []types.Model {
	described := []types.Model{}
	for _, model := range models {
		if row := r.rows[model]; row != nil {
			fields := make(map[string]string, len(r.Fields))
			for _, field := range r.Fields {
				fields[field] = r.hidden.Text(row.fields[field])
			}
			described = append(described, types.Model{Model: model, Fields: fields})
		}
	}
	return described
}

// Check refuses conditions that leave none of the models to list.
func (r *Roster) Check(models []string) error {
	if len(models) == 0 || slices.ContainsFunc(models, r.Lists) {
		return nil
	}
	advice := "check the spelling and letter case; every condition must hold, and ~ matches one of several values"
	if len(r.missing(models)) == len(models) {
		advice = "the table of models has none of the names, such as " + message.Quote(models[0])
	}
	return option.Errorf("{Only} %s leaves no model to list; %s", message.List(r.Only), advice)
}

func (r *Roster) missing(models []string) []string {
	return lists.Filter(models, func(model string) bool { return r.rows[model] == nil })
}

// Warnings names those of the models that the table lacks or gives no number, and the conditions that may keep
// rows by mistake.
func (r *Roster) Warnings(models []string) []types.Warning {
	var warnings []types.Warning
	if missing := r.missing(models); len(missing) > 0 {
		effect := "whose fields are empty"
		if len(r.Only) > 0 {
			effect = "which the conditions therefore leave out"
		}
		words := fmt.Sprintf("the table of models lacks %s, %s", message.Count(len(missing), "model"), effect)
		warnings = append(warnings, types.NewWarning(WarnUndescribed, missing, words))
	}
	warnings = append(warnings, r.numberWarnings(models)...)
	return r.hidden.Warnings(append(warnings, votes.FilterWarnings(r.ledger.Negations)...))
}

// StandingWarnings returns those of a result's warnings that outlast a new roster, given the conditions that it met.
// Without conditions, the models that an earlier roster warned of are still listed, and will be looked up again.
func StandingWarnings(warnings []types.Warning, only []string) []types.Warning {
	return lists.Filter(warnings, func(w types.Warning) bool {
		return len(only) > 0 || w.Code != WarnUndescribed && w.Code != WarnNotANumber
	})
}
