package agreement

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/btrank/btrank/internal/lists"
)

// places gives each value its place in ascending order, from 1. Equal values share the first of
// their places, and sizes says how many share each place.
func places(values []float64) (place, sizes []int) {
	place, sizes = make([]int, len(values)), make([]int, len(values)+1)
	sorted := slices.Sorted(slices.Values(values))
	for i, x := range values {
		smaller, _ := slices.BinarySearch(sorted, x)
		place[i] = 1 + smaller
		sizes[place[i]]++
	}
	return place, sizes
}

// spearman returns Spearman's rho, which is Pearson's correlation of the mid-ranks, or NaN if either side is constant.
func spearman(x, y []float64) float64 {
	if len(x) < 2 {
		return math.NaN()
	}
	return max(-1, min(1, stat.Correlation(midRanks(x), midRanks(y), nil)))
}

func midRanks(values []float64) []float64 {
	place, sizes := places(values)
	return lists.Map(place, func(p int) float64 { return float64(p) + float64(sizes[p]-1)/2 })
}

// kendall returns Kendall's tau-b in O(n log n), or NaN if either side is constant:
//
//	(concordant pairs − discordant pairs) / √(pairs untied in x · pairs untied in y)
//
// gonum's stat.Kendall is quadratic, and makes no allowance for ties.
func kendall(x, y []float64) float64 {
	placeX, sizesX := places(x)
	placeY, sizesY := places(y)
	order := lists.Indexes[int](len(x))
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(placeX[i], placeX[j]) })

	// Each run of equal x is held against all the smaller x, and only then added to them.
	var surplus int64 // concordant pairs less discordant ones
	smaller := make(fenwick, len(x)+1)
	for start := 0; start < len(order); {
		run := order[start : start+sizesX[placeX[order[start]]]]
		for _, i := range run {
			below, above := smaller.upTo(placeY[i]-1), start-smaller.upTo(placeY[i])
			surplus += int64(below - above)
		}
		for _, i := range run {
			smaller.add(placeY[i])
		}
		start += len(run)
	}
	return float64(surplus) / math.Sqrt(untiedPairs(sizesX)*untiedPairs(sizesY))
}

func untiedPairs(sizes []int) float64 {
	var pairs, before int64
	for _, size := range sizes {
		pairs += before * int64(size)
		before += int64(size)
	}
	return float64(pairs)
}

// fenwick is a Fenwick tree. It counts places, from 1, and sums the counts up to a place, both in O(log n).
type fenwick []int

func (f fenwick) add(place int) {
	for ; place < len(f); place += place & -place {
		f[place]++
	}
}

func (f fenwick) upTo(place int) int {
	count := 0
	for ; place > 0; place -= place & -place {
		count += f[place]
	}
	return count
}

// number returns x, or nil if it does not exist.
func number(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return &x
}
