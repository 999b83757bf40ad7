package lists

import (
	"slices"
	"strconv"
	"testing"
)

// JSON tells a nil list from an empty one.
func TestWhichListsAreNil(t *testing.T) {
	never := func(int) bool { return false }
	if Map(nil, strconv.Itoa) == nil || Filter([]int{1}, never) == nil || Filter(nil, never) != nil {
		t.Error("Map must never give nil, and Filter only for nil")
	}
}

func TestTheArgumentStays(t *testing.T) {
	items := []int{1, 2, 3}
	odd := Filter(items, func(x int) bool { return x%2 == 1 })
	if !slices.Equal(odd, []int{1, 3}) || !slices.Equal(items, []int{1, 2, 3}) {
		t.Errorf("got %v of %v", odd, items)
	}
	if Find(items, func(x *int) bool { return *x > 1 }) != &items[1] || Find(items, func(x *int) bool { return *x > 3 }) != nil {
		t.Error("Find must point at the first wanted item, or be nil")
	}
}

func TestGroupsKeepTheirOrder(t *testing.T) {
	got := GroupBy([]int{5, 3, 2, 7, 6, 8}, func(x int) int { return x % 3 })
	if !slices.EqualFunc(got, [][]int{{5, 2, 8}, {3, 6}, {7}}, slices.Equal) {
		t.Errorf("got %v", got)
	}
}
