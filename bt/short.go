package bt

import "gonum.org/v1/gonum/floats"

// Below this length a plain loop beats a call into gonum's assembly, and a small board has no longer vector.
const shortVector = 12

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
