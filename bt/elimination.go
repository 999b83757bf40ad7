package bt

import "slices"

const (
	// Up to this many vertices, a graph is factored as a dense matrix straight away.
	fewVertices = 48
	// Up to this many, the core is factored as a dense matrix. A larger one is left to conjugate gradients.
	maxDenseCore = 512
	// A vertex is eliminated only while it has at most this many neighbours.
	maxNeighbours = 24
)

// elimination is the plan for factoring a graph's Laplacian. Eliminating a vertex links its neighbours
// to each other. Vertices with few neighbours go first, which takes chains, trees and ladders apart
// entirely: the very graphs on which conjugate gradients crawl. The core is what remains.
type elimination struct {
	steps []step

	// Links are the edges without repeats or loops, then those that the steps add.
	// With no steps they are the edges themselves, and linkOf is nil.
	linkA, linkB []int32
	linkOf       []int32 // of each edge; -1 for a loop

	core      []int32 // the remaining vertices
	coreIndex []int32 // of each vertex in core, or -1
}

type step struct {
	vertex     int32
	neighbours []int32
	links      []int32 // to each neighbour
	between    []int32 // the link between neighbours i and j, for each i < j in turn
}

func planElimination(g *graph) elimination {
	e := elimination{linkA: g.a, linkB: g.b, coreIndex: make([]int32, g.vertices)}
	if g.vertices > fewVertices && hasSparseVertex(g) {
		newPlanner(g, &e).eliminate()
	}
	for _, s := range e.steps {
		e.coreIndex[s.vertex] = -1
	}
	for v, index := range e.coreIndex {
		if index == 0 {
			e.coreIndex[v] = int32(len(e.core))
			e.core = append(e.core, int32(v))
		}
	}
	return e
}

func hasSparseVertex(g *graph) bool {
	seenFrom := make([]int32, g.vertices)
	for v := range int32(g.vertices) {
		neighbours := 0
		for _, edge := range g.edgesAt(v) {
			if other := g.other(edge, v); seenFrom[other] != v+1 {
				seenFrom[other] = v + 1
				neighbours++
			}
			if neighbours > maxNeighbours {
				break
			}
		}
		if neighbours <= maxNeighbours {
			return true
		}
	}
	return false
}

// planner finds the minimum-degree ordering: it eliminates the vertex with the fewest neighbours, again and again.
type planner struct {
	*elimination
	links  map[[2]int32]int32
	at     [][]int32 // the links at each vertex, including those to eliminated ones
	degree []int     // the remaining neighbours of each vertex; -1 once it is eliminated
	// waiting holds the vertices by degree. An entry is stale if the degree has changed since.
	waiting [maxNeighbours + 1][]int32
}

func newPlanner(g *graph, e *elimination) *planner {
	p := &planner{
		elimination: e, links: make(map[[2]int32]int32, len(g.a)),
		at: make([][]int32, g.vertices), degree: make([]int, g.vertices),
	}
	e.linkA, e.linkB, e.linkOf = nil, nil, slices.Repeat([]int32{-1}, len(g.a))
	for edge := range g.a {
		if g.a[edge] != g.b[edge] {
			e.linkOf[edge] = p.link(g.a[edge], g.b[edge])
		}
	}
	for v := range int32(g.vertices) {
		p.enqueue(v)
	}
	return p
}

func (p *planner) link(x, y int32) int32 {
	key := [2]int32{min(x, y), max(x, y)}
	link, ok := p.links[key]
	if !ok {
		link = int32(len(p.linkA))
		p.links[key], p.linkA, p.linkB = link, append(p.linkA, x), append(p.linkB, y)
		for _, v := range key {
			p.at[v] = append(p.at[v], link)
			p.degree[v]++
		}
	}
	return link
}

func (p *planner) enqueue(v int32) {
	if degree := p.degree[v]; degree <= maxNeighbours {
		p.waiting[degree] = append(p.waiting[degree], v)
	}
}

func (p *planner) next() (v int32, ok bool) {
	for degree := range p.waiting {
		for queue := &p.waiting[degree]; len(*queue) > 0; {
			v, *queue = (*queue)[0], (*queue)[1:]
			if p.degree[v] == degree {
				return v, true
			}
		}
	}
	return 0, false
}

func (p *planner) eliminate() {
	// On a random graph the added links would soon outnumber the real ones, to no purpose.
	maxLinks := 3*len(p.linkA) + 10_000
	for v, ok := p.next(); ok && len(p.linkA) < maxLinks; v, ok = p.next() {
		s := step{vertex: v}
		p.degree[v] = -1
		for _, link := range p.at[v] {
			if other := p.linkA[link] ^ p.linkB[link] ^ v; p.degree[other] >= 0 {
				s.neighbours, s.links = append(s.neighbours, other), append(s.links, link)
				p.degree[other]--
			}
		}
		for i, x := range s.neighbours {
			for _, y := range s.neighbours[i+1:] {
				s.between = append(s.between, p.link(x, y))
			}
		}
		for _, x := range s.neighbours {
			p.enqueue(x)
		}
		p.steps, p.at[v] = append(p.steps, s), nil
	}
}

// exact reports whether a factor solves its system outright, rather than preconditioning it.
func (e *elimination) exact() bool { return len(e.core) <= maxDenseCore }

// solvesPerFactoring estimates how many steps of conjugate gradients cost as much as factoring afresh.
func (e *elimination) solvesPerFactoring() int {
	core := len(e.core)
	return core * core * core / 5 / (1 + 2*len(e.linkA) + core*core)
}
