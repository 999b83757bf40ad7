package dependence

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

const (
	// borrowed is the degrees of freedom that a model borrows from the others.
	borrowed = 10
	tiny     = 1e-12
)

// Column holds the sums of one column of ids: over all its votes, and over those that are not hidden.
// A vote is hidden if, in its prompt's or its voter's cluster, the fit absorbs the taste of one of its models.
type Column struct{ All, Visible *Sums }

// Rule widens the estimates of one fit.
type Rule struct {
	fit    *Fit
	plain  *sandwich // [M]; nil where only diagonals are kept
	Stages []*Stage  // the finer column first; none if no votes share a cluster
}

// Stage is what one column adds. Primed sums are the visible ones.
type Stage struct {
	Column  int     // 0 for the prompts, 1 for the voters
	Tau     float64 // in log-odds
	Freedom float64 // N, the degrees of freedom of τ²

	all, visible *Sums
	// By parameter.
	share          []float64 // f
	visibleFreedom []float64 // ν′
	showing        []float64 // a: how much of a taste the residuals still show

	c, k, visibleK *sandwich // [C′], [K] and [K′]
	added          []float64 // in their place, where only diagonals are kept: E of each parameter
	addedToCentre  []float64 // and Σ w²·E over each model's group
}

// New finds τ for the prompts and the voters. both has the clusters that share a prompt and a voter.
func New(fit *Fit, prompts, voters, both Column) *Rule {
	r := &Rule{fit: fit}
	columns, order := [2]Column{prompts, voters}, [2]int{0, 1}
	if floats.Sum(prompts.All.s[:fit.Models]) > floats.Sum(voters.All.s[:fit.Models])+tiny {
		order = [2]int{1, 0}
	}
	meat := fit.Meat.diagonal() // D, which grows with each stage
	for turn, index := range order {
		s := newStage(index, columns[index])
		if turn == 1 { // so that no pair of votes counts twice
			s.all, s.visible = s.all.minus(both.All), s.visible.minus(both.Visible)
		}
		if s.all.isEmpty() {
			continue
		}
		s.findTau(fit, meat)
		s.addDiagonals(fit, meat)
		floats.AddScaled(meat, s.Tau*s.Tau, s.all.k.diagonal())
		r.Stages = append(r.Stages, s)
	}
	if len(r.Stages) > 0 && !fit.Meat.diagonalOnly() {
		r.addSandwiches(prompts.All != prompts.Visible || voters.All != voters.Visible)
	}
	return r
}

// newStage takes a = max(1 − 2f′ + S′, (1 − f′)²).
func newStage(index int, column Column) *Stage {
	s := &Stage{Column: index, all: column.All, visible: column.Visible, share: column.All.typicalShares()}
	s.showing = column.Visible.typicalShares()
	s.visibleFreedom = make([]float64, len(s.showing))
	for m, f := range s.showing {
		s.visibleFreedom[m] = clusterFreedom(f)
		s.showing[m] = max(1-2*f+column.Visible.s[m], (1-f)*(1-f), tiny)
	}
	return s
}

// clusterFreedom returns ν = 1/f − 1, which for G large and equal clusters is G − 1.
func clusterFreedom(share float64) float64 { return 1/max(share, tiny) - 1 }

// excess returns C′_mm + S′_m·D_m: how far a parameter's votes agree, given that its residuals sum to 0.
func (s *Stage) excess(m int, meat []float64) float64 {
	return s.visible.c.At(m) + s.visible.s[m]*meat[m]
}

// findTau is a method of moments over the models, with Satterthwaite's degrees of freedom. With e = a·K′_mm/T_m,
//
//	τ² = Σ (excess/T_m) / Σ e        N = (1 − 1/n)·(Σ e)² / Σ (e²/max(ν′, 1))
func (s *Stage) findTau(fit *Fit, meat []float64) {
	var excess, expected, noise float64
	for m := range fit.Models {
		total := fit.Information.At(m)
		e := s.showing[m] * s.visible.k.At(m) / total
		excess += s.excess(m, meat) / total
		expected += e
		noise += e * e / max(s.visibleFreedom[m], 1)
	}
	s.Freedom = 1
	if expected > tiny {
		s.Tau = math.Sqrt(max(excess/expected, 0))
		s.Freedom = max(fit.uncentred()*expected*expected/noise, 1)
	}
}

// uncentred returns the share of the tastes that centring leaves.
func (f *Fit) uncentred() float64 { return 1 - 1/float64(f.Models) }

// trust returns λ, how far a parameter's own votes are trusted over τ, and d, the degrees of freedom of what the
// stage adds to its variance. A coefficient has no τ to lean on.
func (s *Stage) trust(fit *Fit, m int) (trust, freedom float64) {
	own := clusterFreedom(s.share[m])
	if m >= fit.Models {
		return 1, max(own, tiny)
	}
	return own / (own + borrowed), min(own+borrowed, s.Freedom)
}

// addDiagonals finds E = (1 − 1/n)·(τ²·K_mm + λ·(excess/a − τ²·K′_mm)) / T_m².
func (s *Stage) addDiagonals(fit *Fit, meat []float64) {
	s.added, s.addedToCentre = make([]float64, len(meat)), make([]float64, fit.Models)
	for m := range s.added {
		trust, _ := s.trust(fit, m)
		tau2, total := s.Tau*s.Tau, fit.Information.At(m)
		own := s.excess(m, meat)/s.showing[m] - tau2*s.visible.k.At(m)
		s.added[m] = fit.uncentred() * (tau2*s.all.k.At(m) + trust*own) / (total * total)
	}
	fit.groups(func(start, end int) {
		var sum float64
		for m := start; m < end; m++ {
			sum += fit.Centre[m] * fit.Centre[m] * s.added[m]
		}
		floats.AddConst(sum, s.addedToCentre[start:end])
	})
}

// addSandwiches leaves the rule with its diagonals where the fit is too flat to invert.
func (r *Rule) addSandwiches(someHidden bool) {
	responses := r.fit.responses()
	if responses == nil {
		return
	}
	r.plain = newSandwich(responses, r.fit.Meat)
	for _, s := range r.Stages {
		s.c, s.k = newSandwich(responses, s.visible.c), newSandwich(responses, s.all.k)
		s.visibleK = s.k
		if someHidden {
			s.visibleK = newSandwich(responses, s.visible.k)
		}
	}
}
