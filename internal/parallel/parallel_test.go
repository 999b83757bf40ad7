package parallel

import (
	"slices"
	"testing"
)

func TestSpansTakeEachStepOnce(t *testing.T) {
	for _, n := range []int{0, 1, spanLength, 2*spanLength + 1} {
		taken := make([]int, n)
		Spans(n, 3, func(start, end int) {
			for i := start; i < end; i++ {
				taken[i]++
			}
		})
		if !slices.Equal(taken, slices.Repeat([]int{1}, n)) {
			t.Errorf("of %d steps, some were not taken once", n)
		}
	}
}
