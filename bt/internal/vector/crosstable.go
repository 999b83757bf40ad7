package vector

// Crosstable holds the wins of every pair of competitors, whether they met or not. Where many did, its gradient
// is several times as quick as one that follows a list of pairs, as it looks nothing up.
//
// The upper triangle is cut into tiles, which are stored in the order in which they are read.
type Crosstable struct {
	tiles  []tile
	places []int32 // of each listed pair: tilePairs × its tile, plus its place there

	odds, columnSums []float64        // padded
	rowSums          [][lanes]float64 // kept apart by column within a tile
}

// tile is two rows of a register's width.
type tile struct{ winsA, winsB [tilePairs]float64 }

const tilePairs = 2 * lanes

// NewCrosstable returns a table for a list of pairs. It returns nil unless they are sorted,
// without repeats, and each has a < b.
func NewCrosstable(competitors int, a, b []int32) *Crosstable {
	size, tiles := Padded(competitors), 0
	origins := make([]int, size/2) // where each two rows would start, if they had tiles left of the diagonal
	for i := range origins {
		origins[i] = tiles - 2*i/lanes
		tiles = origins[i] + size/lanes
	}
	places := make([]int32, len(a))
	for i, row := range a {
		if row >= b[i] || i > 0 && (row < a[i-1] || row == a[i-1] && b[i] <= b[i-1]) {
			return nil
		}
		places[i] = tilePairs*(int32(origins[row/2])+b[i]/lanes) + row%2*lanes + b[i]%lanes
	}
	t := &Crosstable{
		tiles: make([]tile, tiles), places: places,
		odds: make([]float64, size), columnSums: make([]float64, size), rowSums: make([][lanes]float64, size),
	}
	for v := range t.odds {
		t.odds[v] = 1
	}
	return t
}

// Set takes the wins of the listed pairs.
func (t *Crosstable) Set(winsA, winsB []float64) {
	tiles, winsA, winsB := t.tiles, winsA[:len(t.places)], winsB[:len(t.places)]
	for i, place := range t.places {
		to, pair := &tiles[uint32(place)/tilePairs], uint32(place)%tilePairs
		to.winsA[pair], to.winsB[pair] = winsA[i], winsB[i]
	}
}

// Gradient sets the slope of the log-likelihood in each strength, given their exps, which lie within e^±300.
func (t *Crosstable) Gradient(gradient, odds []float64) {
	copy(t.odds, odds)
	clear(t.columnSums)
	if !t.sumSlopesFast() {
		t.sumSlopes()
	}
	for v := range gradient {
		gradient[v] = sumOfLanes(&t.rowSums[v]) - t.columnSums[v]
	}
}

func (t *Crosstable) sumSlopes() {
	clear(t.rowSums)
	tiles := t.tiles
	for row := 0; row < len(t.odds); row += 2 {
		upper, lower, sums := t.odds[row], t.odds[row+1], (*[2][lanes]float64)(t.rowSums[row:])
		for column := row &^ (lanes - 1); column < len(t.odds); column += lanes {
			tile, columnSums := &tiles[0], (*[lanes]float64)(t.columnSums[column:])
			for i, there := range (*[lanes]float64)(t.odds[column:]) {
				// Dividing is the slow step, so the two rows share one division.
				x, y := upper+there, lower+there
				inverse := 1 / (x * y)
				first := float64(tile.winsA[i]*there) - float64(tile.winsB[i]*upper)
				second := float64(tile.winsA[lanes+i]*there) - float64(tile.winsB[lanes+i]*lower)
				first, second = float64(first*y*inverse), float64(second*x*inverse)
				sums[0][i] += first
				sums[1][i] += second
				columnSums[i] += first + second
			}
			tiles = tiles[1:]
		}
	}
}
