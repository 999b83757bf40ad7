package rows

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"unicode/utf8"
)

// WithCompounds returns table with more columns, each made of the cells of some of its own, as in "ash + 2".
// Empty cells are left out.
func WithCompounds(table *Table, compounds map[string][]string) *Table {
	return withDerived(table, compounds, Want{}, compound)
}

// WithLengths returns table with more columns, each with the number of characters in the cells of one of its own.
// They are Unicode code points, as Python's len counts them, and nothing is trimmed.
func WithLengths(table *Table, lengths map[string]string) *Table {
	sources := map[string][]string{}
	for name, column := range lengths {
		sources[name] = []string{column}
	}
	return withDerived(table, sources, Want{Distinct: true}, func(out *Column, parts []Column, _ []Memo[string]) {
		var digits []byte
		for _, code := range parts[0].Codes {
			digits = strconv.AppendInt(digits[:0], int64(utf8.RuneCount(parts[0].Text(code))), 10)
			out.Append(digits)
		}
	})
}

// derive appends a batch's cells of a derived column, given those of its sources and a memo for each.
type derive func(out *Column, sources []Column, memos []Memo[string])

// withDerived adds columns that are made of others, which are wanted as source is, under their own names.
func withDerived(table *Table, derived map[string][]string, source Want, fill derive) *Table {
	if len(derived) == 0 {
		return table
	}
	wide := *table
	wide.Columns = slices.Concat(table.Columns, slices.Sorted(maps.Keys(derived)))
	wide.Scan = func(ctx context.Context, request Request) error {
		inner := request
		inner.Columns = nil
		for _, want := range request.Columns {
			if derived[want.Name] == nil {
				inner.Columns = append(inner.Columns, want)
			}
			for _, name := range derived[want.Name] {
				part := source
				part.Name = name
				inner.Columns = append(inner.Columns, part)
			}
		}
		inner.NewSink = func() Sink { return addDerived(request.Columns, derived, fill, request.NewSink()) }
		return table.Scan(ctx, inner)
	}
	return &wide
}

func addDerived(wants []Want, derived map[string][]string, fill derive, sink Sink) Sink {
	own := NewBatch(wants)
	columns, memos := make([]Column, len(wants)), make([][]Memo[string], len(wants))
	for i, want := range wants {
		memos[i] = make([]Memo[string], len(derived[want.Name]))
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
			fill(&own.Columns[i], scanned[:parts], memos[i])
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
