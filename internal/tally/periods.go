package tally

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/btrank/btrank/internal/cell"
)

// periodCounts holds the plain votes once more, period by period, if they came with periods. Each is counted
// overall and under its tag in every dimension, so that a period can be taken out of all the other counts.
type periodCounts map[periodKey]*counter

// periodKey names the votes of one period with one tag. Unlike the other counts, these have [NoTag] too.
type periodKey struct {
	period    cell.Day // its first day, or [cell.NoDay] for the votes without a time
	dimension int32    // or Overall
	tag       int32
}

func (b *Block) periodKey(dimension, row int) periodKey {
	if dimension == Overall {
		return periodKey{b.Period[row], Overall, NoTag}
	}
	return periodKey{b.Period[row], int32(dimension), b.Tag(dimension, row)}
}

// renamed returns the key under new ids for the tags of each dimension.
func (k periodKey) renamed(tags [][]int32) periodKey {
	if k.dimension != Overall {
		k.tag = tags[k.dimension][k.tag]
	}
	return k
}

// at returns the counter of a key, which it adds if it is new.
func (p periodCounts) at(key periodKey) *counter {
	found := p[key]
	if found == nil {
		found = &counter{}
		p[key] = found
	}
	return found
}

func (p periodCounts) clone() periodCounts {
	clone := maps.Clone(p)
	for key, counter := range p {
		clone[key] = new(counter.clone())
	}
	return clone
}

// countPeriods counts a block of plain votes, given the cell of each.
func (s *Store) countPeriods(block *Block, cells []int32) {
	if block.Period == nil {
		return
	}
	for dimension := Overall; dimension < len(block.Tags); dimension++ {
		var last periodKey
		var counter *counter
		for row, c := range cells {
			if key := block.periodKey(dimension, row); counter == nil || key != last {
				last, counter = key, s.periods.at(key)
			}
			counter.add(c, block.Votes(row), len(s.overall))
		}
	}
}

// uncountPeriod takes the one vote of a block out of its period, or else changes nothing.
func (s *Store) uncountPeriod(vote *Block, c int32) bool {
	if vote.Period == nil {
		return true
	}
	var counters []*counter
	for dimension := Overall; dimension < len(vote.Tags); dimension++ {
		counter := s.periods[vote.periodKey(dimension, 0)]
		if counter == nil || counter.get(c) < vote.Votes(0) {
			return false
		}
		counters = append(counters, counter)
	}
	for _, counter := range counters {
		counter.add(c, -vote.Votes(0), len(s.overall))
	}
	return true
}

// Regroup puts each vote in the period of another kind that holds its own.
func (s *Store) Regroup(every cell.Period) {
	for key, counter := range maps.Clone(s.periods) {
		if start := key.period.StartOf(every); start != key.period {
			delete(s.periods, key)
			s.periods.at(periodKey{start, key.dimension, key.tag}).addAll(counter, 1, len(s.overall))
		}
	}
	for row, day := range s.Rows.Period {
		s.Rows.Period[row] = day.StartOf(every)
	}
}

// Periods returns the first days of the periods that have votes, in order, without [cell.NoDay].
func (s *Store) Periods() []cell.Day {
	held := map[cell.Day]bool{}
	for key, counter := range s.periods {
		if !counter.isEmpty() {
			held[key.period] = true
		}
	}
	last := cell.NoDay // as rows mostly come in order of time
	for row, day := range s.Rows.Period {
		if day != last && s.Rows.Votes(row) > 0 {
			held[day], last = true, day
		}
	}
	delete(held, cell.NoDay)
	return slices.Sorted(maps.Keys(held))
}

// Untimed returns the number of votes that have no time, in a store that keeps periods.
func (s *Store) Untimed() (votes int64) {
	for count := range s.PeriodCounts(cell.NoDay) {
		votes += count.Votes
	}
	for row, day := range s.Rows.Period {
		if day == cell.NoDay {
			votes += s.Rows.Total(row)
		}
	}
	return votes
}

// PeriodCounts yields the plain votes of one period, in no particular order.
func (s *Store) PeriodCounts(period cell.Day) iter.Seq[Count] {
	return s.countsOf(cmp.Or(s.periods[periodKey{period, Overall, NoTag}], &counter{}))
}

// Unfolded returns the rows, without their tags, and after them a row for each count of each period.
func (s *Store) Unfolded() *Rows {
	var counts Block
	for at, c := range s.CountsByPeriod(Overall) {
		counts.A, counts.B = append(counts.A, c.A), append(counts.B, c.B)
		counts.Outcome, counts.Count = append(counts.Outcome, c.Outcome), append(counts.Count, c.Votes)
		counts.Period = append(counts.Period, at.Period)
	}
	if len(counts.A) == 0 {
		return &s.Rows
	}
	rows := &Rows{Block: counts}
	if held := s.Rows.Held(); len(held) > 0 {
		rows = s.Rows.Some(held)
		rows.append(&counts)
	}
	return rows
}

// PeriodTag is a period, and a tag in some dimension.
type PeriodTag struct {
	Period cell.Day
	Tag    int32
}

// CountsByPeriod yields all the plain votes, each with its period and its tag in a dimension or in [Overall].
func (s *Store) CountsByPeriod(dimension int) iter.Seq2[PeriodTag, Count] {
	return func(yield func(PeriodTag, Count) bool) {
		for key, counter := range s.periods {
			if int(key.dimension) != dimension {
				continue
			}
			for count := range s.countsOf(counter) {
				if !yield(PeriodTag{key.period, key.tag}, count) {
					return
				}
			}
		}
	}
}

// DropBefore takes out the votes of the periods that start before a day. Those without a time stay.
// It returns how many votes and ballots it has dropped.
func (s *Store) DropBefore(day cell.Day) (dropped int64) {
	isEarlier := func(period cell.Day) bool { return period != cell.NoDay && period < day }
	for key, counter := range s.periods {
		if !isEarlier(key.period) {
			continue
		}
		delete(s.periods, key)
		if key.dimension == Overall {
			for c, n := range counter.all() {
				s.overall[c] -= n
				s.Votes -= n
				dropped += n
			}
		} else if key.tag != NoTag {
			s.tags[key.dimension][key.tag].addAll(counter, -1, len(s.overall))
		}
	}

	var kept []int32
	for _, row := range s.Rows.Held() {
		if isEarlier(s.Rows.PeriodOf(int(row))) {
			s.Votes -= s.Rows.Total(int(row))
			dropped += s.Rows.Votes(int(row))
		} else {
			kept = append(kept, row)
		}
	}
	var rows Rows
	if len(kept) > 0 {
		rows.Gather(s.Rows.withLinks(kept), &s.Rows.Block)
	}
	s.Rows = rows

	// A rolling window must forget the voters who have left it.
	voters := NewNames()
	for row, voter := range s.Rows.Voter {
		s.Rows.Voter[row] = voters.ID(s.Voters.Name(voter))
	}
	s.Voters = voters
	return dropped
}
