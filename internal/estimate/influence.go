package estimate

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// minSlack bounds the pull of a vote that alone holds up a model's rating.
const minSlack = 0.1

// Influence tells how single votes bear on the gaps in the first group of a half-win fit.
// It holds the coefficients still, so with controls it is only a guide.
type Influence struct {
	fitted    *Fitted
	strengths []float64
	inverse   *mat.SymDense // K, the inverse of the information
	scale     float64       // what the fit multiplies each weight by
}

// Influence returns the influence of the votes of a fit that starts at the sample's first group.
func (f *Fitted) Influence() (*Influence, error) {
	inverse, err := f.Covariance()
	scale := f.fitWeight(0) / f.sample.weight(f.cells[0])
	return &Influence{fitted: f, strengths: f.Strengths(), inverse: inverse, scale: scale}, err
}

// Gap returns θi − θj, in log-odds.
func (n *Influence) Gap(i, j int32) float64 { return n.strengths[i] - n.strengths[j] }

// Response returns (ei − ej)ᵀ·K·(ea − eb): how far a unit of residual between a and b widens the gap of i over j.
func (n *Influence) Response(i, j, a, b int32) float64 {
	k := func(x, y int32) float64 { return n.inverse.At(int(x), int(y)) }
	return k(i, a) - k(i, b) - k(j, a) + k(j, b)
}

// Pull returns about how far the gap of i over j would narrow without one vote of a cell. It is the one-step
// DFBETA of logistic regression: for a weight w, a score y and a chance p,
//
//	Response(i, j, a, b)·w·(y − p) / (1 − w·p·(1 − p)·Response(a, b, a, b))
func (n *Influence) Pull(cell Cell, i, j int32) float64 {
	s, logit := n.fitted.sample, n.Gap(cell.A, cell.B)
	for c, control := range s.rows.Controls {
		logit += n.fitted.Fit.Coefficients[c] * cell.side() * control[cell.Row]
	}
	p, weight := Logistic(logit), n.scale*s.weight(cell)
	leverage := weight * p * (1 - p) * n.Response(cell.A, cell.B, cell.A, cell.B)
	return n.Response(i, j, cell.A, cell.B) * weight * (s.Score(cell) - p) / max(1-leverage, minSlack)
}

// Refit fits the same groups again, with no intervals, and with other counts in the first cells of the sample.
// The fit starts at the sample's first group, and has no discounts. The counts must keep each group linked.
func (f *Fitted) Refit(ctx context.Context, counts []int64) (*Fitted, error) {
	settings := *f.Settings
	settings.Intervals, settings.Plan.Resamples = NoIntervals, 0
	s := &Sample{
		Models: f.sample.Models[:f.Models], Groups: slices.Clone(f.groups), Cells: make([]Cell, 0, len(f.cells)),
		rows: f.sample.rows, settings: &settings,
	}
	newControls := false // passes on from a cell that is now empty
	for i, cell := range f.cells {
		if i < len(counts) {
			s.Groups[f.groupOf(cell.A)].Votes -= cell.Count - counts[i]
			cell.Count = counts[i]
		}
		newControls = newControls || cell.NewControls
		if cell.Count > 0 {
			cell.NewControls, newControls = newControls, false
			s.Cells = append(s.Cells, cell)
			s.Votes += cell.Count
		}
	}
	s.sumRecords()
	return Fit(ctx, s, s.Groups, settings)
}
