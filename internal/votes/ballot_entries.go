package votes

import (
	"slices"
	"sort"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

var (
	noBallot     = EmptyCell("empty ballot", "every row needs the ballot that it belongs to")
	entriesTwice = BadRow(modelTwice.Cause, modelTwice.Advice+
		"; if several columns tell ballots apart, name them all with {Columns ballot=NAME+NAME}")
	twoDirections = badTable("two directions", "more is better on one row of this ballot, and less on another; "+
		"tell the ballots apart with {Columns ballot=NAME+NAME}")
)

func isNull(text string) bool { return slices.Contains(nulls, text) || text == "n/a" }

// entries holds the rows of tables with a row for each model on a ballot, until the last table has been read.
type entries struct {
	held    *tally.Store // of each row, A is the model, B the complement of the ballot's id, and Score the merit
	lines   []int64      // by row
	tables  []rowRange   // in the order of their rows
	keys    tally.Interner[ballotKey]
	ballots []heldBallot // by the id of their key
}

// ballotKey tells ballots apart by one more cell than its parent does. The root is a file's name where files
// are slices, since a ballot lies in one slice.
type ballotKey struct {
	parent int32
	text   string
}

// rowRange is the held rows of one table, which end where those of the next begin.
type rowRange struct {
	layout   *ballotLayout
	firstRow int
}

// origin returns where a row stood.
func (e *entries) origin(row int) origin {
	next := sort.Search(len(e.tables), func(i int) bool { return e.tables[i].firstRow > row })
	return origin{e.tables[next-1].layout, e.lines[row]}
}

type heldBallot struct {
	size     int32
	sign     float64 // see [direction]
	lostZero bool    // a row that the filters left out has the rank 0
}

// entryDecoder is the [Decoder] of such a table. It runs on a single worker.
type entryDecoder struct {
	meritReader
	firstIDs rows.Memo[int32]    // of the first column of the ballot
	keyTexts []rows.Memo[string] // of the others
	kept     tally.Block
}

func newEntryDecoder(p *Part, layout *ballotLayout) *entryDecoder {
	all := &p.reader.entries
	all.tables = append(all.tables, rowRange{layout, len(all.lines)})
	keyTexts := make([]rows.Memo[string], len(layout.ballot)-1)
	return &entryDecoder{meritReader: meritReader{ballotLayout: layout, p: p}, keyTexts: keyTexts}
}

func (d *entryDecoder) Read() {
	p, e := d.p, d.entries[0]
	if !p.readSide(p.Votes.A, e.model, "") {
		for row, model := range p.Votes.A {
			p.dropUnlessNamed(row, e.model, model, noModel)
		}
	}
	numbers, codes := p.parse(e.number, measure), p.Columns[e.number].Codes
	for row, code := range codes {
		switch n := numbers[code]; {
		case n.fault == nil || p.Dropped[row]:
		case d.measure != ranks && p.isMissing(row, e.number, n):
			p.Skip(row, causeUnjudged)
		default:
			p.Reject(row, e.number, n.fault)
		}
	}
	d.readDirections()
	d.readBallots()

	p.Votes.Score = tally.Sized(p.Votes.Score, p.Len)
	for row, code := range codes {
		if !p.Dropped[row] {
			p.Votes.Score[row] = d.merit(row, e.number, numbers[code].value)
		} else if d.measure == ranks && numbers[code] == (number{value: 0}) {
			p.reader.entries.ballots[^p.Votes.B[row]].lostZero = true
		}
	}
}

// readBallots sets side B to the complement of each row's ballot, which is no model's id, so that the row is no
// self-vote. Dropped rows have one only if they hold ranks.
func (d *entryDecoder) readBallots() {
	p, all := d.p, &d.p.reader.entries
	key := func(text []byte) string { return cell.JoinKey(rows.CleanCell(text), p.Table.DecimalComma) }
	root := all.keys.ID(ballotKey{unresolved, p.reader.fileSlice(p.Table)})

	first := &p.Columns[d.ballot[0]]
	ids := d.firstIDs.Update(first, unresolvedID)
	for row, code := range first.Codes {
		if ids[code] == unresolved && (!p.Dropped[row] || d.measure == ranks) {
			ids[code] = empty
			if text := key(first.Text(code)); text != "" && !isNull(text) {
				ids[code] = all.keys.ID(ballotKey{root, text})
			}
		}
		if ids[code] == empty {
			p.Reject(row, d.ballot[0], noBallot)
		}
		p.Votes.B[row] = ^max(ids[code], root)
	}
	narrow := func(c Column, texts []string) {
		for row, code := range p.Columns[c].Codes {
			if !p.Dropped[row] || d.measure == ranks {
				p.Votes.B[row] = ^all.keys.ID(ballotKey{^p.Votes.B[row], texts[code]})
			}
		}
	}
	for i, c := range d.ballot[1:] {
		narrow(c, d.keyTexts[i].Update(&p.Columns[c], key))
	}
	if d.metric != Absent {
		narrow(d.metric, d.metricNames())
	}
	all.ballots = append(all.ballots, make([]heldBallot, len(all.keys.Values)-len(all.ballots))...)
}

func (d *entryDecoder) Fingerprint(row int, _ bool) uint64 { return Hash(d.p.Votes.Score[row]) }

func (d *entryDecoder) Deliver() error {
	p, all := d.p, &d.p.reader.entries
	if all.held == nil {
		all.held = tally.New(p.Vocabulary, tally.KeepAllRows)
	}
	if len(all.lines)+p.Len > cap(all.lines) {
		all.lines = slices.Grow(all.lines, len(all.lines)+p.Len) // append would copy a long table five times over
	}
	p.source = p.source[:0]
	for row := range p.Kept() {
		switch ballot := &all.ballots[^p.Votes.B[row]]; {
		case p.Votes.Votes(row) == 0:
		case p.Times(row) > 1: // a database has merged equal rows
			p.Reject(row, d.entries[0].model, entriesTwice)
		case ballot.sign == -d.signs[row]:
			p.Reject(row, d.ballot[0], twoDirections)
		default:
			ballot.sign = d.signs[row]
			ballot.size++
			p.source = append(p.source, int32(row))
			all.lines = append(all.lines, p.Position(row))
		}
	}
	d.kept.Gather(p.source, &p.Votes)
	return all.held.Add(&d.kept)
}
