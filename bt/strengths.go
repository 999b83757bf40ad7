package bt

import (
	"context"
	"errors"
)

// ErrDisconnected means that some competitors never meet the rest, even through others.
var ErrDisconnected = errors.New("the competitors fall into groups that never meet, whose strengths do not compare")

// Record is what two competitors, numbered from 0, did against each other. A pair may have several.
type Record struct {
	A, B               int32
	WinsA, WinsB, Ties float64
}

// Strengths returns the maximum-likelihood strength θ of each competitor, in log-odds and with a mean of 0:
// P(A beats B) = 1 / (1 + exp(θ[B] − θ[A])). A tie is half a win for each side.
//
// Its errors are [ErrDisconnected] and those of [Model.Fit]. For separate groups, controls, tie models,
// resamples or standard errors, use [NewModel].
func Strengths(ctx context.Context, competitors int, records []Record) ([]float64, error) {
	design := Design{Competitors: competitors}
	var counts Counts
	for _, r := range records {
		if r.WinsA == 0 && r.WinsB == 0 && r.Ties == 0 {
			continue // they have not met
		}
		design.A = append(design.A, r.A)
		design.B = append(design.B, r.B)
		counts.WinsA = append(counts.WinsA, r.WinsA)
		counts.WinsB = append(counts.WinsB, r.WinsB)
		counts.Ties = append(counts.Ties, r.Ties)
	}
	model, err := NewModel(design)
	if err != nil {
		return nil, err
	}
	if len(model.graph.sizes) > 1 {
		return nil, ErrDisconnected
	}
	fit, err := model.Fit(ctx, counts)
	if err != nil {
		return nil, err
	}
	return fit.Strengths, nil
}
