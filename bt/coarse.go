package bt

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/internal/components"
	"github.com/btrank/btrank/internal/lists"
)

const (
	// Merging stops at this many vertices, which are then factored exactly.
	coarsestVertices = 128
	// A merged vertex gets a correction of its own if under this share of its members' weight leads out of it.
	weaklyAttached = 0.3
	// A graph needs a hierarchy if under this share of some region's weight leads out of it.
	minConductance = 0.1
)

// mixing is what is known of how well a graph's regions are linked.
type mixing int

const (
	unexamined mixing = iota
	wellMixed
	bottlenecked
)

// hierarchy is an additive aggregation multigrid preconditioner. It corrects a diagonal one for what that cannot
// see: whole regions of a graph that move together, as tiers do when only a few votes link them. Each level
// merges every vertex with its most heavily linked neighbour, so the weakest links are the last to go.
type hierarchy struct {
	levels []level
	top    *factor
	core   []float64 // scratch space for top
}

type level struct {
	parents  []int32   // of each vertex of the level below
	inverses []float64 // of the weight that leads out of each vertex, or 0
	x        []float64
}

// links is a weighted graph with no loops.
type links struct {
	vertices int
	a, b     []int32
	weights  []float64
}

func newLinks(vertices, capacity int) links {
	return links{vertices, make([]int32, 0, capacity), make([]int32, 0, capacity), make([]float64, 0, capacity)}
}

func (l *links) add(a, b int32, weight float64) {
	l.a, l.b, l.weights = append(l.a, a), append(l.b, b), append(l.weights, weight)
}

func (l *links) diagonal() []float64 {
	diagonal := make([]float64, l.vertices)
	for i, weight := range l.weights {
		diagonal[l.a[i]] += weight
		diagonal[l.b[i]] += weight
	}
	return diagonal
}

func newHierarchy(graph links) *hierarchy {
	h, volumes := &hierarchy{}, graph.diagonal()
	for graph.vertices > coarsestVertices && len(graph.a) > 0 {
		parents := graph.partners()
		graph = graph.merge(parents)
		next := level{parents, graph.diagonal(), make([]float64, graph.vertices)}
		volumes = slices.Clone(next.gather(volumes))
		for v, outward := range next.inverses {
			next.inverses[v] = 0
			if outward < weaklyAttached*volumes[v] && graph.vertices > coarsestVertices {
				next.inverses[v] = invert(outward)
			}
		}
		h.levels = append(h.levels, next)
	}
	h.top = newFactor(newGraph(graph.vertices, graph.a, graph.b))
	h.top.compute(graph.weights, nil) // a piece that is cut off gets no correction, and then no convergence
	h.core = h.top.elimination.newCoreScratch()
	return h
}

// hasBottleneck merges the graph down to nothing, and looks on the way for a region of low conductance:
// the weight that leaves it, over the smaller of its volume and the rest's.
func hasBottleneck(l links) bool {
	volumes := l.diagonal()
	total := floats.Sum(volumes)
	for len(l.a) > 0 {
		next := level{parents: l.partners()}
		l = l.merge(next.parents)
		next.x = make([]float64, l.vertices)
		volumes = next.gather(volumes)
		for v, outward := range l.diagonal() {
			if outward > 0 && outward < minConductance*min(volumes[v], total-volumes[v]) {
				return true
			}
		}
	}
	return false
}

// partners numbers the sets that form when each vertex joins its most heavily linked neighbour.
func (l *links) partners() []int32 {
	self, heaviest := lists.Indexes[int32](l.vertices), make([]float64, l.vertices)
	partner := slices.Clone(self)
	for i, weight := range l.weights {
		// A little scatter keeps equal weights from chaining a whole ladder into one set.
		weight *= 1 + float64(uint32(i)*2654435761)/(1<<35)
		if a := l.a[i]; weight >= heaviest[a] {
			heaviest[a], partner[a] = weight, l.b[i]
		}
		if b := l.b[i]; weight >= heaviest[b] {
			heaviest[b], partner[b] = weight, l.a[i]
		}
	}
	return components.Label(l.vertices, self, partner)
}

// merge returns the graph among the parents, with one link for each pair.
func (l *links) merge(parents []int32) links {
	merged := newLinks(int(slices.Max(parents))+1, len(l.a))
	// A list, for each parent, of the links to higher ones.
	first, next := slices.Repeat([]int32{-1}, merged.vertices), make([]int32, len(l.a))
	for i := range l.a {
		if a, b := parents[l.a[i]], parents[l.b[i]]; a != b {
			next[i], first[min(a, b)] = first[min(a, b)], int32(i)
		}
	}
	latest := make([]int, merged.vertices) // the last merged link to each parent, + 1
	for a := range int32(merged.vertices) {
		start := len(merged.a)
		for i := first[a]; i >= 0; i = next[i] {
			if b := parents[l.a[i]] ^ parents[l.b[i]] ^ a; latest[b] > start {
				merged.weights[latest[b]-1] += l.weights[i]
			} else {
				merged.add(a, b, l.weights[i])
				latest[b] = len(merged.a)
			}
		}
	}
	return merged
}

// gather sums values of the level below into x.
func (l *level) gather(below []float64) []float64 {
	clear(l.x)
	for v, parent := range l.parents {
		l.x[parent] += below[v]
	}
	return l.x
}

// correct replaces a residual by the correction that the levels make to it.
func (h *hierarchy) correct(x []float64) {
	above := x
	for i := range h.levels {
		above = h.levels[i].gather(above)
	}
	h.top.solve(above, h.core)
	for i := len(h.levels) - 1; i > 0; i-- {
		below := &h.levels[i-1]
		for v, parent := range h.levels[i].parents {
			below.x[v] = below.x[v]*below.inverses[v] + h.levels[i].x[parent]
		}
	}
	if len(h.levels) > 0 {
		for v, parent := range h.levels[0].parents {
			x[v] = h.levels[0].x[parent]
		}
	}
}
