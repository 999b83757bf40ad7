package votes

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
)

// This file leaves out the rows that the options do not want, and words what is odd about those options.

func (p *Part) keepMatched() {
	for _, pair := range p.match {
		a, b, codesB := p.Texts(pair.a), p.Texts(pair.b), p.Columns[pair.b].Codes
		for row, code := range p.Columns[pair.a].Codes {
			if a[code] == "" || a[code] != b[codesB[row]] {
				p.Filter(row)
			}
		}
	}
}

// takeAnony wants FastChat's flag of anonymous votes, unless a condition says which of them to keep.
func (l *Layout) takeAnony(r *Reader) Column {
	name := l.Roles.Column("anony")
	if name == "" {
		name = l.unnamed("anony", []string{"anony"})
	}
	isFiltered := func(c rows.Condition) bool { return cell.Fold(c.Column) == cell.Fold(name) }
	if name == "" || r.needs.Items || slices.ContainsFunc(l.where, isFiltered) {
		return Absent
	}
	return l.Take("anony", name)
}

// skipNotAnonymous leaves out the votes whose flag is false, as FastChat does for its leaderboard.
func (p *Part) skipNotAnonymous() {
	if p.anony == Absent {
		return
	}
	flags := p.parse(p.anony, flag)
	for row, code := range p.Columns[p.anony].Codes {
		if f := flags[code]; f.fault == nil && f.value == 0 {
			p.Skip(row, causeNotAnonymous)
		}
	}
}

// noteFiltered says how many rows the filters dropped. Repeats and weights of 0 have warnings of their own.
func (r *Reader) noteFiltered() {
	if n := r.report.Filtered - r.report.Repeats - r.report.ZeroWeights; n > 0 && r.options.Note != nil {
		r.options.Note("the filters left out " + message.Integer(n) + " of " + message.Count(r.report.Rows, "row"))
	}
}

// FilterWarnings words the conditions that may keep rows which they were meant to leave out.
// It gives no value, which might be a hidden model.
func FilterWarnings(negations map[string]rows.Negation) []Warning {
	var warnings []Warning
	for _, spec := range slices.Sorted(maps.Keys(negations)) {
		met := negations[spec]
		subject := "the condition on " + message.Quote(met.Column)
		switch {
		case met.Unreadable && (!met.Matched || !met.Numeric):
			warnings = append(warnings, newWarning(WarnFilterUnreadable, nil, subject+
				" kept rows whose cell it cannot read as the number, date or truth that its value is").
				WithAdvice("match their text with !~ to leave them out"))
		case !met.Matched:
			warnings = append(warnings, newWarning(WarnFilterIdle, nil, subject+
				" matched no row, and so left none out").
				WithAdvice("check its spelling, and give each value a condition of its own"))
		}
	}
	return warnings
}

// oneSidedFilters words the conditions on columns that are joined by the name of one side's model. They pass
// a vote whatever its other model is, and so keep models that they were meant to leave out.
func (l *Layout) oneSidedFilters(joinOn string) []Warning {
	key, _, _ := strings.Cut(joinOn, "=")
	if l.form == 0 || l.A == Absent || l.B == Absent {
		return nil
	}
	sides := rows.Matches([]string{l.Header(l.A), l.Header(l.B)}, key)
	if len(sides) != 1 {
		return nil
	}
	var warnings []Warning
	for _, condition := range l.where {
		if slices.Contains(l.Table.Joined, condition.Column) {
			words := fmt.Sprintf("the condition on %s tests only the model in %s, and keeps any opponent",
				message.Quote(condition.Column), message.Quote(sides[0]))
			warnings = append(warnings, newWarning(WarnFilterOneSide, nil, words).
				WithAdvice("to list only some models, give the joined file to {Models} and the condition to {Only}"))
		}
	}
	return warnings
}

// CutOff reports whether a filter keeps the votes on one side of a date, and whether those are the earlier ones.
// A number is a date only in a column of times: one of the usual names, or timeColumn.
func CutOff(filter, timeColumn string) (cuts, upper bool) {
	column, operator, value := rows.SplitCondition(filter)
	if operator == "" || operator[0] != '<' && operator[0] != '>' {
		return false, false
	}
	_, fault := cell.ParseSpan(value, "")
	cuts = fault != cell.NotADate // the order of its day and month does not matter here
	if !cuts && (rows.Times{Column: timeColumn}).Holds(column) {
		_, fault = cell.ParseInstant(value, "")
		_, spellsTime := cell.NumberSpan(value)
		// Under this name, four digits are as likely to be a duration.
		cuts = fault == nil || spellsTime && cell.Fold(column) != "time"
	}
	return cuts, cuts && operator[0] == '<'
}
