package bootstrap

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/btrank/btrank/bootstrap/internal/alias"
	"github.com/btrank/btrank/internal/message/limit"
)

// checkDistribution holds draws to a cumulative distribution by a chi-square test on up to 20 bins.
func checkDistribution(t *testing.T, draws []float64, mean, sd float64, cdf func(float64) float64) {
	t.Helper()
	slices.Sort(draws)
	var observed, expected []float64
	seen, chance := 0, 0.0
	add := func(upTo int, cumulative float64) {
		observed = append(observed, float64(upTo-seen))
		expected = append(expected, (cumulative-chance)*float64(len(draws)))
		seen, chance = upTo, cumulative
	}
	for z := -3.0; z <= 3; z += 1.0 / 3 {
		edge := math.Floor(mean + z*sd)
		if p := cdf(edge); (p-chance)*float64(len(draws)) >= 10 && (1-p)*float64(len(draws)) >= 10 {
			upTo, _ := slices.BinarySearch(draws, edge+0.5)
			add(upTo, p)
		}
	}
	add(len(draws), 1)
	if p := (distuv.ChiSquared{K: float64(len(observed) - 1)}).Survival(stat.ChiSquare(observed, expected)); !(p > 1e-4) {
		t.Errorf("mean %g: p = %g\nobserved %v\nexpected %.1f", mean, p, observed, expected)
	}
}

// binomialCDF uses the limiting distributions where gonum's own loses its digits.
func binomialCDF(n, p float64) func(float64) float64 {
	switch {
	case n < 1e8:
		return distuv.Binomial{N: n, P: p}.CDF
	case n*p < 1e4:
		return distuv.Poisson{Lambda: n * p}.CDF
	}
	return distuv.Normal{Mu: n*p - 0.5, Sigma: math.Sqrt(n * p * (1 - p))}.CDF
}

func TestDrawsAreMultinomial(t *testing.T) {
	for name, counts := range map[string][]int64{
		"one by one":    {3, 0, 1, 7, 40},
		"tables":        append([]int64{1, 2, 0, 9, 700, 700}, slices.Repeat([]int64{700, 30}, 6)...),
		"rejection":     {150, 2500, 1, 90000},
		"huge":          {990_000_000_000, 1, 99, 10_000_000_000},
		"at the limit":  {6e14, 3e14, 1e14 - 5, 5},
		"just past few": {500, 12, 1},
	} {
		t.Run(name, func(t *testing.T) {
			sampler, err := NewSampler(counts)
			if err != nil {
				t.Fatal(err)
			}
			rng := rand.New(rand.NewPCG(1, 2))
			const cells, draws = 4, 20_000
			// The last series is the sum of two cells, which is binomial only if they covary rightly.
			var series [cells + 1][]float64
			var drawn []int64
			for range draws {
				drawn = sampler.Draw(rng, drawn)
				var total int64
				for i, n := range drawn {
					total += n
					if i < cells {
						series[i] = append(series[i], float64(n))
					}
				}
				if total != sampler.total {
					t.Fatalf("drew %d observations of %d", total, sampler.total)
				}
				series[cells] = append(series[cells], float64(drawn[1]+drawn[2]))
			}
			n := float64(sampler.total)
			for i, values := range series {
				count := counts[1] + counts[2]
				if i < cells && i >= len(counts) {
					continue
				} else if i < cells {
					count = counts[i]
				}
				if count == 0 {
					if slices.Max(values) != 0 {
						t.Errorf("cell %d is empty, but was drawn", i)
					}
					continue
				}
				p := float64(count) / n
				checkDistribution(t, values, n*p, math.Sqrt(n*p*(1-p)), binomialCDF(n, p))
			}
		})
	}
}

func TestAliasTablesHoldThePoissonChances(t *testing.T) {
	for _, mean := range []float64{0.93, 1, 7.5, 99, maxTabled} {
		low, size := tableRange(mean)
		entries := make([]uint64, size)
		fillTable(entries, make([]float64, size), mean, low)
		chances := make([]float64, size)
		for i, entry := range entries {
			keep := float64(entry>>alias.Bits) / (1 << 53)
			chances[i] += keep / float64(size)
			chances[entry&(1<<alias.Bits-1)] += (1 - keep) / float64(size)
		}
		reference := distuv.Poisson{Lambda: mean}
		for i, got := range chances {
			if want := reference.Prob(float64(low + i)); math.Abs(got-want) > 1e-13 {
				t.Errorf("mean %g: chance of %d is %g, want %g", mean, low+i, got, want)
			}
		}
		if outside := max(reference.Prob(float64(low+size)), reference.Prob(float64(low-1))); outside > 0x1p-66 {
			t.Errorf("mean %g: a value outside the table has chance %g", mean, outside)
		}
	}
}

func TestPoisson(t *testing.T) {
	random := alias.Stream(7)
	for _, mean := range []float64{0.2, 9.9, 10, 25.5, 1000} {
		draws := make([]float64, 100_000)
		for i := range draws {
			draws[i] = float64(poisson(&random, mean))
		}
		checkDistribution(t, draws, mean, math.Sqrt(mean), distuv.Poisson{Lambda: mean}.CDF)
	}
}

func TestSamplerRefusesBadCounts(t *testing.T) {
	if _, err := NewSampler([]int64{1, -1}); err == nil {
		t.Error("a negative count was accepted")
	}
	if _, err := NewSampler([]int64{5, math.MaxInt64}); !errors.Is(err, limit.Err) {
		t.Errorf("an overflowing total gave %v", err)
	}
}

func TestSamplerOfNothing(t *testing.T) {
	sampler, err := NewSampler([]int64{0, 0})
	if err != nil {
		t.Fatal(err)
	}
	if got := sampler.Draw(rand.New(rand.NewPCG(1, 1)), []int64{4, 4}); !slices.Equal(got, []int64{0, 0}) {
		t.Errorf("drew %v from no observations", got)
	}
}

func BenchmarkDraw(b *testing.B) {
	for _, mean := range []float64{0.5, 80, 20_000} {
		b.Run(fmt.Sprint("mean=", mean), func(b *testing.B) {
			rng := rand.New(rand.NewPCG(1, 2))
			counts := make([]int64, 25_000)
			for i := range counts {
				counts[i] = 1 + int64(mean*rng.ExpFloat64())
			}
			sampler, _ := NewSampler(counts)
			for b.Loop() {
				counts = sampler.Draw(rng, counts)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(counts)), "ns/cell")
		})
	}
}
