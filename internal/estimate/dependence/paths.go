package dependence

import "slices"

// paths adds the part of H_g·H_g that links two models through a third, which met them both.
//
// That costs the cube of a cluster's models where they all meet, as on a ballot. But H_g does not depend on who
// won, so such clusters mostly have the same one, and a run of them is worked out once.
type paths struct {
	k Matrix

	next, held []edge
	copies     float64 // of held

	// For each model, a row with the edges that it has so far, and how many those are.
	opponents []Element
	degrees   []int32
}

// edge is the information between two models in one cluster.
type edge struct {
	a, b        int32
	information float64
}

func newPaths(k Matrix) paths {
	return paths{k: k, opponents: make([]Element, len(k.data)), degrees: make([]int32, k.size)}
}

// add adds to an edge of the cluster at hand, and returns what that had before. The calls for one must come together.
func (p *paths) add(a, b int32, information float64) (before float64) {
	if last := len(p.next) - 1; last >= 0 && p.next[last].b == b && p.next[last].a == a {
		before = p.next[last].information
		p.next[last].information += information
		return before
	}
	p.next = append(p.next, edge{a, b, information})
	return 0
}

func (p *paths) endCluster(copies float64) {
	if !p.k.diagonalOnly() && !slices.Equal(p.next, p.held) {
		p.flush()
		p.next, p.held = p.held, p.next
	}
	p.copies += copies
	p.next = p.next[:0]
}

// flush adds the edges that are held.
func (p *paths) flush() {
	degrees, size := p.degrees, p.k.size
	through := func(model, opponent int32, information float64) {
		list := p.opponents[int(model)*size:][:degrees[model]+1]
		degrees[model]++
		list[len(list)-1] = Element{opponent, information}
		row, scaled := p.k.row(opponent), p.copies*information
		for _, other := range list[:len(list)-1] {
			row[other.Index] += scaled * other.Value
		}
	}
	for _, e := range p.held {
		through(e.a, e.b, e.information)
		through(e.b, e.a, e.information)
	}
	for _, e := range p.held {
		degrees[e.a], degrees[e.b] = 0, 0
	}
	p.copies = 0
}
