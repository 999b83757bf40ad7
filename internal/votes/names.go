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

var (
	emptyName  = EmptyCell("empty name", "every vote needs two models")
	zeroedName = BadRow(cell.Zeroed.Cause, cell.Zeroed.Advice)
	longName   = BadRow("name too long",
		option.Textf("the limit is %d bytes; check that this is the right column", limit.NameBytes))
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

func (p *Part) sideID(text []byte, unnamed string) int32 {
	if cell.IsZeroed(text) {
		return zeroed
	}
	return p.modelID(cmp.Or(rows.CleanCell(text), unnamed))
}

// Names returns the two models of a row that is not dropped, or empty names if the table has no sides.
func (p *Part) Names(row int) [2]string {
	if p.B == Absent {
		return [2]string{}
	}
	return [2]string{p.Models.Values[p.Votes.A[row]], p.Models.Values[p.Votes.B[row]]}
}

func (p *Part) readModels() error {
	p.Votes.A, p.Votes.B = tally.Sized(p.Votes.A, p.Len), tally.Sized(p.Votes.B, p.Len)
	if p.B == Absent {
		return nil
	}
	namedA := p.readSide(p.Votes.A, p.A, &p.modelIDs[0], p.UnnamedA)
	namedB := p.readSide(p.Votes.B, p.B, &p.modelIDs[1], "")
	if !namedA || !namedB {
		p.dropUnnamed()
	}
	if len(p.Models.Values) > limit.Models && !p.reader.needs.Items {
		return tally.ErrTooManyModels()
	}
	return nil
}

// readSide fills in the ids of one side, and reports whether every row that is not dropped has one.
func (p *Part) readSide(out []int32, c Column, memo *rows.Memo[int32], unnamed string) bool {
	if c == Absent {
		id := p.modelID(unnamed)
		fill(out, id)
		return id >= 0
	}
	cells, allNamed := &p.Columns[c], true
	ids := memo.Update(cells, unresolvedID)
	out = out[:len(cells.Codes)]
	for row, code := range cells.Codes {
		if ids[code] < 0 && !p.Dropped[row] {
			if ids[code] == unresolved {
				ids[code] = p.sideID(cells.Text(code), unnamed)
			}
			allNamed = allNamed && ids[code] >= 0
		}
		out[row] = ids[code]
	}
	return allNamed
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
	switch id {
	case excluded:
		p.Filter(row)
	case empty:
		p.Reject(row, c, ifEmpty)
	case tooLong:
		p.Reject(row, c, longName)
	case zeroed:
		p.Reject(row, c, zeroedName)
	}
}

func (p *Part) skipSelfVotes() {
	if p.reader.needs.Items {
		return
	}
	b := p.Votes.B[:len(p.Votes.A)]
	for row, a := range p.Votes.A {
		if a == b[row] && !p.Dropped[row] {
			p.Skip(row, CauseSelfVote)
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
