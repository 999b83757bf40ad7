package estimate

import "github.com/btrank/btrank/bt"

// categories holds a design's votes, in columns. A category is a number of votes that resampling need not tell apart.
type categories struct {
	row, cluster []int32
	count        []int64
	kind         []int32  // an index into effects
	effects      []effect // those of the common kinds, then one for each other category

	// byKind lists, for each row, its category of each common kind, or one past the last category if it has none.
	// It is nil unless it holds them all, and most rows have several.
	byKind [][commonKinds]int32
}

// effect is what one vote adds to its row. tie is 0 unless ties are a third outcome.
type effect struct{ winA, winB, tie float64 }

// The common kinds are a win, a loss and a tie of weight 1. After them comes the vote that the fit drops.
const (
	commonKinds = 3
	droppedKind = commonKinds
)

func newCategories(room int, ties bt.TieModel, clustered, weighted bool) categories {
	c := categories{row: make([]int32, 0, room), count: make([]int64, 0, room), kind: make([]int32, 0, room)}
	if clustered {
		c.cluster = make([]int32, 0, room)
	}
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

// continues reports whether the last category has a row and a cluster.
func (c *categories) continues(row, cluster int32) bool {
	last := len(c.row) - 1
	return last >= 0 && c.row[last] == row && (c.cluster == nil || c.cluster[last] == cluster)
}

// add adds some equal votes. Ties and both-bad votes are neighbours, and mostly one category.
func (c *categories) add(row, cluster, kind int32, count int64) {
	if last := len(c.row) - 1; c.continues(row, cluster) && c.kind[last] == kind {
		c.count[last] += count
		return
	}
	c.row, c.count, c.kind = append(c.row, row), append(c.count, count), append(c.kind, kind)
	if c.cluster != nil {
		c.cluster = append(c.cluster, cluster)
	}
}

// addWeighted is add for votes that have an effect of their own. Were they plain, they would have the given kind.
func (c *categories) addWeighted(row, cluster, kind int32, e effect, count int64) {
	switch last := len(c.row) - 1; {
	case c.continues(row, cluster) && e == c.effects[c.kind[last]]:
		kind = c.kind[last]
	case e == effect{}:
		kind = droppedKind
	case e != c.effects[kind]:
		kind = int32(len(c.effects))
		c.effects = append(c.effects, e)
	}
	c.add(row, cluster, kind, count)
}

// listByKind sets byKind, where it can.
func (c *categories) listByKind(rows int) {
	if c.cluster != nil || len(c.effects) > droppedKind+1 || len(c.row) < 3*rows/2 {
		return
	}
	none := int32(len(c.row))
	byKind := make([][commonKinds]int32, rows)
	for row := range byKind {
		byKind[row] = [commonKinds]int32{none, none, none}
	}
	for category, kind := range c.kind {
		if kind == droppedKind {
			continue
		}
		if byKind[c.row[category]][kind] != none {
			return
		}
		byKind[c.row[category]][kind] = int32(category)
	}
	c.byKind = byKind
}

// fill sets counts from the number of votes of each category. Drawing votes first and weighing them after
// is what keeps heavy weights from narrowing an interval.
func (c *categories) fill(counts bt.Counts, drawn []int64) {
	clearCounts(counts)
	rows, kinds, effects := c.row, c.kind[:len(c.row)], c.effects
	winsA, winsB := counts.WinsA, counts.WinsB[:len(counts.WinsA)]
	for category, n := range drawn[:len(rows)] {
		row, e := rows[category], &effects[kinds[category]]
		winsA[row] += float64(n) * e.winA
		winsB[row] += float64(n) * e.winB
	}
	if counts.Ties != nil {
		for category, row := range rows {
			counts.Ties[row] += float64(drawn[category]) * effects[kinds[category]].tie
		}
	}
}

// fillByKind is a quicker fill, for ties that are half wins. drawn has a 0 after the last category.
func (c *categories) fillByKind(counts bt.Counts, drawn []int64) {
	winsA, winsB := counts.WinsA[:len(c.byKind)], counts.WinsB[:len(c.byKind)]
	for row := range c.byKind {
		of := &c.byKind[row]
		wins, losses, ties := drawn[of[0]], drawn[of[1]], drawn[of[2]]
		winsA[row], winsB[row] = float64(2*wins+ties)/2, float64(2*losses+ties)/2
	}
}

func clearCounts(counts bt.Counts) {
	clear(counts.WinsA)
	clear(counts.WinsB)
	clear(counts.Ties)
}

// addTo adds n votes to a row.
func (e *effect) addTo(counts *bt.Counts, row int32, n float64) {
	counts.WinsA[row] += n * e.winA
	counts.WinsB[row] += n * e.winB
	if counts.Ties != nil {
		counts.Ties[row] += n * e.tie
	}
}
