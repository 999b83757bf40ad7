package estimate

import "github.com/btrank/btrank/bt"

// categories holds a design's votes, in columns. A category is a number of votes that resampling need not tell apart.
type categories struct {
	row     []int32
	count   []int64
	kind    []int32  // an index into effects
	effects []effect // those of the common kinds, then one for each other category
}

// effect is what one vote adds to its row. tie is 0 unless ties are a third outcome.
type effect struct{ winA, winB, tie float64 }

// The common kinds are a win, a loss and a tie of weight 1. After them comes the vote that the fit drops.
const droppedKind = 3

func newCategories(room int, ties bt.TieModel, weighted bool) categories {
	c := categories{row: make([]int32, 0, room), count: make([]int64, 0, room), kind: make([]int32, 0, room)}
	if weighted {
		c.effects = make([]effect, 0, room+droppedKind+1)
	}
	tie := effect{tie: 1}
	if ties == bt.HalfWins {
		tie = effect{winA: 0.5, winB: 0.5}
	}
	c.effects = append(c.effects, effect{winA: 1}, effect{winB: 1}, tie, effect{})
	return c
}

// continues reports whether the last category is of a row.
func (c *categories) continues(row int32) bool { return len(c.row) > 0 && c.row[len(c.row)-1] == row }

// add adds some equal votes. Ties and both-bad votes are neighbours, and mostly one category.
func (c *categories) add(row, kind int32, count int64) {
	if last := len(c.row) - 1; c.continues(row) && c.kind[last] == kind {
		c.count[last] += count
		return
	}
	c.row, c.count, c.kind = append(c.row, row), append(c.count, count), append(c.kind, kind)
}

// addWeighted is add for votes that have an effect of their own. Were they plain, they would have the given kind.
func (c *categories) addWeighted(row, kind int32, e effect, count int64) {
	switch last := len(c.row) - 1; {
	case c.continues(row) && e == c.effects[c.kind[last]]:
		kind = c.kind[last]
	case e == effect{}:
		kind = droppedKind
	case e != c.effects[kind]:
		kind = int32(len(c.effects))
		c.effects = append(c.effects, e)
	}
	c.add(row, kind, count)
}

// fill sets counts from the number of votes of each category. Drawing votes first and weighing them after
// is what keeps heavy weights from narrowing an interval.
func fill[T int64 | float64](c *categories, counts bt.Counts, drawn []T) {
	clear(counts.WinsA)
	clear(counts.WinsB)
	clear(counts.Ties)
	rows, kinds, effects := c.row, c.kind[:len(c.row)], c.effects
	winsA, winsB := counts.WinsA, counts.WinsB[:len(counts.WinsA)]
	// A row's categories come together. Its sums stay in registers, or each would wait for the last to be stored.
	var a, b float64
	last := int32(-1)
	for category, n := range drawn[:len(rows)] {
		row, e := rows[category], &effects[kinds[category]]
		if row != last {
			a, b, last = 0, 0, row
		}
		a += float64(n) * e.winA
		b += float64(n) * e.winB
		winsA[row], winsB[row] = a, b
	}
	if counts.Ties != nil {
		for category, row := range rows {
			counts.Ties[row] += float64(drawn[category]) * effects[kinds[category]].tie
		}
	}
}
