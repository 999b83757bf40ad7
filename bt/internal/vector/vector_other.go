//go:build !amd64 || purego

package vector

func logisticTermsFast(_, _, _, _, _ []float64) int { return 0 }

func mulFast(_, _, _ []float64) int { return 0 }

func dotFast(_ *[4 * lanes]float64, _, _ []float64) int { return 0 }

func addOwnFast(_ *[2][lanes]float64, _ []Own, _ float64, _ []int32, _, _ []float64) int { return 0 }

func addFlowsFast(_ *[lanes]float64, _, _ []float64, _ float64, _ []int32, _ []float64) int { return 0 }

func (*Dense) factorFast() bool { return false }

func (*Dense) solveFast([]float64) bool { return false }

func (*Crosstable) sumSlopesFast() bool { return false }
