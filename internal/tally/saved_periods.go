package tally

import (
	"cmp"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message/limit"
)

// SavedPeriod is the plain votes of one period that have one tag in one dimension.
type SavedPeriod struct {
	Start     cell.Day     `json:"start"`     // its first day, where 1 is 0001-01-01; 0 for the votes without a time
	Dimension int32        `json:"dimension"` // -1 for all the period's votes
	Tag       int32        `json:"tag"`
	Counts    []SavedCount `json:"counts"`
}

// savePeriods takes the ids that the models, and the tags of each dimension, are saved under.
func (s *Store) savePeriods(models []int32, tags [][]int32) []SavedPeriod {
	var saved []SavedPeriod
	for key, counter := range s.periods {
		if counts := savedCounts(s.countsOf(counter), models); len(counts) > 0 {
			saved = append(saved, SavedPeriod{key.period, key.dimension, key.renamed(tags).tag, counts})
		}
	}
	slices.SortFunc(saved, func(x, y SavedPeriod) int {
		return cmp.Or(cmp.Compare(x.Start, y.Start), cmp.Compare(x.Dimension, y.Dimension), cmp.Compare(x.Tag, y.Tag))
	})
	return saved
}

// restorePeriods comes after the other counts and the rows.
func (s *Store) restorePeriods(saved Saved, every cell.Period) bool {
	if every == "" {
		return len(saved.Periods) == 0 && len(saved.Rows.Period) == 0
	}
	misplaced := func(day cell.Day) bool { return !day.Starts(every) }
	if len(saved.Rows.Period) != len(s.Rows.A) || slices.ContainsFunc(saved.Rows.Period, misplaced) {
		return false
	}

	votes := map[int32]int64{} // by dimension; bounding them keeps every sum from overflowing
	for _, period := range saved.Periods {
		key := periodKey{period.Start, period.Dimension, period.Tag}
		if misplaced(key.period) || !s.hasTag(key.dimension, key.tag) {
			return false
		}
		for _, c := range period.Counts {
			at, ok := s.savedCell(c)
			if !ok || votes[key.dimension]+c[3] > limit.Votes {
				return false
			}
			votes[key.dimension] += c[3]
			s.periods.at(key).add(at, c[3], len(s.overall))
		}
	}
	return s.periodsAddUp() && s.tagsAddUp()
}

func (s *Store) hasTag(dimension, tag int32) bool {
	if dimension == Overall {
		return tag == NoTag
	}
	return dimension >= 0 && int(dimension) < len(s.tags) && tag >= 0 && int(tag) < len(s.tags[dimension])
}

// periodsAddUp reports whether the periods together hold just the store's counts, overall and under each tag.
func (s *Store) periodsAddUp() bool {
	left := periodCounts{}
	for key, counter := range s.periods {
		if key.dimension == Overall || key.tag != NoTag {
			left.at(periodKey{cell.NoDay, key.dimension, key.tag}).addAll(counter, -1, len(s.overall))
		}
	}
	for c, n := range s.overall {
		left.at(periodKey{cell.NoDay, Overall, NoTag}).add(int32(c), n, len(s.overall))
	}
	for dimension, counters := range s.tags {
		for tag := range counters {
			left.at(periodKey{cell.NoDay, int32(dimension), int32(tag)}).addAll(&counters[tag], 1, len(s.overall))
		}
	}
	return left.allZero()
}

// tagsAddUp reports whether, in each period, the tags of each dimension together hold just the period's votes.
func (s *Store) tagsAddUp() bool {
	left := periodCounts{}
	for key, counter := range s.periods {
		if key.dimension != Overall {
			left.at(periodKey{key.period, key.dimension, NoTag}).addAll(counter, -1, len(s.overall))
			continue
		}
		for dimension := range int32(len(s.tags)) {
			left.at(periodKey{key.period, dimension, NoTag}).addAll(counter, 1, len(s.overall))
		}
	}
	return left.allZero()
}

func (p periodCounts) allZero() bool {
	for _, counter := range p {
		if !counter.isEmpty() {
			return false
		}
	}
	return true
}
