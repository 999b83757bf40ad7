package estimate

import (
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/internal/parallel"
	"github.com/btrank/btrank/internal/tally"
)

const (
	// A model counts towards the centre in proportion to its votes, up to this many. Under a plain
	// mean, one newcomer with three votes would widen everyone's interval.
	fullCentreVotes = 100
	// With BalancePairs, a pair counts as if it had at least this many votes.
	leastPairVotes = 50
)

// subsample is one or more groups that are fitted together. Its models are numbered from 0.
type subsample struct {
	*Settings
	Offset        int32 // the sample's number for the first model
	Models        int
	Clusters      int       // 0 without clusters
	CentreWeights []float64 // each model's share of its group's centre
	Priors        []float64 // of each group

	sample    *Sample
	groups    []Group
	cells     []Cell
	weights   []float64 // of each cell, averaging 1 per vote in each group; nil if all are 1
	clusterOf []int32   // of each cell, from 0 in the order of their names; nil without clusters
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
		if settings.BalancePairs || sample.rows.Weight != nil {
			s.weigh(group)
		}
	}
	if sample.rows.Cluster != nil {
		s.numberClusters()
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
func (s *subsample) groupOf(model int32) int {
	return sort.Search(len(s.groups), func(group int) bool { return s.groups[group].EndModel > model })
}

func (s *subsample) weigh(group Group) {
	first := len(s.weights)
	var total float64
	for pair := range Pairs(s.sample.Cells[group.firstCell:group.endCell]) {
		balance := 1.0
		if s.BalancePairs {
			record := s.sample.PairRecord(pair)
			balance /= float64(max(record.Votes(), leastPairVotes))
		}
		for _, cell := range pair {
			weight := balance * s.sample.weight(cell)
			s.weights = append(s.weights, weight)
			total += weight * float64(cell.Count)
		}
	}
	floats.Scale(float64(group.Votes)/total, s.weights[first:])
}

func (s *subsample) numberClusters() {
	s.clusterOf = make([]int32, len(s.cells))
	parallel.Spans(len(s.cells), s.Plan.Workers, func(start, end int) {
		s.sample.lookUpClusters(s.clusterOf[start:end], s.cells[start:end])
	})
	// The clusters that are present keep their order. A small group must not pay for all those of the store.
	if len(s.cells) < len(s.sample.clusters)/64 {
		present := slices.Compact(slices.Sorted(slices.Values(s.clusterOf)))
		s.Clusters = len(present)
		for i, cluster := range s.clusterOf {
			number, _ := slices.BinarySearch(present, cluster)
			s.clusterOf[i] = int32(number)
		}
		return
	}
	numbers := make([]int32, len(s.sample.clusters))
	for _, cluster := range s.clusterOf {
		numbers[cluster] = 1
	}
	for cluster, present := range numbers {
		numbers[cluster] = int32(s.Clusters)
		s.Clusters += int(present)
	}
	if s.Clusters < len(numbers) {
		for i, cluster := range s.clusterOf {
			s.clusterOf[i] = numbers[cluster]
		}
	}
}

// isolated returns the sample's numbers of the models in too few clusters.
func (s *subsample) isolated() (models []int32) {
	if s.Clusters == 0 {
		return nil
	}
	seen := make([][]int32, s.Models)
	wanted := s.Models * FewClustersForModel
	for i, cell := range s.cells {
		for _, model := range [2]int32{cell.A - s.Offset, cell.B - s.Offset} {
			if len(seen[model]) < FewClustersForModel && !slices.Contains(seen[model], s.clusterOf[i]) {
				seen[model] = append(seen[model], s.clusterOf[i])
				wanted--
			}
		}
		if wanted == 0 {
			return nil
		}
	}
	for model, clusters := range seen {
		if len(clusters) < FewClustersForModel {
			models = append(models, s.Offset+int32(model))
		}
	}
	return models
}

// drops reports whether the fit leaves out the votes that have an outcome.
func (s *Settings) drops(outcome tally.Outcome) bool {
	return outcome == tally.Tie && s.DropTies || outcome == tally.BothBad && (s.DropTies || s.DropBothBad)
}

// fitWeight returns the weight with which each of a cell's votes enters the fit.
func (s *subsample) fitWeight(cell int) float64 {
	switch {
	case s.drops(s.cells[cell].Outcome):
		return 0
	case s.weights == nil:
		return s.sample.fade(s.cells[cell])
	}
	return s.weights[cell] * s.sample.fade(s.cells[cell])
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
