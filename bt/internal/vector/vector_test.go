package vector

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func randomRows(n int, scale float64) []float64 {
	rng, values := rand.New(rand.NewPCG(uint64(n), math.Float64bits(scale))), make([]float64, n)
	for i := range values {
		values[i] = scale * rng.NormFloat64()
	}
	return values
}

func TestLogisticMatchesMathExp(t *testing.T) {
	for _, scale := range []float64{1e-9, 1, 30, 200} {
		for _, logit := range randomRows(10_000, scale) {
			win, loss := logistic(logit)
			logit = min(max(logit, -700), 700)
			if math.Abs(win*(1+math.Exp(-logit))-1) > 1e-15 || math.Abs(loss*(1+math.Exp(logit))-1) > 1e-15 {
				t.Fatalf("logistic(%v) = %v, %v", logit, win, loss)
			}
		}
	}
}

func TestDotMatchesGonum(t *testing.T) {
	for n := range 70 {
		a, b := randomRows(n, 1), randomRows(n, 2)
		if got, want := Dot(a, b), floats.Dot(a, b); math.Abs(got-want) > 1e-13 {
			t.Errorf("%d elements: %v, want %v", n, got, want)
		}
	}
}

func BenchmarkLogisticTerms(b *testing.B) {
	const n = 512
	slope, curvature, logit, wins := make([]float64, n), make([]float64, n), randomRows(n, 1), randomRows(n, 2)
	for b.Loop() {
		LogisticTerms(slope, curvature, logit, wins, wins)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/row")
}
