package rows

import (
	"context"
	"maps"
	"slices"
)

// WithCompounds returns table with more columns, each made of the cells of some of its own, as in "ash + 2".
// Empty cells are left out.
func WithCompounds(table *Table, compounds map[string][]string) *Table {
	if len(compounds) == 0 {
		return table
	}
	wide := *table
	wide.Columns = slices.Concat(table.Columns, slices.Sorted(maps.Keys(compounds)))
	wide.Scan = func(ctx context.Context, request Request) error {
		inner := Request{Workers: request.Workers}
		for _, want := range request.Columns {
			if compounds[want.Name] == nil {
				inner.Columns = append(inner.Columns, want)
			}
			for _, part := range compounds[want.Name] {
				inner.Columns = append(inner.Columns, Want{Name: part})
			}
		}
		inner.NewSink = func() Sink { return addCompounds(request.Columns, compounds, request.NewSink()) }
		return table.Scan(ctx, inner)
	}
	return &wide
}

func addCompounds(wants []Want, compounds map[string][]string, sink Sink) Sink {
	own := NewBatch(wants)
	columns, memos := make([]Column, len(wants)), make([][]Memo[string], len(wants))
	for i, want := range wants {
		memos[i] = make([]Memo[string], len(compounds[want.Name]))
	}
	return func(batch *Batch) error {
		own.Reset(0)
		scanned := batch.Columns
		for i := range wants {
			parts := len(memos[i])
			if parts == 0 {
				columns[i], scanned = scanned[0], scanned[1:]
				continue
			}
			compound(&own.Columns[i], scanned[:parts], memos[i])
			columns[i], scanned = own.Columns[i], scanned[parts:]
		}
		out := *batch
		out.Columns = columns
		return sink(&out)
	}
}

func compound(out *Column, parts []Column, memos []Memo[string]) {
	texts := make([][]string, len(parts))
	for i := range parts {
		texts[i] = memos[i].Update(&parts[i], CleanCell)
	}
	var joined []byte
	for row := range parts[0].Codes {
		joined = joined[:0]
		for i := range parts {
			text := texts[i][parts[i].Codes[row]]
			if len(joined) > 0 && text != "" {
				joined = append(joined, " + "...)
			}
			joined = append(joined, text...)
		}
		out.Append(joined)
	}
}
