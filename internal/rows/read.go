package rows

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"github.com/btrank/btrank/internal/cell"
)

// Rules say which rows a reader sees.
type Rules struct {
	Where       []Condition // all must hold
	SkipBadRows bool        // count bad rows instead of stopping at the first
	Workers     int         // 0 means all cores; with 1, rows come in order
}

// Screened is a batch on its way through a reader, which marks the rows that it does not use.
// Only the first reason to leave a row out counts.
type Screened struct {
	*Batch
	// Dropped marks the rows that are already filtered or rejected.
	Dropped []bool

	table   *Table
	wants   []Want
	skipBad bool
	ledger  Ledger
	dropped bool
	first   *Error // the earliest fault that stops the run
}

// Read scans the wanted columns of table, and hands each batch to a sink once the conditions have
// been applied. It calls newSink once for each worker, never concurrently.
// Unless bad rows are skipped, it returns the earliest as an [*Error].
func Read(
	ctx context.Context, table *Table, wants []Want, rules Rules, newSink func() func(*Screened) error,
) (Ledger, error) {
	firstCondition := len(wants)
	wants = slices.Clone(wants)
	for _, condition := range rules.Where {
		name, err := table.Find(condition.Column)
		if err != nil {
			return Ledger{}, err
		}
		wants = append(wants, Want{Name: name, MayBeDistinct: true})
	}
	for _, want := range wants {
		if err := table.CheckDecoded(want.Name); err != nil && !want.ID {
			return Ledger{}, err
		}
	}
	if rules.Workers <= 0 {
		rules.Workers = runtime.GOMAXPROCS(0)
	}

	var parts []*Screened
	err := table.Scan(ctx, Request{Columns: wants, Workers: rules.Workers, NewSink: func() Sink {
		part := &Screened{table: table, wants: wants, skipBad: rules.SkipBadRows}
		parts = append(parts, part)
		verdicts := make([]Memo[verdict], len(rules.Where))
		watches := make([]decodeWatch, len(wants))
		sink := newSink()
		return func(batch *Batch) error {
			part.begin(batch)
			for i := range rules.Where {
				part.rejectUndecoded(firstCondition+i, &watches[firstCondition+i])
				part.apply(&rules.Where[i], firstCondition+i, &verdicts[i])
			}
			for column, want := range wants[:firstCondition] {
				if !want.ID {
					part.rejectUndecoded(column, &watches[column])
				}
			}
			err := sink(part)
			if part.first != nil {
				return part.first
			}
			return err
		}
	}})

	var ledger Ledger
	for _, part := range parts {
		ledger.Add(part.ledger)
	}
	return ledger, err
}

// Filter leaves out a row that the options do not want.
func (p *Screened) Filter(row int) {
	if p.drop(row) {
		p.ledger.Filtered += p.Times(row)
	}
}

// FilterCopies leaves out all but one of the equal rows that a row stands for, and returns how many those are.
func (p *Screened) FilterCopies(row int) int64 {
	copies := p.Times(row) - 1
	if copies > 0 {
		p.Repeats[row] = 1
		p.ledger.Filtered += copies
	}
	return copies
}

// Skip leaves out a row that can never be used, without stopping the run.
func (p *Screened) Skip(row int, cause string) {
	if p.drop(row) {
		p.ledger.Skip(cause, p.Times(row))
	}
}

// Reject leaves out a bad row, blaming one of the wanted columns. Unless bad rows are skipped, the
// run stops once the sink returns, so that the earliest bad row of the batch is the one reported.
func (p *Screened) Reject(row, column int, fault *cell.Fault) {
	if p.skipBad && !fault.Fatal {
		p.Skip(row, fault.Cause)
		return
	}
	if line := p.Position(row); p.drop(row) && (p.first == nil || line < p.first.Line) {
		p.first = p.ErrorAt(row, column, fault)
	}
}

// ErrorAt returns a fault of a cell with its place.
func (p *Screened) ErrorAt(row, column int, fault *cell.Fault) *Error {
	return &Error{
		File: p.table.Name, Line: p.Position(row), Unit: p.table.Unit,
		Column: p.wants[column].Name, Value: CleanCell(p.Cell(row, column)), Err: fault,
	}
}

// AnyDropped reports whether some row of the batch is filtered or rejected.
func (p *Screened) AnyDropped() bool { return p.dropped }

// drop marks a row, and reports whether it was still in.
func (p *Screened) drop(row int) bool {
	wasIn := !p.Dropped[row]
	p.Dropped[row], p.dropped = true, true
	return wasIn
}

// Cell returns a cell as it stands in the table, valid until the sink returns.
func (p *Screened) Cell(row, column int) []byte {
	c := &p.Columns[column]
	return c.Text(c.Codes[row])
}

func (p *Screened) begin(batch *Batch) {
	p.Batch, p.dropped = batch, false
	p.Dropped = slices.Grow(p.Dropped[:0], batch.Len)[:batch.Len]
	clear(p.Dropped)

	p.ledger.Rows += int64(batch.Len + len(batch.Bad))
	for _, repeats := range batch.Repeats {
		p.ledger.Rows += repeats - 1
	}
	for _, bad := range batch.Bad {
		if fault, ok := errors.AsType[*cell.Fault](bad); ok && p.skipBad && !fault.Fatal {
			p.ledger.Skip(fault.Cause, 1)
		} else if p.first == nil || bad.Line < p.first.Line {
			p.first = bad
		}
	}
}

func (p *Screened) apply(condition *Condition, column int, memo *Memo[verdict]) {
	verdicts := memo.Update(&p.Columns[column], func(text []byte) verdict {
		return condition.testRaw(text, p.table.DecimalComma)
	})
	if condition.negates() && p.Len > 0 {
		p.watch(*condition, p.Columns[column].Codes, verdicts)
	}
	for row, code := range p.Columns[column].Codes {
		switch v := verdicts[code]; {
		case v.holds || p.Dropped[row]:
		case v.fault != nil:
			p.Reject(row, column, v.fault)
		default:
			p.Filter(row)
		}
	}
}
