package rows

import (
	"context"
	"fmt"
	"io"
)

const recordsPerBatch = 1024

// FromRecords returns one table held in memory. The first record is its header, and counts as line 1.
func FromRecords(name string, records [][]string) Source {
	return NewSource(func(_ context.Context, _ Hint, visit func(*Table) error) error {
		if len(records) == 0 {
			return fmt.Errorf("%s has no header", name)
		}
		for i, record := range records {
			if len(record) != len(records[0]) {
				err := fmt.Errorf("%d cells, where the header has %d", len(record), len(records[0]))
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
	fields, err := fieldsOf(table, request.Columns)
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
				for i, field := range fields {
					batch.Columns[i].Append([]byte(record[field]))
				}
				batch.Len++
			}
			return sink(batch)
		}
		return Worker{take, work}
	})
}
