package bt

import "math"

// Derivatives are those of the log-likelihood of some votes: in their logit, which is the gap between their
// competitors plus their controls' effects, and in the tie parameter, which for [Davidson] is log ν.
// Curvatures are negated, so that they are positive.
type Derivatives struct {
	Slope, Curvature       float64
	TieSlope, TieCurvature float64
	Mixed                  float64 // the curvature across the two
}

// logistic returns σ(logit) and σ(−logit), each accurate however near the other is to 1.
func logistic(logit float64) (p, q float64) {
	odds := math.Exp(min(-logit, 700))
	p = 1 / (1 + odds)
	return p, odds * p
}

// halfWinTerms is logistic regression. With p = σ(logit), q = 1 − p, and half the ties in each side's wins,
//
//	ℓ = winsA·log p + winsB·log q,   ℓ′ = winsA·q − winsB·p,   −ℓ″ = (winsA + winsB)·p·q
func halfWinTerms(logit, winsA, winsB, ties float64) Derivatives {
	p, q := logistic(logit)
	return Derivatives{Slope: (winsA+ties/2)*q - (winsB+ties/2)*p, Curvature: (winsA + winsB + ties) * p * q}
}

// davidsonTerms is Davidson's model of ties. It takes log ν, in which the log-likelihood is concave.
//
//	P(A wins) : P(B wins) : P(tie) = exp(logit/2) : exp(−logit/2) : ν
func davidsonTerms(logit, logNu, winsA, winsB, ties float64) Derivatives {
	top := max(math.Abs(logit)/2, logNu)
	a, b, tie := math.Exp(logit/2-top), math.Exp(-logit/2-top), math.Exp(logNu-top)
	sum, votes := a+b+tie, winsA+winsB+ties
	a, b, tie = a/sum, b/sum, tie/sum
	return Derivatives{
		Slope:        winsA*(b+tie/2) - winsB*(a+tie/2) + ties*(b-a)/2,
		Curvature:    votes * (a*b + tie*(a+b)/4),
		TieSlope:     ties*(a+b) - (winsA+winsB)*tie,
		TieCurvature: votes * tie * (a + b),
		Mixed:        votes * tie * (b - a) / 2,
	}
}

// raoKupperTerms is Rao and Kupper's model of ties, in which a side must lead by a threshold η to win.
//
//	P(A wins) = σ(logit − η),   P(B wins) = σ(−logit − η),   P(tie) = (exp(2η) − 1)·P(A wins)·P(B wins)
func raoKupperTerms(logit, eta, winsA, winsB, ties float64) Derivatives {
	a, notA := logistic(logit - eta)
	b, notB := logistic(-logit - eta)
	residualA, residualB := (winsA+ties)*notA, (winsB+ties)*notB
	curvature := residualA*a + residualB*b
	t := Derivatives{
		Slope: residualA - residualB, Curvature: curvature,
		TieSlope: -residualA - residualB, TieCurvature: curvature, Mixed: residualB*b - residualA*a,
	}
	if ties > 0 {
		inverse := 1 / math.Expm1(2*eta)
		t.TieSlope += 2 * ties * (1 + inverse)
		t.TieCurvature += 4 * ties * inverse * (1 + inverse)
	}
	return t
}

func (model TieModel) terms(logit, tie, winsA, winsB, ties float64) Derivatives {
	switch model {
	case Davidson:
		return davidsonTerms(logit, tie, winsA, winsB, ties)
	case RaoKupper:
		return raoKupperTerms(logit, tie, winsA, winsB, ties)
	}
	return halfWinTerms(logit, winsA, winsB, ties)
}

// start returns the tie parameter that fits the share of ties among equal competitors:
// ν = 2·ties/wins, or η = log(1 + 2·ties/wins).
func (model TieModel) start(total totals) float64 {
	if model == Davidson {
		return math.Log(2 * total.ties / total.wins)
	}
	return math.Log1p(2 * total.ties / total.wins)
}
