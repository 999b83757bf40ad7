package tally

import (
	"slices"
	"testing"
)

func TestInternerTellsApartValuesWithOneHash(t *testing.T) {
	// Among so many values, some two share a hash of 32 bits.
	var values []int
	for byHash := map[uint32]int{}; ; {
		value := len(values)
		values = append(values, value)
		if twin, ok := byHash[hashOf(value)]; ok {
			values = append(values, twin, value)
			break
		}
		byHash[hashOf(value)] = value
	}
	want := make([]int32, len(values))
	for i, value := range values {
		want[i] = int32(value)
	}

	var n Interner[int]
	got := make([]int32, len(values)+1)
	n.setIDs(got, values)
	if !slices.Equal(got[:len(values)], want) {
		t.Error("the ids are not in the order of arrival")
	}
	clone := n.Clone()
	n.ID(-5)
	clone.LookupAll(got, append(values, -5))
	if !slices.Equal(got, append(want, -1)) {
		t.Errorf("looking up ends with %v, want %v and -1", got[len(got)-3:], want[len(want)-2:])
	}
}
