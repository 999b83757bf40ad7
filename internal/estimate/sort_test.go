package estimate

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/tally"
)

func TestPlacesAreAlphabetical(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var names []string
	for range 5000 {
		name := strings.Repeat("p", 10*rng.IntN(5))
		for range rng.IntN(7) {
			name += []string{"\x00", "a", "b", "\xff"}[rng.IntN(4)]
		}
		names = append(names, name)
	}
	got := make([]string, len(names))
	for id, place := range Places(names) {
		got[place] = names[id]
	}
	if !slices.Equal(got, slices.Sorted(slices.Values(names))) {
		t.Error("the names are out of order")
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
	sample, err := NewSorter(rows, Order{Models: Indexes[int32](models)}, &settings).Sample(t.Context(), cells)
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
