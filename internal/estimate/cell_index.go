package estimate

import "github.com/btrank/btrank/internal/tally"

// maxTabledModels is the most models whose cells are found in a table rather than in a map.
const maxTabledModels = 1024

// cellIndex finds a cell by its two models and its outcome, which is not Scored. It starts empty.
type cellIndex struct {
	models int
	table  []int32 // the index + 1, or 0
	sparse map[int]int32
}

func newCellIndex(models int) *cellIndex {
	if models > maxTabledModels {
		return &cellIndex{models: models, sparse: map[int]int32{}}
	}
	return &cellIndex{models: models, table: make([]int32, 4*models*models)}
}

func (c *cellIndex) key(a, b int32, outcome tally.Outcome) int {
	return 4*(int(a)*c.models+int(b)) + int(outcome-tally.WinA)&3
}

// get returns −1 for a key that has not been set.
func (c *cellIndex) get(key int) int32 {
	if c.sparse != nil {
		return c.sparse[key] - 1
	}
	return c.table[key] - 1
}

func (c *cellIndex) set(key int, index int32) {
	if c.sparse != nil {
		c.sparse[key] = index + 1
	} else {
		c.table[key] = index + 1
	}
}

// forget empties the index, which holds none but the given cells, from either side.
func (c *cellIndex) forget(cells []Cell) {
	clear(c.sparse)
	for i := 0; c.sparse == nil && i < len(cells); i++ {
		cell := &cells[i]
		c.table[c.key(cell.A, cell.B, cell.Outcome)], c.table[c.key(cell.B, cell.A, cell.Outcome.Swapped())] = 0, 0
	}
}
