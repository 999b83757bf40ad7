package estimate

import (
	"cmp"
	"slices"

	"github.com/btrank/btrank/internal/lists"
)

// Rank sorts entries by score, the highest first, and sets each one's rank. An entry within tolerance of
// the one above shares its rank, and those that share a rank are listed by name.
func Rank[E any](entries []E, tolerance float64, score func(E) float64, name func(E) string, setRank func(*E, int)) {
	slices.SortFunc(entries, func(x, y E) int { return cmp.Compare(score(y), score(x)) })
	rank := 1
	tied := func(above, below E) bool { return score(above)-score(below) <= tolerance }
	for equals := range lists.Runs(entries, tied) {
		slices.SortFunc(equals, func(x, y E) int { return cmp.Compare(name(x), name(y)) })
		for i := range equals {
			setRank(&equals[i], rank)
		}
		rank += len(equals)
	}
}
