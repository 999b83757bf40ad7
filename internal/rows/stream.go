package rows

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
)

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
	fields, err := fieldsOf(table, request.Columns)
	if err != nil {
		return err
	}
	batch, sink := NewBatch(request.Columns), request.NewSink()
	batch.Reset(1)
	for record, err := range records {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil && len(record) != len(table.Columns) {
			err = fmt.Errorf("%d cells, where the header has %d", len(record), len(table.Columns))
		}
		if err != nil {
			return &Error{File: table.Name, Line: batch.Position(batch.Len), Unit: table.Unit, Err: err}
		}
		for i, field := range fields {
			batch.Columns[i].Append([]byte(record[field]))
		}
		batch.Len++
		if batch.Len == recordsPerBatch {
			if err := sink(batch); err != nil {
				return err
			}
			batch.Reset(batch.Base + recordsPerBatch)
		}
	}
	return sink(batch)
}

// fieldsOf returns the index in the header of each wanted column.
func fieldsOf(table *Table, wants []Want) ([]int, error) {
	fields := make([]int, len(wants))
	for i, want := range wants {
		fields[i] = slices.Index(table.Columns, want.Name)
		if fields[i] < 0 {
			return nil, table.Missing(want.Name)
		}
	}
	return fields, nil
}
