package vector

// Own holds what one competitor has of the derivatives. They lie beside its odds, to share a line of the cache.
type Own struct {
	Slope, Curvature float64
	Odds             float64 // exp(θ)
	_                float64
}

// AddOwn adds to each competitor's slope and negated curvature the terms of its meetings with some others.
// The first competitor is the same in all, and the others are valid indices that differ from it.
func AddOwn(all []Own, first int32, others []int32, winsA, winsB []float64) {
	winsA, winsB = winsA[:len(others)], winsB[:len(others)]
	here := &all[first]
	var sums [2][lanes]float64
	done := addOwnFast(&sums, all, here.Odds, others, winsA, winsB)
	for i := done; i < len(others); i++ {
		there := &all[others[i]]
		inverse := 1 / (here.Odds + there.Odds)
		win, loss := here.Odds*inverse, there.Odds*inverse
		slope := float64(winsA[i]*loss) - float64(winsB[i]*win)
		curvature := float64((winsA[i] + winsB[i]) * win * loss)
		there.Slope -= slope
		there.Curvature += curvature
		sums[0][uint(i)%lanes] += slope
		sums[1][uint(i)%lanes] += curvature
	}
	here.Slope += sumOfLanes(&sums[0])
	here.Curvature += sumOfLanes(&sums[1])
}

// AddFlows adds to product the Laplacian of some edges times x. The edges all start at first,
// and the others are valid indices.
func AddFlows(product, x []float64, first int32, others []int32, weights []float64) {
	weights = weights[:len(others)]
	here := x[first]
	var sums [lanes]float64
	for i := addFlowsFast(&sums, product, x, here, others, weights); i < len(others); i++ {
		flow := float64(weights[i] * (here - x[others[i]]))
		product[others[i]] -= flow
		sums[uint(i)%lanes] += flow
	}
	product[first] += sumOfLanes(&sums)
}

func sumOfLanes(x *[lanes]float64) float64 { return (x[0] + x[1]) + (x[2] + x[3]) }
