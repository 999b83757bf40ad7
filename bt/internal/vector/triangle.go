package vector

// Padded rounds a length up to a whole number of registers.
func Padded(n int) int { return (n + lanes - 1) &^ (lanes - 1) }

// Substitute replaces x by the solution of (I − U)ᵀ·D·(I − U)·solution = x, given the inverses of the n pivots
// in D. x and each of the n rows of U have Padded(n) elements, and U is 0 on and below its diagonal.
func Substitute(x, upper, inverses []float64) {
	n, stride := len(inverses), Padded(len(inverses))
	x, upper = x[:stride], upper[:n*stride]
	clear(x[n:])
	if n == 0 || substituteFast(x, upper, inverses) {
		return
	}
	for k := range n {
		start, scale := k&^(lanes-1), x[k]
		rest := x[start:]
		for j, share := range upper[k*stride+start:][:len(rest)] {
			rest[j] += float64(scale * share)
		}
	}
	for k := n - 1; k >= 0; k-- {
		row := upper[k*stride:][:stride]
		var a, b, c, d float64
		// From the right, so that only the last products wait for the row before.
		for j := stride - lanes; j >= k&^(lanes-1); j -= lanes {
			u, v := (*[lanes]float64)(row[j:]), (*[lanes]float64)(x[j:])
			a, b = a+float64(u[0]*v[0]), b+float64(u[1]*v[1])
			c, d = c+float64(u[2]*v[2]), d+float64(u[3]*v[3])
		}
		x[k] = float64(x[k]*inverses[k]) + ((a + c) + (b + d))
	}
}
