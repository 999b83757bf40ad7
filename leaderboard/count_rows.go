package leaderboard

import (
	"cmp"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/tally"
)

// countKind is what a row of counts says of its votes, besides who met, where and when.
type countKind struct {
	outcome       tally.Outcome
	share, weight float64 // share is 0 unless the outcome is Scored
}

func (k countKind) compare(other countKind) int {
	return cmp.Or(
		cmp.Compare(k.outcome, other.outcome), cmp.Compare(k.share, other.share), cmp.Compare(k.weight, other.weight))
}

// countKey tells one row of a counts table from another. It holds ids.
type countKey struct {
	a, b, tag, kind int32
	period          cell.Day
}

// countRow is one row of a counts table.
type countRow struct {
	countKey
	count int64
}

// countRows returns the votes in no order, and their kinds by id.
func countRows(c *contents) ([]countRow, []countKind) {
	var kinds tally.Interner[countKind]
	for outcome := tally.WinA; outcome <= tally.BothBad; outcome++ {
		kinds.ID(countKind{outcome: outcome, weight: 1})
	}
	kept, plain := &c.Rows, 0
	eachCount(c, func(tally.Count, int32, cell.Day) { plain++ })
	rows := make([]countRow, 0, plain+len(kept.Outcome))
	eachCount(c, func(n tally.Count, tag int32, period cell.Day) {
		rows = append(rows, countRow{countKey{n.A, n.B, tag, int32(n.Outcome - tally.WinA), period}, n.Votes})
	})

	for i, outcome := range kept.Outcome {
		kind := countKind{outcome: outcome, weight: kept.WeightOf(i)}
		if outcome == tally.Scored {
			kind.share = kept.Score[i]
		}
		key := countKey{kept.A[i], kept.B[i], tally.NoTag, kinds.ID(kind), kept.PeriodOf(i)}
		if len(c.Tags) > 0 {
			key.tag = kept.Tag(0, i)
		}
		rows = append(rows, countRow{key, kept.Votes(i)})
	}
	return rows, kinds.Values
}

// eachCount visits the votes that the store holds as counts.
func eachCount(c *contents, visit func(n tally.Count, tag int32, period cell.Day)) {
	dimension := len(c.Tags) - 1 // overall, if there is none
	if c.report.Period != "" {
		for at, n := range c.CountsByPeriod(dimension) {
			visit(n, at.Tag, at.Period)
		}
		return
	}
	untagged := c.Counts(tally.Overall, tally.NoTag)
	if dimension != tally.Overall {
		untagged = c.Untagged(dimension)
		for tag := range int32(len(c.Tags[dimension].Values)) {
			for n := range c.Counts(dimension, tag) {
				visit(n, tag, cell.NoDay)
			}
		}
	}
	for n := range untagged {
		visit(n, tally.NoTag, cell.NoDay)
	}
}

// sortRows orders rows by period, tag, models and kind. It is a radix sort, which takes the last of these first.
func sortRows(rows []countRow, names *tally.Vocabulary, kinds []countKind) []countRow {
	tags := []int32{tally.NoTag} // the place of each, by its values
	if len(names.Tags) > 0 {
		key := func(l tally.Tag) tally.Value { return l.A + "\xfe" + l.B }
		tags = estimate.Places(columnOf(names.Tags[0].Values, key))
	}
	models := estimate.Places(names.Models.Values)
	sorted := slices.SortedFunc(slices.Values(kinds), countKind.compare)
	kindPlaces := columnOf(kinds, func(k countKind) int32 {
		place, _ := slices.BinarySearchFunc(sorted, k, countKind.compare)
		return int32(place)
	})

	spare := make([]countRow, len(rows))
	for _, place := range []func(*countRow) int32{
		func(r *countRow) int32 { return kindPlaces[r.kind] },
		func(r *countRow) int32 { return models[r.b] },
		func(r *countRow) int32 { return models[r.a] },
		func(r *countRow) int32 { return tags[r.tag] },
		func(r *countRow) int32 { return int32(r.period) },
	} {
		countingSort(spare, rows, place)
		rows, spare = spare, rows
	}
	return rows
}

// countingSort copies rows in the order of their places, which are not negative. Equals keep their order.
func countingSort(into, rows []countRow, place func(*countRow) int32) {
	var next []int // first the size of each place, and then where its next row goes
	for i := range rows {
		p := int(place(&rows[i]))
		if p >= len(next) {
			next = append(next, make([]int, p+1-len(next))...)
		}
		next[p]++
	}
	start := 0
	for p, size := range next {
		next[p] = start
		start += size
	}
	for i := range rows {
		p := place(&rows[i])
		into[next[p]] = rows[i]
		next[p]++
	}
}

// mergeRows returns each key of the sorted rows once, with its sum.
func mergeRows(rows []countRow) (keys []countKey, counts []int64) {
	keys, counts = make([]countKey, 0, len(rows)), make([]int64, 0, len(rows))
	for i, r := range rows {
		if i == 0 || r.countKey != rows[i-1].countKey {
			keys, counts = append(keys, r.countKey), append(counts, 0)
		}
		counts[len(counts)-1] += r.count
	}
	return keys, counts
}
