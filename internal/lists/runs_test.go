package lists

import (
	"slices"
	"testing"
)

func TestRunsCompareNeighbours(t *testing.T) {
	adjacent := func(before, after int) bool { return after == before+1 }
	for _, want := range [][][]int{nil, {{7}}, {{1, 2, 3}, {5}, {5, 6}}} {
		got := slices.Collect(Runs(slices.Concat(want...), adjacent))
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("got %v, want %v", got, want)
		}
		for _, run := range got {
			if cap(run) != len(run) {
				t.Errorf("an append to %v would reach the next run", run)
			}
		}
	}
}
