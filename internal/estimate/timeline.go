package estimate

import (
	"math"
	"slices"
	"sort"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/tally"
)

// minFade is the weight under which a faded vote is left out.
const minFade = 1e-4

// Timeline is the votes of a store, period by period. It holds only the periods that have votes, and an index
// counts those. It is safe for concurrent use.
type Timeline struct {
	Starts []cell.Day // the first day of each period, in order

	every     cell.Period
	models    int // in the store
	storeRows *tally.Rows
	kinds     []Cell        // the distinct plain votes, without counts
	plain     [][]kindCount // by period; no kind comes twice
	rows      [][]int32     // by period
}

type kindCount struct {
	kind  int32
	votes int64
}

// NewTimeline sorts the votes of a store into periods, in which the store's own must nest. Unless sides
// matter to the fit, it takes A beating B from either side for the same vote.
func NewTimeline(store *tally.Store, every cell.Period, sidesMatter bool) *Timeline {
	t := &Timeline{every: every, models: len(store.Models.Values), storeRows: &store.Rows}
	kinds := kindIndex{sidesMatter: sidesMatter, numbers: map[uint64]int32{}}
	indexOf := map[cell.Day]int{} // by the first day of one of the store's periods
	for _, day := range store.Periods() {
		if start := day.StartOf(every); len(t.Starts) == 0 || start != t.Starts[len(t.Starts)-1] {
			t.Starts, t.plain = append(t.Starts, start), append(t.plain, nil)
		}
		last := len(t.Starts) - 1
		indexOf[day] = last
		t.plain[last] = kinds.add(t.plain[last], store, day)
	}
	t.kinds = kinds.cells

	t.rows = make([][]int32, len(t.Starts))
	for _, row := range store.Rows.Held() {
		if index, timed := indexOf[store.Rows.PeriodOf(int(row))]; timed {
			t.rows[index] = append(t.rows[index], row)
		}
	}
	return t
}

// OrderByPair puts each period's rows nearly in the order of a sample's cells, given the models' [Places]. That
// changes no result. It pays where each board copies its rows to weigh them, as it then reads the weights in turn.
func (t *Timeline) OrderByPair(places []int32) {
	for _, rows := range t.rows {
		keys := make([]keyed, len(rows))
		for i, row := range rows {
			a, b := uint32(places[t.storeRows.A[row]]), uint32(places[t.storeRows.B[row]])
			keys[i] = newKeyed(min(a, b)<<16|max(a, b), row)
		}
		slices.Sort(keys)
		for i, key := range keys {
			rows[i] = key.index()
		}
	}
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
	return Votes{cells, t.storeRows, slices.Concat(t.rows[first:end]...)}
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

// Faded returns the votes up to the end of a period, each of which has faded to 0.5^(its age / halfLife).
func (t *Timeline) Faded(now int, halfLife float64) Votes {
	var rows []int32
	var plain tally.Block
	fades := map[cell.Day]float64{}
	for index := now; index >= 0; index-- {
		fade := math.Exp2(-float64(t.age(index, now)) / halfLife)
		if fade < minFade {
			break
		}
		rows, fades[t.Starts[index]] = append(rows, t.rows[index]...), fade
		for _, count := range t.plain[index] {
			c := t.kinds[count.kind]
			plain.A, plain.B = append(plain.A, c.A), append(plain.B, c.B)
			plain.Outcome, plain.Count = append(plain.Outcome, c.Outcome), append(plain.Count, count.votes)
			plain.Period = append(plain.Period, t.Starts[index])
		}
	}

	faded := t.storeRows.Some(rows, &plain)
	faded.Fade = make([]float64, len(faded.A))
	for row, day := range faded.Period {
		if row > 0 && day == faded.Period[row-1] {
			faded.Fade[row] = faded.Fade[row-1]
		} else {
			faded.Fade[row] = fades[day.StartOf(t.every)]
		}
	}
	return Votes{Store: faded, Rows: faded.Held()}
}
