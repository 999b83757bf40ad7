//go:build !purego

package vector

import "golang.org/x/sys/cpu"

var useAVX2 = cpu.X86.HasAVX2

// These return how many elements they have done, which is 0 without AVX2; the caller does the rest in Go.

func logisticTermsFast(slope, curvature, logit, winsA, winsB []float64) int {
	n := len(logit) &^ (2*lanes - 1)
	if !useAVX2 || n == 0 {
		return 0
	}
	logisticTermsAVX2(&slope[0], &curvature[0], &logit[0], &winsA[0], &winsB[0], &constants[0], n)
	return n
}

func mulFast(to, a, b []float64) int {
	n := len(a) &^ (2*lanes - 1)
	if !useAVX2 || n == 0 {
		return 0
	}
	mulAVX2(&to[0], &a[0], &b[0], n)
	return n
}

func dotFast(sums *[4 * lanes]float64, a, b []float64) int {
	n := len(a) &^ (4*lanes - 1)
	if !useAVX2 || n == 0 {
		return 0
	}
	dotAVX2(&sums[0], &a[0], &b[0], n)
	return n
}

func addOwnFast(sums *[2][lanes]float64, all []Own, odds float64, others []int32, winsA, winsB []float64) int {
	n := len(others) &^ (lanes - 1)
	if !useAVX2 || n == 0 {
		return 0
	}
	addOwnAVX2(sums, &all[0], odds, &others[0], &winsA[0], &winsB[0], n)
	return n
}

func addFlowsFast(sums *[lanes]float64, product, x []float64, here float64, others []int32, weights []float64) int {
	n := len(others) &^ (lanes - 1)
	if !useAVX2 || n == 0 {
		return 0
	}
	addFlowsAVX2(sums, &product[0], &x[0], here, &others[0], &weights[0], n)
	return n
}

// These report false without AVX2; the caller then runs the Go version.

func (d *Dense) factorFast() bool {
	if useAVX2 {
		factorAVX2(&d.upper[0], &d.lower[0], &d.inverses[0], d.n, d.stride, minPivot)
	}
	return useAVX2
}

func (d *Dense) solveFast(x []float64) bool {
	if useAVX2 {
		solveAVX2(&x[0], &d.upper[0], &d.lower[0], &d.inverses[0], d.n, d.stride)
	}
	return useAVX2
}

func (t *Crosstable) sumSlopesFast() bool {
	if !useAVX2 || len(t.tiles) == 0 {
		return false
	}
	sumSlopesAVX2(&t.rowSums[0][0], &t.columnSums[0], &t.odds[0], &t.tiles[0], len(t.odds))
	return true
}

//go:noescape
func logisticTermsAVX2(slope, curvature, logit, winsA, winsB, constants *float64, n int)

//go:noescape
func mulAVX2(to, a, b *float64, n int)

//go:noescape
func dotAVX2(sums, a, b *float64, n int)

//go:noescape
func addOwnAVX2(sums *[2][lanes]float64, all *Own, odds float64, others *int32, winsA, winsB *float64, n int)

//go:noescape
func addFlowsAVX2(sums *[lanes]float64, product, x *float64, here float64, others *int32, weights *float64, n int)

//go:noescape
func factorAVX2(upper, lower, inverses *float64, n, stride int, minPivot float64)

//go:noescape
func solveAVX2(x, upper, lower, inverses *float64, n, stride int)

//go:noescape
func sumSlopesAVX2(rowSums, columnSums, odds *float64, tiles *tile, size int)
