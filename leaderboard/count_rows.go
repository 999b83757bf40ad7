package leaderboard

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/parallel"
	"github.com/btrank/btrank/internal/tally"
)

// countKind is what a row of counts says of its votes, besides who met, where and when.
type countKind struct {
	outcome       tally.Outcome
	share, weight float64 // share is 0 unless the outcome is Scored
	ids           [2]uint64
}

func (k countKind) compare(other countKind) int {
	return cmp.Or(
		cmp.Compare(k.outcome, other.outcome), cmp.Compare(k.share, other.share), cmp.Compare(k.weight, other.weight),
		slices.Compare(k.ids[:], other.ids[:]))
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
	starts  []int        // of each group in the table, and then its length
	kinds   []countKind  // by id
	workers int
}

// gatherRows returns the votes by group, in no order, and their kinds by id.
func gatherRows(c *contents) (map[countGroup][]countRow, []countKind) {
	groups := map[countGroup][]countRow{}
	var last countGroup
	// Most groups come in one run. They share one allocation, so that they leave the store's memory in one piece.
	run := make([]countRow, 0, likelyRows(c))
	flush := func() {
		if earlier := groups[last]; earlier != nil {
			groups[last], run = append(earlier, run...), run[:0]
		} else if len(run) > 0 {
			groups[last], run = slices.Clip(run), run[len(run):]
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
		kind.ids = [2]uint64{kept.ID(tally.Prompts, i), kept.ID(tally.Voters, i)}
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

// likelyRows returns about how many rows the counts under a tag will make.
func likelyRows(c *contents) (rows int) {
	for dimension, tags := range c.Tags {
		for tag := range int32(len(tags.Values)) {
			rows += c.MaxCounts(dimension, tag)
		}
	}
	return rows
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
		tags = estimate.Places(lists.Map(c.Tags[0].Values, key))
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
	err := parallel.Each(ctx, len(groups), workers, func(i int) error {
		rows := byGroup[groups[i]]
		slices.SortFunc(rows, compare)
		all.rows[i] = mergeRows(rows)
		return nil
	})
	all.starts = make([]int, len(groups)+1)
	for i, rows := range all.rows {
		all.starts[i+1] = all.starts[i] + len(rows)
	}
	return all, err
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

// fillByGroup returns a column whose cells are set by fill, group by group.
func fillByGroup[T any](all *countRows, fill func(group int, cells []T)) []T {
	column := make([]T, all.starts[len(all.groups)])
	// No job fails, and all are short.
	_ = parallel.Each(context.Background(), len(all.groups), all.workers, func(group int) error {
		fill(group, column[all.starts[group]:all.starts[group+1]])
		return nil
	})
	return column
}

// cellsOf returns one cell for each row.
func cellsOf[T any](all *countRows, get func(countRow) T) []T {
	return fillByGroup(all, func(group int, cells []T) {
		for i, row := range all.rows[group] {
			cells[i] = get(row)
		}
	})
}

// groupTexts returns a column whose text is the same throughout each group. It does not need the rows.
func (all *countRows) groupTexts(name string, text func(countGroup) string) Column {
	texts := lists.Map(all.groups, text)
	return Column{Name: name, Texts: fillByGroup(all, func(group int, cells []string) {
		for i := range cells {
			cells[i] = texts[group]
		}
	})}
}
