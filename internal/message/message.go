// Package message words the errors and warnings that quote what users bring.
package message

import (
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/btrank/btrank/internal/cell/normal"
	"github.com/btrank/btrank/internal/lists"
)

const (
	maxQuote = 80 // characters of a value that a message shows
	maxList  = 12 // names that a message shows
)

// Quote puts a user's text in quotes for a message, shortened and safe for a terminal.
func Quote(s string) string {
	characters := 0
	for i := range s {
		characters++
		if characters > maxQuote {
			return strconv.Quote(s[:i] + "…")
		}
	}
	return strconv.Quote(s)
}

// List quotes names for a sentence: "a", "b" and "c". A long list ends with the number left out.
func List(names []string) string { return ListFirst(maxList, names) }

// ListFirst is [List] with at most n names.
func ListFirst(n int, names []string) string {
	parts := lists.Map(names[:min(len(names), n)], Quote)
	if more := len(names) - n; more > 0 {
		parts = append(parts, Integer(more)+" more")
	}
	if len(parts) < 2 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:len(parts)-1], ", ") + " and " + parts[len(parts)-1]
}

// SortedSet returns the distinct names of some lists, sorted, in a new slice. With no names it is nil.
func SortedSet(names ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(names...))))
}

// Assignments returns each entry of a map as KEY=VALUE, sorted.
func Assignments(m map[string]string) (list []string) {
	for key, value := range m {
		list = append(list, key+"="+value)
	}
	return SortedSet(list)
}

// Integer writes n with commas between thousands.
func Integer[N int | int64](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes a number with its noun: "1 vote", "4,731 votes".
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Integer(n) + " " + noun
}

// Suggest returns "; did you mean …?" with up to three known names that are near name,
// or nothing if none is.
func Suggest(name string, known []string) string {
	var near []string
	distances := map[string]int{}
	wanted := normal.Fold(name)
	for _, other := range SortedSet(known) {
		folded := normal.Fold(other)
		if len(wanted) > maxQuote || len(folded) > maxQuote || folded == "" {
			continue
		}
		distance := levenshtein.ComputeDistance(wanted, folded)
		if distance <= min(len(wanted)/2, 2+len(wanted)/8) || len(wanted) > 2 && strings.Contains(folded, wanted) {
			near, distances[other] = append(near, other), distance
		}
	}
	if len(near) == 0 {
		return ""
	}
	slices.SortStableFunc(near, func(a, b string) int { return distances[a] - distances[b] })
	return "; did you mean " + strings.Join(lists.Map(near[:min(len(near), 3)], Quote), " or ") + "?"
}
