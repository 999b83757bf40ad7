package estimate

import (
	"cmp"
	"iter"
	"math"
	"slices"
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

// sortKeyed sorts by key, and yields each run of several equal keys. spare is scratch space of the same length.
func sortKeyed(keys, spare []keyed) iter.Seq[[]keyed] {
	return func(yield func([]keyed) bool) {
		radixSort(keys, spare)
		for start, end := 0, 0; start < len(keys); start = end {
			for end < len(keys) && keys[end].key() == keys[start].key() {
				end++
			}
			if end-start > 1 && !yield(keys[start:end]) {
				return
			}
		}
	}
}

// radixSort makes a counting sort by each byte of the keys, which has no branch to mispredict.
func radixSort(keys, spare []keyed) {
	if len(keys) < 48 {
		slices.Sort(keys)
		return
	}
	var next [4][256]int32
	for _, k := range keys {
		next[0][uint8(k>>32)]++
		next[1][uint8(k>>40)]++
		next[2][uint8(k>>48)]++
		next[3][uint8(k>>56)]++
	}
	from, to := keys, spare[:len(keys)]
	for digit := range next {
		places, shift := &next[digit], (32+8*uint(digit))%64
		var start int32
		for value, count := range places {
			places[value], start = start, start+count
		}
		for _, k := range from {
			to[places[uint8(k>>shift)]] = k
			places[uint8(k>>shift)]++
		}
		from, to = to, from
	}
}

// Places returns where each name would stand if they were sorted.
func Places[S ~string](names []S) []int32 {
	order := Indexes[int32](len(names))
	slices.SortFunc(order, func(x, y int32) int { return cmp.Compare(names[x], names[y]) })
	places := make([]int32, len(names))
	for place, id := range order {
		places[id] = int32(place)
	}
	return places
}
