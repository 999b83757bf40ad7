package rows

import (
	"context"
	"maps"
	"slices"
)

// WithConstants returns table with more columns, each of which has one value in every row.
// Those that it has already are left as they are.
func WithConstants(table *Table, constants map[string]string) *Table {
	constants = maps.Clone(constants)
	maps.DeleteFunc(constants, func(name, _ string) bool { return table.Has(name) })
	if len(constants) == 0 {
		return table
	}
	wide := *table
	wide.Columns = slices.Concat(table.Columns, slices.Sorted(maps.Keys(constants)))
	wide.Keys = maps.Clone(constants)
	maps.Copy(wide.Keys, table.Keys)
	wide.Scan = func(ctx context.Context, request Request) error {
		inner := request
		inner.Columns = slices.DeleteFunc(slices.Clone(request.Columns), func(want Want) bool {
			_, isConstant := constants[want.Name]
			return isConstant
		})
		inner.NewSink = func() Sink { return addConstants(request.Columns, constants, request.NewSink()) }
		return table.Scan(ctx, inner)
	}
	return &wide
}

func addConstants(wants []Want, constants map[string]string, sink Sink) Sink {
	columns := make([]Column, len(wants))
	for i, want := range wants {
		if value, ok := constants[want.Name]; ok {
			columns[i].Intern([]byte(value))
		}
	}
	var zeros []uint32
	return func(batch *Batch) error {
		zeros = append(zeros, make([]uint32, max(batch.Len-len(zeros), 0))...)
		scanned := batch.Columns
		for i, want := range wants {
			if _, ok := constants[want.Name]; ok {
				columns[i].Codes = zeros[:batch.Len]
			} else {
				columns[i], scanned = scanned[0], scanned[1:]
			}
		}
		out := *batch
		out.Columns = columns
		return sink(&out)
	}
}
