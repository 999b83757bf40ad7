package estimate

import (
	"sort"

	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/internal/tally"
)

const (
	// A model counts towards the centre in proportion to its votes, up to this many. Under a plain
	// mean, one newcomer with three votes would widen everyone's interval.
	fullCentreVotes = 100
	// With BalancePairs, a pair counts as if it had at least this many votes.
	minPairVotes = 50
)

// subsample is one or more groups that are fitted together. Its models are numbered from 0.
type subsample struct {
	*Settings
	Offset        int32 // the sample's number for the first model
	Models        int
	CentreWeights []float64 // each model's share of its group's centre
	Priors        []float64 // of each group

	sample  *Sample
	groups  []Group
	cells   []Cell
	weights []float64 // of each cell, averaging 1 per vote in each group; nil if all are 1
}

func newSubsample(sample *Sample, groups []Group, settings *Settings) *subsample {
	first, last := groups[0], groups[len(groups)-1]
	s := &subsample{
		Settings: settings, sample: sample, groups: groups, cells: sample.Cells[first.firstCell:last.endCell],
		Offset: first.FirstModel, Models: int(last.EndModel - first.FirstModel), Priors: make([]float64, len(groups)),
	}
	for _, group := range groups {
		var total float64
		for model := group.FirstModel; model < group.EndModel; model++ {
			total += sample.centreVotes(model)
		}
		for model := group.FirstModel; model < group.EndModel; model++ {
			s.CentreWeights = append(s.CentreWeights, sample.centreVotes(model)/total)
		}
		s.centreOnStandIn(group)
		if settings.BalancePairs || sample.rows.Weight != nil || sample.capped != nil {
			s.weigh(group)
		}
	}
	return s
}

// centreVotes returns how much a model counts towards the centre. Faded votes count for what is left of them,
// or the scale would rest on models that are long retired and hardly measured.
func (s *Sample) centreVotes(model int32) float64 {
	if s.fadedVotes != nil {
		return min(s.fadedVotes[model], fullCentreVotes)
	}
	return float64(min(s.Records[model].Votes(), fullCentreVotes))
}

// span returns the range of a group's models, in the subsample's numbers.
func (s *subsample) span(group Group) (start, end int) {
	return int(group.FirstModel - s.Offset), int(group.EndModel - s.Offset)
}

// votes returns how many votes a model is in.
func (s *subsample) votes(model int32) int64 { return s.sample.Records[s.Offset+model].Votes() }

// groupOf returns the index in groups of one of the sample's models.
func (s *subsample) groupOf(model int32) int { return groupOf(s.groups, model) }

func groupOf(groups []Group, model int32) int {
	return sort.Search(len(groups), func(group int) bool { return groups[group].EndModel > model })
}

func (s *subsample) weigh(group Group) {
	first := len(s.weights)
	var total float64
	for pair := range Pairs(s.sample.CellsOf(group)) {
		balance := 1.0
		if s.BalancePairs {
			record := s.sample.PairRecord(pair)
			balance /= float64(max(record.Votes(), minPairVotes))
		}
		for _, cell := range pair {
			weight := balance * s.sample.weight(cell)
			total += weight * s.cappedVotes(len(s.weights))
			s.weights = append(s.weights, weight)
		}
	}
	floats.Scale(float64(group.Votes)/total, s.weights[first:])
}

// cappedVotes returns how many votes a cell counts for under a cap.
func (s *subsample) cappedVotes(cell int) float64 {
	return s.sample.capped.sumsOf(s.sample, s.firstCell()+cell).votes
}

func (s *subsample) discountSums(cell int) discountSums {
	return s.sample.discounted.sumsOf(s.sample, s.firstCell()+cell)
}

// firstCell returns the sample's index of the first cell.
func (s *subsample) firstCell() int { return s.groups[0].firstCell }

func totalVotes(groups []Group) (votes int64) {
	for _, group := range groups {
		votes += group.Votes
	}
	return votes
}

// isLoneBallot reports whether all the votes are the pairs of one ballot.
func (s *subsample) isLoneBallot() bool {
	ballots, votes := s.sample.ballotsOf(s.groups), totalVotes(s.groups)
	return len(ballots) == 1 && votes > 1 && votes == tally.PairsAmong(len(s.sample.ballots[ballots[0]].placed))
}

// Drops reports whether the fit leaves out the votes that have an outcome.
func (s *Settings) Drops(outcome tally.Outcome) bool {
	return outcome == tally.Tie && s.DropTies || outcome == tally.BothBad && (s.DropTies || s.DropBothBad)
}

// fitWeight returns the weight with which each of a cell's votes enters the fit, before any discount.
func (s *subsample) fitWeight(cell int) float64 {
	switch {
	case s.Drops(s.cells[cell].Outcome):
		return 0
	case s.weights == nil:
		return 1
	}
	return s.weights[cell]
}

// setRatings turns strengths into ratings, each group about its own centre.
func (s *subsample) setRatings(ratings, strengths []float64) {
	for _, group := range s.groups {
		start, end := s.span(group)
		var centre float64
		for model := start; model < end; model++ {
			centre += s.CentreWeights[model] * strengths[model]
		}
		for model := start; model < end; model++ {
			ratings[model] = Centre + PointsPerLogit*(strengths[model]-centre)
		}
	}
}
