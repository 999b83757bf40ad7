package votes

import (
	"cmp"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// What a memo holds in place of an id. Names get ids only once a row that passes the filters has them,
// so that the other rows do not count against the limits.
const (
	unresolved int32 = -1 - iota
	excluded
	empty
	tooLong
	zeroed
)

func unresolvedID([]byte) int32 { return unresolved }

// resolve fills in the id of each row's text in a column, and reports whether every row that is not dropped has one.
// It calls find on such a row if its text is still unresolved.
func (p *Part) resolve(out []int32, c Column, memo *rows.Memo[int32], find func(row int) int32) bool {
	codes, allFound := p.Columns[c].Codes, true
	ids := memo.Update(&p.Columns[c], unresolvedID)
	out = out[:len(codes)]
	for row, code := range codes {
		if ids[code] < 0 && !p.Dropped[row] {
			if ids[code] == unresolved {
				ids[code] = find(row)
			}
			allFound = allFound && ids[code] >= 0
		}
		out[row] = ids[code]
	}
	return allFound
}

var (
	emptyName  = EmptyCell("empty name", "every vote needs two models")
	zeroedName = BadRow(cell.Zeroed.Cause, cell.Zeroed.Advice)
	longName   = BadRow("name too long",
		option.Textf("the limit is %d bytes; check that this is the right column", limit.NameBytes))

	// badNames holds the fault of a name that is there, and has no id all the same.
	badNames = map[int32]*cell.Fault{tooLong: longName, zeroed: zeroedName}
)

// modelID returns the id of a model after renaming, or the reason why it has none.
func (p *Part) modelID(name string) int32 {
	renamed, kept := p.reader.Naming.Model(name)
	switch {
	case !kept:
		return excluded
	case renamed == "":
		return empty
	case len(renamed) > limit.NameBytes:
		return tooLong
	}
	return p.Models.ID(renamed)
}

// Names returns the two models of a row that is not dropped, or empty names if the table has no sides.
func (p *Part) Names(row int) [2]string {
	if p.B == Absent {
		return [2]string{}
	}
	return [2]string{p.Models.Values[p.Votes.A[row]], p.Models.Values[p.Votes.B[row]]}
}

func (p *Part) readModels() {
	p.Votes.A, p.Votes.B = tally.Sized(p.Votes.A, p.Len), tally.Sized(p.Votes.B, p.Len)
	if p.B == Absent {
		return
	}
	namedA := p.readSide(p.Votes.A, p.A, p.UnnamedA)
	namedB := p.readSide(p.Votes.B, p.B, "")
	if !namedA || !namedB {
		p.dropUnnamed()
	}
}

// readSide fills in the ids of one side, and reports whether every row that is not dropped has one.
func (p *Part) readSide(out []int32, c Column, unnamed string) bool {
	if c == Absent {
		id := p.modelID(unnamed)
		fill(out, id)
		return id >= 0
	}
	return p.resolve(out, c, &p.modelIDs[c], func(row int) int32 {
		if cell.IsZeroed(p.Cell(row, c)) {
			return zeroed
		}
		return p.modelID(cmp.Or(rows.CleanCell(p.Cell(row, c)), unnamed))
	})
}

// dropUnnamed drops the rows in which a side has no id.
func (p *Part) dropUnnamed() {
	for row, a := range p.Votes.A {
		id, c := a, max(p.A, 0)
		if b := p.Votes.B[row]; a >= 0 || b == excluded {
			id, c = b, p.B
		}
		p.dropUnlessNamed(row, c, id, emptyName)
	}
}

// dropUnlessNamed drops a row whose model in column c has no id.
func (p *Part) dropUnlessNamed(row int, c Column, id int32, ifEmpty *cell.Fault) {
	if id == excluded {
		p.Filter(row)
	} else if id < 0 {
		p.Reject(row, c, cmp.Or(badNames[id], ifEmpty))
	}
}

func (p *Part) skipSelfVotes() {
	if p.reader.needs.Items {
		return
	}
	b := p.Votes.B[:len(p.Votes.A)]
	for row, a := range p.Votes.A {
		if a == b[row] && !p.Dropped[row] {
			p.Skip(row, causeSelfVote)
			if !p.selfVoters[a] {
				p.selfVoters[a] = true
				p.report.SelfVoters = append(p.report.SelfVoters, p.Models.Values[a])
			}
		}
	}
}

func fill[T any](column []T, value T) {
	for row := range column {
		column[row] = value
	}
}
