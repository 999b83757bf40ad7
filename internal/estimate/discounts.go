package estimate

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/tally"
)

// discounts are weights that one board gives its members, beside their own: a cap on voters, or a fading with age.
// They would make nearly every vote a cell. So a sample's cells leave them out, and are split into portions.
type discounts struct {
	levels  []float64 // the different ones, which are at most 1
	levelOf []int32   // by member; nil if there are none
}

func (d discounts) of(member int32) float64 {
	if d.levelOf == nil {
		return 1
	}
	return d.levels[d.levelOf[member]]
}

// times returns the product of two discounts.
func (d discounts) times(other discounts) discounts {
	if d.levelOf == nil {
		return other
	}
	if other.levelOf == nil {
		return d
	}
	var levels tally.Interner[float64]
	levelOf := make([]int32, len(d.levelOf))
	for member := range int32(len(levelOf)) {
		levelOf[member] = levels.ID(d.of(member) * other.of(member))
	}
	return discounts{levels.Values, levelOf}
}

// byLevel yields the members of each discount under 1, the least first.
func (d discounts) byLevel(members []int32) iter.Seq2[int32, []int32] {
	return func(yield func(int32, []int32) bool) {
		byLevel := map[int32][]int32{}
		sameLevel := func(x, y int32) bool { return d.levelOf[x] == d.levelOf[y] }
		for run := range lists.Runs(members, sameLevel) { // those of a period come together
			level := d.levelOf[run[0]]
			if d.levels[level] == 1 {
				continue
			}
			if list := byLevel[level]; list == nil {
				byLevel[level] = run
			} else {
				byLevel[level] = append(list, run...)
			}
		}
		least := func(x, y int32) int { return cmp.Compare(d.levels[x], d.levels[y]) }
		for _, level := range slices.SortedFunc(maps.Keys(byLevel), least) {
			if !yield(level, byLevel[level]) {
				return
			}
		}
	}
}
