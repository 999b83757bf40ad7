package votes

import (
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/rows"
)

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
