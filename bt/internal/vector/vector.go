// Package vector holds the few loops in which a fit spends its time.
//
// Most have an AVX2 form and a portable one that gives the same bits: both do the same operations in the
// same order, and the portable one converts each product to float64, which forbids fusing it with a sum.
package vector

import "math"

const lanes = 4

// LogisticTerms sets the slope and the negated curvature of each row's log-likelihood in its logit.
// All the slices are as long as logit.
func LogisticTerms(slope, curvature, logit, winsA, winsB []float64) {
	n := len(logit)
	slope, curvature, winsA, winsB = slope[:n], curvature[:n], winsA[:n], winsB[:n]
	for i := logisticTermsFast(slope, curvature, logit, winsA, winsB); i < n; i++ {
		win, loss := logistic(logit[i])
		slope[i] = float64(winsA[i]*loss) - float64(winsB[i]*win)
		curvature[i] = (winsA[i] + winsB[i]) * win * loss
	}
}

// constants are those of logistic, in the order in which the assembly reads them.
var constants = [...]float64{
	-700, 700, // past these, exp would overflow
	-math.Log2E,
	0x1.8p52,                                    // adding it rounds to a whole number, which is left in the low bits
	0x1.62e42feep-1, math.Ln2 - 0x1.62e42feep-1, // ln 2 in two parts, the first short enough to multiply exactly
	// The Taylor series of exp(−r), from the highest power. Its error is under 2·10^-16 for |r| ≤ ln 2 / 2.
	1.0 / 479001600, -1.0 / 39916800, 1.0 / 3628800, -1.0 / 362880, 1.0 / 40320, -1.0 / 5040,
	1.0 / 720, -1.0 / 120, 1.0 / 24, -1.0 / 6, 1.0 / 2, -1, 1,
}

// logistic returns σ(logit) and σ(−logit), each accurate however near the other is to 1.
func logistic(logit float64) (win, loss float64) {
	c := &constants
	x := min(max(logit, c[0]), c[1])
	shifted := float64(x*c[2]) + c[3]
	k := shifted - c[3]
	r := x + float64(k*c[4]) + float64(k*c[5])
	series := c[6]
	for _, coefficient := range c[7:] {
		series = float64(series*r) + coefficient
	}
	odds := math.Float64frombits(math.Float64bits(series) + math.Float64bits(shifted)<<52) // 2^k · exp(−r)
	win = 1 / (1 + odds)
	return win, odds * win
}

// Mul sets to[i] = a[i]·b[i] for each element of a, and returns that much of to.
func Mul(to, a, b []float64) []float64 {
	to, b = to[:len(a)], b[:len(a)]
	for i := mulFast(to, a, b); i < len(a); i++ {
		to[i] = a[i] * b[i]
	}
	return to
}

// Dot returns the sum of a[i]·b[i] over the elements of a.
func Dot(a, b []float64) float64 {
	b = b[:len(a)]
	var sums [4 * lanes]float64
	for i := dotFast(&sums, a, b); i < len(a); i++ {
		sums[i%len(sums)] += float64(a[i] * b[i])
	}
	var total float64
	for _, sum := range sums {
		total += sum
	}
	return total
}
