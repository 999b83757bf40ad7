package tally

import "testing"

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

	var n Interner[int]
	for _, value := range values {
		if id := n.ID(value); int(id) != value {
			t.Fatalf("%d has the id %d, which is not its order of arrival", value, id)
		}
	}
	clone := n.Clone()
	n.ID(-5)
	if _, known := clone.Lookup(-5); known {
		t.Error("a clone learnt of a later value")
	}
	for _, value := range values {
		if id, known := clone.Lookup(value); !known || int(id) != value {
			t.Fatalf("the clone gives %d the id %d, %v", value, id, known)
		}
	}
}
