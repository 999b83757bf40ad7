package estimate

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/btrank/btrank/bt"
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
		gap := strengths[pair.A] - strengths[pair.B]
		surplus := pair.WinsA*Logistic(-gap) - pair.WinsB*Logistic(gap)
		score[pair.A] += surplus
		score[pair.B] -= surplus
	}
	return score
}

// Information returns H, the Laplacian of n·p·(1 − p). It is dense, so its callers limit the models.
func (w Wins) Information(strengths []float64) *mat.SymDense {
	h := mat.NewSymDense(w.Models, nil)
	for _, pair := range w.Pairs {
		a, b := int(pair.A), int(pair.B)
		gap := strengths[a] - strengths[b]
		weight := (pair.WinsA + pair.WinsB) * Logistic(gap) * Logistic(-gap)
		h.SetSym(a, a, h.At(a, a)+weight)
		h.SetSym(b, b, h.At(b, b)+weight)
		h.SetSym(a, b, h.At(a, b)-weight)
	}
	return h
}

// Inverse returns (H + J)⁻¹ for the information H of one group. J is all ones, and fixes the level that
// votes leave free; times a vector that sums to 0, such as a score, the result solves with H itself.
func Inverse(information mat.Symmetric) (*mat.SymDense, error) {
	n := information.SymmetricDim()
	inverse := mat.NewSymDense(n, slices.Repeat([]float64{1}, n*n))
	inverse.AddSym(inverse, information)
	var factor mat.Cholesky
	if !factor.Factorize(inverse) || factor.InverseTo(inverse) != nil {
		return nil, bt.ErrNotConverged
	}
	return inverse, nil
}

// Fit returns the likeliest strengths, whose mean in each group is 0. Its errors are those of [bt.Model.Fit].
func (w Wins) Fit(ctx context.Context) ([]float64, error) {
	design := bt.Design{Competitors: w.Models}
	var counts bt.Counts
	for _, pair := range w.Pairs {
		design.A, design.B = append(design.A, pair.A), append(design.B, pair.B)
		counts.WinsA, counts.WinsB = append(counts.WinsA, pair.WinsA), append(counts.WinsB, pair.WinsB)
	}
	model, err := bt.NewModel(design)
	if err != nil {
		return nil, err
	}
	fit, err := model.Fit(ctx, counts)
	if err != nil {
		return nil, err
	}
	return fit.Strengths, nil
}

// Strengths returns the estimates of the models in log-odds, each group about its centre.
func (f *Fitted) Strengths() []float64 {
	strengths := make([]float64, f.Models)
	for model := range strengths {
		strengths[model] = (f.Values[model] - Centre) / PointsPerLogit
	}
	return strengths
}

// Wins returns the real votes of a fit, one entry for each pair, with the weights that the fit gave them.
func (f *Fitted) Wins() Wins {
	wins, index := Wins{Models: f.Models}, 0
	for pair := range Pairs(f.cells) {
		var winsA, winsB float64
		for _, cell := range pair {
			votes := f.discountSums(index).votes
			weight, share := f.fitWeight(index), f.sample.share(cell)
			winsA += votes * weight * share
			winsB += votes * weight * (1 - share)
			index++
		}
		wins.Add(pair[0].A-f.Offset, pair[0].B-f.Offset, winsA, winsB)
	}
	return wins
}

// VirtualWins returns the virtual votes of a Bradley–Terry fit, which are none where it has no prior.
func (f *Fitted) VirtualWins() Wins { return f.design.virtualWins(f.Priors) }

// VirtualWinsAt returns the virtual votes that a Bradley–Terry fit would have with another prior.
func (f *Fitted) VirtualWinsAt(prior float64) Wins {
	return f.design.virtualWins(slices.Repeat([]float64{prior}, len(f.groups)))
}

func (d *design) virtualWins(priors []float64) Wins {
	wins := Wins{Models: d.Models}
	for group, prior := range priors {
		for _, row := range d.pairRows[group] {
			if each := prior * (d.perOpponent[d.A[row]] + d.perOpponent[d.B[row]]); each > 0 {
				wins.Add(d.A[row], d.B[row], each, each)
			}
		}
	}
	return wins
}
