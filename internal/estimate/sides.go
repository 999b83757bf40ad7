package estimate

import "math"

// SideRecord is how side A fared in some votes, and how the ratings say that it should have.
type SideRecord struct {
	Votes, Won, Predicted float64 // sums of ω, ω·y and ω·p, for a vote of weight ω, score y and chance p
	variance              float64 // of Won: the sum of ω²·p·(1 − p)
}

// Z is the score test for an advantage of either side: |Won − Predicted| / √variance.
func (r SideRecord) Z() float64 { return math.Abs(r.Won-r.Predicted) / math.Sqrt(r.variance) }

// sides holds the pairs that met in both orders. In the others, a side cannot be told from a model.
type sides struct {
	pairs []sidedPair
	bWins bool // side B won some vote
}

type sidedPair struct {
	a, b   int32
	orders [2]sideSums // with a on side A, and with b there
}

// sideSums are the sums of ω, ω·y and ω² over the votes of one pair in one order.
type sideSums struct{ votes, won, squares float64 }

// add takes the cells of one pair, before those of its two orders are merged.
func (s *sides) add(sample *Sample, pair []Cell) {
	var orders [2]sideSums
	for _, cell := range pair {
		if sample.settings.Drops(cell.Outcome) {
			continue
		}
		weight := sample.weight(cell)
		votes, share := float64(cell.Count)*weight, 0.5+cell.side()*(sample.Score(cell)-0.5)
		sums := &orders[indicator(cell.Flipped)]
		sums.votes += votes
		sums.won += votes * share
		sums.squares += votes * weight
		s.bWins = s.bWins || share < 0.5
	}
	if orders[0].votes > 0 && orders[1].votes > 0 {
		s.pairs = append(s.pairs, sidedPair{pair[0].A, pair[0].B, orders})
	}
}

// SideRecord returns the record of a sample that was made with [Votes.KeepSides]. It is empty if side B never wins,
// as the votes then list their winners first.
func (s *Sample) SideRecord(ratings []Estimate) SideRecord {
	var record SideRecord
	var bWins bool
	for _, run := range s.sides {
		bWins = bWins || run.bWins
		for _, pair := range run.pairs {
			chance := WinChance(ratings[pair.a].Value - ratings[pair.b].Value)
			record.add(pair.orders[0], chance)
			record.add(pair.orders[1], 1-chance)
		}
	}
	if !bWins {
		return SideRecord{}
	}
	return record
}

func (r *SideRecord) add(sums sideSums, chance float64) {
	r.Votes += sums.votes
	r.Won += sums.won
	r.Predicted += sums.votes * chance
	r.variance += sums.squares * chance * (1 - chance)
}
