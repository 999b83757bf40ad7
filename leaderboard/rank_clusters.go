package leaderboard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

// NoClusters is the [TallyOptions.Cluster] that takes every vote to stand alone, as the BigCodeArena paper does.
const NoClusters = votes.NoClusters

// Clusters describes a column whose votes depend on each other, and which a board's intervals allow for.
// If the models fall into groups that never meet, it is that of the largest.
type Clusters struct {
	Column string `json:"column"` // its name, or "ballot" where each ballot is a cluster
	Count  int64  `json:"count"`  // of its different ids
	// Tau is the standard deviation, in points, of a model's rating from one of them to the next.
	Tau float64 `json:"tau"`
}

// columnName returns what a result calls [tally.Prompts] or [tally.Voters].
func (r *ranking) columnName(column int) string {
	return cmp.Or(r.ids.Named[column], r.report.IDColumns[column], votes.IDRoles[column])
}

func (r *ranking) clustersOf(column int, found estimate.ClusterColumn) Clusters {
	if found.IDs == 0 {
		return Clusters{votes.BallotCluster, found.Ballots, found.Tau}
	}
	return Clusters{r.columnName(column), int64(found.IDs), found.Tau}
}

// addClusters says what the intervals allow for, and how much wider that made them.
func (d *draft) addClusters() {
	var factors []float64
	for _, rating := range d.found.Ratings {
		if rating.Widening > 0 {
			factors = append(factors, rating.Widening)
		}
	}
	if len(factors) > 0 {
		d.Widening = bootstrap.Summarize(factors, d.method.Level).Median
	}
	for column, found := range d.found.Clusters {
		if found.Used {
			d.Clusters = append(d.Clusters, d.clustersOf(column, found))
		}
	}
}

// usedColumns returns [Method.Cluster]: the columns that were asked for, or else those that some board, or a test
// of differences, allowed for.
func (r *ranking) usedColumns(boards []Board) string {
	if !r.ids.Detect {
		return r.method.Cluster
	}
	used := map[string]bool{}
	for _, board := range boards {
		for _, clusters := range board.Clusters {
			used[clusters.Column] = true
		}
	}
	if tested := r.tested; tested.Used {
		used[r.clustersOf(tested.Index(), tested.ClusterColumn).Column] = true
	}
	if len(used) == 0 && r.Rows.Links != nil && !r.settings.Independent {
		return votes.BallotCluster // though each has a single pair
	}
	names := slices.Compact([]string{r.columnName(tally.Prompts), r.columnName(tally.Voters)})
	if !slices.Contains(names, votes.BallotCluster) { // counts may have ballots in either place
		names = append(names, votes.BallotCluster)
	}
	return strings.Join(slices.DeleteFunc(names, func(name string) bool { return !used[name] }), ",")
}

// warnOfClusters says where the clusters are too few for the intervals to allow for them.
func (d *draft) warnOfClusters() {
	switch {
	case d.method.Intervals == IntervalsNone:
		return
	case d.found.LoneBallot:
		d.warn(WarnFewClusters, nil, "the votes of a group are a single ballot, which gives it no intervals")
	case d.found.FewClusters:
		d.warn(WarnFewClusters, nil, "there are too few prompts or voters to tell how far their votes agree, "+
			"so the intervals may be too narrow")
	}
	for column, found := range d.found.Clusters {
		name := d.columnName(column)
		// A slice need not repeat what the overall board says, nor say that it is a slice.
		if d.Dimension == DimensionOverall {
			d.describedAlone[column] = found.Panel || found.Dominant
		} else if d.describedAlone[column] || slices.Contains(tally.Crossed(d.Dimension), name) {
			continue
		}
		switch {
		case found.Panel:
			d.warn(WarnFewClusters, nil,
				"the intervals hold for the judges of these votes alone; others may rank the models differently")
		case found.Dominant:
			d.warn(WarnFewClusters, nil, "over 90% of the votes have one value of "+message.Quote(name)+
				", so the intervals hold for that one alone")
		}
	}
}
