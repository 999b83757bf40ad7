package bt

import "slices"

// CheckMaximum returns a [*NoMaximumError] unless, within each group, a chain of wins or ties leads from
// every competitor to every other. That is the condition for the strengths to be finite.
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
	below := s.follow(s.reached[0], counts.WinsA, counts.WinsB, counts.Ties)
	above := s.follow(s.reached[1], counts.WinsB, counts.WinsA, counts.Ties)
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
func (s *search) follow(reached []bool, winsA, winsB, ties []float64) int {
	g := s.graph
	clear(reached)
	s.stack = append(s.stack[:0], g.hubs...)
	for _, hub := range g.hubs {
		reached[hub] = true
	}
	count := len(g.hubs)
	for len(s.stack) > 0 && count < g.vertices {
		v := s.stack[len(s.stack)-1]
		s.stack = s.stack[:len(s.stack)-1]
		for _, edge := range g.edgesAt(v) {
			other, wins := g.b[edge], winsA
			if other == v {
				other, wins = g.a[edge], winsB
			}
			for row, end := s.rows(int(edge)); row < end && !reached[other]; row++ {
				if wins[row] > 0 || ties != nil && ties[row] > 0 {
					reached[other] = true
					s.stack = append(s.stack, other)
					count++
				}
			}
		}
	}
	return count
}
