package dependence

// addCoefficients adds the coefficients' rows of C and K. Each vote is multiplied by the rest of its cluster:
//
//	C += r·x·(s_g − r·x)ᵀ        K += h·x·(H_g·(e_A − e_B) − 2·h·x)ᵀ
//
// Coefficients have no tastes, so K takes only the models' columns of H_g.
func (s *Summer) addCoefficients(cluster []Share, copies float64) {
	first := int32(s.fit.Models)
	members := s.members[first:]
	for _, share := range cluster {
		crossesA, crossesB := s.crossesOf(share.A), s.crossesOf(share.B)
		for j, extra := range s.fit.extras(share.Index) {
			extra = extra.times(share.Discount)
			members[j].add(share.Votes, extra.Score, extra.Information)
			crossesA[j] += share.Votes * extra.Cross
			crossesB[j] -= share.Votes * extra.Cross
		}
	}

	c, k := s.sums.c, s.sums.k
	for _, share := range cluster {
		extras, votes := s.fit.extras(share.Index), copies*share.Votes
		crossesA, crossesB := s.crossesOf(share.A), s.crossesOf(share.B)
		for j, extra := range extras {
			extra = extra.times(share.Discount)
			coefficient := first + int32(j)
			score := votes * (members[j].score - extra.Score)
			cross := votes * (crossesA[j] - crossesB[j] - 2*extra.Cross)
			c.Add(coefficient, share.A, score*share.Residual)
			c.Add(coefficient, share.B, -score*share.Residual)
			k.Add(coefficient, share.A, cross*share.Information)
			k.Add(coefficient, share.B, -cross*share.Information)
			k.Add(coefficient, coefficient, cross*extra.Cross)
			for i, other := range extras[:j] {
				other = other.times(share.Discount)
				c.Add(coefficient, first+int32(i), score*other.Score)
				k.Add(coefficient, first+int32(i), cross*other.Cross)
			}
		}
	}

	for _, score := range s.scores {
		clear(s.crossesOf(score.Index))
	}
	for j := range members {
		s.own[s.fit.Models+j].take(&members[j], copies)
	}
}

func (s *Summer) crossesOf(model int32) []float64 {
	return s.crosses[int(model)*s.fit.Coefficients:][:s.fit.Coefficients]
}

func (e Extra) times(x float64) Extra { return Extra{x * e.Score, x * e.Cross, x * e.Information} }
