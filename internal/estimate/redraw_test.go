package estimate

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/btrank/btrank/bt"
)

func countsOf(rows int, ties bt.TieModel) bt.Counts {
	return (&design{Design: bt.Design{A: make([]int32, rows), Ties: ties}}).newCounts()
}

func TestABatchIsFilledAsEachOfItsResamplesWouldBe(t *testing.T) {
	const rows, clusters = 5, 300
	rng := rand.New(rand.NewPCG(1, 1))
	times := make([]uint64, clusters)
	for i := range times {
		times[i] = rng.Uint64() | 0xffff // the first two resamples come as near to overflowing as any can
	}
	for _, ties := range []bt.TieModel{bt.HalfWins, bt.Davidson} {
		c := newCategories(0, ties, true, true)
		for i := range int32(5000) {
			kind, count := rng.Int32N(commonKinds), 1+rng.Int64N(2)
			e := c.effects[kind]
			switch rng.IntN(600) {
			case 0:
				e = effect{winA: 0.25, winB: 3}
			case 1:
				e = effect{}
			case 2:
				count = mostSummed + rng.Int64N(2)
			}
			c.addWeighted(i/1000, rng.Int32N(clusters), kind, e, count)
		}
		batch := make([]bt.Counts, fullBatch)
		for i := range batch {
			batch[i] = countsOf(rows, ties)
		}
		c.fillBatch(batch, times)
		for resample, got := range batch {
			drawn, want := make([]int64, len(c.row)), countsOf(rows, ties)
			for i, cluster := range c.cluster {
				drawn[i] = c.count[i] * int64(times[cluster]>>(8*resample)&0xff)
			}
			c.fill(want, drawn)
			if !reflect.DeepEqual(got, want) {
				t.Errorf("resample %d is %v, want %v", resample, got, want)
			}
		}
	}
}

func TestFillingByKind(t *testing.T) {
	c := newCategories(0, bt.HalfWins, false, false)
	for _, votes := range []struct{ row, kind int32 }{{0, 0}, {0, 1}, {0, 2}, {0, 2}, {1, 1}} {
		c.add(votes.row, 0, votes.kind, 1)
	}
	c.add(1, 0, droppedKind, 1)
	c.listByKind(3)
	got := countsOf(3, bt.HalfWins)
	c.fillByKind(got, []int64{1, 10, 101, 1000, 10000, 0})
	want := bt.Counts{WinsA: []float64{51.5, 0, 0}, WinsB: []float64{60.5, 1000, 0}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
