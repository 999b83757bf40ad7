package bt

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/mat"
)

// The reference in this file shares nothing with the package: it writes each likelihood down from its
// definition, differentiates it numerically, and uses dense matrices.

// logChance is the log-likelihood of one observation. x holds the strengths of all but competitor 0,
// the coefficients, and the tie parameter.
func logChance(d Design, o Observation, x []float64) float64 {
	strength := func(v int32) float64 { return append([]float64{0}, x...)[v] }
	logit := strength(d.A[o.Row]) - strength(d.B[o.Row])
	for j, control := range d.Controls {
		logit += x[d.Competitors-1+j] * control[o.Row]
	}
	sigma := func(z float64) float64 { return 1 / (1 + math.Exp(-z)) }
	a, b, tie := sigma(logit), sigma(-logit), x[len(x)-1]
	switch d.Ties {
	case Davidson:
		tie *= math.Sqrt(a * b)
		a, b, tie = a/(1+tie), b/(1+tie), tie/(1+tie)
	case RaoKupper:
		a, b = sigma(logit-tie), sigma(-logit-tie)
		tie = 1 - a - b
	default:
		tie = math.Sqrt(a * b)
	}
	return o.WinsA*math.Log(a) + o.WinsB*math.Log(b) + o.Ties*math.Log(tie)
}

func randomData(rng *rand.Rand, ties TieModel, controls int) (Design, Counts, []Observation) {
	const competitors, rows = 5, 90
	d := Design{Competitors: competitors, Ties: ties, Controls: make([][]float64, controls)}
	counts := Counts{make([]float64, rows), make([]float64, rows), make([]float64, rows)}
	var observations []Observation
	for row := range rows {
		if row%3 == 0 {
			a := rng.Int32N(competitors)
			d.A, d.B = append(d.A, a), append(d.B, (a+1+rng.Int32N(competitors-1))%competitors)
		} else {
			d.A, d.B = append(d.A, d.A[row-1]), append(d.B, d.B[row-1])
		}
		for j := range d.Controls {
			d.Controls[j] = append(d.Controls[j], rng.NormFloat64())
		}
		o := Observation{Row: row, Count: float64(1 + rng.IntN(3))}
		*[]*float64{&o.WinsA, &o.WinsB, &o.Ties}[rng.IntN(3)] = 0.5 + rng.Float64()
		counts.WinsA[row], counts.WinsB[row], counts.Ties[row] = o.Count*o.WinsA, o.Count*o.WinsB, o.Count*o.Ties
		observations = append(observations, o)
	}
	return d, counts, observations
}

// referenceCovariance returns the gradient at x, and the sandwich.
func referenceCovariance(t *testing.T, d Design, observations []Observation, x []float64) (*mat.VecDense, *mat.Dense) {
	t.Helper()
	k, central := len(x), &fd.Settings{Formula: fd.Central, Step: 1e-4}
	hessian, meat, gradient := mat.NewSymDense(k, nil), mat.NewSymDense(k, nil), mat.NewVecDense(k, nil)
	fd.Hessian(hessian, func(x []float64) (sum float64) {
		for _, o := range observations {
			sum -= o.Count * logChance(d, o, x)
		}
		return sum
	}, x, central)

	for _, o := range observations {
		score := mat.NewVecDense(k, fd.Gradient(nil, func(x []float64) float64 { return logChance(d, o, x) }, x, central))
		gradient.AddScaledVec(gradient, o.Count, score)
		meat.SymRankOne(meat, o.Count, score)
	}
	var bread, covariance mat.Dense
	if err := bread.Inverse(hessian); err != nil {
		t.Fatal(err)
	}
	covariance.Product(&bread, meat, &bread)
	return gradient, &covariance
}

func TestFitAndSandwichMatchNumericalReference(t *testing.T) {
	for seed, c := range []struct {
		ties     TieModel
		controls int
	}{{HalfWins, 0}, {HalfWins, 2}, {Davidson, 0}, {Davidson, 2}, {RaoKupper, 0}, {RaoKupper, 2}} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			d, counts, observations := randomData(rand.New(rand.NewPCG(uint64(seed), 1)), c.ties, c.controls)
			fit := mustFit(t, d, counts)
			var x []float64
			for _, strength := range fit.Strengths[1:] {
				x = append(x, strength-fit.Strengths[0])
			}
			if x = append(x, fit.Coefficients...); c.ties != HalfWins {
				x = append(x, fit.Tie)
			}
			gradient, covariance := referenceCovariance(t, d, observations, x)
			near(t, "gradient at the fit", mat.Norm(gradient, math.Inf(1)), 0, 1e-5)

			centre := []float64{1, 2, 3, 4, 10}
			got, err := fit.Sandwich(t.Context(), slices.Values(observations), SandwichOptions{Centre: centre, Gaps: [][2]int32{{3, 0}}})
			if err != nil {
				t.Fatal(err)
			}
			for v, stdError := range got.Strengths {
				contrast := mat.NewVecDense(len(x), nil)
				for other := 1; other < d.Competitors; other++ {
					contrast.SetVec(other-1, -centre[other]/20)
				}
				if v > 0 {
					contrast.SetVec(v-1, contrast.AtVec(v-1)+1)
				}
				near(t, "error of a strength", stdError, math.Sqrt(mat.Inner(contrast, covariance, contrast)), 1e-5)
			}
			near(t, "error of a gap", got.Gaps[0], math.Sqrt(covariance.At(2, 2)), 1e-5)
			for j, stdError := range append(got.Coefficients, got.Tie)[:len(x)-4] {
				near(t, "error of an extra", stdError, math.Sqrt(covariance.At(4+j, 4+j)), 1e-5)
			}
		})
	}
}

func TestARowWithOneCompetitorLeavesTheStrengthsAlone(t *testing.T) {
	d := Design{Competitors: 2, A: []int32{0, 0}, B: []int32{1, 0}}
	fit := mustFit(t, d, Counts{WinsA: []float64{3, 50}, WinsB: []float64{1, 20}})
	near(t, "the gap", fit.Strengths[0]-fit.Strengths[1], math.Log(3), 1e-10)
}

func TestFactorMatchesGonumCholesky(t *testing.T) {
	for name, d := range map[string]Design{"dense": randomGraph(30, 200), "eliminated": randomGraph(200, 900), "ladder": ladder(120, 3)} {
		rng, n := rand.New(rand.NewPCG(3, 4)), d.Competitors
		weights, laplacian := make([]float64, len(d.A)), mat.NewSymDense(n, nil)
		for edge := range weights {
			weights[edge] = rng.ExpFloat64()
			difference := mat.NewVecDense(n, nil)
			difference.SetVec(int(d.A[edge]), 1)
			difference.SetVec(int(d.B[edge]), -1)
			laplacian.SymRankOne(laplacian, weights[edge], difference)
		}
		x := make([]float64, n)
		for v := range n - 1 {
			x[v] = rng.NormFloat64()
			x[n-1] -= x[v]
		}

		var cholesky mat.Cholesky
		var want mat.VecDense
		if !cholesky.Factorize(laplacian.SliceSym(0, n-1)) || cholesky.SolveVecTo(&want, mat.NewVecDense(n-1, slices.Clone(x[:n-1]))) != nil {
			t.Fatal("the reference failed")
		}
		f := newFactor(newGraph(n, d.A, d.B))
		if !f.compute(weights, nil) {
			t.Fatalf("%s: no factor", name)
		}
		f.solve(x, f.elimination.newCoreScratch())
		for v := range n - 1 {
			near(t, name, x[v]-x[n-1], want.AtVec(v), 1e-9)
		}
	}
}
