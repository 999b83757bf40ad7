package votes

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// timeOrder collects the times of the votes that online Elo is to play. Those are read by a single worker.
type timeOrder struct {
	micros []int64 // of each vote so far; one without a time has that of the vote before it
	column string  // the first that gave a time

	notTime   *rows.Error // the first cell that holds something else
	durations bool        // such a cell was under the header time, which as often means a duration
}

// takeOrder wants the column of times, if votes must be in order and the table seems to have one.
func (l *Layout) takeOrder(r *Reader) Column {
	if !r.needs.Ordered || l.Roles.IsOff("time") {
		return Absent
	}
	if name := cmp.Or(r.options.Time, l.Roles.Column("time")); name != "" {
		return l.Take("time", name)
	}
	if found := timeColumns(l.Table); len(found) > 0 {
		return l.want(rows.Want{Name: found[0], Optional: true, Lenient: true, Distinct: true})
	}
	return Absent
}

// recordingTimes returns a sink that notes the time of each vote, and then hands it on.
func (p *Part) recordingTimes(sink tally.Sink) tally.Sink {
	if !p.reader.needs.Ordered {
		return sink
	}
	o := &p.reader.order
	return func(block *tally.Block) error {
		last := int64(math.MinInt64)
		if len(o.micros) > 0 {
			last = o.micros[len(o.micros)-1]
		}
		for vote := range block.A {
			if p.order != Absent {
				if instant, ok := p.instantOf(p.RowOf(vote)); ok {
					last, o.column = instant.UnixMicro(), cmp.Or(o.column, p.Header(p.order))
				}
			}
			o.micros = append(o.micros, last)
		}
		return sink(block)
	}
}

func (p *Part) instantOf(row int) (time.Time, bool) {
	if instant, ok := cell.QuickInstant(p.Cell(row, p.order)); ok {
		return instant, true
	}
	o, text := &p.reader.order, rows.CleanCell(p.Cell(row, p.order))
	if o.durations || cell.IsMissing(text) {
		return time.Time{}, false
	}
	instant, fault := cell.ParseInstant(text, cell.DateOrder(p.reader.options.Dates))
	switch {
	case fault == nil:
		return instant, true
	case fault.Fatal:
		p.Reject(row, p.order, fault)
	case p.hasHeader(p.order, "time"):
		o.durations = true
	case o.notTime == nil:
		o.notTime = p.ErrorAt(row, p.order, badTable(fault.Cause, "online Elo plays the votes in order of time; "+
			"correct or empty the cell, or play them in the order of the rows with {Columns time=}"))
	}
	return time.Time{}, false
}

// TimeOrder returns the numbers of the votes that have been read, the earliest first, or nil if they came so or have
// no times. Votes of one time keep their order.
func (r *Reader) TimeOrder() ([]int32, error) {
	o := &r.order
	switch {
	case o.column == "" || o.durations:
		return nil, nil
	case o.notTime != nil:
		return nil, o.notTime
	case slices.IsSorted(o.micros):
		return nil, nil
	}
	r.note(option.Textf("playing the votes in the order of %s; {Columns time=} keeps that of the rows",
		message.Quote(o.column)))
	order := lists.Indexes[int32](len(o.micros))
	slices.SortFunc(order, func(a, b int32) int {
		return cmp.Or(cmp.Compare(o.micros[a], o.micros[b]), cmp.Compare(a, b))
	})
	return order, nil
}
