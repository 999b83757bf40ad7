package bt

import (
	"slices"

	"github.com/btrank/btrank/internal/components"
)

// graph has a vertex for each competitor. Edges may repeat, and may be loops.
type graph struct {
	vertices int
	a, b     []int32
	runs     []run
	hasLoop  bool

	group []int32 // of each vertex
	hubs  []int32 // the best-connected vertex of each group
	sizes []int   // of each group

	// The edges at vertex v are incident[starts[v]:starts[v+1]].
	starts, incident []int32

	elimination elimination
}

// run is the consecutive edges, up to end, that have the same a.
type run struct{ a, end int32 }

// Groups returns the group of each competitor. Two are in one group if they met, even through others.
// Groups are numbered from 0, in the order of their first competitors.
func Groups(competitors int, a, b []int32) ([]int32, error) {
	if err := checkPairs(competitors, a, b); err != nil {
		return nil, err
	}
	return components.Label(competitors, a, b), nil
}

func newGraph(vertices int, a, b []int32) *graph {
	g := &graph{vertices: vertices, a: a, b: b, starts: make([]int32, vertices+1)}
	g.group = components.Label(vertices, a, b)
	for edge := range a {
		g.starts[a[edge]+1]++
		g.starts[b[edge]+1]++
		g.hasLoop = g.hasLoop || a[edge] == b[edge]
		if edge == len(a)-1 || a[edge] != a[edge+1] {
			g.runs = append(g.runs, run{a[edge], int32(edge + 1)})
		}
	}
	for v := range vertices {
		g.starts[v+1] += g.starts[v]
	}
	g.incident = make([]int32, 2*len(a))
	next := slices.Clone(g.starts)
	for edge := range a {
		for _, v := range [2]int32{a[edge], b[edge]} {
			g.incident[next[v]] = int32(edge)
			next[v]++
		}
	}

	for v, group := range g.group {
		if int(group) == len(g.hubs) {
			g.hubs, g.sizes = append(g.hubs, int32(v)), append(g.sizes, 0)
		}
		g.sizes[group]++
		if len(g.edgesAt(int32(v))) > len(g.edgesAt(g.hubs[group])) {
			g.hubs[group] = int32(v)
		}
	}
	g.elimination = planElimination(g)
	return g
}

func (g *graph) edgesAt(v int32) []int32 { return g.incident[g.starts[v]:g.starts[v+1]] }

// other returns the end of an edge that is not v.
func (g *graph) other(edge, v int32) int32 { return g.a[edge] ^ g.b[edge] ^ v }

// centre shifts each group's values so that their mean is 0. sums is scratch space, one for each group.
func (g *graph) centre(values, sums []float64) {
	clear(sums)
	for v, group := range g.group {
		sums[group] += values[v]
	}
	for v, group := range g.group {
		values[v] -= sums[group] / float64(g.sizes[group])
	}
}
