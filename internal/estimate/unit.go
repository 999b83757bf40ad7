package estimate

import (
	"slices"

	"github.com/btrank/btrank/internal/tally"
)

const (
	// A model counts towards the centre in proportion to its votes, up to this many. Under a plain
	// mean, one newcomer with three votes would widen everyone's interval.
	fullSayVotes = 100
	// With BalancePairs, a pair counts as if it had at least this many votes.
	leastPairVotes = 50
)

// unit is one or more groups that are fitted together. Its models are numbered from 0.
type unit struct {
	*Settings
	sample *Sample
	groups []Group
	cells  []Cell
	offset int32 // the sample's number for the first model
	models int
	gaps   [][2]int32

	weights   []float64 // of each cell, averaging 1 per vote in each group; nil if all are 1
	clusterOf []int32   // of each cell, from 0 in the order of their names; nil without clusters
	clusters  int
	says      []float64 // each model's share of its group's centre
	priors    []float64 // of each group
}

func newUnit(sample *Sample, groups []Group, settings *Settings) *unit {
	first, last := groups[0], groups[len(groups)-1]
	u := &unit{
		Settings: settings, sample: sample, groups: groups, cells: sample.Cells[first.firstCell:last.endCell],
		offset: first.FirstModel, models: int(last.EndModel - first.FirstModel), priors: make([]float64, len(groups)),
	}
	for _, group := range groups {
		var total float64
		for model := group.FirstModel; model < group.EndModel; model++ {
			say := float64(min(sample.Records[model].Votes(), fullSayVotes))
			u.says, total = append(u.says, say), total+say
		}
		start, end := u.span(group)
		for model := start; model < end; model++ {
			u.says[model] /= total
		}
		if settings.BalancePairs || sample.rows.Weight != nil {
			u.weigh(group)
		}
	}
	if sample.rows.Cluster != nil {
		u.numberClusters()
	}
	return u
}

func (u *unit) tick() {
	if u.Resampled != nil && u.offset == 0 {
		u.Resampled()
	}
}

// span returns the range of a group's models, in the unit's numbers.
func (u *unit) span(group Group) (start, end int) {
	return int(group.FirstModel - u.offset), int(group.EndModel - u.offset)
}

func (u *unit) weigh(group Group) {
	first := len(u.weights)
	var total float64
	for pair := range Pairs(u.sample.Cells[group.firstCell:group.endCell]) {
		balance := 1.0
		if u.BalancePairs {
			record := u.sample.PairRecord(pair)
			balance /= float64(max(record.Votes(), leastPairVotes))
		}
		for _, cell := range pair {
			weight := balance * u.sample.weight(cell)
			u.weights, total = append(u.weights, weight), total+weight*float64(cell.Count)
		}
	}
	for i := first; i < len(u.weights); i++ {
		u.weights[i] *= float64(group.Votes) / total
	}
}

func (u *unit) numberClusters() {
	u.clusterOf = make([]int32, len(u.cells))
	for i, cell := range u.cells {
		u.clusterOf[i] = u.sample.cluster(cell)
	}
	present := slices.Clone(u.clusterOf)
	slices.Sort(present)
	present = slices.Compact(present)
	if u.clusters = len(present); u.clusters == len(u.sample.clusters) {
		return
	}
	for i, cluster := range u.clusterOf {
		number, _ := slices.BinarySearch(present, cluster)
		u.clusterOf[i] = int32(number)
	}
}

// isolated returns the sample's numbers of the models in too few clusters.
func (u *unit) isolated() (models []int32) {
	if u.clusters == 0 {
		return nil
	}
	seen := make([][]int32, u.models)
	for i, cell := range u.cells {
		for _, model := range [2]int32{cell.A - u.offset, cell.B - u.offset} {
			if len(seen[model]) < FewClustersForModel && !slices.Contains(seen[model], u.clusterOf[i]) {
				seen[model] = append(seen[model], u.clusterOf[i])
			}
		}
	}
	for model, clusters := range seen {
		if len(clusters) < FewClustersForModel {
			models = append(models, u.offset+int32(model))
		}
	}
	return models
}

// pull returns the weight with which each of a cell's votes enters the fit.
func (u *unit) pull(cell int) float64 {
	switch outcome := u.cells[cell].Outcome; {
	case outcome == tally.Tie && u.DropTies, outcome == tally.BothBad && (u.DropTies || u.DropBothBad):
		return 0
	case u.weights == nil:
		return 1
	}
	return u.weights[cell]
}

// rate turns strengths into ratings, each group about its own centre.
func (u *unit) rate(ratings, strengths []float64) {
	for _, group := range u.groups {
		start, end := u.span(group)
		var centre float64
		for model := start; model < end; model++ {
			centre += u.says[model] * strengths[model]
		}
		for model := start; model < end; model++ {
			ratings[model] = Centre + PointsPerLogit*(strengths[model]-centre)
		}
	}
}
