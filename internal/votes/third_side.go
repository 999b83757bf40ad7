package votes

import (
	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
)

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
			p.Reject(row, p.third, ambiguous("third model", option.Textf("the outcome is read between %s alone; "+
				"give each model a rank or score and use {Columns model=PREFIX*,rank=PREFIX*}, "+
				"or rank only those two with {Columns model=}", message.List([]string{p.Header(p.A), p.Header(p.B)}))))
			return
		}
	}
}
