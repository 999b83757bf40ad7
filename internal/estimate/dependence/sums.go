package dependence

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// minOutside is how much of the usual share of its information a model needs outside a cluster. With less, the fit
// absorbs its taste there.
const minOutside = 0.2

// Sums are taken over the ordered pairs of different votes that share a cluster g. With s_g = Σ r·x and
// H_g = Σ h·x·xᵀ over its votes, and f = (H_g)_mm / T_m the share of parameter m's information that it holds:
//
//	C += s_g·s_gᵀ − Σ r²·x·xᵀ          how far its votes agree
//	K += H_g·H_g − 2·Σ h²·x·xᵀ         how far they would, were τ = 1
//	S_m += q,  U_m += q·f              where q = f² − Σ h²/T_m², over m's votes
type Sums struct {
	c, k Matrix
	s, u []float64
}

func (s *Sums) minus(other *Sums) *Sums {
	return &Sums{s.c.minus(other.c), s.k.minus(other.k), floats.SubTo(make([]float64, len(s.s)), s.s, other.s), nil}
}

// typicalShares returns U/S: for each parameter, its f in the cluster of a typical pair of votes.
func (s *Sums) typicalShares() []float64 {
	shares := make([]float64, len(s.s))
	for m, pairs := range s.s {
		if pairs > tiny {
			shares[m] = s.u[m] / pairs
		}
	}
	return shares
}

// Share is the votes that a cluster has in one cell.
type Share struct {
	Cell  int32
	Votes float64
}

// Summer adds clusters to the sums of one column.
type Summer struct {
	fit  *Fit
	sums Sums

	// The votes of each cell whose products with themselves are still to be taken out of C, and out of K.
	// K has such a product for each side of a vote.
	inC, inK []float64

	// Of the cluster at hand.
	members  []member // by parameter
	present  []int32  // its models
	edges    []edge
	crosses  []float64 // by model and coefficient: the rest of that model's column of H_g
	vector   []Element
	absorbed []int32
}

// member is what one parameter has in one cluster.
type member struct {
	votes, score         float64
	information, squares float64 // Σ h and Σ h²
	lastEdge             int32   // counted from 1
	inverseTotal         float64 // 1/T, which outlasts the cluster
}

// edge is the information between a model and one opponent, in a list of that model's.
type edge struct {
	opponent, previous int32
	information        float64
}

// NewSummer returns a summer that has seen no cluster.
func NewSummer(fit *Fit) *Summer {
	n, cells := fit.parameters(), len(fit.Cells)
	s := &Summer{
		fit: fit, sums: Sums{fit.Meat.zero(), fit.Meat.zero(), make([]float64, n), make([]float64, n)},
		inC: make([]float64, cells), inK: make([]float64, cells),
		members: make([]member, n), crosses: make([]float64, fit.Models*fit.Coefficients),
	}
	for m := range s.members {
		s.members[m].inverseTotal = 1 / fit.Information.At(m)
	}
	return s
}

// Add adds a number of copies of a cluster, whose shares are sorted by cell. It returns, until the next call, the
// models whose taste in that cluster the fit absorbs.
func (s *Summer) Add(cluster []Share, copies float64) (absorbed []int32) {
	if len(cluster) == 0 || len(cluster) == 1 && cluster[0].Votes < 2 {
		return nil
	}
	information := s.gather(cluster)
	s.addScores(copies)
	for _, share := range cluster {
		cell, votes := &s.fit.Cells[share.Cell], copies*share.Votes
		s.inC[share.Cell] += votes
		s.inK[share.Cell] += votes * float64(s.repeats(cell.A)+s.repeats(cell.B))
	}

	maxShare := 1 - minOutside*(1-information/s.fit.VotesInformation)
	s.absorbed = s.absorbed[:0]
	for _, model := range s.present {
		m := &s.members[model]
		if m.information*m.inverseTotal > maxShare {
			s.absorbed = append(s.absorbed, model)
		}
		if m.votes > 1 { // a model with one vote has no pair of them
			s.addColumn(model, copies)
			s.addPairs(model, copies)
		}
		*m = member{inverseTotal: m.inverseTotal}
		clear(s.crossesOf(model))
	}
	for j := s.fit.Models; j < len(s.members); j++ {
		s.addPairs(int32(j), copies)
		s.members[j] = member{inverseTotal: s.members[j].inverseTotal}
	}
	return s.absorbed
}

// repeats is 1 if a model has several votes in the cluster at hand, and otherwise 0.
func (s *Summer) repeats(model int32) int {
	if s.members[model].votes > 1 {
		return 1
	}
	return 0
}

func (s *Summer) crossesOf(model int32) []float64 {
	return s.crosses[int(model)*s.fit.Coefficients:][:s.fit.Coefficients]
}

// gather finds s_g and H_g, and returns the cluster's Σ h.
func (s *Summer) gather(cluster []Share) (information float64) {
	s.present, s.edges = s.present[:0], append(s.edges[:0], edge{})
	for _, share := range cluster {
		cell := &s.fit.Cells[share.Cell]
		r, h := share.Votes*cell.Residual, share.Votes*cell.Information
		s.addSide(cell.A, cell.B, share.Votes, r, h, h*cell.Information)
		s.addSide(cell.B, cell.A, share.Votes, -r, h, h*cell.Information)
		information += h
		if s.fit.Coefficients > 0 {
			s.addExtras(share)
		}
	}
	return information
}

func (s *Summer) addSide(model, opponent int32, votes, score, information, squares float64) {
	m := &s.members[model]
	if m.votes == 0 {
		s.present = append(s.present, model)
	}
	m.votes += votes
	m.score += score
	m.information += information
	m.squares += squares
	if m.lastEdge == 0 || s.edges[m.lastEdge].opponent != opponent { // the cells of a pair are neighbours
		s.edges = append(s.edges, edge{opponent: opponent, previous: m.lastEdge})
		m.lastEdge = int32(len(s.edges) - 1)
	}
	s.edges[m.lastEdge].information += information
}

func (s *Summer) addExtras(share Share) {
	cell := &s.fit.Cells[share.Cell]
	for j, extra := range s.fit.extras(share.Cell) {
		m := &s.members[s.fit.Models+j]
		m.score += share.Votes * extra.Score
		m.information += share.Votes * extra.Information
		m.squares += share.Votes * extra.Information * extra.Information
		s.crossesOf(cell.A)[j] += share.Votes * extra.Cross
		s.crossesOf(cell.B)[j] -= share.Votes * extra.Cross
	}
}

func (s *Summer) addScores(copies float64) {
	s.vector = s.vector[:0]
	for _, model := range s.present {
		s.vector = append(s.vector, Element{model, s.members[model].score})
	}
	for j := s.fit.Models; j < len(s.members); j++ {
		s.vector = append(s.vector, Element{int32(j), s.members[j].score})
	}
	s.sums.c.AddOuter(copies, s.vector)
}

// addColumn adds to K the square of a model's column of H_g. Coefficients have no tastes, so theirs are left out.
func (s *Summer) addColumn(model int32, copies float64) {
	m := &s.members[model]
	s.vector = append(s.vector[:0], Element{model, m.information})
	for at := m.lastEdge; at != 0; at = s.edges[at].previous {
		s.vector = append(s.vector, Element{s.edges[at].opponent, -s.edges[at].information})
	}
	for j, cross := range s.crossesOf(model) {
		s.vector = append(s.vector, Element{int32(s.fit.Models + j), cross})
	}
	s.sums.k.AddOuter(copies, s.vector)
}

func (s *Summer) addPairs(parameter int32, copies float64) {
	m := &s.members[parameter]
	share := m.information * m.inverseTotal
	pairs := copies * (share*share - m.squares*m.inverseTotal*m.inverseTotal)
	s.sums.s[parameter] += pairs
	s.sums.u[parameter] += pairs * share
}

// Sums returns the sums of the clusters that were added. The summer is of no further use.
func (s *Summer) Sums() *Sums {
	var scores, column []Element
	for i, cell := range s.fit.Cells {
		if s.inC[i] == 0 {
			continue
		}
		scores = append(scores[:0], Element{cell.A, cell.Residual}, Element{cell.B, -cell.Residual})
		column = append(column[:0], Element{cell.A, cell.Information}, Element{cell.B, -cell.Information})
		for j, extra := range s.fit.extras(int32(i)) {
			scores = append(scores, Element{int32(s.fit.Models + j), extra.Score})
			column = append(column, Element{int32(s.fit.Models + j), extra.Cross})
		}
		s.sums.c.AddOuter(-s.inC[i], scores)
		s.sums.k.AddOuter(-s.inK[i], column)
	}
	return new(s.sums)
}

// isEmpty reports whether no two votes of one model, nor any two that bear on a coefficient, share a cluster.
func (s *Sums) isEmpty() bool { return slices.Max(s.s) < tiny }
