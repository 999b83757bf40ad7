package dependence

// minOutside is how much of the usual share of its information a model needs outside a cluster. With less, the fit
// absorbs its taste there.
const minOutside = 0.2

// Share is some equal votes of a cluster.
type Share struct {
	Cell                  // of one of them, discounted
	Index           int32 // of that cell in the fit, which has it at full weight
	Votes, Discount float64
}

// Summer adds clusters to the sums of one column.
type Summer struct {
	fit    *Fit
	sums   Sums
	totals []float64 // T
	paths  paths
	// heavyVotes says that a single vote may hold enough of a model's information for the fit to absorb its taste.
	heavyVotes bool

	clusters int   // how many have been added
	lastSeen []int // by model: the last cluster that isDisjoint met it in

	// Of the cluster at hand.
	members  []member  // by parameter
	scores   []Element // s_g, for its models
	crosses  []float64 // by model and coefficient: its part of H_g
	absorbed []int32
}

// member is what one parameter has in one cluster.
type member struct {
	present              int     // 0 or 1
	score, scoreSquares  float64 // Σ r and Σ r²
	information, squares float64 // Σ h and Σ h²
}

func (m *member) add(votes, score, information float64) {
	m.present = 1
	m.score += votes * score
	m.scoreSquares += votes * score * score
	m.information += votes * information
	m.squares += votes * information * information
}

// NewSummer returns a summer that has seen no cluster.
func NewSummer(fit *Fit) *Summer {
	n := fit.parameters()
	s := &Summer{
		fit: fit, sums: Sums{fit.Meat.zero(), fit.Meat.zero(), make([]float64, n), make([]float64, n)},
		totals: fit.Information.diagonal(), lastSeen: make([]int, fit.Models), members: make([]member, n),
		scores: make([]Element, fit.Models+1), crosses: make([]float64, fit.Models*fit.Coefficients),
	}
	s.paths = newPaths(s.sums.k)
	for _, cell := range fit.Cells {
		heavy := cell.Information / (1 - minOutside)
		s.heavyVotes = s.heavyVotes || heavy > s.totals[cell.A] || heavy > s.totals[cell.B]
	}
	return s
}

// Add adds a number of copies of a cluster, whose shares are sorted by cell. It returns, until the next call, the
// models whose taste in that cluster the fit absorbs.
func (s *Summer) Add(cluster []Share, copies float64) (absorbed []int32) {
	if len(cluster) == 1 && cluster[0].Votes < 2 {
		return nil
	}
	if s.fit.Coefficients == 0 && !s.heavyVotes && s.isDisjoint(cluster) {
		s.addDisjoint(cluster, copies)
		return nil
	}
	information := s.sumMembers(cluster)
	s.sums.c.addOffDiagonal(copies, s.scores)
	s.addEdges(cluster, copies)
	if s.fit.Coefficients > 0 {
		s.addCoefficients(cluster, copies)
	}

	s.absorbed = s.absorbed[:0]
	maxShare := 1 - minOutside*(1-information/s.fit.VotesInformation)
	for _, score := range s.scores {
		model := score.Index
		m := &s.members[model]
		if m.information > maxShare*s.totals[model] {
			s.absorbed = append(s.absorbed, model)
		}
		s.sums.k.Add(model, model, copies*(m.information*m.information-m.squares))
		s.closeMember(model, copies)
	}
	return s.absorbed
}

// isDisjoint reports whether no model is in two of a cluster's votes, as in most small ones.
func (s *Summer) isDisjoint(cluster []Share) bool {
	s.clusters++
	for i := range cluster {
		share := &cluster[i]
		if share.Votes > 1 || s.lastSeen[share.A] == s.clusters || s.lastSeen[share.B] == s.clusters {
			return false
		}
		s.lastSeen[share.A], s.lastSeen[share.B] = s.clusters, s.clusters
	}
	return true
}

// addDisjoint adds each pair of votes to C, off its diagonal. Such votes add nothing to the other sums.
func (s *Summer) addDisjoint(cluster []Share, copies float64) {
	if s.sums.c.diagonalOnly() {
		return
	}
	for i := 1; i < len(cluster); i++ {
		share := &cluster[i]
		rowA, rowB, scaled := s.sums.c.row(share.A), s.sums.c.row(share.B), copies*share.Residual
		for j := range i {
			other := &cluster[j]
			product := scaled * other.Residual
			rowA[other.A] += product
			rowA[other.B] -= product
			rowB[other.A] -= product
			rowB[other.B] += product
		}
	}
}

// sumMembers finds the cluster's models and their sums, and returns its Σ h.
func (s *Summer) sumMembers(cluster []Share) (information float64) {
	members, scores, found := s.members, s.scores[:cap(s.scores)], 0
	for i := range cluster {
		share := &cluster[i]
		a, b := &members[share.A], &members[share.B]
		// A model is listed the first time only, without a branch that would often be mispredicted.
		scores[found].Index = share.A
		found += 1 - a.present
		scores[found].Index = share.B
		found += 1 - b.present
		a.add(share.Votes, share.Residual, share.Information)
		b.add(share.Votes, -share.Residual, share.Information)
		information += share.Votes * share.Information
	}
	s.scores = scores[:found]
	for i := range s.scores {
		s.scores[i].Value = members[s.scores[i].Index].score
	}
	return information
}

// addEdges adds what falls to the pairs of models that met, and hands those pairs on to s.paths.
func (s *Summer) addEdges(cluster []Share, copies float64) {
	c, k := s.sums.c, s.sums.k
	for i := range cluster {
		share := &cluster[i]
		a, b, h := share.A, share.B, share.Votes*share.Information
		c.Add(a, b, copies*share.Votes*share.Residual*share.Residual)
		k.Add(a, b, copies*h*(2*share.Information-s.members[a].information-s.members[b].information))

		// Two votes on one pair share both their models, and so count twice.
		if others := 2*s.paths.add(a, b, h) + h - share.Information; others > 0 {
			k.Add(a, a, copies*h*others)
			k.Add(b, b, copies*h*others)
		}
	}
	s.paths.endCluster(copies)
}

// closeMember adds a parameter's pairs of votes to the diagonal of C, and to S and U, and forgets them.
func (s *Summer) closeMember(parameter int32, copies float64) {
	m, inverse := &s.members[parameter], 1/s.totals[parameter]
	s.sums.c.Add(parameter, parameter, copies*(m.score*m.score-m.scoreSquares))
	pairs := copies * (m.information*m.information - m.squares) * inverse * inverse
	s.sums.s[parameter] += pairs
	s.sums.u[parameter] += pairs * m.information * inverse
	*m = member{}
}

// Sums returns the sums of the clusters that were added. The summer is of no further use.
func (s *Summer) Sums() *Sums {
	s.paths.flush()
	return new(s.sums)
}
