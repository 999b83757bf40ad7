package estimate

import (
	"slices"
	"testing"

	"github.com/btrank/btrank/bt"
)

func TestFillingByKindCountsATieAsHalfAWin(t *testing.T) {
	const win, loss, tie = 0, 1, 2
	d := &design{categories: newCategories(0, bt.HalfWins, false)}
	d.A = make([]int32, 2)
	for _, c := range [][2]int32{{0, win}, {0, loss}, {0, tie}, {1, loss}, {1, droppedKind}} {
		d.categories.add(c[0], c[1], 1)
	}
	got := bt.Counts{WinsA: []float64{7, 7}, WinsB: []float64{7, 7}}
	d.listByKind().fill(got, []int64{1, 10, 101, 1000, 10000, 0})
	if !slices.Equal(got.WinsA, []float64{51.5, 0}) || !slices.Equal(got.WinsB, []float64{60.5, 1000}) {
		t.Errorf("got %v", got)
	}
	d.categories.add(1, loss, 1)
	if d.listByKind() != nil {
		t.Error("the list would lose a row's second category of losses")
	}
}
