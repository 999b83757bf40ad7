package tally

import (
	"maps"
	"math/rand/v2"
	"testing"
)

func TestCounterAgreesWithAMap(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var c counter
	want := map[int32]int64{}
	for step := range 20_000 {
		cells := 3000 + step/2
		cell := rng.Int32N(int32(cells))
		n := []int64{1, 40_000, 1 << 40, -want[cell], -want[cell] / 2}[rng.IntN(5)]
		c.add(cell, n, cells)
		if want[cell] += n; c.get(cell) != want[cell] {
			t.Fatalf("step %d: cell %d holds %d, want %d", step, cell, c.get(cell), want[cell])
		}
		if want[cell] == 0 {
			delete(want, cell)
		}
		if step%499 == 0 && !maps.Equal(maps.Collect(c.all()), want) {
			t.Fatalf("step %d: the cells differ", step)
		}
	}
}
