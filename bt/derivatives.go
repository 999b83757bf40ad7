package bt

import (
	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/bt/internal/vector"
)

// chunkRows is how many rows are worked on at a time, so that their columns stay in the nearest cache.
const chunkRows = 512

// curvature is a symmetric matrix over all parameters: a Laplacian over the strengths,
// bordered by a few dense columns for the extras.
type curvature struct {
	edges  []float64   // the Laplacian's weights
	border [][]float64 // for each extra, a value for each competitor
	corner []float64   // extras × extras, in the upper triangle
}

func newCurvature(m *Model) curvature {
	c := curvature{edges: make([]float64, len(m.graph.a)), corner: make([]float64, m.extras*m.extras)}
	for range m.extras {
		c.border = append(c.border, make([]float64, m.graph.vertices))
	}
	return c
}

// derivatives holds the gradient and the curvature of the log-likelihood at one point.
// A point, like the gradient, has the strengths and then the extras.
type derivatives struct {
	*Model
	gradient []float64
	curvature

	odds, roundoff []float64 // for each competitor: exp(θ), and what rounding has taken from its gradient
	chunk          chunk

	// These are made only for the refits that use them.
	crosstable *vector.Crosstable
	own        []vector.Own
}

// chunk holds the terms of some consecutive rows, in columns.
type chunk struct {
	start  int
	pieces []piece

	logit, slope, curvature, mixed, product []float64
}

// piece is the rows of one edge within a chunk.
type piece struct{ edge, start, end int32 }

func newDerivatives(m *Model) *derivatives {
	n := m.graph.vertices
	d := &derivatives{
		Model: m, gradient: make([]float64, n+m.extras),
		odds: make([]float64, n), roundoff: make([]float64, n),
	}
	c := &d.chunk
	for _, column := range []*[]float64{&c.logit, &c.slope, &c.curvature, &c.mixed, &c.product} {
		*column = make([]float64, min(chunkRows, len(m.design.A)))
	}
	return d
}

// problem is one set of counts to fit.
type problem struct {
	Counts
	totals
	model TieModel // HalfWins if there are no ties: the other models then come to the same
}

func (d *derivatives) evaluate(p *problem, point []float64) {
	if d.edges == nil { // most refits never need it
		d.curvature = newCurvature(d.Model)
	}
	if d.plain(p) && d.setOdds(point) {
		d.evaluatePlain(p)
	} else {
		d.evaluateRows(p, point)
	}
}

// evaluateRows serves every model and every size of count.
func (d *derivatives) evaluateRows(p *problem, point []float64) {
	n, controls := d.graph.vertices, d.design.Controls
	clear(d.gradient)
	clear(d.roundoff)
	d.clearCurvature()
	d.eachChunk(func(c *chunk, rows int) {
		d.setLogits(point, rows)
		d.setTerms(p, point, rows)
		for _, piece := range c.pieces {
			slope := floats.Sum(c.slope[piece.start:piece.end])
			d.addCompensated(d.graph.a[piece.edge], slope)
			d.addCompensated(d.graph.b[piece.edge], -slope)
		}
		for j, control := range controls {
			d.gradient[n+j] += vector.Dot(c.slope[:rows], control[c.start:c.start+rows])
		}
		d.addCurvature(&d.curvature, rows, p.model != HalfWins)
	})
	floats.Add(d.gradient[:n], d.roundoff)
	if p.model != d.design.Ties {
		d.corner[len(d.corner)-1] = 1 // holds the unused tie parameter still
	}
}

// addCompensated adds to a competitor's gradient by compensated summation: Knuth's TwoSum gives the rounding error.
func (d *derivatives) addCompensated(v int32, x float64) {
	before := d.gradient[v]
	after := before + x
	taken := after - before
	d.gradient[v] = after
	d.roundoff[v] += (before - (after - taken)) + (x - taken)
}

func (d *derivatives) eachChunk(visit func(c *chunk, rows int)) {
	c, edge := &d.chunk, 0
	for c.start = 0; c.start < len(d.design.A); c.start += chunkRows {
		end := min(c.start+chunkRows, len(d.design.A))
		c.pieces = c.pieces[:0]
		for row := c.start; row < end; {
			_, edgeEnd := d.rows(edge)
			c.pieces = append(c.pieces, piece{int32(edge), int32(row - c.start), int32(min(edgeEnd, end) - c.start)})
			row = edgeEnd
			if edgeEnd <= end {
				edge++
			}
		}
		visit(c, end-c.start)
	}
}

func (d *derivatives) setLogits(point []float64, rows int) {
	c := &d.chunk
	for _, piece := range c.pieces {
		gap := point[d.graph.a[piece.edge]] - point[d.graph.b[piece.edge]]
		for row := piece.start; row < piece.end; row++ {
			c.logit[row] = gap
		}
	}
	if d.design.Offsets != nil {
		floats.Add(c.logit[:rows], d.design.Offsets[c.start:c.start+rows])
	}
	for j, control := range d.design.Controls {
		floats.AddScaled(c.logit[:rows], point[d.graph.vertices+j], control[c.start:c.start+rows])
	}
}

func (d *derivatives) setTerms(p *problem, point []float64, rows int) {
	c := &d.chunk
	winsA, winsB := p.WinsA[c.start:][:rows], p.WinsB[c.start:][:rows]
	if p.Ties == nil {
		vector.LogisticTerms(c.slope, c.curvature, c.logit[:rows], winsA, winsB)
		return
	}
	last := len(point) - 1
	for row, logit := range c.logit[:rows] {
		t := p.model.terms(logit, point[last], winsA[row], winsB[row], p.Ties[c.start+row])
		c.slope[row], c.curvature[row], c.mixed[row] = t.Slope, t.Curvature, t.Mixed
		if p.model != HalfWins {
			d.gradient[last] += t.TieSlope
			d.corner[len(d.corner)-1] += t.TieCurvature
		}
	}
}

func (c *curvature) clearCurvature() {
	clear(c.edges)
	clear(c.corner)
	for _, column := range c.border {
		clear(column)
	}
}

// addCurvature adds the chunk's curvature, and with tie its mixed terms, to a matrix.
func (d *derivatives) addCurvature(to *curvature, rows int, tie bool) {
	c, controls := &d.chunk, d.design.Controls
	for _, piece := range c.pieces {
		to.edges[piece.edge] += floats.Sum(c.curvature[piece.start:piece.end])
	}
	for j, control := range controls {
		control = control[c.start : c.start+rows]
		product := vector.Mul(c.product, c.curvature[:rows], control)
		d.addBorder(to.border[j], product)
		for k := j; k < len(controls); k++ {
			to.corner[j*d.extras+k] += vector.Dot(product, controls[k][c.start:c.start+rows])
		}
		if tie {
			to.corner[(j+1)*d.extras-1] += vector.Dot(c.mixed[:rows], control)
		}
	}
	if tie {
		d.addBorder(to.border[d.extras-1], c.mixed)
	}
}

func (d *derivatives) addBorder(border, values []float64) {
	for _, piece := range d.chunk.pieces {
		if a, b := d.graph.a[piece.edge], d.graph.b[piece.edge]; a != b {
			total := floats.Sum(values[piece.start:piece.end])
			border[a] += total
			border[b] -= total
		}
	}
}
