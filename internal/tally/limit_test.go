package tally

import (
	"errors"
	"testing"

	"github.com/btrank/btrank/internal/message/limit"
)

// Reading on several workers ends in a merge of their stores, so this is their limit too.
func TestTheLimitOnModelsHoldsThroughMerge(t *testing.T) {
	storeOf := func(a, b string) *Store {
		s := New(NewVocabulary(0), FoldIntoCounts)
		if err := s.Add(&Block{A: []int32{s.Models.ID(a)}, B: []int32{s.Models.ID(b)}, Outcome: []Outcome{WinA}}); err != nil {
			t.Fatal(err)
		}
		return s
	}
	full := storeOf("a", "b")
	full.Models.Values = append(full.Models.Values, make([]string, limit.Models-3)...) // room for one more

	if err := full.Merge(storeOf("c", "d")); !errors.Is(err, limit.Err) || full.Votes != 1 || len(full.Models.Values) != limit.Models-1 {
		t.Errorf("two new models gave %v, and left %d votes", err, full.Votes)
	}
	if err := errors.Join(full.Merge(storeOf("a", "c")), full.Merge(storeOf("c", "b"))); err != nil {
		t.Errorf("up to the limit: %v", err)
	}
	if err := full.Merge(storeOf("a", "d")); !errors.Is(err, limit.Err) {
		t.Errorf("past the limit: %v", err)
	}
}
