package estimate

import (
	"context"
	"errors"
	"slices"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/estimate/dependence"
	"github.com/btrank/btrank/internal/parallel"
	"github.com/btrank/btrank/internal/tally"
)

// ClusterColumn is what a fit found in one column of ids: [tally.Prompts] or [tally.Voters].
type ClusterColumn struct {
	IDs     int   // how many different ones count; 0 if the clusters are ballots alone
	Ballots int64 // those that are clusters of their own
	Used    bool  // its clusters were allowed for
	// Dominant says that one id holds nearly all the votes, and Panel that the ids are a few chosen judges.
	// The intervals then describe those alone.
	Dominant, Panel bool

	Tau     float64 // the deviation of a rating from cluster to cluster, in points
	Freedom float64 // the degrees of freedom of Tau; 0 if the column adds nothing to the other
}

// The three columns of clusters are those of the tally, and then this.
const bothColumns = 2

// findDependence works out how far the fit's votes depend on each other, unless they cannot.
func (f *Fitted) findDependence(ctx context.Context) error {
	if len(f.sample.held) == 0 || f.Intervals == NoIntervals || f.LoneBallot {
		return nil
	}
	columns, err := f.findClusters(ctx)
	if err != nil || !f.Clusters[tally.Prompts].Used && !f.Clusters[tally.Voters].Used {
		return err
	}
	linear, err := f.linearized(ctx)
	if err != nil {
		return err
	}
	return f.findRule(ctx, linear, columns)
}

// findRule walks the clusters, and once more without the hidden votes if there are any.
func (f *Fitted) findRule(ctx context.Context, linear *dependence.Fit, columns [3]*clusters) error {
	hidden := &hiding{make([]bool, len(f.sample.Models)), map[[2]int32]bool{}}
	all, absorbed, err := f.sumClusters(ctx, linear, columns, nil)
	for _, vote := range absorbed {
		hidden.models[vote[1]], hidden.votes[vote] = true, true
	}
	visible := all
	if err == nil && len(absorbed) > 0 {
		visible, _, err = f.sumClusters(ctx, linear, columns, hidden)
	}
	if err != nil {
		return err
	}

	column := func(i int) dependence.Column { return dependence.Column{All: all[i], Visible: visible[i]} }
	f.rule = dependence.New(linear, column(tally.Prompts), column(tally.Voters), column(bothColumns))
	for _, stage := range f.rule.Stages {
		found := &f.Clusters[stage.Column]
		found.Tau, found.Freedom = PointsPerLogit*stage.Tau, stage.Freedom
	}
	for i := range f.Clusters {
		found := &f.Clusters[i]
		found.IDs = columns[i].ids // now that the walk has met them all
		found.Used = found.Freedom > 0 || columns[i].repeats
	}
	return nil
}

// findClusters sorts the members by each column, and describes the columns in f.Clusters.
func (f *Fitted) findClusters(ctx context.Context) (columns [3]*clusters, err error) {
	clustersOf := f.sample.clusterer(f.groups)
	err = parallel.Each(ctx, len(columns), f.Plan.Workers, func(i int) error {
		if columns[i] = clustersOf(i); i != bothColumns {
			columns[i].findFilter(i)
		}
		return nil
	})
	if err != nil {
		return columns, err
	}
	columns[bothColumns].filters = slices.Concat(columns[tally.Prompts].filters, columns[tally.Voters].filters)
	for _, column := range columns {
		column.findRepeats()
	}
	f.Clusters = [2]ClusterColumn{columns[tally.Prompts].describe(), columns[tally.Voters].describe()}
	return columns, nil
}

func (c *clusters) describe() ClusterColumn {
	found := ClusterColumn{IDs: c.ids, Used: c.repeats, Panel: c.filters[0].panel}
	found.Dominant = c.filters[0].dominant != tally.NoID && !found.Panel
	for _, index := range c.alone {
		found.Ballots += c.copies(c.ballots[index].member)
		found.Used = found.Used || len(c.ballots[index].placed) > 2
	}
	return found
}

// linearized returns the derivatives of the fit. Online Elo has none, and borrows those of Bradley–Terry.
func (f *Fitted) linearized(ctx context.Context) (*dependence.Fit, error) {
	if f.Elo {
		settings := *f.Settings
		settings.Elo, settings.AutoPrior = false, true
		f = &Fitted{subsample: newSubsample(f.sample, f.groups, &settings)}
		err := f.maximize(ctx)
		if errors.Is(err, bt.ErrNoMaximum) { // as where every vote is a dropped tie
			settings.AutoPrior, settings.Prior = false, AutoWeight
			err = f.maximize(ctx)
		}
		if err != nil {
			return nil, err
		}
	}
	return linearize(f.design, f.Fit, f.Models > dependence.MaxDenseModels), nil
}

// sumClusters returns the sums of each column, and the member and model of each vote whose taste the fit absorbs.
func (f *Fitted) sumClusters(ctx context.Context, linear *dependence.Fit, columns [3]*clusters, hidden *hiding,
) (sums [3]*dependence.Sums, absorbed [][2]int32, err error) {
	// Columns without an id that repeats all hold the same clusters, which are the ballots.
	var same [3]int
	for i := range same {
		for same[i] < i && (columns[i].repeats || columns[same[i]].repeats) {
			same[i]++
		}
	}
	var found [3][][2]int32
	err = parallel.Each(ctx, len(columns), f.Plan.Workers, func(i int) error {
		if same[i] != i {
			return nil
		}
		summer := dependence.NewSummer(linear)
		w := &walker{
			clusters: columns[i], cells: linear.Cells, firstCell: int32(f.firstCell()), offset: f.Offset,
			hidden: hidden, visit: summer.Add,
		}
		err := w.walk(ctx)
		sums[i], found[i] = summer.Sums(), w.absorbed
		return err
	})
	for i := range sums {
		sums[i] = sums[same[i]]
	}
	return sums, append(found[tally.Prompts], found[tally.Voters]...), err
}

// widening returns what shared prompts and voters do to one of the values, or else to the gap between two models.
// stdError is the plain one.
func (f *Fitted) widening(first, second int32, stdError float64) dependence.Widening {
	switch {
	case f.rule == nil:
		return dependence.None()
	case first != second:
		return f.rule.Gap(first, second, stdError/PointsPerLogit)
	case int(first) < f.Models:
		return f.rule.Value(int(first), stdError/PointsPerLogit)
	}
	return f.rule.Value(int(first), f.scaledCoefficientError(int(first)-f.Models, stdError))
}

// scaledCoefficientError returns a coefficient's error in the units that [linearize] gives it.
func (f *Fitted) scaledCoefficientError(j int, stdError float64) float64 {
	switch d := f.design; {
	case j < len(d.Controls):
		return stdError * d.Controls[j][d.firstGuard+j]
	case d.Ties == bt.Davidson && f.Fit.Tie > 0:
		return stdError / f.Fit.Tie // the fit is of log ν
	}
	return stdError
}

// widen stretches an interval about its estimate. Online Elo's estimate follows the last votes, and may lie far from
// the middle of its interval, so there it is about the median.
func (f *Fitted) widen(e *Estimate, w dependence.Widening) {
	e.Widening = w.Factor(NormalQuantile(f.Plan.Level))
	if e.Widening == 1 {
		return
	}
	middle := e.Value
	if f.Elo || middle < e.Lower || middle > e.Upper {
		middle = e.Median
	}
	e.Lower = middle + e.Widening*(e.Lower-middle)
	e.Upper = middle + e.Widening*(e.Upper-middle)
	e.StdError *= w.Ratio
}
