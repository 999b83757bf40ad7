package bt

import "gonum.org/v1/gonum/floats"

// Below this length a plain loop beats a call into gonum's assembly, and a small board has no longer vector.
const shortVector = 12

func sum(values []float64) (total float64) {
	if len(values) >= shortVector {
		return floats.Sum(values)
	}
	for _, x := range values {
		total += x
	}
	return total
}

func addScaled(to []float64, scale float64, from []float64) {
	if len(from) >= shortVector {
		floats.AddScaled(to, scale, from)
		return
	}
	to = to[:len(from)]
	for i, x := range from {
		to[i] += scale * x
	}
}
