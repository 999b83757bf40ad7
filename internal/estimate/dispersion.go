package estimate

import "slices"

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

// Add takes in the dispersion of another part.
func (d *Dispersion) Add(other Dispersion) {
	d.Units += other.Units
	d.squares += other.squares
	d.expected += other.expected
}

// Dispersion returns what one part adds to φ, at the strengths that fit all the parts.
func (p Part) Dispersion(strengths []float64, clustered bool) Dispersion {
	var d Dispersion
	sums := make([]unitSums, len(strengths))
	units := p.units(strengths)
	if clustered {
		d.Units = p.sumClusters(sums, units)
	} else {
		for i, cell := range p {
			sums[cell.A].add(units[i], float64(cell.Count))
			sums[cell.B].add(unit{-units[i].r, units[i].h}, float64(cell.Count))
			if cell.Weight > 0 {
				d.Units += cell.Count
			}
		}
	}
	for _, s := range sums {
		if s.h > 0 {
			slope := s.r / s.h
			d.squares += max(s.rr-2*slope*s.rh+slope*slope*s.hh, 0)
			d.expected += s.h - s.hh/s.h
		}
	}
	return d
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

// units returns, for each cell, one of its votes as A sees it.
func (p Part) units(strengths []float64) []unit {
	units := make([]unit, len(p))
	var chance float64
	for i, cell := range p {
		if i == 0 || cell.A != p[i-1].A || cell.B != p[i-1].B {
			chance = Logistic(strengths[cell.A] - strengths[cell.B])
		}
		units[i] = unit{cell.Weight * (cell.Share - chance), cell.Weight * chance * (1 - chance)}
	}
	return units
}

// sumClusters adds each model's votes in each cluster as one unit, and returns the number of clusters.
func (p Part) sumClusters(sums []unitSums, votes []unit) (clusters int64) {
	order := make([]uint64, 0, len(p)) // the cluster, then the index of the cell
	for i, cell := range p {
		if cell.Weight > 0 {
			order = append(order, uint64(cell.Cluster)<<32|uint64(i))
		}
	}
	slices.Sort(order)

	open := make([]unit, len(sums)) // of each model, in the cluster at hand
	for start, end := 0, 0; start < len(order); start = end {
		for ; end < len(order) && order[end]>>32 == order[start]>>32; end++ {
			cell, vote := p[uint32(order[end])], votes[uint32(order[end])]
			r, h := float64(cell.Count)*vote.r, float64(cell.Count)*vote.h
			open[cell.A] = unit{open[cell.A].r + r, open[cell.A].h + h}
			open[cell.B] = unit{open[cell.B].r - r, open[cell.B].h + h}
		}
		for _, key := range order[start:end] {
			for _, model := range [2]int32{p[uint32(key)].A, p[uint32(key)].B} {
				sums[model].add(open[model], 1)
				open[model] = unit{} // which adds nothing when the model comes up again
			}
		}
		clusters++
	}
	return clusters
}
