package votes

import (
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
)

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
	l.vacancies = append(l.vacancies, vacancy{role, headers})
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
