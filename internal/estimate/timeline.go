package estimate

import (
	"math"
	"slices"
	"sort"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/tally"
)

// minFade is the weight under which a faded vote is left out.
const minFade = 1e-4

// Timeline is the votes of a store, period by period. It holds only the periods that have votes, and an index
// counts those. It is safe for concurrent use.
type Timeline struct {
	Starts []cell.Day // the first day of each period, in order

	every     cell.Period
	halfLife  float64
	models    int // in the store
	storeRows *tally.Rows
	kinds     []Cell        // the distinct plain votes, without counts
	plain     [][]kindCount // by period; no kind comes twice
	rows      []int32       // period after period
	rowStarts []int         // where those of each period start, and then their end
	shared    *sharedOrders // of all the rows; nil until [Timeline.OrderByID]
}

type kindCount struct {
	kind  int32
	votes int64
}

// NewTimeline sorts the votes of a store into periods, in which the store's own must nest. Unless sides matter to
// the fit, it takes A beating B from either side for the same vote. With a halfLife other than 0, votes fade.
func NewTimeline(store *tally.Store, every cell.Period, sidesMatter bool, halfLife float64) *Timeline {
	t := &Timeline{every: every, halfLife: halfLife, models: len(store.Models.Values), storeRows: &store.Rows}
	if halfLife > 0 {
		t.storeRows = store.Unfolded() // as only rows have discounts
	}
	kinds := kindIndex{sidesMatter: sidesMatter, numbers: map[uint64]int32{}}
	indexOf := map[cell.Day]int{} // by the first day of one of the store's periods
	for _, day := range store.Periods() {
		if start := day.StartOf(every); len(t.Starts) == 0 || start != t.Starts[len(t.Starts)-1] {
			t.Starts, t.plain = append(t.Starts, start), append(t.plain, nil)
		}
		last := len(t.Starts) - 1
		indexOf[day] = last
		if halfLife == 0 {
			t.plain[last] = kinds.add(t.plain[last], store, day)
		}
	}
	t.kinds = kinds.cells

	// Rows mostly come in order of time, so that a look-up serves many.
	byPeriod := make([][]int32, len(t.Starts))
	dayOf := func(row int32) cell.Day { return t.storeRows.PeriodOf(int(row)) }
	for rows := range lists.Runs(t.storeRows.Held(), func(x, y int32) bool { return dayOf(x) == dayOf(y) }) {
		if index, timed := indexOf[dayOf(rows[0])]; timed {
			byPeriod[index] = append(byPeriod[index], rows...)
		}
	}
	t.rows, t.rowStarts = slices.Concat(byPeriod...), []int{0}
	for period, rows := range byPeriod {
		t.rowStarts = append(t.rowStarts, t.rowStarts[period]+len(rows))
	}
	return t
}

// kindIndex numbers the distinct plain votes.
type kindIndex struct {
	sidesMatter bool
	numbers     map[uint64]int32
	cells       []Cell // by kind
	places      []int  // by kind: where it was last put in a list
}

// add merges the plain votes of one of a store's periods into a list.
func (k *kindIndex) add(list []kindCount, store *tally.Store, period cell.Day) []kindCount {
	for count := range store.PeriodCounts(period) {
		c := Cell{A: count.A, B: count.B, Row: Plain, Outcome: count.Outcome}
		if !k.sidesMatter {
			c.A, c.B, c.Outcome = turned(c.A, c.B, c.Outcome)
		}
		key := uint64(c.A)<<34 | uint64(c.B)<<3 | uint64(c.Outcome)
		kind, known := k.numbers[key]
		if !known {
			kind = int32(len(k.cells))
			k.numbers[key], k.cells, k.places = kind, append(k.cells, c), append(k.places, 0)
		}
		if place := k.places[kind]; place >= len(list) || list[place].kind != kind {
			k.places[kind], list = len(list), append(list, kindCount{kind, 0})
		}
		list[k.places[kind]].votes += count.Votes
	}
	return list
}

// age returns how many periods one lies before another, the empty ones included.
func (t *Timeline) age(index, now int) int {
	return t.Starts[now].Number(t.every) - t.Starts[index].Number(t.every)
}

// Window returns the votes of a period and of those before it, length in all. A length of 0 sets no bound.
func (t *Timeline) Window(now, length int) Votes {
	first := 0
	if length > 0 {
		first = sort.Search(now, func(index int) bool { return t.age(index, now) < length })
	}
	return t.votes(first, now+1)
}

// votes returns those of the periods from first up to, but without, end.
func (t *Timeline) votes(first, end int) Votes {
	plain := t.plain[first]
	if end > first+1 {
		plain = t.sum(t.plain[first:end])
	}
	cells := make([]Cell, len(plain))
	for i, count := range plain {
		cells[i] = t.kinds[count.kind]
		cells[i].Count = count.votes
	}
	votes := Votes{Counts: cells, Store: t.storeRows, Rows: t.rows[t.rowStarts[first]:t.rowStarts[end]]}
	if t.shared != nil && len(t.rows) <= maxPassedOver*len(votes.Rows) {
		votes.shared = new(*t.shared)
		votes.shared.first = int32(t.rowStarts[first])
	}
	return votes
}

func (t *Timeline) sum(periods [][]kindCount) []kindCount {
	sums := make([]kindCount, len(t.kinds))
	for _, counts := range periods {
		for _, count := range counts {
			sums[count.kind] = kindCount{count.kind, sums[count.kind].votes + count.votes}
		}
	}
	return slices.DeleteFunc(sums, func(sum kindCount) bool { return sum.votes == 0 })
}

// Faded returns the votes up to the end of a period, each of which has faded to 0.5^(its age / the half-life).
func (t *Timeline) Faded(now int) Votes {
	fade := func(period int) float64 { return math.Exp2(-float64(t.age(period, now)) / t.halfLife) }
	first := sort.Search(now, func(period int) bool { return fade(period) >= minFade })
	votes := t.votes(first, now+1)
	fades := &votes.fades
	fades.levelOf = make([]int32, len(votes.Rows))
	for period := first; period <= now; period++ {
		rows := fades.levelOf[t.rowStarts[period]-t.rowStarts[first] : t.rowStarts[period+1]-t.rowStarts[first]]
		// With a very long half-life, neighbours may have faded alike.
		fades.levels = slices.Compact(append(fades.levels, fade(period)))
		for i := range rows {
			rows[i] = int32(len(fades.levels) - 1)
		}
	}
	return votes
}
