package tally

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNamesAreNumberedAsByAMap(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	names, want, order := NewNames(), map[string]int32{"": 0}, []string{""}
	for range 40 {
		batch := make([]string, rng.IntN(200))
		for i := range batch {
			batch[i] = fmt.Sprint(rng.IntN(3000))[1:]
		}
		before := names.Clone()
		for i, id := range names.IDs(batch) {
			if _, known := want[batch[i]]; !known {
				want[batch[i]], order = int32(len(order)), append(order, batch[i])
			}
			if id != want[batch[i]] {
				t.Fatalf("%q has the id %d, want %d", batch[i], id, want[batch[i]])
			}
		}
		for id, name := range order {
			if got, known := before.Lookup(name); known != (id < before.Len()) || known && int(got) != id {
				t.Fatalf("the earlier copy gives %q the id %d, %v", name, got, known)
			}
		}
	}
	if got := slices.Collect(names.All()); !slices.Equal(got, order) {
		t.Errorf("the names are %q, want %q", got, order)
	}
}
