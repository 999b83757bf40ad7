package dependence

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Sums are taken over the ordered pairs of different votes that share a cluster g. With s_g = Σ r·x and
// H_g = Σ h·x·xᵀ over its votes, and f = (H_g)_mm / T_m the share of parameter m's information that it holds:
//
//	C += s_g·s_gᵀ − Σ r²·x·xᵀ          how far its votes agree
//	K += H_g·H_g − 2·Σ h²·x·xᵀ         how far they would, were τ = 1
//	S_m += q,  U_m += q·f              where q = f² − Σ h²/T_m², over m's votes
type Sums struct {
	c, k Matrix
	s, u []float64
}

func (s *Sums) minus(other *Sums) *Sums {
	return &Sums{s.c.minus(other.c), s.k.minus(other.k), floats.SubTo(make([]float64, len(s.s)), s.s, other.s), nil}
}

// typicalShares returns U/S: for each parameter, its f in the cluster of a typical pair of votes.
func (s *Sums) typicalShares() []float64 {
	shares := make([]float64, len(s.s))
	for m, pairs := range s.s {
		if pairs > tiny {
			shares[m] = s.u[m] / pairs
		}
	}
	return shares
}

// isEmpty reports whether no two votes of one model, nor any two that bear on a coefficient, share a cluster.
func (s *Sums) isEmpty() bool { return slices.Max(s.s) < tiny }
