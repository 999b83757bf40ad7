package dependence

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Widening is what shared prompts and voters do to one estimate.
type Widening struct {
	Ratio       float64 // √(V/[M]): its standard error, as a multiple of the plain one
	Freedom     float64 // the degrees of freedom of its interval
	TestFreedom float64 // and those of a test of it
}

// None returns the widening of an estimate from independent votes.
func None() Widening { return Widening{1, math.Inf(1), math.Inf(1)} }

// target is a parameter, or the gap between two models.
type target struct{ first, second int }

func (t target) isGap() bool { return t.first != t.second }

// Value returns the widening of a parameter. Its plain standard error, in log-odds, serves where only diagonals
// are kept.
func (r *Rule) Value(parameter int, stdError float64) Widening {
	return r.widen(target{parameter, parameter}, stdError*stdError)
}

// Gap is [Rule.Value] for the gap between two models.
func (r *Rule) Gap(a, b int32, stdError float64) Widening {
	return r.widen(target{int(a), int(b)}, stdError*stdError)
}

// widen adds each stage's W to the variance V. The degrees of freedom are Satterthwaite's, V² / Σ (W·V/d).
func (r *Rule) widen(t target, plain float64) Widening {
	if r.plain != nil {
		plain = r.plain.variance(t)
	}
	w, variance, spread := None(), plain, 0.0
	for _, s := range r.Stages {
		m := t.first // of a gap, the model with the fewer clusters
		if s.share[t.first] < s.share[t.second]-tiny {
			m = t.second
		}
		trust, freedom := s.trust(r.fit, m)
		added := max(r.added(s, t, m, trust, variance), 0)
		variance += added
		spread += added * variance / freedom
		if s.all.s[m] > tiny {
			w.TestFreedom = min(w.TestFreedom, freedom)
		}
	}
	if spread > 0 && plain > 0 {
		w.Ratio, w.Freedom = math.Sqrt(variance/plain), max(variance*variance/spread, 1)
	}
	return w
}

// added returns W = τ²·[K] + λ·(([C′] + S′·V)/a − τ²·[K′]), or what the diagonals say of it.
func (r *Rule) added(s *Stage, t target, m int, trust, variance float64) float64 {
	switch {
	case r.plain != nil:
		tau2 := s.Tau * s.Tau
		observed := (s.c.variance(t) + s.visible.s[m]*variance) / s.showing[m]
		return tau2*s.k.variance(t) + trust*(observed-tau2*s.visibleK.variance(t))
	case t.isGap():
		return s.added[t.first] + s.added[t.second]
	case m < r.fit.Models:
		return (1-2*r.fit.Centre[m])*s.added[m] + s.addedToCentre[m]
	}
	return s.added[m]
}

// Factor returns what multiplies the distance from the estimate to each end of its plain interval: Ratio·t/z.
// z is the normal quantile of that interval's level, and t Student's.
func (w Widening) Factor(z float64) float64 {
	if w.Freedom < minSeriesFreedom {
		return w.Ratio * distuv.StudentsT{Sigma: 1, Nu: w.Freedom}.Quantile(distuv.UnitNormal.CDF(z)) / z
	}
	// The Cornish–Fisher expansion (Abramowitz and Stegun, 26.7.5) costs a thousandth as much.
	z2, x := z*z, 1/w.Freedom
	g1 := (z2 + 1) / 4
	g2 := ((5*z2+16)*z2 + 3) / 96
	g3 := (((3*z2+19)*z2+17)*z2 - 15) / 384
	g4 := ((((79*z2+776)*z2+1482)*z2-1920)*z2 - 945) / 92160
	return w.Ratio * (1 + x*(g1+x*(g2+x*(g3+x*g4))))
}

// minSeriesFreedom is where the expansion is right to six digits, at any usual level.
const minSeriesFreedom = 40
