package estimate

import "github.com/btrank/btrank/bt"

// byKind lists, for each row, its category of a win, of a loss and of a tie, or one past the last category
// where it has none. Filling a resample's counts from it takes half the time of [fill].
type byKind [][droppedKind]int32

// listByKind returns nil unless the list would hold every category, and most rows have several.
func (d *design) listByKind() byKind {
	c := &d.categories
	if d.Ties != bt.HalfWins || d.portions != nil || len(c.effects) > droppedKind+1 || len(c.row) < 3*len(d.A)/2 {
		return nil
	}
	none := int32(len(c.row))
	list := make(byKind, len(d.A))
	for row := range list {
		list[row] = [droppedKind]int32{none, none, none}
	}
	for category, kind := range c.kind {
		if kind == droppedKind {
			continue
		}
		if list[c.row[category]][kind] != none {
			return nil
		}
		list[c.row[category]][kind] = int32(category)
	}
	return list
}

// fill is a [filler]. drawn has a 0 after the last category.
func (list byKind) fill(counts bt.Counts, drawn []int64) {
	winsA, winsB := counts.WinsA[:len(list)], counts.WinsB[:len(list)]
	for row := range list {
		of := &list[row]
		wins, losses, ties := drawn[of[0]], drawn[of[1]], drawn[of[2]]
		winsA[row], winsB[row] = float64(2*wins+ties)/2, float64(2*losses+ties)/2
	}
}
