package bt

import (
	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/bt/internal/vector"
)

// factor is the Cholesky factor, in LDLᵀ form, of a graph's Laplacian under some edge weights.
//
// As in the Grassmann–Taksar–Heyman algorithm, a pivot is the sum of a vertex's remaining weights, never
// a difference. So it stays accurate where one pair has 10^12 votes and the next has one, where a general
// Cholesky factorisation cancels to noise. The last vertex of each group has pivot 0 and is held still,
// which removes the Laplacian's null direction.
type factor struct {
	*graph
	weights  []float64 // of each link; for a link to an eliminated vertex, its share of the pivot
	inverses []float64 // of each vertex's pivot, or 0

	dense *vector.Dense // of the core; nil if that is too large

	// Of a core that is too large, the factor keeps the diagonal and, unless it is well mixed, a hierarchy.
	mixing    mixing
	hierarchy *hierarchy
}

func newFactor(g *graph) *factor {
	e := &g.elimination
	f := &factor{graph: g, inverses: make([]float64, g.vertices)}
	if e.linkOf != nil {
		f.weights = make([]float64, len(e.linkA))
	}
	if e.exact() {
		f.dense = vector.NewDense(len(e.core))
	}
	return f
}

// compute factors the Laplacian. It fails if weights that underflowed have cut a group in two.
// The diagonal is needed only where the factor is not exact.
func (f *factor) compute(edgeWeights, diagonal []float64) (ok bool) {
	e := &f.elimination
	weights := edgeWeights
	if e.linkOf != nil {
		weights = f.weights
		clear(weights)
		for edge, link := range e.linkOf {
			if link >= 0 {
				weights[link] += edgeWeights[edge]
			}
		}
	}
	for i := range e.steps {
		f.eliminate(&e.steps[i])
	}
	switch {
	case e.exact():
		f.factorCore(weights)
	case len(e.steps) > 0:
		f.keepCoreDiagonal(weights)
	default:
		for v, pivot := range diagonal {
			f.inverses[v] = invert(pivot)
		}
	}

	f.hierarchy = nil
	if !e.exact() && f.mixing != wellMixed {
		core := f.coreLinks(weights)
		if f.mixing == unexamined && !hasBottleneck(core) {
			f.mixing = wellMixed
		} else {
			f.mixing, f.hierarchy = bottlenecked, newHierarchy(core)
		}
	}

	held := floats.Count(func(inverse float64) bool { return inverse == 0 }, f.inverses)
	return held <= len(f.sizes)
}

func invert(pivot float64) float64 {
	if pivot > 1e-300 {
		return 1 / pivot
	}
	return 0
}

// eliminate removes a vertex v by the star–mesh transform: w[i,j] += w[v,i]·w[v,j] / Σₖ w[v,k].
func (f *factor) eliminate(s *step) {
	var pivot float64
	for _, link := range s.links {
		pivot += f.weights[link]
	}
	inverse, between := invert(pivot), s.between
	f.inverses[s.vertex] = inverse
	for i, link := range s.links {
		share := f.weights[link] * inverse
		for j, other := range s.links[i+1:] {
			f.weights[between[j]] += share * f.weights[other]
		}
		f.weights[link], between = share, between[len(s.links)-i-1:]
	}
}

func (f *factor) factorCore(weights []float64) {
	e := &f.elimination
	f.dense.Clear()
	for link, weight := range weights {
		if x, y := e.coreIndex[e.linkA[link]], e.coreIndex[e.linkB[link]]; min(x, y) >= 0 {
			f.dense.Add(int(x), int(y), weight)
		}
	}
	for k, inverse := range f.dense.Factor() {
		f.inverses[e.core[k]] = inverse
	}
}

func (f *factor) keepCoreDiagonal(weights []float64) {
	e := &f.elimination
	for _, v := range e.core {
		f.inverses[v] = 0
	}
	for link, weight := range weights {
		if x, y := e.linkA[link], e.linkB[link]; x != y && min(e.coreIndex[x], e.coreIndex[y]) >= 0 {
			f.inverses[x] += weight
			f.inverses[y] += weight
		}
	}
	for _, v := range e.core {
		f.inverses[v] = invert(f.inverses[v])
	}
}

func (f *factor) coreLinks(weights []float64) links {
	e := &f.elimination
	core := newLinks(len(e.core), len(weights))
	for link, weight := range weights {
		if x, y := e.coreIndex[e.linkA[link]], e.coreIndex[e.linkB[link]]; x != y && min(x, y) >= 0 {
			core.add(x, y, weight)
		}
	}
	return core
}

func (e *elimination) newCoreScratch() []float64 { return make([]float64, vector.Padded(len(e.core))) }

// solve replaces x, which sums to 0 in each group, by the solution of Laplacian·solution = x.
// core is scratch space from newCoreScratch.
func (f *factor) solve(x, core []float64) {
	e := &f.elimination
	for i := range e.steps {
		s := &e.steps[i]
		for j, neighbour := range s.neighbours {
			x[neighbour] += f.weights[s.links[j]] * x[s.vertex]
		}
	}
	f.solveCore(x, core)
	for i := len(e.steps) - 1; i >= 0; i-- {
		s := &e.steps[i]
		sum := x[s.vertex] * f.inverses[s.vertex]
		for j, neighbour := range s.neighbours {
			sum += f.weights[s.links[j]] * x[neighbour]
		}
		x[s.vertex] = sum
	}
}

func (f *factor) solveCore(x, core []float64) {
	vertices := f.elimination.core
	if f.dense == nil && f.hierarchy == nil {
		for _, v := range vertices {
			x[v] *= f.inverses[v]
		}
		return
	}
	for k, v := range vertices {
		core[k] = x[v]
	}
	if f.hierarchy != nil {
		f.hierarchy.correct(core)
		for k, v := range vertices {
			x[v] = x[v]*f.inverses[v] + core[k]
		}
		return
	}
	f.dense.Solve(core)
	for k, v := range vertices {
		x[v] = core[k]
	}
}
