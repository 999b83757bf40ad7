package votes

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/components"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// origin is where a row stood. It outlives the row's table.
type origin struct {
	*ballotLayout
	line int64
}

func (o origin) errorAt(column, value string, fault *cell.Fault) error {
	return &rows.Error{File: o.name, Line: o.line, Unit: o.unit, Column: column, Value: value, Err: fault}
}

// from words where a row stood, as seen from another.
func (o origin) from(other origin) string {
	place := fmt.Sprintf("%s %d", cmp.Or(o.unit, "line"), o.line)
	if o.ballotLayout != other.ballotLayout {
		place += " of " + message.Printable(o.name)
	}
	return place
}

// finishBallots adds the ballots that had to wait until the source was read.
func (r *Reader) finishBallots(ctx context.Context) error {
	err := r.addWaiting()
	if err == nil && r.entries.held != nil {
		models := len(r.entries.held.Models.Values)
		a := assembler{Reader: r, entries: r.entries, lastBallot: make([]int32, models)}
		r.entries = entries{}
		err = a.run(ctx)
	}
	return cmp.Or(err, r.measures.checkRanks())
}

// assembler makes ballots of the rows that have been held.
type assembler struct {
	*Reader
	entries

	placed     []tally.Placed
	lastBallot []int32 // by model: the latest that it was on, as side B has it
	met        []int32 // by row: the first model of its ballot, or its own if it was left out
}

func (a *assembler) run(ctx context.Context) error {
	// A counting sort puts the rows of each ballot together, in their order.
	ends := make([]int32, len(a.entries.ballots))
	for id := 1; id < len(ends); id++ {
		ends[id] = ends[id-1] + a.entries.ballots[id-1].size
	}
	sorted := make([]int, len(a.lines))
	for row, ballot := range a.held.Rows.B {
		sorted[ends[^ballot]] = row
		ends[^ballot]++
	}
	a.met = slices.Clone(a.held.Rows.A)
	for id, ballot := range a.entries.ballots {
		if err := cmp.Or(ctx.Err(), a.assemble(sorted[ends[id]-ballot.size:ends[id]], ballot)); err != nil {
			return err
		}
	}
	return a.checkAllMeet()
}

// assemble makes one ballot of its rows, and accounts for those that it cannot use.
func (a *assembler) assemble(ballot []int, about heldBallot) error {
	held := &a.held.Rows.Block
	ballot, err := a.withoutRepeatedModels(a.withoutFailures(ballot))
	switch {
	case err != nil || len(ballot) == 0:
		return err
	case len(ballot) == 1 && a.report.Filtered > 0: // its fellows may have been filtered out
		a.report.Filtered++
		return nil
	case len(ballot) == 1:
		a.report.Skip(causeLoneModel, 1)
		return nil
	case len(ballot) > limit.BallotModels:
		return a.ballotError(ballot[0], hugeBallot)
	}

	first := ballot[0]
	a.placed = a.placed[:0]
	for _, row := range ballot {
		if !held.Alike(row, first) {
			return a.refuseUnlike(len(ballot), first, row)
		}
		for column, ids := range held.IDs {
			if held.ID(column, row) != held.ID(column, first) {
				ids[first] = tally.NoID // it tells the rows apart, and not the ballots
			}
		}
		if held.PeriodOf(row) > held.PeriodOf(first) {
			held.Period[first] = held.Period[row] // a ballot is cast once its last model is placed
		}
		a.met[row] = held.A[first]
		a.placed = append(a.placed, tally.Placed{Model: held.A[row], Merit: held.Score[row]})
	}
	a.measures.noteFirstPlace(a.placed, about.lostZero, a.origin(first))
	return a.ballotBox().AddBallot(a.placed, held, first)
}

func (a *assembler) withoutFailures(ballot []int) []int {
	merits := a.held.Rows.Score
	return slices.DeleteFunc(ballot, func(row int) bool {
		var judged bool
		merits[row], judged = a.measures.settle(merits[row])
		if !judged {
			a.report.Skip(causeUnjudged, 1)
		}
		return !judged
	})
}

// withoutRepeatedModels drops every row of a model that has several, as none is more right than another.
func (a *assembler) withoutRepeatedModels(ballot []int) ([]int, error) {
	held := &a.held.Rows
	repeated := map[int32]bool{}
	for _, row := range ballot {
		switch model := held.A[row]; {
		case a.lastBallot[model] != held.B[row]:
			a.lastBallot[model] = held.B[row]
		case !a.options.SkipBadRows:
			first := slices.IndexFunc(ballot, func(other int) bool { return held.A[other] == model })
			return nil, a.repeatError(ballot[first], row)
		default:
			repeated[model] = true
		}
	}
	if len(repeated) == 0 {
		return ballot, nil
	}
	kept := slices.DeleteFunc(ballot, func(row int) bool { return repeated[held.A[row]] })
	a.report.Skip(entriesTwice.Cause, int64(len(ballot)-len(kept)))
	return kept, nil
}

func (a *assembler) repeatError(first, again int) error {
	earlier, at := a.origin(first), a.origin(again)
	advice := option.Textf("it is also on %s; %s", earlier.from(at), entriesTwice.Advice)
	if earlier.ballotLayout != at.ballotLayout {
		advice += "; if each file has ballots of its own, {By @file} keeps them apart"
	}
	return at.errorAt(at.modelHeader, a.held.Models.Values[a.held.Rows.A[again]], BadRow(entriesTwice.Cause, advice))
}

// refuseUnlike leaves out a whole ballot, two of whose rows differ in what a ballot has only one of.
func (a *assembler) refuseUnlike(size, first, row int) error {
	const cause = "ballot's rows differ"
	if a.options.SkipBadRows {
		a.report.Skip(cause, int64(size))
		return nil
	}
	held := &a.held.Rows
	what, remedy := "count, weight or voter", option.Text("make them the same")
	for dimension, name := range a.needs.By {
		if held.Tag(dimension, row) != held.Tag(dimension, first) {
			what, remedy = message.Printable(name), "choose other slices with {By}"
		}
	}
	return a.ballotError(row, BadRow(cause, option.Textf(
		"%s has this ballot with another %s; %s, or tell the ballots apart with {Columns ballot=NAME+NAME}",
		a.origin(first).from(a.origin(row)), what, remedy)))
}

func (a *assembler) ballotError(row int, fault *cell.Fault) error {
	var texts []string
	for key := a.keys.Values[^a.held.Rows.B[row]]; key.parent >= 0; key = a.keys.Values[key.parent] {
		texts = slices.Insert(texts, 0, key.text)
	}
	at := a.origin(row)
	return at.errorAt(strings.Join(at.ballotHeaders, "+"), strings.Join(texts[:len(at.ballotHeaders)], " + "), fault)
}

// checkAllMeet refuses ballots that were detected as several columns, if those keep some models apart from the rest.
// So does a seed or a dataset that belongs to the model, and not to the task.
func (a *assembler) checkAllMeet() error {
	names, first := a.held.Models.Values, unresolved
	group := components.Label(len(names), a.held.Rows.A, a.met)
	for row, model := range a.held.Rows.A {
		switch {
		case a.lastBallot[model] == 0: // all its judgments failed
		case first == unresolved:
			first = model
		case group[model] != group[first] && len(a.origin(row).ballotHeaders) > 1:
			return option.Errorf("%s: with a ballot for each %s, nothing links %s to %s; "+
				"name the columns that make a ballot with {Columns ballot=NAME} or {Columns ballot=NAME+NAME}",
				message.Printable(a.origin(row).name), message.List(a.origin(row).ballotHeaders),
				message.Quote(names[model]), message.Quote(names[first]))
		}
	}
	return nil
}
