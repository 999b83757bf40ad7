package bt

import "slices"

// CheckMaximum returns a [*NoMaximumError] unless, within each group, a chain of wins or ties leads from
// every competitor to every other. That is Ford's condition for the strengths to be finite:
// the directed graph of wins is strongly connected.
func (m *Model) CheckMaximum(counts Counts) error {
	if !m.prepared() {
		return errNoModel
	}
	if _, err := m.total(counts); err != nil {
		return err
	}
	return newSearch(m).checkMaximum(counts)
}

// search is the scratch space for following chains of wins.
type search struct {
	*Model
	reached [2][]bool // along wins from each hub, and along losses
	stack   []int32
}

func newSearch(m *Model) *search {
	n := m.graph.vertices
	return &search{Model: m, reached: [2][]bool{make([]bool, n), make([]bool, n)}}
}

func (s *search) checkMaximum(counts Counts) error {
	below := s.follow(s.reached[0], &counts)
	above := s.follow(s.reached[1], &Counts{counts.WinsB, counts.WinsA, counts.Ties})
	if below == s.graph.vertices && above == s.graph.vertices {
		return nil
	}

	// The unreached never lost to the reached, or never beat them. The error names the smaller side.
	var named [2][]int // as unbeaten, and as winless
	for direction, reached := range s.reached {
		unreached := make([]int, len(s.graph.sizes))
		for v, group := range s.graph.group {
			if !reached[v] {
				unreached[group]++
			}
		}
		for v, group := range s.graph.group {
			switch excess := 2*unreached[group] - s.graph.sizes[group]; {
			case !reached[v] && excess <= 0:
				named[direction] = append(named[direction], v)
			case reached[v] && excess >= 0:
				named[1-direction] = append(named[1-direction], v)
			}
		}
	}
	slices.Sort(named[0])
	slices.Sort(named[1])
	return &NoMaximumError{Unbeaten: slices.Compact(named[0]), Winless: slices.Compact(named[1])}
}

// follow marks the vertices that a chain of wins leads to from the hubs, and returns their number.
// It stops once it has them all, which in a well-voted graph is after a few vertices.
func (s *search) follow(reached []bool, counts *Counts) int {
	g := s.graph
	clear(reached)
	s.stack = append(s.stack[:0], g.hubs...)
	for _, hub := range g.hubs {
		reached[hub] = true
	}
	count := len(g.hubs)
	reach := func(v int32) {
		reached[v] = true
		s.stack = append(s.stack, v)
		count++
	}
	for swept := false; len(s.stack) > 0 && count < g.vertices; {
		v := s.stack[len(s.stack)-1]
		s.stack = s.stack[:len(s.stack)-1]
		for _, edge := range g.edgesAt(v) {
			if other := g.other(edge, v); !reached[other] && s.beat(v, edge, counts) {
				reach(other)
			}
		}
		// Chains come upon the last vertices only by luck. So once, each vertex looks for a link from its own end.
		if !swept && count > g.vertices/8 {
			swept = true
			for loser := range int32(g.vertices) {
				if !reached[loser] && s.lostToReached(loser, reached, counts) {
					reach(loser)
				}
			}
		}
	}
	return count
}

func (s *search) lostToReached(loser int32, reached []bool, counts *Counts) bool {
	for _, edge := range s.graph.edgesAt(loser) {
		if other := s.graph.other(edge, loser); reached[other] && s.beat(other, edge, counts) {
			return true
		}
	}
	return false
}

// beat reports whether v has a win or a tie on one of its edges.
func (s *search) beat(v, edge int32, counts *Counts) bool {
	wins := counts.WinsA
	if s.graph.a[edge] != v {
		wins = counts.WinsB
	}
	for row, end := s.rows(int(edge)); row < end; row++ {
		if wins[row] > 0 || counts.Ties != nil && counts.Ties[row] > 0 {
			return true
		}
	}
	return false
}
