package estimate

import (
	"context"

	"github.com/btrank/btrank/internal/estimate/dependence"
	"github.com/btrank/btrank/internal/tally"
)

// binomialEvidence is added above and below the line in φ, which keeps it near 1 where votes are few.
const binomialEvidence = 5

// Dispersion finds φ, the variance of votes as a multiple of the binomial one. Ties lower it, and uneven
// weights and clusters raise it. The zero Dispersion has seen no votes, and its φ is 1.
//
// A vote with weight ω, share y and chance p has the residual r = ω·(y − p) and the information
// h = ω·p·(1 − p). A unit is one vote of one model in one part or, with clusters, all such votes of one
// cluster. With R and T the sums of r and h over that model's units in that part,
//
//	φ = (5 + Σ (r − R·h/T)²) / (5 + Σ h·(1 − h/T))
//
// Taking out R leaves φ unmoved where a model is really stronger in some part.
type Dispersion struct {
	Units int64 // the votes or, with clusters, the clusters of each part

	squares, expected float64
}

// Value returns φ.
func (d Dispersion) Value() float64 {
	return (binomialEvidence + d.squares) / (binomialEvidence + d.expected)
}

// OneColumn is the one column of ids whose clusters φ allows for. The zero OneColumn is none.
type OneColumn struct {
	ClusterColumn
	filter idFilter
}

// Index returns [tally.Prompts] or [tally.Voters].
func (c OneColumn) Index() int { return c.filter.column }

// oneColumn returns the prompts if they repeat, and otherwise the voters, or else the ballots.
func (s *Sample) oneColumn() (chosen OneColumn) {
	if len(s.held) == 0 {
		return OneColumn{}
	}
	for _, column := range []int{tally.Prompts, tally.Voters} {
		found := s.clusterer(s.Groups)(column)
		found.findFilter(column)
		found.findRepeats()
		if found.repeats {
			return OneColumn{found.describe(), found.filters[0]}
		}
		if column == tally.Prompts {
			chosen = OneColumn{found.describe(), found.filters[0]}
		}
	}
	return chosen
}

// disperse adds a sample's votes to the dispersion of each model's part. cells holds one vote of each of its own.
func (s *Sample) disperse(ctx context.Context, cells []dependence.Cell, column OneColumn, of func(int32) *Dispersion,
) error {
	sums, open := make([]unitSums, len(s.Models)), make([]unit, len(s.Models))
	inClusters := make([]float64, len(s.Cells))
	addCluster := func(shares []dependence.Share, copies float64) []int32 {
		var counted *Dispersion
		for _, share := range shares {
			r, h := share.Votes*share.Residual, share.Votes*share.Information
			open[share.A] = unit{open[share.A].r + r, open[share.A].h + h}
			open[share.B] = unit{open[share.B].r - r, open[share.B].h + h}
			inClusters[share.Index] += copies * share.Votes
			if part := of(share.A); h > 0 && part != counted {
				part.Units, counted = part.Units+int64(copies), part
			}
		}
		for _, share := range shares {
			for _, model := range [2]int32{share.A, share.B} {
				sums[model].add(open[model], copies)
				open[model] = unit{} // which adds nothing when the model comes up again
			}
		}
		return nil
	}
	if column.Used && len(s.held) > 0 {
		found := s.clusterer(s.Groups)(column.Index())
		found.filters = []idFilter{column.filter}
		found.findRepeats()
		if err := (&walker{clusters: found, cells: cells, visit: addCluster}).walk(ctx); err != nil {
			return err
		}
	}

	for i, cell := range cells {
		alone := float64(s.Cells[i].Count) - inClusters[i]
		sums[cell.A].add(unit{cell.Residual, cell.Information}, alone)
		sums[cell.B].add(unit{-cell.Residual, cell.Information}, alone)
		if cell.Information > 0 {
			of(cell.A).Units += int64(alone)
		}
	}
	for model, s := range sums {
		if d := of(int32(model)); s.h > 0 {
			slope := s.r / s.h
			d.squares += max(s.rr-2*slope*s.rh+slope*slope*s.hh, 0)
			d.expected += s.h - s.hh/s.h
		}
	}
	return nil
}

// unit is a residual and its information.
type unit struct{ r, h float64 }

// unitSums holds the sums, over one model's units, of r, h and their products.
type unitSums struct{ r, h, rr, rh, hh float64 }

func (s *unitSums) add(u unit, count float64) {
	s.r += count * u.r
	s.h += count * u.h
	s.rr += count * u.r * u.r
	s.rh += count * u.r * u.h
	s.hh += count * u.h * u.h
}
