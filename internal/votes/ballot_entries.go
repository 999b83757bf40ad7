package votes

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

var (
	noBallot     = EmptyCell("empty ballot", "every row needs the ballot that it belongs to")
	entriesTwice = BadRow(modelTwice.Cause, modelTwice.Advice+
		"; if several columns tell ballots apart, name them all with {Columns ballot=NAME+NAME}")
)

func isNull(text string) bool { return slices.Contains(nulls, text) || text == "n/a" }

// entries holds the rows of tables with a row for each model on a ballot, until the last table has been read.
type entries struct {
	held    *tally.Store // of each row, A is the model, B the complement of the ballot's id, and Score the merit
	ballots tally.Interner[ballotKey]
	origins []origin // by row
}

// ballotKey tells ballots apart. A ballot lies in one slice, so where files are slices, each has ballots of its own.
type ballotKey struct{ file, id string }

// origin is where a row stood.
type origin struct {
	*entryTable
	line int64
}

// entryTable is what an error needs to know of a table.
type entryTable struct{ name, unit, ballotHeader, modelHeader string }

// entryDecoder is the [Decoder] of such a table. It runs on a single worker.
type entryDecoder struct {
	ballotLayout
	p *Part

	table     *entryTable
	ballotIDs rows.Memo[int32]
	kept      tally.Block
}

func (d *entryDecoder) Read() {
	p, e, cells := d.p, d.entries[0], &d.p.Columns[d.ballot]
	p.readSide(p.Votes.A, e.model, &p.modelIDs[0], "")
	ids := d.ballotIDs.Update(cells, unresolvedID)
	file := p.reader.fileSlice(p.Table)
	for row, code := range cells.Codes {
		switch model := p.Votes.A[row]; {
		case p.Dropped[row]:
		case model == excluded:
			p.Filter(row)
		case model == empty:
			p.Reject(row, e.model, noModel)
		case model == tooLong:
			p.Reject(row, e.model, longName)
		case p.Text(row, d.ballot) == "" || ids[code] == unresolved && isNull(p.Text(row, d.ballot)):
			p.Reject(row, d.ballot, noBallot)
		case ids[code] == unresolved:
			id := cell.JoinKey(p.Text(row, d.ballot), p.Table.DecimalComma)
			ids[code] = p.reader.entries.ballots.ID(ballotKey{file, id})
		}
		p.Votes.B[row] = ^ids[code] // which is no model's id, so that the row is no self-vote
	}
	p.Votes.Score = tally.Sized(p.Votes.Score, p.Len)
	p.eachNumber(e.number, measure, func(row int, x float64) { p.Votes.Score[row] = d.merit(p, row, e.number, x) })
}

func (d *entryDecoder) Fingerprint(row int, _ bool) uint64 { return Hash(d.p.Votes.Score[row]) }

func (d *entryDecoder) Deliver() error {
	p, all, model := d.p, &d.p.reader.entries, d.entries[0].model
	if len(p.Models.Values) > limit.Models {
		return tally.ErrTooManyModels()
	}
	if all.held == nil {
		all.held = tally.New(p.Vocabulary, true)
	}
	if d.table == nil {
		d.table = &entryTable{p.Table.Name, p.Table.Unit, p.Header(d.ballot), p.Header(model)}
	}
	p.source = p.source[:0]
	for row := range p.Len {
		if p.Times(row) > 1 { // a database has merged equal rows
			p.Reject(row, model, entriesTwice)
		}
		if !p.Dropped[row] && p.Votes.Votes(row) > 0 {
			p.source = append(p.source, int32(row))
			all.origins = append(all.origins, origin{d.table, p.Position(row)})
		}
	}
	d.kept.Gather(p.source, &p.Votes)
	return all.held.Add(&d.kept)
}

// assembleBallots makes ballots of the rows that have been held.
func (r *Reader) assembleBallots(ctx context.Context) error {
	if r.entries.held == nil {
		return nil
	}
	byBallot := make([][]int, len(r.entries.ballots.Values))
	for row, ballot := range r.entries.held.Rows.B {
		byBallot[^ballot] = append(byBallot[^ballot], row)
	}
	for _, ballot := range byBallot {
		if err := cmp.Or(ctx.Err(), r.assemble(ballot)); err != nil {
			return err
		}
	}
	r.entries = entries{}
	return nil
}

// assemble makes one ballot of its rows, and accounts for those that it cannot use.
func (r *Reader) assemble(ballot []int) error {
	held := &r.entries.held.Rows.Block
	ballot, err := r.withoutRepeatedModels(ballot)
	switch {
	case err != nil || len(ballot) == 0:
		return err
	case len(ballot) == 1 && r.report.Filtered > 0: // its fellows may have been filtered out
		r.report.Filtered++
		return nil
	case len(ballot) == 1:
		r.report.Skip(causeLoneModel, 1)
		return nil
	case len(ballot) > limit.BallotModels:
		return r.entries.ballotError(ballot[0], hugeBallot)
	}

	first, placed := slices.Min(ballot), make([]tally.Placed, len(ballot))
	for i, row := range ballot {
		if !held.Alike(row, first) {
			return r.refuseUnlike(len(ballot), first, row)
		}
		for column, ids := range held.IDs {
			if held.ID(column, row) != held.ID(column, first) {
				ids[first] = tally.NoID // it tells the rows apart, and not the ballots
			}
		}
		if held.PeriodOf(row) > held.PeriodOf(first) {
			held.Period[first] = held.Period[row] // a ballot is cast once its last model is placed
		}
		placed[i] = tally.Placed{Model: held.A[row], Merit: held.Score[row]}
	}
	return r.ballotBox().Add(placed, held, first)
}

// withoutRepeatedModels drops every row of a model that has several, as none is more right than another.
func (r *Reader) withoutRepeatedModels(ballot []int) ([]int, error) {
	all, models := &r.entries, r.entries.held.Rows.A
	slices.SortStableFunc(ballot, func(x, y int) int { return cmp.Compare(models[x], models[y]) })
	var kept []int
	for i, row := range ballot {
		again := i > 0 && models[ballot[i-1]] == models[row]
		switch at := all.origins[row]; {
		case again && !r.options.SkipBadRows:
			advice := entriesTwice.Advice
			if all.origins[ballot[i-1]].entryTable != at.entryTable {
				advice += "; if each file has ballots of its own, {By @file} keeps them apart"
			}
			fault := BadRow(entriesTwice.Cause, option.Textf("it is also on %s; %s", all.place(ballot[i-1], row), advice))
			return nil, &rows.Error{
				File: at.name, Line: at.line, Unit: at.unit, Column: at.modelHeader,
				Value: all.held.Models.Values[models[row]], Err: fault,
			}
		case again || i+1 < len(ballot) && models[ballot[i+1]] == models[row]:
			r.report.Skip(entriesTwice.Cause, 1)
		default:
			kept = append(kept, row)
		}
	}
	return kept, nil
}

// refuseUnlike leaves out a whole ballot, two of whose rows differ in what a ballot has only one of.
func (r *Reader) refuseUnlike(size, first, row int) error {
	const cause = "ballot's rows differ"
	if r.options.SkipBadRows {
		r.report.Skip(cause, int64(size))
		return nil
	}
	held := &r.entries.held.Rows
	what, remedy := "count, weight, cluster or voter", option.Text("make them the same")
	for dimension, name := range r.needs.By {
		if held.Tag(dimension, row) != held.Tag(dimension, first) {
			what, remedy = message.Printable(name), "choose other slices with {By}"
		}
	}
	return r.entries.ballotError(row, BadRow(cause, option.Textf(
		"%s has this ballot with another %s; %s, or tell the ballots apart with {Columns ballot=NAME+NAME}",
		r.entries.place(first, row), what, remedy)))
}

// place words where a row stood, as seen from another.
func (e *entries) place(row, from int) string {
	at := e.origins[row]
	place := fmt.Sprintf("%s %d", cmp.Or(at.unit, "line"), at.line)
	if at.entryTable != e.origins[from].entryTable {
		place += " of " + message.Printable(at.name)
	}
	return place
}

func (e *entries) ballotError(row int, fault *cell.Fault) error {
	at, ballot := e.origins[row], e.ballots.Values[^e.held.Rows.B[row]].id
	return &rows.Error{File: at.name, Line: at.line, Unit: at.unit, Column: at.ballotHeader, Value: ballot, Err: fault}
}
