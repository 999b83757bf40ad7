package leaderboard

import (
	"context"
	"errors"
	"slices"
	"sort"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
)

// The names of the coefficients that are not controls.
const (
	positionName = "position"
	tieName      = "tie"
)

// draft is a board while it is being made. Its models are numbered as in its sample.
type draft struct {
	*ranking
	Board
	sample   *estimate.Sample
	found    *estimate.Result
	pairs    [][2]int32 // to compare head to head
	minVotes int64
	earlier  map[string]Entry // the same board of [Options.AlignTo], by model
}

func (r *ranking) board(ctx context.Context, sorter *estimate.Sorter, s selection) (Board, error) {
	d, err := r.draft(ctx, sorter, s)
	if err != nil {
		return Board{}, err
	}
	return d.Board, nil
}

// draft makes a board, and keeps what it was made from.
func (r *ranking) draft(ctx context.Context, sorter *estimate.Sorter, s selection) (*draft, error) {
	d := &draft{ranking: r, minVotes: s.minVotes(r.options.MinVotes)}
	d.Board = Board{Dimension: s.dimension, Value: s.value, Entries: []Entry{}, Warnings: []Warning{}}
	d.Pooled = r.pooling.holds(s)
	if d.Pooled {
		d.sample, d.found = r.pooledEstimates(s)
	} else if err := d.fit(ctx, sorter, r.votes(s)); err != nil {
		return nil, err
	}

	d.Votes, d.Groups = d.sample.Votes, len(d.sample.Groups)
	d.Prior = slices.Max(d.found.Priors)
	d.earlier = d.earlierEntries()
	d.addClusters()
	d.addWarnings()
	for number, group := range d.sample.Groups {
		d.addGroup(number+1, group)
	}
	for i, name := range d.coefficientNames() {
		e := d.found.Coefficients[i]
		c := Coefficient{Name: name, Estimate: e.Value}
		c.Lower, c.Upper, c.StdError = interval(e)
		d.Coefficients = append(d.Coefficients, c)
	}
	if r.options.HeadToHead && !d.Pooled {
		d.addHeadToHead(d.pairs)
	}
	return d, nil
}

// fit estimates a board from its own votes alone.
func (d *draft) fit(ctx context.Context, sorter *estimate.Sorter, votes estimate.Votes) (err error) {
	if votes.IsEmpty() {
		return ErrNoVotes
	}
	votes.KeepSides = d.testsSides()
	d.sample, err = sorter.Sample(ctx, sorter.Capped(votes, d.options.Cap))
	if err != nil {
		return err
	}
	d.pairs = d.headToHeadPairs()
	d.found, err = estimate.Run(ctx, d.sample, *sorter.Settings, d.pairs)
	return d.explain(err)
}

func (d *draft) name(model int32) string { return d.Models.Values[d.sample.Models[model]] }

// names returns the names of some models, sorted and without the hidden ones.
func (d *draft) names(models []int32) []string {
	return d.visible(message.SortedSet(lists.Map(models, d.name)))
}

func (d *draft) listed(model int32) bool {
	return !d.hidden[d.name(model)] && d.sample.Records[model].Votes() >= d.minVotes
}

func (r *ranking) coefficientNames() []string {
	names := slices.Clone(r.method.Controls)
	if r.method.PositionBias {
		names = append(names, positionName)
	}
	if r.settings.TieModel != bt.HalfWins {
		names = append(names, tieName)
	}
	return names
}

// explain puts names, and advice, to a failure of the fit.
func (d *draft) explain(err error) error {
	if none, ok := errors.AsType[*bt.NoMaximumError](err); ok {
		narrow := func(model int) int32 { return int32(model) }
		return &NoMaximumError{d.names(lists.Map(none.Unbeaten, narrow)), d.names(lists.Map(none.Winless, narrow))}
	}
	if control, ok := errors.AsType[*bt.ControlError](err); ok {
		return &ControlError{Control: d.coefficientNames()[control.Control], Problem: control.Problem}
	}
	switch {
	case errors.Is(err, bt.ErrNoMaximum):
		return option.Errorf("%w; use {Ties half}, or {AutoPrior}", err)
	case errors.Is(err, bt.ErrNotConverged):
		return option.Errorf("%w; use weights of a narrower range, or a larger {Prior}", err)
	}
	return err
}

func interval(e estimate.Estimate) (lower, upper, stdError *float64) {
	if !e.HasInterval {
		return nil, nil, nil
	}
	return &e.Lower, &e.Upper, &e.StdError
}

func (d *draft) rating(model int32) float64 {
	if e := d.found.Ratings[model]; e.HasInterval && d.method.RankBy != RankByEstimate {
		return e.Median
	}
	return d.found.Ratings[model].Value
}

func (d *draft) addGroup(number int, group estimate.Group) {
	first := len(d.Entries)
	for model := group.FirstModel; model < group.EndModel; model++ {
		if !d.listed(model) {
			continue
		}
		e, record := d.found.Ratings[model], &d.sample.Records[model]
		entry := Entry{
			Group: number, Model: d.name(model), Rating: d.rating(model), Estimate: e.Value,
			Votes: record.Votes(), WinRate: record.WinRate(),
		}
		entry.Lower, entry.Upper, entry.StdError = interval(e)
		entry.Wins, entry.Losses, entry.Ties, entry.BothBad = record.Counts()
		d.Entries = append(d.Entries, entry)
	}
	entries := d.Entries[first:]
	setRanks(entries)
	d.shift(number, group, entries)
}

// setRanks puts the entries of one group in order, and gives each its rank and its spread.
func setRanks(entries []Entry) {
	rating, name := func(e Entry) float64 { return e.Rating }, func(e Entry) string { return e.Model }
	estimate.Rank(entries, estimate.SameRating, rating, name, func(e *Entry, rank int) { e.Rank = rank })
	setSpreads(entries)
}

// setSpreads finds the best and the worst rank that the intervals of one group allow.
func setSpreads(entries []Entry) {
	if slices.ContainsFunc(entries, func(e Entry) bool { return e.Lower == nil || e.Upper == nil }) {
		return
	}
	lowers := lists.Map(entries, func(e Entry) float64 { return *e.Lower })
	uppers := lists.Map(entries, func(e Entry) float64 { return *e.Upper })
	slices.Sort(lowers)
	slices.Sort(uppers)
	for i, e := range entries {
		notAbove := sort.Search(len(lowers), func(j int) bool { return lowers[j] > *e.Upper })
		below, _ := slices.BinarySearch(uppers, *e.Lower)
		entries[i].RankBest, entries[i].RankWorst = new(1+len(entries)-notAbove), new(len(entries)-below)
	}
}
