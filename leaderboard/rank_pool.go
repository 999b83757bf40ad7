package leaderboard

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/estimate/pool"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/parallel"
	"github.com/btrank/btrank/internal/tally"
)

// Dimension is what [Options.Pool] found about one dimension. If the models fall into groups that never meet,
// all but the standouts come from the group with the most models.
type Dimension struct {
	Name string `json:"name"`
	// Matters says whether the slices differ by more than chance. False means that no difference was shown,
	// not that there is none. It is nil where there are under three votes or clusters for each slice.
	Matters *bool `json:"matters"`
	// Tau is the standard deviation, in points, of a model's rating from slice to slice.
	// It means little unless the dimension matters.
	Tau float64 `json:"tau"`
	// Ratio is twice the log of the likelihood ratio for slices that differ. It sets Matters.
	Ratio float64 `json:"ratio"`
	// Dispersion is the variance of the votes as a multiple of that of independent wins and losses.
	Dispersion float64 `json:"dispersion"`

	Standouts []Standout `json:"standouts"` // the most surprising first
}

// Standout is a model that does clearly better or worse in one slice than the overall board predicts.
type Standout struct {
	Model string  `json:"model"`
	Value string  `json:"value"`
	Z     float64 `json:"z"` // in standard errors; above 0 for better
}

// pooledDimension is the slices of a dimension that are fitted together.
type pooledDimension struct {
	name    string
	index   int
	slices  []selection        // hidden ones too, by value
	samples []*estimate.Sample // of each slice, and last of the votes that are in none, if there are any
	*pool.Result
}

// pooling is all that pooling found. Without [Options.Pool] it is empty.
type pooling struct {
	rows       *tally.Rows // with the weights of the overall board, of which the slices are parts
	whole      *estimate.Whole
	dimensions []*pooledDimension
}

func (p pooling) weigh(votes estimate.Votes) estimate.Votes {
	votes.Store = p.rows
	return votes
}

// pool fits the dimensions that have two slices or more. It checks every limit before it fits any.
func (r *ranking) pool(ctx context.Context, overall selection) (p pooling, err error) {
	if !r.options.Pool {
		return p, nil
	}
	for index, name := range r.dimensions {
		_, sliced := r.slicesOf(index)
		sliced = slices.DeleteFunc(sliced, r.isEmpty)
		if len(sliced) > 1 {
			p.dimensions = append(p.dimensions, &pooledDimension{name: name, index: index, slices: sliced})
		}
	}
	if len(p.dimensions) == 0 {
		return p, nil
	}
	p.rows = r.Rows.Capped(r.options.Cap)
	p.whole, err = r.fitWhole(ctx, p.weigh(r.votes(overall)))
	if err != nil {
		return p, err
	}
	r.tested = p.whole.OneColumn
	for _, d := range p.dimensions {
		if err := r.sampleSlices(ctx, p, d); err != nil {
			return p, err
		}
		if err := pool.CheckWork(p.whole, d.name, d.samples); err != nil {
			return p, err
		}
	}
	for _, d := range p.dimensions {
		d.Result, err = pool.Fit(ctx, p.whole, d.samples, r.settings.Plan.Workers)
		if errors.Is(err, bt.ErrNotConverged) {
			return p, option.Errorf("pooling %s: %w; its counts or weights span too wide a range, so leave out {Pool}",
				message.Quote(d.name), err)
		} else if err != nil {
			return p, err
		}
	}
	return p, nil
}

// isEmpty reports whether a slice has no votes, as when they have all been taken back.
func (r *ranking) isEmpty(s selection) bool {
	for _, tag := range s.tags {
		for range r.Counts(s.index, tag) {
			return false
		}
	}
	return len(s.rows) == 0
}

func (r *ranking) fitWhole(ctx context.Context, votes estimate.Votes) (*estimate.Whole, error) {
	sample, err := r.sorter().Sample(ctx, votes)
	if err != nil {
		return nil, err
	}
	if err := pool.CheckModels(sample); err != nil {
		return nil, err
	}
	whole, err := estimate.NewWhole(ctx, sample, r.settings)
	return whole, (&draft{ranking: r, sample: sample}).explain(err)
}

func (r *ranking) sampleSlices(ctx context.Context, p pooling, d *pooledDimension) error {
	settings := r.settings
	settings.Plan.Workers = 1
	d.samples = make([]*estimate.Sample, len(d.slices)+1)
	err := parallel.PerWorker(ctx, len(d.samples), r.settings.Plan.Workers, func() func(int) error {
		sorter := estimate.NewSorter(r.places, &settings)
		return func(i int) (err error) {
			if i < len(d.slices) {
				d.samples[i], err = sorter.Sample(ctx, p.weigh(r.votes(d.slices[i])))
			} else if rest := r.votesInNoSlice(d.index); !rest.IsEmpty() {
				d.samples[i], err = sorter.Sample(ctx, p.weigh(rest))
			}
			return err
		}
	})
	d.samples = slices.DeleteFunc(d.samples, func(s *estimate.Sample) bool { return s == nil })
	return err
}

// find returns the pooled dimension that a board is a slice of, and its index there; or else nil.
func (p pooling) find(s selection) (*pooledDimension, int) {
	byValue := func(x, y selection) int { return strings.Compare(x.value, y.value) }
	for _, d := range p.dimensions {
		if slice, ok := slices.BinarySearchFunc(d.slices, s, byValue); ok && d.name == s.dimension {
			return d, slice
		}
	}
	return nil, 0
}

func (p pooling) holds(s selection) bool {
	d, _ := p.find(s)
	return d != nil
}

// pooledEstimates returns the models of a pooled slice, in the groups of the overall board, and their ratings.
func (r *ranking) pooledEstimates(s selection) (*estimate.Sample, *estimate.Result) {
	d, slice := r.pooling.find(s)
	sample := r.pooling.whole.Regroup(d.samples[slice])
	found := &estimate.Result{Priors: []float64{0}}
	for _, id := range sample.Models {
		rating := d.Ratings[slice][id]
		rating.HasInterval = rating.HasInterval && r.method.Intervals != IntervalsNone
		found.Ratings = append(found.Ratings, rating)
	}
	return sample, found
}

// verdicts returns [Result.Dimensions].
func (r *ranking) verdicts() []Dimension {
	if !r.options.Pool {
		return nil
	}
	verdicts := []Dimension{}
	for _, d := range r.pooling.dimensions {
		v := d.Verdict
		verdict := Dimension{d.name, v.Matters, v.Tau, v.Ratio, v.Dispersion, []Standout{}}
		for _, s := range d.Standouts {
			if r.shows(d, s) {
				standout := Standout{r.Models.Values[s.Model], d.slices[s.Slice].value, s.Z}
				verdict.Standouts = append(verdict.Standouts, standout)
			}
		}
		verdicts = append(verdicts, verdict)
	}
	return verdicts
}

// shows reports whether a standout's slice has a board, and that board lists its model.
func (r *ranking) shows(d *pooledDimension, s pool.Standout) bool {
	if s.Slice == len(d.slices) || d.slices[s.Slice].hidden {
		return false
	}
	board := draft{ranking: r, sample: d.samples[s.Slice], minVotes: d.slices[s.Slice].minVotes(r.options.MinVotes)}
	return board.listed(int32(slices.Index(board.sample.Models, s.Model)))
}
