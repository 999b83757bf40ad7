package votes

import (
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
)

// This file watches the columns that are not read, and may change the votes all the same.

// suspect is a column whose name suggests that it changes the votes.
type suspect struct {
	name   string
	advice option.Text
}

// suspect has the columns with these headers reported, unless something comes to read them or the user has
// said that no column has the role. NAME in the advice stands for the column.
func (l *Layout) suspect(role string, headers []string, advice option.Text) {
	if l.Roles.IsOff(role) {
		return
	}
	for _, header := range headers {
		for _, name := range rows.Matches(l.Table.Columns, header) {
			named := strings.ReplaceAll(string(advice), "NAME", string(option.Plain(message.Printable(name))))
			l.suspects = append(l.suspects, suspect{name, option.Text(named)})
		}
	}
}

// SuspectTies reports unread columns that may mark ties beside a column of labels.
func (l *Layout) SuspectTies() {
	l.suspect("tie", tieFlagHeaders, "if it marks ties, the winner column must say tie in those rows too")
}

// SuspectWeights reports columns of weights, for a payload that has no use for them.
func (l *Layout) SuspectWeights() {
	l.suspect("weight", weightHeaders, "here every row weighs the same")
}

// unnamed returns the first column with one of some headers, unless the user has said that none has the role.
func (l *Layout) unnamed(role string, headers []string) string {
	if l.Table.Stored {
		return ""
	}
	if found := l.header.all(role, headers...); len(found) > 0 {
		return found[0].column
	}
	l.unfilled = append(l.unfilled, unfilledRole{role, headers})
	return ""
}

// watch wants a column only to see whether it may be left unread.
func (l *Layout) watch(name string) Column {
	return l.want(watching(name))
}

func watching(name string) rows.Want {
	return rows.Want{Name: name, Optional: true, Lenient: true, MayBeDistinct: true, ID: true}
}

// unread words the suspects that are neither wanted nor filtered on.
func (l *Layout) unread() []Warning {
	var warnings []Warning
	for _, s := range l.suspects {
		filtered := slices.ContainsFunc(l.where, func(c rows.Condition) bool { return c.Column == s.name })
		if !filtered && !l.isWanted(s.name) {
			words := "the column " + message.Quote(s.name) + " was not read"
			warnings = append(warnings, newWarning(WarnUnreadColumn, nil, words).WithAdvice("%s", s.advice))
		}
	}
	return warnings
}

// unfilledRole is a role for which the header has none of the usual names.
type unfilledRole struct {
	role    string
	headers []string
}

// checkLateColumns refuses a key of JSON that would have had a role, had the first records shown it.
func (l *Layout) checkLateColumns() error {
	if l.Table.LateColumns == nil {
		return nil
	}
	for _, key := range l.Table.LateColumns() {
		isKey := func(want rows.Want) bool { return isAmong(want.Name, []string{key}) }
		for _, v := range l.unfilled {
			if isAmong(key, v.headers) && !l.Roles.IsOff(v.role) && !slices.ContainsFunc(l.wants, isKey) {
				return option.Errorf("%[1]s: the key %[2]s is in none of the first records, so it was not detected; "+
					"read it with {Columns %[3]s=%[4]s}, or leave it unread with {Columns %[3]s=}",
					l.tableName, message.Quote(key), v.role, message.Printable(key))
			}
		}
	}
	return nil
}

// thirdSideHeader returns the column that follows the two sides, as model_c or model_3 does, or "".
func (l *Layout) thirdSideHeader() string {
	if l.A == Absent || l.B == Absent {
		return ""
	}
	a, b := cell.Fold(l.Header(l.A)), cell.Fold(l.Header(l.B))
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			if last := max(a[i], b[i]); a[i+1:] == b[i+1:] && last == min(a[i], b[i])+1 {
				return l.header.byFold[a[:i]+string(rune(last+1))+a[i+1:]]
			}
			break
		}
	}
	return ""
}

// watchThirdSide wants a column that may name a third model. It only warns where the user has chosen the sides,
// or where the header is a bare c, which may be anything.
func (l *Layout) watchThirdSide() Column {
	name := l.thirdSideHeader()
	if name == "" || l.Table.Stored || l.Roles.IsOff("model") || l.isWanted(name) {
		return Absent
	}
	if l.form == 0 || len(name) == 1 || l.Roles.Column("a")+l.Roles.Column("b") != "" {
		l.suspect("model", []string{name}, "if it names a third model, only the first two are ranked")
		return Absent
	}
	return l.watch(name)
}

func (p *Part) refuseThirdSide() {
	if p.third == Absent {
		return
	}
	for row := range p.Kept() {
		if !cell.IsMissing(p.Text(row, p.third)) {
			p.Reject(row, p.third, badTable("third model", option.Textf("the outcome is read between %s alone; "+
				"give each model a rank or score and use {Columns model=PREFIX*,rank=PREFIX*}, "+
				"or rank only those two with {Columns model=}", message.List([]string{p.Header(p.A), p.Header(p.B)}))))
			return
		}
	}
}
