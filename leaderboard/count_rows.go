package leaderboard

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/parallel"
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

// countRow is one row of a counts table, within its group. It holds ids.
type countRow struct {
	a, b, kind int32
	count      int64
}

// countGroup is what a run of rows has in common.
type countGroup struct {
	period cell.Day
	tag    int32
}

// countRows are the rows of a counts table. Each group is sorted alone, which keeps the work in the cache.
type countRows struct {
	groups  []countGroup // sorted
	rows    [][]countRow // of each group
	kinds   []countKind  // by id
	workers int
}

// gatherRows returns the votes by group, in no order, and their kinds by id.
func gatherRows(c *contents) (map[countGroup][]countRow, []countKind) {
	groups := map[countGroup][]countRow{}
	var last countGroup
	var run []countRow // most groups come in one run, and so are allocated once
	flush := func() {
		if len(run) > 0 {
			groups[last], run = append(groups[last], run...), run[:0]
		}
	}
	add := func(group countGroup, row countRow) {
		if group != last {
			flush()
		}
		last, run = group, append(run, row)
	}

	var kinds tally.Interner[countKind]
	for outcome := tally.WinA; outcome <= tally.BothBad; outcome++ {
		kinds.ID(countKind{outcome: outcome, weight: 1})
	}
	eachCount(c, func(n tally.Count, tag int32, period cell.Day) {
		add(countGroup{period, tag}, countRow{n.A, n.B, int32(n.Outcome - tally.WinA), n.Votes})
	})
	kept := &c.Rows
	for i, outcome := range kept.Outcome {
		group, kind := countGroup{kept.PeriodOf(i), tally.NoTag}, countKind{outcome: outcome, weight: kept.WeightOf(i)}
		if len(c.Tags) > 0 {
			group.tag = kept.Tag(0, i)
		}
		if outcome == tally.Scored {
			kind.share = kept.Score[i]
		}
		add(group, countRow{kept.A[i], kept.B[i], kinds.ID(kind), kept.Votes(i)})
	}
	flush()
	return groups, kinds.Values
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

// sortedRows returns the distinct votes, by period, tag, models and kind.
func sortedRows(ctx context.Context, c *contents, workers int) (*countRows, error) {
	byGroup, kinds := gatherRows(c)
	tags := []int32{tally.NoTag} // the place of each, by its values
	if len(c.Tags) > 0 {
		key := func(l tally.Tag) tally.Value { return l.A + "\xfe" + l.B }
		tags = estimate.Places(columnOf(c.Tags[0].Values, key))
	}
	groups := slices.SortedFunc(maps.Keys(byGroup), func(x, y countGroup) int {
		return cmp.Or(cmp.Compare(x.period, y.period), cmp.Compare(tags[x.tag], tags[y.tag]))
	})

	models := estimate.Places(c.Models.Values)
	compare := func(x, y countRow) int {
		if x.a != y.a {
			return int(models[x.a] - models[y.a])
		}
		if x.b != y.b {
			return int(models[x.b] - models[y.b])
		}
		return kinds[x.kind].compare(kinds[y.kind])
	}
	all := &countRows{groups: groups, rows: make([][]countRow, len(groups)), kinds: kinds, workers: workers}
	return all, parallel.Each(ctx, len(groups), workers, func() func(int) error {
		return func(i int) error {
			rows := byGroup[groups[i]]
			slices.SortFunc(rows, compare)
			all.rows[i] = mergeRows(rows)
			return nil
		}
	})
}

// mergeRows adds up the sorted rows that differ only in their counts.
func mergeRows(rows []countRow) []countRow {
	merged := rows[:1]
	for _, r := range rows[1:] {
		if last := &merged[len(merged)-1]; last.a == r.a && last.b == r.b && last.kind == r.kind {
			last.count += r.count
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}

// cellsOf returns one cell for each row, given the number of its group.
func cellsOf[T any](all *countRows, get func(group int, r countRow) T) []T {
	starts := make([]int, len(all.rows)+1)
	for i, rows := range all.rows {
		starts[i+1] = starts[i] + len(rows)
	}
	cells := make([]T, starts[len(all.rows)])
	// No job fails, and all are short.
	_ = parallel.Each(context.Background(), len(all.rows), all.workers, func() func(int) error {
		return func(group int) error {
			for i, r := range all.rows[group] {
				cells[starts[group]+i] = get(group, r)
			}
			return nil
		}
	})
	return cells
}

// groupTexts returns a column whose text is the same throughout each group.
func (all *countRows) groupTexts(name string, text func(countGroup) string) Column {
	texts := columnOf(all.groups, text)
	return Column{Name: name, Texts: cellsOf(all, func(group int, _ countRow) string { return texts[group] })}
}
