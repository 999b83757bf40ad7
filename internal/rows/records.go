package rows

import (
	"context"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
)

const recordsPerBatch = 1024

// FromRecords returns one table held in memory. The first record is its header, and counts as line 1.
func FromRecords(name string, records [][]string) Source {
	return NewSource(func(_ context.Context, _ Hint, visit func(*Table) error) error {
		if len(records) == 0 {
			return fmt.Errorf("%s has no header", name)
		}
		for i, record := range records {
			if err := checkWidth(record, records[0]); err != nil {
				return &Error{File: name, Line: int64(i) + 1, Err: err}
			}
		}
		table := &Table{Name: name, Columns: records[0], Unit: "line"}
		table.Scan = func(ctx context.Context, request Request) error {
			return scanRecords(ctx, table, records, request)
		}
		return visit(table)
	})
}

func scanRecords(ctx context.Context, table *Table, records [][]string, request Request) error {
	fields, err := table.Indexes(request.Columns)
	if err != nil {
		return err
	}
	next := 1
	return Pump(ctx, request.Workers, func() Worker {
		batch, sink := NewBatch(request.Columns), request.NewSink()
		var start, end int
		take := func() error {
			if next == len(records) {
				return io.EOF
			}
			start, end = next, min(next+recordsPerBatch, len(records))
			next = end
			return nil
		}
		work := func() error {
			batch.Reset(int64(start) + 1)
			for _, record := range records[start:end] {
				batch.appendRecord(record, fields)
			}
			return sink(batch)
		}
		return Worker{take, work}
	})
}

// FromIterator returns one table whose rows come from records, which may reuse its slice. They count from 1.
func FromIterator(name string, header []string, records iter.Seq2[[]string, error]) Source {
	header = slices.Clone(header)
	return NewSource(func(_ context.Context, _ Hint, visit func(*Table) error) error {
		if len(header) == 0 || records == nil {
			return usage.Errorf("%s needs a header, and an iterator of rows", message.Printable(name))
		}
		table := &Table{Name: name, Columns: header, Unit: "row"}
		table.Scan = func(ctx context.Context, request Request) error {
			return scanIterator(ctx, table, records, request)
		}
		return visit(table)
	})
}

// scanIterator is one worker, so that the iterator runs on the caller's goroutine.
func scanIterator(ctx context.Context, table *Table, records iter.Seq2[[]string, error], request Request) error {
	fields, err := table.Indexes(request.Columns)
	if err != nil {
		return err
	}
	batch, sink := NewBatch(request.Columns), request.NewSink()
	batch.Reset(1)
	for record, err := range records {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil {
			err = checkWidth(record, table.Columns)
		}
		if err != nil {
			return &Error{File: table.Name, Line: batch.Position(batch.Len), Unit: table.Unit, Err: err}
		}
		batch.appendRecord(record, fields)
		if batch.Len == recordsPerBatch {
			if err := sink(batch); err != nil {
				return err
			}
			batch.Reset(batch.Base + recordsPerBatch)
		}
	}
	return sink(batch)
}

func checkWidth(record, header []string) error {
	if len(record) != len(header) {
		return fmt.Errorf("%d cells, where the header has %d", len(record), len(header))
	}
	return nil
}

// appendRecord adds a row, given the [Table.Indexes] of the batch's columns.
func (b *Batch) appendRecord(record []string, fields []int) {
	for i, field := range fields {
		text := ""
		if field >= 0 {
			text = record[field]
		}
		b.Columns[i].Append([]byte(text))
	}
	b.Len++
}
