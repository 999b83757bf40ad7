package dependence

import "slices"

// squarer adds H_g·H_g to K, as the sum of the outer products of the models' columns of H_g. Coefficients have no
// tastes, so their columns are left out.
//
// That costs the cube of a cluster's models where they all meet, as on a ballot. But H_g does not depend on who
// won, so such clusters mostly have the same one, and a run of them is squared once.
type squarer struct {
	fit *Fit
	k   Matrix

	next, held information
	copies     float64 // of held

	lastLink []int32 // by model: the head of its list in links, or 0
	links    []link
	models   []int32
	column   []Element
}

// information is one cluster's H_g.
type information struct {
	edges   []edge
	crosses []float64 // of each edge in turn, its Σ h·x for each coefficient
}

// edge is the information between two models, and whether the column of each is wanted.
type edge struct {
	a, b           int32
	information    float64
	wantsA, wantsB bool
}

// link is an edge in the list of one of its models.
type link struct{ edge, previous int32 }

func newSquarer(fit *Fit, k Matrix) squarer {
	return squarer{fit: fit, k: k, lastLink: make([]int32, fit.Models)}
}

// add adds a share to the cluster at hand. The shares of a pair must come together.
func (s *squarer) add(share Share, e edge) {
	h := &s.next
	if last := len(h.edges) - 1; last >= 0 && h.edges[last].a == e.a && h.edges[last].b == e.b {
		h.edges[last].information += e.information
	} else {
		h.edges = append(h.edges, e)
		for range s.fit.Coefficients {
			h.crosses = append(h.crosses, 0)
		}
	}
	for j, extra := range s.fit.extras(share.Cell) {
		h.crosses[len(h.crosses)-s.fit.Coefficients+j] += share.Votes * extra.Cross
	}
}

func (s *squarer) endCluster(copies float64) {
	if !slices.Equal(s.next.edges, s.held.edges) || !slices.Equal(s.next.crosses, s.held.crosses) {
		s.flush()
		s.next, s.held = s.held, s.next
	}
	s.copies += copies
	s.next = information{s.next.edges[:0], s.next.crosses[:0]}
}

// flush squares the information that is held.
func (s *squarer) flush() {
	s.links, s.models = append(s.links[:0], link{}), s.models[:0]
	for i, e := range s.held.edges {
		if e.wantsA {
			s.link(e.a, i)
		}
		if e.wantsB {
			s.link(e.b, i)
		}
	}
	for _, model := range s.models {
		s.k.AddOuter(s.copies, s.columnOf(model))
		s.lastLink[model] = 0
	}
	s.copies = 0
}

func (s *squarer) link(model int32, edge int) {
	if s.lastLink[model] == 0 {
		s.models = append(s.models, model)
	}
	s.links = append(s.links, link{int32(edge), s.lastLink[model]})
	s.lastLink[model] = int32(len(s.links) - 1)
}

// columnOf returns a model's column: the coefficients, the model itself, and then its opponents.
func (s *squarer) columnOf(model int32) []Element {
	own := s.fit.Coefficients
	column := s.column[:0]
	for j := range own {
		column = append(column, Element{Index: int32(s.fit.Models + j)})
	}
	column = append(column, Element{Index: model})
	for at := s.lastLink[model]; at != 0; at = s.links[at].previous {
		i := int(s.links[at].edge)
		e := &s.held.edges[i]
		column[own].Value += e.information
		column = append(column, Element{e.a ^ e.b ^ model, -e.information})
		for j, cross := range s.held.crosses[i*own:][:own] {
			column[j].Value += cross * float64(1-2*indicator(model == e.b))
		}
	}
	s.column = column
	return column
}
