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

// SetDiscount discounts a share whose cell is at full weight.
func (s *Share) SetDiscount(discount float64) {
	s.Discount, s.Residual, s.Information = discount, discount*s.Residual, discount*s.Information
}

// Summer adds clusters to the sums of one column.
type Summer struct {
	fit   *Fit
	sums  Sums
	own   []own // by parameter
	paths paths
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

// own is a parameter's T, and the sums that are its alone.
type own struct {
	total, inverse float64
	c, k, u        float64 // C_mm, and Σ q and Σ q·f times T²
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
		own: make([]own, n), lastSeen: make([]int, fit.Models), members: make([]member, n),
		scores: make([]Element, fit.Models+1), crosses: make([]float64, fit.Models*fit.Coefficients),
	}
	s.paths = newPaths(s.sums.k)
	for m, total := range fit.Information.diagonal() {
		s.own[m] = own{total: total, inverse: 1 / total}
	}
	for _, cell := range fit.Cells {
		heavy := cell.Information / (1 - minOutside)
		s.heavyVotes = s.heavyVotes || heavy > s.own[cell.A].total || heavy > s.own[cell.B].total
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

	return s.closeModels(1-minOutside*(1-information/s.fit.VotesInformation), copies)
}

// closeModels returns the models that have over some share of their information in the cluster at hand.
func (s *Summer) closeModels(maxShare, copies float64) []int32 {
	s.absorbed = s.absorbed[:0]
	for _, score := range s.scores {
		m, own := &s.members[score.Index], &s.own[score.Index]
		if m.information > maxShare*own.total {
			s.absorbed = append(s.absorbed, score.Index)
		}
		own.take(m, copies)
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

// take adds the pairs among a member's votes, and empties it.
func (o *own) take(m *member, copies float64) {
	pairs := copies * (m.information*m.information - m.squares)
	o.c += copies * (m.score*m.score - m.scoreSquares)
	o.k += pairs
	o.u += pairs * m.information * o.inverse
	*m = member{}
}

// Sums returns the sums of the clusters that were added. The summer is of no further use.
func (s *Summer) Sums() *Sums {
	s.paths.flush()
	for m, own := range s.own {
		s.sums.c.Add(int32(m), int32(m), own.c)
		if m < s.fit.Models {
			s.sums.k.Add(int32(m), int32(m), own.k)
		}
		s.sums.s[m], s.sums.u[m] = own.k*own.inverse*own.inverse, own.u*own.inverse*own.inverse
	}
	return new(s.sums)
}
