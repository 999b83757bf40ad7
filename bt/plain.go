package bt

import (
	"math"

	"github.com/btrank/btrank/bt/internal/vector"
)

// plain reports whether the quick kernels apply. They need no extras or offsets, and totals small enough
// that rounding in a competitor's sum cannot drown a single vote.
func (d *derivatives) plain(p *problem) bool {
	return d.extras == 0 && d.design.Offsets == nil && p.Ties == nil && p.wins < 1e8
}

// setOdds takes one exp for each competitor, to spare one for each pair. It fails if they would overflow.
func (d *derivatives) setOdds(point []float64) bool {
	if !(maxAbs(point) < 300) {
		return false
	}
	for v, strength := range point {
		d.odds[v] = math.Exp(strength)
	}
	return true
}

func (d *derivatives) evaluatePlain(p *problem) {
	gradient, odds, weights := d.gradient, d.odds, d.edges
	a, b := d.graph.a[:len(weights)], d.graph.b[:len(weights)]
	winsA, winsB := p.WinsA[:len(weights)], p.WinsB[:len(weights)]
	clear(gradient)
	for edge := 0; edge < len(weights); {
		v := a[edge]
		here, sum := odds[v], 0.0
		for ; edge < len(weights) && a[edge] == v; edge++ {
			there := odds[b[edge]]
			inverse := 1 / (here + there)
			win, loss := here*inverse, there*inverse
			slope := winsA[edge]*loss - winsB[edge]*win
			weights[edge] = (winsA[edge] + winsB[edge]) * win * loss
			gradient[b[edge]] -= slope
			sum += slope
		}
		gradient[v] += sum
	}
}

// A crosstable pays if at least one pair in this many has met.
const pairsPerEdge = 4

// setCrosstable copies the counts for gradientPlain, if the graph suits a crosstable.
func (d *derivatives) setCrosstable(p *problem) {
	if g := d.graph; d.crosstable == nil && g.vertices/2 <= pairsPerEdge*len(g.a)/g.vertices {
		d.crosstable = vector.NewCrosstable(g.vertices, g.a, g.b)
	}
	if d.crosstable != nil {
		d.crosstable.Set(p.WinsA, p.WinsB)
	}
}

// gradientPlain is evaluatePlain without the curvature. It follows a call of setCrosstable.
func (d *derivatives) gradientPlain(p *problem) {
	if d.crosstable == nil {
		d.diagonalPlain(p)
		return
	}
	d.crosstable.Gradient(d.gradient, d.odds)
}

// diagonalPlain is evaluatePlain with only the diagonal of the curvature, which it leaves in own.
// The graph must have no loops.
func (d *derivatives) diagonalPlain(p *problem) {
	if d.own == nil {
		d.own = make([]vector.Own, len(d.odds))
	}
	for v, odds := range d.odds {
		own := &d.own[v]
		own.Slope, own.Curvature, own.Odds = 0, 0, odds
	}
	var start int32
	for _, run := range d.graph.runs {
		vector.AddOwn(d.own, run.a, d.graph.b[start:run.end], p.WinsA[start:], p.WinsB[start:])
		start = run.end
	}
	for v := range d.own {
		d.gradient[v] = d.own[v].Slope
	}
}
