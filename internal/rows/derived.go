package rows

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/btrank/btrank/internal/lists"
)

// derived is a column that is made of a table's own, or of none.
type derived struct {
	sources []Want
	// fill appends the cells of n rows to out. Each worker has a memo for each source.
	fill func(out *Column, n int, sources []Column, memos []Memo[string])
}

// WithConstants returns table with more columns, each of which has one value in every row.
// Those that it has already are left as they are.
func WithConstants(table *Table, constants map[string]string) *Table {
	columns, keys := map[string]derived{}, map[string]string{}
	for name, value := range constants {
		if table.Has(name) {
			continue
		}
		keys[name] = value
		columns[name] = derived{fill: func(out *Column, n int, _ []Column, _ []Memo[string]) {
			code := out.Intern([]byte(value))
			for range n {
				out.Codes = append(out.Codes, code)
			}
		}}
	}
	if len(columns) == 0 {
		return table
	}
	wide := withDerived(table, columns)
	maps.Copy(keys, table.Keys)
	wide.Keys = keys
	return wide
}

// WithCompounds returns table with more columns, each made of the cells of some of its own, as in "ash + 2".
// Empty cells are left out.
func WithCompounds(table *Table, compounds map[string][]string) *Table {
	columns := map[string]derived{}
	for name, parts := range compounds {
		sources := lists.Map(parts, func(part string) Want { return Want{Name: part} })
		columns[name] = derived{sources, fillCompounds}
	}
	return withDerived(table, columns)
}

func fillCompounds(out *Column, n int, parts []Column, memos []Memo[string]) {
	texts := make([][]string, len(parts))
	for i := range parts {
		texts[i] = memos[i].Update(&parts[i], CleanCell)
	}
	var joined []byte
	for row := range n {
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

// WithLengths returns table with more columns, each with the number of characters in the cells of one of its own.
// They are Unicode code points, as Python's len counts them, and nothing is trimmed.
func WithLengths(table *Table, lengths map[string]string) *Table {
	columns := map[string]derived{}
	for name, source := range lengths {
		columns[name] = derived{[]Want{{Name: source, Distinct: true}}, fillLengths}
	}
	return withDerived(table, columns)
}

func fillLengths(out *Column, _ int, sources []Column, _ []Memo[string]) {
	var digits []byte
	for _, code := range sources[0].Codes {
		digits = strconv.AppendInt(digits[:0], int64(utf8.RuneCount(sources[0].Text(code))), 10)
		out.Append(digits)
	}
}

// withDerived adds columns to a table. A scan reads the sources of each in its place.
func withDerived(table *Table, columns map[string]derived) *Table {
	if len(columns) == 0 {
		return table
	}
	wide := *table
	wide.Columns = slices.Concat(table.Columns, slices.Sorted(maps.Keys(columns)))
	wide.Scan = func(ctx context.Context, request Request) error {
		inner := request
		inner.Columns = nil
		for _, want := range request.Columns {
			if column, isDerived := columns[want.Name]; isDerived {
				inner.Columns = append(inner.Columns, column.sources...)
			} else {
				inner.Columns = append(inner.Columns, want)
			}
		}
		inner.NewSink = func() Sink { return derivingSink(request.Columns, columns, request.NewSink()) }
		return table.Scan(ctx, inner)
	}
	return &wide
}

func derivingSink(wants []Want, columns map[string]derived, sink Sink) Sink {
	own := NewBatch(wants) // holds the dictionaries of the derived columns
	wanted, memos := make([]Column, len(wants)), make([][]Memo[string], len(wants))
	for i, want := range wants {
		memos[i] = make([]Memo[string], len(columns[want.Name].sources))
	}
	return func(batch *Batch) error {
		own.Reset(0)
		scanned := batch.Columns
		for i, want := range wants {
			column, isDerived := columns[want.Name]
			if !isDerived {
				wanted[i], scanned = scanned[0], scanned[1:]
				continue
			}
			column.fill(&own.Columns[i], batch.Len, scanned[:len(column.sources)], memos[i])
			wanted[i], scanned = own.Columns[i], scanned[len(column.sources):]
		}
		out := *batch
		out.Columns = wanted
		return sink(&out)
	}
}
