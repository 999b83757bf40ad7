package estimate

import (
	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/estimate/dependence"
)

// linearizer takes the derivatives of single votes at the maximum of a fit.
type linearizer struct {
	*design
	fit    *bt.Fit
	linear *dependence.Fit
	scales []float64 // of each control. Their fourth powers are summed, and only ratios of those are used.

	extras            []dependence.Extra // of the vote at hand
	scores, direction []dependence.Element
}

// linearize returns a fit in the terms of package dependence.
func linearize(d *design, fit *bt.Fit, diagonalOnly bool) *dependence.Fit {
	coefficients := len(d.Controls)
	if d.Ties != bt.HalfWins {
		coefficients++
	}
	linear := &dependence.Fit{
		Models: d.Models, Coefficients: coefficients, Centre: d.CentreWeights,
		Cells:       make([]dependence.Cell, len(d.cells)),
		Extras:      make([]dependence.Extra, 0, len(d.cells)*coefficients),
		Information: dependence.NewMatrix(d.Models+coefficients, diagonalOnly),
		Meat:        dependence.NewMatrix(d.Models+coefficients, diagonalOnly),
	}
	for _, group := range d.groups {
		_, end := d.span(group)
		linear.GroupEnds = append(linear.GroupEnds, end)
	}
	l := &linearizer{design: d, fit: fit, linear: linear}
	for j, control := range d.Controls {
		l.scales = append(l.scales, 1/control[d.firstGuard+j])
	}

	for i := range d.cells {
		e, sums := d.effectOf(i), d.discountSums(i)
		linear.Cells[i] = l.add(bt.Observation{
			Row: int(d.cellRows[i]), Count: sums.votes, WinsA: e.winA, WinsB: e.winB, Ties: e.tie,
		}, sums.squares)
		linear.Extras = append(linear.Extras, l.extras...)
		linear.VotesInformation += sums.votes * linear.Cells[i].Information
	}
	for o := range d.virtualObservations {
		l.add(o, o.Count)
	}
	if tie := d.Models + len(d.Controls); d.Ties != bt.HalfWins && linear.Information.At(tie) == 0 {
		linear.Information.Add(int32(tie), int32(tie), 1) // without ties it is held still
	}
	return linear
}

// add adds the votes of a cell to H and M, given Σ d as their count and Σ d² for their discounts d. It returns one
// of them at full weight, and leaves that one's extras in l.extras.
func (l *linearizer) add(o bt.Observation, squares float64) dependence.Cell {
	t, a, b := l.fit.Derivatives(o), l.A[o.Row], l.B[o.Row]
	l.extras = l.extras[:0]
	l.direction = append(l.direction[:0],
		dependence.Element{Index: a, Value: 1}, dependence.Element{Index: b, Value: -1})
	for j, control := range l.Controls {
		x := control[o.Row] * l.scales[j]
		l.direction = append(l.direction, dependence.Element{Index: int32(l.Models + j), Value: x})
		l.extras = append(l.extras, dependence.Extra{
			Score: t.Slope * x, Cross: t.Curvature * x, Information: t.Curvature * x * x,
		})
	}
	l.scores = l.scores[:0]
	for _, e := range l.direction {
		l.scores = append(l.scores, dependence.Element{Index: e.Index, Value: t.Slope * e.Value})
	}

	if tie := int32(l.Models + len(l.Controls)); l.Ties != bt.HalfWins {
		l.extras = append(l.extras, dependence.Extra{Score: t.TieSlope, Cross: t.Mixed, Information: t.TieCurvature})
		l.scores = append(l.scores, dependence.Element{Index: tie, Value: t.TieSlope})
		l.linear.Information.Add(tie, tie, o.Count*t.TieCurvature)
		for _, e := range l.direction {
			l.linear.Information.Add(e.Index, tie, o.Count*t.Mixed*e.Value)
		}
	}
	l.linear.Information.AddOuter(o.Count*t.Curvature, l.direction)
	l.linear.Meat.AddOuter(squares, l.scores)
	return dependence.Cell{A: a, B: b, Residual: t.Slope, Information: t.Curvature}
}
