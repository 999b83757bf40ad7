package estimate

import (
	"cmp"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/lists"
)

// keyed is a 32-bit key above an index. Sorting such plain numbers is several times as quick as sorting
// what they stand for, which is then compared only where keys are equal.
type keyed uint64

func newKeyed(key uint32, index int32) keyed { return keyed(key)<<32 | keyed(index) }

func (k keyed) key() uint32  { return uint32(k >> 32) }
func (k keyed) index() int32 { return int32(k) }

// floatKey returns a key that never falls as x rises.
func floatKey(x float64) uint32 {
	bits := math.Float32bits(float32(min(max(x, -math.MaxFloat32), math.MaxFloat32)) + 0) // −0 + 0 is 0
	return bits ^ (uint32(int32(bits)>>31) | 1<<31)
}

// Places returns where each name would stand if they were sorted.
func Places[S ~string](names []S) []int32 {
	order := lists.Indexes[int32](len(names))
	slices.SortFunc(order, func(x, y int32) int { return cmp.Compare(names[x], names[y]) })
	places := make([]int32, len(names))
	for place, id := range order {
		places[id] = int32(place)
	}
	return places
}
