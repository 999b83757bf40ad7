package estimate

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/tally"
)

func TestMembersAreSortedByIDAndCell(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, n := range []int32{0, 1, 3, 50, 20_000} {
		s := &Sample{Cells: make([]Cell, n), members: members{held: lists.Indexes[int32](int(n))}}
		var ids []uint64
		var want []int32
		for row := range n {
			id := uint64(rng.IntN(1+rng.IntN(3000))) * []uint64{1, 0x9e3779b97f4a7c15}[row%2]
			if s.cellOf, ids = append(s.cellOf, row*7919%n), append(ids, id); id != tally.NoID {
				want = append(want, row)
			}
		}
		slices.SortFunc(want, func(x, y int32) int {
			return cmp.Or(cmp.Compare(ids[x], ids[y]), int(s.cellOf[x]-s.cellOf[y]))
		})
		for i := len(want) - 1; i >= 0; i-- {
			if i == 0 || ids[want[i]] != ids[want[i-1]] {
				want[i] = ^want[i]
			}
		}
		if !slices.Equal(s.orderByID(s.held, ids).members, want) {
			t.Errorf("%d members are out of order", n)
		}
	}
}

func TestManyCellsAreSortedAndMerged(t *testing.T) {
	const models = 20
	rng := rand.New(rand.NewPCG(2, 2))
	values := []float64{-1e100, -1, math.Copysign(0, -1), 0, 1e-100, 1, 1 + 1e-12, 1e99, 1e100}
	type vote struct {
		a, b    int32
		control float64
	}
	rows, want := &tally.Rows{Block: tally.Block{Controls: [][]float64{nil}}}, map[vote]int64{}
	var cells []Cell
	for row := range int32(3 * cellsPerRun) {
		a := rng.Int32N(models - 1)
		v := vote{a, a + 1 + rng.Int32N(models-1-a), values[rng.IntN(len(values))]}
		rows.Controls[0] = append(rows.Controls[0], v.control)
		cells = append(cells, Cell{A: v.a, B: v.b, Count: 1, Row: row, Outcome: tally.WinA})
		want[v]++
	}
	settings := Settings{}
	settings.Plan.Workers = 2
	sample, err := NewSorter(lists.Indexes[int32](models), &settings).Sample(t.Context(), Votes{Counts: cells, Store: rows})
	if err != nil || len(sample.Cells) != len(want) {
		t.Fatalf("%d cells, %v; want %d", len(sample.Cells), err, len(want))
	}
	last := vote{a: -1}
	for _, cell := range sample.Cells {
		v := vote{cell.A, cell.B, rows.Controls[0][cell.Row]}
		order := cmp.Or(cmp.Compare(last.a, v.a), cmp.Compare(last.b, v.b), cmp.Compare(last.control, v.control))
		if order >= 0 || cell.Count != want[v] {
			t.Fatalf("%d of %v follow %v; want %d, in order", cell.Count, v, last, want[v])
		}
		last = v
	}
}
