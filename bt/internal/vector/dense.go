package vector

// Dense factors the Laplacian of a graph as (I − L)·D·(I − L)ᵀ, in dense matrices. L holds the share that each
// weight has of its pivot, and a pivot is the sum of the weights that remain at a vertex.
type Dense struct {
	n, stride int       // stride is n, padded
	upper     []float64 // the weights, and after Factor, Lᵀ
	lower     []float64 // L again, so that both substitutions go along rows
	inverses  []float64 // of the pivots, or 0
}

// Padded rounds a length up to a whole number of registers.
func Padded(n int) int { return (n + lanes - 1) &^ (lanes - 1) }

// NewDense returns a graph of n vertices without weights.
func NewDense(n int) *Dense {
	stride := Padded(n)
	return &Dense{n, stride, make([]float64, n*stride), make([]float64, n*stride), make([]float64, stride)}
}

// Clear removes all weights.
func (d *Dense) Clear() { clear(d.upper) }

// Add adds to the weight between two vertices. That of a loop has no effect.
func (d *Dense) Add(x, y int, weight float64) { d.upper[min(x, y)*d.stride+max(x, y)] += weight }

// minPivot is where a pivot counts as 0.
const minPivot = 1e-300

// Factor eliminates each vertex in turn, and returns the inverses of the pivots.
func (d *Dense) Factor() []float64 {
	if d.n == 0 || d.factorFast() {
		return d.inverses[:d.n]
	}
	for k := range d.n {
		row := d.upper[k*d.stride:][:d.stride]
		clear(row[k&^(lanes-1) : k+1]) // whole registers spill over the diagonal
		var sums [lanes]float64
		for j := k; j < d.n; j++ {
			sums[uint(j)%lanes] += row[j]
		}
		inverse := 0.0
		if pivot := sumOfLanes(&sums); pivot > minPivot {
			inverse = 1 / pivot
		}
		d.inverses[k] = inverse
		for i := k + 1; i < d.n; i++ {
			share := row[i] * inverse
			addScaled(d.upper[i*d.stride+i+1:], share, row[i+1:d.n])
			row[i], d.lower[i*d.stride+k] = share, share
		}
	}
	return d.inverses[:d.n]
}

// Solve replaces x by the solution of Laplacian·solution = x. The length of x must be padded.
func (d *Dense) Solve(x []float64) {
	clear(x[d.n:d.stride])
	if d.n == 0 || d.solveFast(x) {
		return
	}
	for k := range d.n {
		addScaled(x[k+1:], x[k], d.upper[k*d.stride:][k+1:d.n])
	}
	Mul(x, d.inverses, x)
	for k := d.n - 1; k > 0; k-- {
		addScaled(x, x[k], d.lower[k*d.stride:][:k])
	}
}

func addScaled(to []float64, scale float64, from []float64) {
	to = to[:len(from)]
	for i, x := range from {
		to[i] += float64(scale * x)
	}
}
