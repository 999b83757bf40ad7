package bootstrap

import (
	"math"

	"github.com/btrank/btrank/bootstrap/internal/alias"
)

// minRejectionMean is where the constants of the rejection method start to hold.
const minRejectionMean = 10

// poisson draws from the Poisson distribution of any mean. A small one takes Knuth's method:
// count the uniform numbers whose running product stays above exp(−mean).
func poisson(random *alias.Stream, mean float64) int64 {
	if mean >= minRejectionMean {
		r := newRejection(mean)
		return r.draw(random)
	}
	var arrivals int64
	for product, floor := random.Uniform(), math.Exp(-mean); product > floor; product *= random.Uniform() {
		arrivals++
	}
	return arrivals
}

// rejection draws Poisson counts by Hörmann's transformed rejection with squeeze (1993).
type rejection struct {
	mean, a, b, hatScale, squeeze float64
}

func newRejection(mean float64) rejection {
	b := 0.931 + 2.53*math.Sqrt(mean)
	return rejection{
		mean: mean, a: -0.059 + 0.02483*b, b: b,
		hatScale: 1.1239 + 1.1328/(b-3.4), squeeze: 0.9277 - 3.6224/(b-2),
	}
}

func (r *rejection) draw(random *alias.Stream) int64 {
	// The whole part is added last, so that a huge mean does not round the rest.
	whole := math.Floor(r.mean)
	for {
		u, v := random.Uniform()-0.5, random.Uniform()
		edge := 0.5 - math.Abs(u)
		k := whole + math.Floor((2*r.a/edge+r.b)*u+(r.mean-whole)+0.43)
		if edge >= 0.07 && v <= r.squeeze {
			return int64(k)
		}
		if k < 0 || edge < 0.013 && v > edge {
			continue
		}
		if math.Log(v*r.hatScale/(r.a/(edge*edge)+r.b)) <= logPoisson(k, r.mean) {
			return int64(k)
		}
	}
}

// logPoisson returns the log of the chance of k. The textbook formula subtracts numbers of size
// k·log(k), which leaves no correct digit at 10^15; Stirling's series lets them cancel on paper.
func logPoisson(k, mean float64) float64 {
	if k < 30 {
		logFactorial, _ := math.Lgamma(k + 1)
		return k*math.Log(mean) - mean - logFactorial
	}
	series := (1.0/12 - (1.0/360-1/(1260*k*k))/(k*k)) / k
	return (k - mean) - k*math.Log1p((k-mean)/mean) - 0.5*math.Log(2*math.Pi*k) - series
}
