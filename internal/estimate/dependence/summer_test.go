package dependence

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// randomFit has two cells for each pair of models.
func randomFit(rng *rand.Rand, models, coefficients int) *Fit {
	n := models + coefficients
	fit := &Fit{Models: models, Coefficients: coefficients, VotesInformation: 1e4}
	fit.Information, fit.Meat = NewMatrix(n, false), NewMatrix(n, false)
	for m := range int32(n) {
		fit.Information.Add(m, m, 100+10*rng.Float64())
	}
	for i := range int32(2 * models * models) {
		cell := Cell{i / 2 / int32(models), i / 2 % int32(models), rng.NormFloat64(), rng.Float64()}
		if cell.A >= cell.B {
			continue
		}
		fit.Cells = append(fit.Cells, cell)
		for range coefficients {
			x := rng.NormFloat64()
			fit.Extras = append(fit.Extras, Extra{cell.Residual * x, cell.Information * x, cell.Information * x * x})
		}
	}
	return fit
}

func randomCluster(rng *rand.Rand, fit *Fit) (cluster []Share) {
	density := []float64{0.02, 0.1, 1}[rng.IntN(3)]
	for i, cell := range fit.Cells {
		for _, discount := range []float64{0.25, 1} {
			if rng.Float64() < density/2 {
				discounted := Cell{cell.A, cell.B, discount * cell.Residual, discount * cell.Information}
				cluster = append(cluster, Share{discounted, int32(i), float64(1 + rng.IntN(8)/7), discount})
			}
		}
	}
	return cluster
}

// denseSums follows the formulas of [Sums] to the letter.
type denseSums struct {
	c, k *mat.Dense
	s, u []float64
}

func (d denseSums) add(fit *Fit, cluster []Share, copies float64) {
	n := fit.parameters()
	score, information, squares := mat.NewVecDense(n, nil), mat.NewDense(n, n, nil), make([]float64, n)
	for _, share := range cluster {
		x := mat.NewVecDense(n, nil)
		x.SetVec(int(share.A), 1)
		x.SetVec(int(share.B), -1)
		for j, extra := range fit.extras(share.Index) {
			x.SetVec(fit.Models+j, extra.Cross/fit.Cells[share.Index].Information)
		}
		r, h := share.Residual, share.Information
		score.AddScaledVec(score, share.Votes*r, x)
		information.RankOne(information, share.Votes*h, x, x)
		d.c.RankOne(d.c, -copies*share.Votes*r*r, x, x)
		d.k.RankOne(d.k, -2*copies*share.Votes*h*h, x, x)
		for m := range squares {
			squares[m] += share.Votes * math.Pow(h*x.AtVec(m)*x.AtVec(m), 2)
		}
	}
	d.c.RankOne(d.c, copies, score, score)
	for m := range n {
		if m < fit.Models {
			d.k.RankOne(d.k, copies, information.ColView(m), information.ColView(m))
		}
		total := fit.Information.At(m)
		f := information.At(m, m) / total
		q := f*f - squares[m]/(total*total)
		d.s[m] += copies * q
		d.u[m] += copies * q * f
	}
}

func TestSumsFollowTheirFormulas(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for coefficients := range 3 {
		fit := randomFit(rng, 11, coefficients)
		n := fit.parameters()
		summer := NewSummer(fit)
		want := denseSums{mat.NewDense(n, n, nil), mat.NewDense(n, n, nil), make([]float64, n), make([]float64, n)}
		for range 200 {
			cluster := randomCluster(rng, fit)
			for range rng.IntN(3) * min(len(cluster), 1) { // as equal clusters in a row share their paths
				copies := float64(1 + rng.IntN(2))
				summer.Add(cluster, copies)
				want.add(fit, cluster, copies)
			}
		}
		got := summer.Sums()
		for name, pair := range map[string][2]mat.Matrix{
			"C": {got.c.dense(), want.c}, "K": {got.k.dense(), want.k},
			"S": {mat.NewVecDense(n, got.s), mat.NewVecDense(n, want.s)},
			"U": {mat.NewVecDense(n, got.u), mat.NewVecDense(n, want.u)},
		} {
			if !mat.EqualApprox(pair[0], pair[1], 1e-9) {
				t.Errorf("with %d coefficients %s is\n%.4g\nwant\n%.4g",
					coefficients, name, mat.Formatted(pair[0]), mat.Formatted(pair[1]))
			}
		}
	}
}
