//go:build !purego

package vector

import (
	"slices"
	"testing"
)

func TestAssemblyGivesThePortableBits(t *testing.T) {
	if !useAVX2 {
		t.Skip("the processor has no AVX2")
	}
	defer func() { useAVX2 = true }()
	for n := range 200 {
		for _, scale := range []float64{1, 500} {
			logit, winsA, winsB := randomRows(n, scale), randomRows(n, 3), randomRows(n, 4)
			var results [2][]float64
			for i := range results {
				useAVX2 = i == 0
				slope, curvature := make([]float64, n), make([]float64, n)
				LogisticTerms(slope, curvature, logit, winsA, winsB)
				results[i] = slices.Concat(slope, curvature, Mul(make([]float64, n), logit, winsA), []float64{Dot(logit, winsB)})
				if n < 40 {
					games := newTournament(n, scale/10)
					results[i] = slices.Concat(results[i], games.gradient(), games.solution(), sparseTerms(n))
				}
			}
			if !slices.Equal(results[0], results[1]) {
				t.Fatalf("%d rows: the assembly gives %v, and Go %v", n, results[0], results[1])
			}
		}
	}
}
