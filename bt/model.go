package bt

import (
	"errors"
	"fmt"
	"math"
)

// TieModel is the way in which ties enter the likelihood.
type TieModel int

// The tie models.
const (
	HalfWins  TieModel = iota // a tie is half a win for each side
	Davidson                  // P(tie) ∝ ν √(πA πB), where π = exp(θ)
	RaoKupper                 // P(A wins) = σ(θA − θB − η), and likewise for B
)

// Design lists the rows of a data set: who met whom, and under which controls.
// A pair may have any number of rows, and is fitted fastest if they are next to each other.
type Design struct {
	Competitors int
	// A and B hold the two competitors of each row, numbered from 0.
	// A row with the same competitor on both sides bears on the coefficients alone.
	A, B []int32
	// Controls holds a column for each control, with a value for each row. A column of ones
	// fits an advantage for side A.
	Controls [][]float64
	// Offsets, unless nil, holds for each row a known amount that is added to its log-odds.
	Offsets []float64
	Ties    TieModel
}

// Counts holds the outcomes of each row of a [Design]. They may be fractional, as weighted votes are.
type Counts struct {
	WinsA, WinsB []float64
	Ties         []float64 // nil if there are none
}

// Model is a [Design] made ready for fitting. It is safe for concurrent use.
type Model struct {
	design Design
	// A run of rows with the same competitors is one edge of the graph.
	graph    *graph
	edgeEnds []int32 // where each edge's rows end; nil if each row is an edge

	// extras is the number of parameters after the strengths: the coefficients, then the tie parameter.
	extras int
	// The largest and the typical size of each control.
	largest, typical []float64
}

// NewModel checks and prepares a design, whose slices it keeps.
func NewModel(design Design) (*Model, error) {
	if err := design.check(); err != nil {
		return nil, err
	}
	m := &Model{design: design, extras: len(design.Controls)}
	if design.Ties != HalfWins {
		m.extras++
	}
	for j, control := range design.Controls {
		largest, typical := sizes(control)
		if math.IsNaN(largest) || math.IsInf(largest, 0) {
			return nil, fmt.Errorf("control %d has a value that is not finite", j)
		}
		m.largest, m.typical = append(m.largest, largest), append(m.typical, typical)
	}

	a, b := design.A, design.B
	if len(design.Controls) > 0 || design.Offsets != nil {
		a, b = nil, nil
		for row := range design.A {
			if row == len(design.A)-1 || design.A[row] != design.A[row+1] || design.B[row] != design.B[row+1] {
				a, b = append(a, design.A[row]), append(b, design.B[row])
				m.edgeEnds = append(m.edgeEnds, int32(row+1))
			}
		}
	}
	m.graph = newGraph(design.Competitors, a, b)
	return m, nil
}

func (m *Model) prepared() bool { return m != nil && m.graph != nil }

func (d Design) check() error {
	if d.Ties < HalfWins || d.Ties > RaoKupper {
		return fmt.Errorf("there is no tie model %d", d.Ties)
	}
	for j, control := range d.Controls {
		if len(control) != len(d.A) {
			return fmt.Errorf("control %d has %d values for %d rows", j, len(control), len(d.A))
		}
	}
	largest, _ := sizes(d.Offsets)
	if d.Offsets != nil && (len(d.Offsets) != len(d.A) || !(largest <= math.MaxFloat64)) {
		return fmt.Errorf("the offsets are not a finite number for each of the %d rows", len(d.A))
	}
	return checkPairs(d.Competitors, d.A, d.B)
}

func checkPairs(competitors int, a, b []int32) error {
	if competitors < 0 || competitors > math.MaxInt32 || len(a) > math.MaxInt32/2 {
		return fmt.Errorf("%d competitors in %d rows is out of range", competitors, len(a))
	}
	if len(a) != len(b) {
		return fmt.Errorf("side A has %d rows, and side B %d", len(a), len(b))
	}
	for row := range a {
		if min(a[row], b[row]) < 0 || int(max(a[row], b[row])) >= competitors {
			return fmt.Errorf("row %d pairs %d with %d, but there are %d competitors", row, a[row], b[row], competitors)
		}
	}
	return nil
}

// sizes returns the largest absolute value, and a typical one that outliers do not sway.
func sizes(values []float64) (largest, typical float64) {
	var exponents, nonzero int64
	for _, x := range values {
		if x != 0 {
			largest = max(largest, math.Abs(x))
			exponents += int64(math.Float64bits(x)>>52&0x7ff) - 1023
			nonzero++
		}
	}
	return largest, min(largest, math.Ldexp(4, int(exponents/max(nonzero, 1))))
}

// rows returns the range of an edge's rows.
func (m *Model) rows(edge int) (start, end int) {
	switch {
	case m.edgeEnds == nil:
		return edge, edge + 1
	case edge == 0:
		return 0, int(m.edgeEnds[0])
	}
	return int(m.edgeEnds[edge-1]), int(m.edgeEnds[edge])
}

// totals is the sum of all wins, and of all ties.
type totals struct{ wins, ties float64 }

func (m *Model) total(counts Counts) (totals, error) {
	rows := len(m.design.A)
	if len(counts.WinsA) != rows || len(counts.WinsB) != rows || counts.Ties != nil && len(counts.Ties) != rows {
		return totals{}, fmt.Errorf("the counts do not have the design's %d rows", rows)
	}
	wins, ties := sumOfCounts(counts.WinsA, counts.WinsB), sumOfCounts(counts.Ties, counts.Ties)/2
	if math.IsNaN(wins+ties) || math.IsInf(wins+ties, 0) {
		return totals{}, errors.New("a count is negative, or not finite")
	}
	return totals{wins, ties}, nil
}

// sumOfCounts returns NaN if a count is negative. It takes two columns at once, so that their additions overlap.
func sumOfCounts(x, y []float64) (sum float64) {
	for i, count := range x {
		if count < 0 || y[i] < 0 {
			return math.NaN()
		}
		sum += count + y[i]
	}
	return sum
}
