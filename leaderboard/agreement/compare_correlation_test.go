package agreement

import (
	"cmp"
	"math"
	"math/rand/v2"
	"testing"
)

func TestCorrelationsMatchSciPy(t *testing.T) {
	x, y := []float64{12, 2, 1, 12, 2, 7, 7, 3}, []float64{1, 4, 7, 1, 0, 3, 3, 9}
	if got, want := spearman(x, y), -0.45399627386325797; math.Abs(got-want) > 1e-14 {
		t.Errorf("spearman = %v, want %v", got, want)
	}
	if got, want := kendall(x, y), -0.43145549730400495; math.Abs(got-want) > 1e-14 {
		t.Errorf("kendall = %v, want %v", got, want)
	}
}

func TestKendallMatchesItsDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		n, levels := rng.IntN(40), 1+rng.IntN(12)
		x, y := make([]float64, n), make([]float64, n)
		var product, untiedX, untiedY float64
		for i := range n {
			x[i], y[i] = float64(rng.IntN(levels)), float64(rng.IntN(levels))
			for j := range i {
				dx, dy := float64(cmp.Compare(x[i], x[j])), float64(cmp.Compare(y[i], y[j]))
				product, untiedX, untiedY = product+dx*dy, untiedX+dx*dx, untiedY+dy*dy
			}
		}
		got, want := kendall(x, y), product/math.Sqrt(untiedX*untiedY)
		if math.IsNaN(got) != math.IsNaN(want) || math.Abs(got-want) > 1e-14 {
			t.Fatalf("kendall(%v, %v) = %v, want %v", x, y, got, want)
		}
		if math.IsNaN(spearman(x, y)) != math.IsNaN(want) {
			t.Fatalf("spearman(%v, %v) = %v, where tau-b is %v", x, y, spearman(x, y), want)
		}
	}
}

func BenchmarkKendall(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	x, y := make([]float64, 100_000), make([]float64, 100_000)
	for i := range x {
		x[i], y[i] = rng.Float64(), rng.Float64()
	}
	for b.Loop() {
		kendall(x, y)
	}
}
