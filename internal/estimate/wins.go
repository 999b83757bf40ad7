package estimate

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/lists"
)

// Wins lists weighted wins among numbered models, a tie being half a win each way. It gives the likelihood
// of any votes, and its derivatives, at any strengths θ. It knows nothing of controls or other tie models.
//
// Below, p = σ(θa − θb) is the chance that a beats b, and n is the wins of both.
type Wins struct {
	Models int
	Pairs  []PairWins // a pair may be listed more than once, and either way round
}

// PairWins is how often each of two models beat the other.
type PairWins struct {
	A, B         int32
	WinsA, WinsB float64
}

// derivatives returns A's wins less its expected wins, and the information n·p·(1 − p).
func (p PairWins) derivatives(strengths []float64) (residual, information float64) {
	gap := strengths[p.A] - strengths[p.B]
	chanceA, chanceB := Logistic(gap), Logistic(-gap)
	return p.WinsA*chanceB - p.WinsB*chanceA, (p.WinsA + p.WinsB) * chanceA * chanceB
}

// Add lists the wins of one pair.
func (w *Wins) Add(a, b int32, winsA, winsB float64) {
	w.Pairs = append(w.Pairs, PairWins{a, b, winsA, winsB})
}

// Plus returns the wins of both lists, which are among the same models.
func (w Wins) Plus(other Wins) Wins { return Wins{w.Models, slices.Concat(w.Pairs, other.Pairs)} }

// Logistic is σ, which turns log-odds into a chance.
func Logistic(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

// LogLikelihood returns Σ winsA·ln p + winsB·ln(1 − p).
func (w Wins) LogLikelihood(strengths []float64) (sum float64) {
	for _, pair := range w.Pairs {
		gap := strengths[pair.A] - strengths[pair.B]
		logFavourite := -math.Log1p(math.Exp(-math.Abs(gap))) // in this form nothing overflows
		sum += pair.WinsA*(logFavourite+min(gap, 0)) + pair.WinsB*(logFavourite-max(gap, 0))
	}
	return sum
}

// Score returns g, the gradient of the log-likelihood: each model's wins less its expected wins.
func (w Wins) Score(strengths []float64) []float64 {
	score := make([]float64, w.Models)
	for _, pair := range w.Pairs {
		residual, _ := pair.derivatives(strengths)
		score[pair.A] += residual
		score[pair.B] -= residual
	}
	return score
}

// Information returns H, the Laplacian of n·p·(1 − p). It is dense, so its callers limit the models.
func (w Wins) Information(strengths []float64) *mat.SymDense {
	h := mat.NewSymDense(w.Models, nil)
	for _, pair := range w.Pairs {
		a, b := int(pair.A), int(pair.B)
		_, weight := pair.derivatives(strengths)
		h.SetSym(a, a, h.At(a, a)+weight)
		h.SetSym(b, b, h.At(b, b)+weight)
		h.SetSym(a, b, h.At(a, b)-weight)
	}
	return h
}

// Covariance returns (H + J)⁻¹ for the information H of one group. J is all ones, and fixes the level that
// votes leave free; times a vector that sums to 0, such as a score, the result solves with H itself.
func (w Wins) Covariance(strengths []float64) (*mat.SymDense, error) {
	m := w.Information(strengths)
	floats.AddConst(1, m.RawSymmetric().Data)
	var factor mat.Cholesky
	if !factor.Factorize(m) || factor.InverseTo(m) != nil {
		return nil, bt.ErrNotConverged
	}
	return m, nil
}

// Fit returns the likeliest strengths of one group, whose mean is 0. Its errors are those of [bt.Strengths].
func (w Wins) Fit(ctx context.Context) ([]float64, error) {
	return bt.Strengths(ctx, w.Models, lists.Map(w.Pairs, func(p PairWins) bt.Record {
		return bt.Record{A: p.A, B: p.B, WinsA: p.WinsA, WinsB: p.WinsB}
	}))
}

// Strengths returns the estimates of the models in log-odds, each group about its centre.
func (f *Fitted) Strengths() []float64 {
	strengths := make([]float64, f.Models)
	for model := range strengths {
		strengths[model] = (f.Values[model] - Centre) / PointsPerLogit
	}
	return strengths
}

// Wins returns the real votes of a fit's first group, one entry for each pair, with the weights that it gave them.
func (f *Fitted) Wins() Wins {
	_, models := f.span(f.groups[0])
	wins, index := Wins{Models: models}, 0
	for pair := range Pairs(f.sample.CellsOf(f.groups[0])) {
		var winsA, winsB float64
		for _, cell := range pair {
			votes := f.discountSums(index).votes
			weight, share := f.fitWeight(index), f.sample.Score(cell)
			winsA += votes * weight * share
			winsB += votes * weight * (1 - share)
			index++
		}
		wins.Add(pair[0].A-f.Offset, pair[0].B-f.Offset, winsA, winsB)
	}
	return wins
}

// VirtualWins returns the virtual votes that a prior gives the first group of a Bradley–Terry fit.
func (f *Fitted) VirtualWins(prior float64) Wins {
	_, models := f.span(f.groups[0])
	d, wins := f.design, Wins{Models: models}
	for _, row := range d.pairRows[0] {
		if each := prior * (d.perOpponent[d.A[row]] + d.perOpponent[d.B[row]]); each > 0 {
			wins.Add(d.A[row], d.B[row], each, each)
		}
	}
	return wins
}

// Covariance returns [Wins.Covariance] of the first group at the maximum, virtual votes included.
func (f *Fitted) Covariance() (*mat.SymDense, error) {
	return f.Wins().Plus(f.VirtualWins(f.Priors[0])).Covariance(f.Strengths())
}
