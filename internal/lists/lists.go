// Package lists has the few functions on slices that package slices lacks. None changes its argument.
package lists

import (
	"iter"
	"slices"
)

// Indexes returns the numbers from 0 up to n.
func Indexes[T int | int32](n int) []T {
	indexes := make([]T, n)
	for i := range indexes {
		indexes[i] = T(i)
	}
	return indexes
}

// Map returns convert of each item. The result is never nil.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Filter returns a copy of the wanted items. It is nil only if items is.
func Filter[T any](items []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !wanted(item) })
}

// Count returns how many items are wanted.
func Count[T any](items []T, wanted func(T) bool) int {
	n := 0
	for _, item := range items {
		if wanted(item) {
			n++
		}
	}
	return n
}

// Set returns a map that is true for the items. It is never nil.
func Set[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// Find returns a pointer to the first wanted item, or nil. It copies no item.
func Find[T any](items []T, wanted func(*T) bool) *T {
	for i := range items {
		if wanted(&items[i]) {
			return &items[i]
		}
	}
	return nil
}

// Runs cuts items wherever two neighbours are not together, and yields the pieces. The caller may change
// a piece, and an append to one does not reach the next.
func Runs[T any](items []T, together func(before, after T) bool) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		for start, end := 0, 0; start < len(items); start = end {
			end++
			for end < len(items) && together(items[end-1], items[end]) {
				end++
			}
			if !yield(items[start:end:end]) {
				return
			}
		}
	}
}

// GroupBy puts together the items that have the same key. Groups are in order of first appearance.
func GroupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	places := map[K]int{}
	for _, item := range items {
		k := key(item)
		if _, seen := places[k]; !seen {
			places[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[k]] = append(groups[places[k]], item)
	}
	return groups
}
