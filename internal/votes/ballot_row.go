package votes

import (
	"cmp"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

var (
	modelTwice = BadRow("model twice on a ballot", "a ballot may place each model once")
	noModel    = EmptyCell("empty name", "a rank or score needs its model")
	summaryRow = BadRow("summary row", "it sums up the other rows, and is no ballot; leave it out with {Where}")
	lateModel  = badTable("unexpected model",
		"the first records lack this field; give them all the numbered fields, with null where there is no model")
	hugeBallot = &cell.Fault{
		Cause: "ballot too large", Kind: limit.Err, Fatal: true,
		Advice: option.Textf("the limit is %s; check the columns, or leave some models out",
			message.Count(limit.BallotModels, "model")),
	}
)

// ballot is the models that one row places.
type ballot struct {
	placed   []tally.Placed
	excluded bool  // Exclude took some away
	lostZero bool  // one of those has the rank 0
	unjudged int64 // the models whose score is missing
	fault    *cell.Fault
}

// ballotDecoder is the [Decoder] of tables with a ballot in each row. It runs on a single worker.
type ballotDecoder struct {
	meritReader
	ballots  []ballot // by row
	rankings rows.Memo[*ballot]
	models   []int32
}

func (d *ballotDecoder) Read() {
	p := d.p
	fill(p.Votes.A, 0) // the shared passes must not take the row for a self-vote
	fill(p.Votes.B, 1)
	d.ballots = tally.Sized(d.ballots, p.Len)
	for row := range d.ballots {
		d.ballots[row] = ballot{placed: d.ballots[row].placed[:0]}
	}
	if p.form == byRanking {
		d.readRankings()
	}
	d.readDirections()
	for _, e := range d.entries {
		d.readEntry(e)
	}
	for row, b := range d.ballots {
		switch {
		case p.Text(row, d.overflow) != "":
			p.Reject(row, d.overflow, lateModel)
		case cell.IsSummary(p.Text(row, d.caption)):
			p.Reject(row, d.caption, summaryRow)
		case len(b.placed) >= 2:
		case b.excluded:
			p.Filter(row)
		default:
			p.Skip(row, causeLoneModel)
		}
	}
}

// place adds a model to the ballot, given its id or the reason why it has none.
func (b *ballot) place(model int32, merit float64) {
	switch {
	case model == excluded:
		b.excluded = true
	case model < 0:
		b.fault = cmp.Or(badNames[model], noModel)
	case slices.ContainsFunc(b.placed, func(other tally.Placed) bool { return other.Model == model }):
		b.fault = modelTwice
	default:
		b.placed = append(b.placed, tally.Placed{Model: model, Merit: merit})
	}
}

func (d *ballotDecoder) readRankings() {
	p, cells := d.p, &d.p.Columns[d.ranking]
	rankings := d.rankings.Update(cells, func([]byte) *ballot { return nil })
	for row := range p.Kept() {
		code := cells.Codes[row]
		if rankings[code] == nil {
			rankings[code] = p.parseRanking(rows.CleanCell(cells.Text(code)))
		}
		read, b := rankings[code], &d.ballots[row]
		b.placed, b.excluded = append(b.placed, read.placed...), read.excluded
		if read.fault != nil {
			p.Reject(row, d.ranking, read.fault)
		}
	}
}

func (p *Part) parseRanking(text string) *ballot {
	places, fault := cell.Ranking(text)
	switch {
	case fault != nil:
		return &ballot{fault: badVote(*fault)}
	case len(slices.Concat(places...)) > limit.BallotModels:
		return &ballot{fault: hugeBallot}
	}
	b := new(ballot)
	for place, names := range places {
		for _, name := range names {
			b.place(p.modelID(name), -float64(place))
		}
	}
	return b
}

// readEntry adds one more model to each row's ballot, unless its rank or score is missing.
func (d *ballotDecoder) readEntry(e entry) {
	p := d.p
	d.models = tally.Sized(d.models, p.Len)
	name, blamed := "", e.model
	if e.model == Absent {
		name, blamed = cell.Clean(p.Header(e.number)), e.number
	}
	p.readSide(d.models, e.model, name)
	numbers := p.parse(e.number, optionalMeasure)
	for row, code := range p.Columns[e.number].Codes {
		n, b := numbers[code], &d.ballots[row]
		switch {
		case p.Dropped[row]:
		case d.models[row] == excluded:
			b.excluded = b.excluded || !p.isMissing(row, e.number, n)
			b.lostZero = b.lostZero || n == number{value: 0}
		case p.isMissing(row, e.number, n):
			if d.measure != ranks && d.models[row] >= 0 {
				b.unjudged++
			}
		case n.fault != nil:
			p.Reject(row, e.number, n.fault)
		default:
			b.place(d.models[row], d.merit(row, e.number, n.value))
			if b.fault != nil {
				p.Reject(row, blamed, b.fault)
			}
		}
	}
}

func (d *ballotDecoder) Fingerprint(row int, _ bool) (hash uint64) {
	placed := d.ballots[row].placed
	slices.SortFunc(placed, func(x, y tally.Placed) int {
		return cmp.Or(cmp.Compare(x.Merit, y.Merit), cmp.Compare(x.Model, y.Model))
	})
	for i, next := range placed {
		above := cmp.Compare(next.Merit, placed[max(i-1, 0)].Merit)
		hash = Hash([3]uint64{hash, uint64(next.Model), uint64(above)})
	}
	return hash
}

func (d *ballotDecoder) Deliver() error {
	p, r := d.p, d.p.reader
	for row := range p.Kept() {
		if p.Votes.Votes(row) == 0 {
			continue
		}
		b := &d.ballots[row]
		p.report.FailedScores += b.unjudged * p.Times(row)
		r.measures.noteFirstPlace(b.placed, b.lostZero, origin{d.ballotLayout, p.Position(row)})
		if slices.ContainsFunc(b.placed, func(next tally.Placed) bool { return math.IsInf(next.Merit, 0) }) {
			w := waitingBallot{placed: slices.Clone(b.placed), rows: p.Times(row)}
			w.about.Gather([]int32{int32(row)}, &p.Votes)
			r.measures.waiting = append(r.measures.waiting, w)
		} else if err := r.ballotBox().AddBallot(b.placed, &p.Votes, row); err != nil {
			return err
		}
	}
	return nil
}

// waitingBallot is one with a score that may mark a failed judgment.
type waitingBallot struct {
	placed []tally.Placed
	about  tally.Block // its row
	rows   int64       // of the table, which it stands for
}

func (r *Reader) addWaiting() error {
	for _, w := range r.measures.waiting {
		var judged []tally.Placed
		for _, next := range w.placed {
			if merit, ok := r.measures.settle(next.Merit); ok {
				judged = append(judged, tally.Placed{Model: next.Model, Merit: merit})
			}
		}
		if len(judged) < 2 {
			r.report.Skip(causeUnjudged, w.rows)
			continue
		}
		r.report.FailedScores += int64(len(w.placed)-len(judged)) * w.rows
		if err := r.ballotBox().AddBallot(judged, &w.about, 0); err != nil {
			return err
		}
	}
	return nil
}

// ballotBox returns the ballots so far. They are read by the first worker alone, and have its ids.
func (r *Reader) ballotBox() *tally.Store {
	if r.ballots == nil {
		r.ballots = tally.New(r.vocabularies[0], tally.KeepAllRows)
	}
	return r.ballots
}

// Ballots returns, once the source is read, its ballots, or nil. They share the first worker's vocabulary.
func (r *Reader) Ballots() *tally.Store { return r.ballots }
