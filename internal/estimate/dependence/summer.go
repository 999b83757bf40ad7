package dependence

// minOutside is how much of the usual share of its information a model needs outside a cluster. With less, the fit
// absorbs its taste there.
const minOutside = 0.2

// Share is the votes that a cluster has in one cell.
type Share struct {
	Cell  int32
	Votes float64
}

// Summer adds clusters to the sums of one column.
type Summer struct {
	fit     *Fit
	sums    Sums
	cells   []summedCell
	squarer squarer
	// heavyVotes says that a single vote may hold enough of a model's information for the fit to absorb its taste.
	heavyVotes bool

	// Of the cluster at hand.
	members  []member // by parameter
	present  []int32  // its models
	vector   []Element
	absorbed []int32
}

// summedCell counts the votes whose products with themselves are still to be taken out of C, and out of K.
// K has such a product for each side of a vote.
type summedCell struct {
	Cell
	inC, inK float64
}

// member is what one parameter has in one cluster.
type member struct {
	votes, score         float64
	information, squares float64 // Σ h and Σ h²
}

// NewSummer returns a summer that has seen no cluster.
func NewSummer(fit *Fit) *Summer {
	n := fit.parameters()
	s := &Summer{
		fit: fit, sums: Sums{fit.Meat.zero(), fit.Meat.zero(), make([]float64, n), make([]float64, n)},
		cells: make([]summedCell, len(fit.Cells)), members: make([]member, n), present: make([]int32, n+1),
	}
	s.squarer = newSquarer(fit, s.sums.k)
	for i, cell := range fit.Cells {
		s.cells[i].Cell = cell
		least := min(fit.Information.At(int(cell.A)), fit.Information.At(int(cell.B)))
		s.heavyVotes = s.heavyVotes || cell.Information > (1-minOutside)*least
	}
	return s
}

// Add adds a number of copies of a cluster, whose shares are sorted by cell. It returns, until the next call, the
// models whose taste in that cluster the fit absorbs.
func (s *Summer) Add(cluster []Share, copies float64) (absorbed []int32) {
	if len(cluster) == 0 || len(cluster) == 1 && cluster[0].Votes < 2 {
		return nil
	}
	s.absorbed = s.absorbed[:0]
	votes := s.addScores(cluster, copies)
	// In most small clusters no model has two votes, and then nothing else has anything to add.
	if 2*votes > float64(len(s.present)) || s.heavyVotes || s.fit.Coefficients > 0 {
		s.addInformation(cluster, copies)
	}
	for _, model := range s.present {
		s.members[model] = member{}
	}
	clear(s.members[s.fit.Models:])
	return s.absorbed
}

// addScores adds s_g·s_gᵀ to C. It finds the cluster's models, and returns its votes.
func (s *Summer) addScores(cluster []Share, copies float64) (votes float64) {
	members, present, found := s.members, s.present[:cap(s.present)], 0
	side := func(model int32, votes, score float64) {
		m := &members[model]
		present[found] = model
		found += indicator(m.votes == 0)
		m.votes += votes
		m.score += score
	}
	for _, share := range cluster {
		cell := &s.cells[share.Cell]
		side(cell.A, share.Votes, share.Votes*cell.Residual)
		side(cell.B, share.Votes, -share.Votes*cell.Residual)
		cell.inC += copies * share.Votes
		votes += share.Votes
	}
	s.present, s.vector = present[:found], s.vector[:0]
	for _, model := range s.present {
		s.vector = append(s.vector, Element{model, members[model].score})
	}
	for j := range s.fit.Coefficients {
		var score float64
		for _, share := range cluster {
			score += share.Votes * s.fit.extras(share.Cell)[j].Score
		}
		s.vector = append(s.vector, Element{int32(s.fit.Models + j), score})
	}
	s.sums.c.AddOuter(copies, s.vector)
	return votes
}

// indicator is in the form for which the compiler needs no branch.
func indicator(condition bool) (n int) {
	if condition {
		n = 1
	}
	return n
}

// addInformation adds H_g·H_g to K, and the cluster's pairs of votes to S and U.
func (s *Summer) addInformation(cluster []Share, copies float64) {
	var information float64
	for _, share := range cluster {
		cell := &s.cells[share.Cell]
		a, b, h := &s.members[cell.A], &s.members[cell.B], share.Votes*cell.Information
		a.information, a.squares = a.information+h, a.squares+h*cell.Information
		b.information, b.squares = b.information+h, b.squares+h*cell.Information
		information += h

		// A model with one vote has no pair of them, so its column is left out, and so is that vote's product.
		repeatsA, repeatsB := a.votes > 1, b.votes > 1
		cell.inK += copies * share.Votes * float64(indicator(repeatsA)+indicator(repeatsB))
		if repeatsA || repeatsB {
			s.squarer.add(share, edge{cell.A, cell.B, h, repeatsA, repeatsB})
		}
		for j, extra := range s.fit.extras(share.Cell) {
			m := &s.members[s.fit.Models+j]
			m.information += share.Votes * extra.Information
			m.squares += share.Votes * extra.Information * extra.Information
		}
	}
	s.squarer.endCluster(copies)

	maxShare := 1 - minOutside*(1-information/s.fit.VotesInformation)
	for _, model := range s.present {
		m := &s.members[model]
		if m.information > maxShare*s.fit.Information.At(int(model)) {
			s.absorbed = append(s.absorbed, model)
		}
		if m.votes > 1 {
			s.addPairs(int(model), copies)
		}
	}
	for j := s.fit.Models; j < len(s.members); j++ {
		s.addPairs(j, copies)
	}
}

func (s *Summer) addPairs(parameter int, copies float64) {
	m, inverse := &s.members[parameter], 1/s.fit.Information.At(parameter)
	share := m.information * inverse
	pairs := copies * (share*share - m.squares*inverse*inverse)
	s.sums.s[parameter] += pairs
	s.sums.u[parameter] += pairs * share
}

// Sums returns the sums of the clusters that were added. The summer is of no further use.
func (s *Summer) Sums() *Sums {
	s.squarer.flush()
	var scores, column []Element
	for i, cell := range s.cells {
		if cell.inC == 0 {
			continue
		}
		scores = append(scores[:0], Element{cell.A, cell.Residual}, Element{cell.B, -cell.Residual})
		column = append(column[:0], Element{cell.A, cell.Information}, Element{cell.B, -cell.Information})
		for j, extra := range s.fit.extras(int32(i)) {
			scores = append(scores, Element{int32(s.fit.Models + j), extra.Score})
			column = append(column, Element{int32(s.fit.Models + j), extra.Cross})
		}
		s.sums.c.AddOuter(-cell.inC, scores)
		s.sums.k.AddOuter(-cell.inK, column)
	}
	return new(s.sums)
}
