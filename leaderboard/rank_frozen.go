package leaderboard

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

// frozenDraft is a board of [Options.Frozen] while newcomers are being placed on it.
type frozenDraft struct {
	*ranking
	Board
	saved     *Board
	frozen    []Entry // those of its largest group: the others are on no scale of its own
	centre    float64 // their mean estimate, at which the stand-in is rated
	held      estimate.Frozen
	placement *estimate.Placement
	// inherited holds, by newcomer, how far it moves with one standard error of each frozen value.
	inherited map[string][]float64
}

// frozenEntries returns the entries of a saved board that are held still.
func frozenEntries(saved *Board) []Entry {
	return lists.Filter(saved.Entries, func(e Entry) bool { return e.Group <= 1 })
}

// frozenSelections leaves out the slices that the frozen result lacks, and says so.
func (r *ranking) frozenSelections(all []selection) (kept []selection, warnings []Warning) {
	var lacking []string
	for _, s := range all {
		if saved := r.options.Frozen.Board(s.dimension, s.value); saved != nil && len(frozenEntries(saved)) > 0 {
			kept = append(kept, s)
		} else if len(s.tags)+len(s.rows) > 0 {
			lacking = append(lacking, s.dimension+"="+s.value)
		}
	}
	if len(lacking) > 0 {
		warning := newWarning(WarnSliceLeftOut, nil, fmt.Sprintf("left out %s for want of frozen ratings, such as %s",
			message.Count(len(lacking), "board"), message.Quote(lacking[0])))
		warnings = append(warnings, warning.WithAdvice("use {OverallOnly}, or freeze a result that has them"))
	}
	return kept, warnings
}

// frozenBoard is the [boardMaker] of [Options.Frozen].
func (r *ranking) frozenBoard(ctx context.Context, sorter *estimate.Sorter, s selection) (Board, error) {
	f := &frozenDraft{ranking: r, saved: r.options.Frozen.Board(s.dimension, s.value)}
	f.Board = Board{Dimension: s.dimension, Value: s.value, Groups: 1, Entries: []Entry{}, Warnings: []Warning{}}
	f.hold()
	var err error
	f.placement, err = f.held.Place(r.votes(s), r.places)
	if err != nil {
		return Board{}, err
	}
	if !f.placement.Votes.IsEmpty() {
		if err := f.fitNewcomers(ctx, *sorter.Settings, s); err != nil {
			return Board{}, err
		}
	}
	f.Coefficients = append(f.frozenCoefficients(), f.Coefficients...)
	if r.options.HeadToHead {
		if err := f.comparePairs(); err != nil {
			return Board{}, err
		}
	}
	f.addFrozenEntries()
	f.addFrozenWarnings()
	return f.Board, nil
}

// frozenCoefficients returns the saved coefficients of the controls and of position. A table of ratings has none.
func (f *frozenDraft) frozenCoefficients() (held []Coefficient) {
	if f.options.Frozen.Method.Name == "" {
		return nil
	}
	for _, name := range f.method.heldCoefficients() {
		at := slices.IndexFunc(f.saved.Coefficients, func(c Coefficient) bool { return c.Name == name })
		held = append(held, f.saved.Coefficients[at])
	}
	return held
}

// hold puts the saved board in the terms of the fit.
func (f *frozenDraft) hold() {
	f.frozen = frozenEntries(f.saved)
	for _, e := range f.frozen {
		f.centre += e.Estimate / float64(len(f.frozen))
	}
	z := &f.held
	z.Models = map[int32]int{}
	for i, e := range f.frozen {
		z.Values = append(z.Values, (e.Estimate-f.centre)/estimate.PointsPerLogit)
		z.StdErrors = append(z.StdErrors, f.savedError(e)/estimate.PointsPerLogit)
		if id, voted := f.Models.Lookup(e.Model); voted {
			z.Models[id] = i
		}
	}
	for _, c := range f.frozenCoefficients() {
		z.Values, z.StdErrors = append(z.Values, c.Estimate), append(z.StdErrors, orZero(c.StdError))
		z.Coefficients++
	}
}

// savedError returns a frozen model's standard error, or else the one that its interval implies, or else 0.
func (f *frozenDraft) savedError(e Entry) float64 {
	if e.StdError == nil && e.Lower != nil && e.Upper != nil {
		return f.impliedError(*e.Lower, *e.Upper)
	}
	return orZero(e.StdError)
}

func (f *frozenDraft) impliedError(lower, upper float64) float64 {
	return math.Abs(upper-lower) / (2 * estimate.NormalQuantile(f.method.Level))
}

func orZero(x *float64) float64 {
	if x == nil {
		return 0
	}
	return *x
}

// fitNewcomers makes an ordinary board of the newcomers and the stand-in, which it hides.
func (f *frozenDraft) fitNewcomers(ctx context.Context, settings estimate.Settings, s selection) error {
	merged, standIn := *f.ranking, f.placement.StandIn
	if standIn >= 0 {
		merged.hidden = maps.Clone(f.hidden)
		merged.hidden[f.Models.Values[standIn]] = true
	}
	if f.held.Coefficients > 0 {
		merged.method.Controls, merged.method.PositionBias, settings.PositionBias = nil, false, false
	}
	if f.Rows.Links != nil && f.Rows.IDs[tally.Prompts] == nil {
		merged.ids.Named[tally.Prompts] = votes.BallotCluster
	}
	settings.StandIn, s.gathered = &standIn, &f.placement.Votes
	d, err := merged.draft(ctx, estimate.NewSorter(f.places, &settings), s)
	if err != nil {
		return err
	}
	if s.dimension == DimensionOverall {
		f.describedAlone = merged.describedAlone
	}
	f.Board = d.Board

	linked := slices.IndexFunc(d.sample.Groups, func(g estimate.Group) bool {
		return slices.Contains(d.sample.Models[g.FirstModel:g.EndModel], standIn)
	})
	f.regroup(linked + 1)
	if linked < 0 {
		f.Groups++
		return nil
	}
	return f.inherit(d, d.sample.Groups[linked])
}

// inherit finds how the newcomers of the stand-in's group depend on the frozen values.
func (f *frozenDraft) inherit(d *draft, group estimate.Group) error {
	if f.method.Intervals == IntervalsNone || floats.Max(f.held.StdErrors) == 0 {
		return nil
	}
	var newcomers []int32
	ratings := map[int32]float64{}
	for model := group.FirstModel; model < group.EndModel; model++ {
		id := d.sample.Models[model]
		ratings[id] = d.found.Ratings[model].Value
		if id != f.placement.StandIn {
			newcomers = append(newcomers, id)
		}
	}
	moves, err := f.placement.Inherited(newcomers, ratings)
	if err != nil {
		return err
	}
	f.inherited = map[string][]float64{}
	for i, id := range newcomers {
		f.inherited[f.Models.Values[id]] = moves.RawRowView(i)
	}
	return nil
}

// regroup makes the stand-in's group the first, and puts it on the frozen scale. linked is 0 if there is none.
func (f *frozenDraft) regroup(linked int) {
	for i := range f.Entries {
		switch e := &f.Entries[i]; {
		case e.Group == linked:
			e.Group = 1
			e.shift(estimate.Centre, f.centre)
		case e.Group < linked || linked == 0:
			e.Group++
		}
	}
	slices.SortStableFunc(f.Entries, func(x, y Entry) int { return x.Group - y.Group })
}

// addFrozenEntries adds the frozen board's error to the newcomers' own, and ranks the two kinds together.
func (f *frozenDraft) addFrozenEntries() {
	var first, apart []Entry
	for _, e := range f.Entries {
		if e.Group > 1 {
			apart = append(apart, e)
			continue
		}
		if inherited := floats.Norm(f.inherited[e.Model], 2); inherited > 0 && e.StdError != nil {
			e.Lower, e.Upper = f.widened(e.Rating, *e.Lower, *e.Upper, inherited)
			e.StdError = new(math.Hypot(*e.StdError, inherited))
		}
		first = append(first, e)
	}
	for _, e := range f.frozen {
		if !f.hidden[e.Model] {
			e.Group, e.Frozen, e.PeriodVotes = 1, true, nil
			first = append(first, e)
		}
	}
	for i := range first {
		first[i].RankBest, first[i].RankWorst = nil, nil
	}
	setRanks(first)
	f.Entries = append([]Entry{}, slices.Concat(first, apart)...)
	f.orientPairs()
}

// widened adds an independent normal error to each half of an interval, in quadrature.
func (f *frozenDraft) widened(middle, lower, upper, stdError float64) (_, _ *float64) {
	half := estimate.NormalQuantile(f.method.Level) * stdError
	return new(middle - math.Hypot(middle-lower, half)), new(middle + math.Hypot(upper-middle, half))
}

func (f *frozenDraft) addFrozenWarnings() {
	f.Warnings = lists.Filter(f.Warnings, func(w Warning) bool { return w.Code != WarnDisconnected })
	warn := func(code WarningCode, entries []Entry, words string) {
		names := f.visible(message.SortedSet(lists.Map(entries, func(e Entry) string { return e.Model })))
		f.Warnings = append(f.Warnings, newWarning(code, names, words))
	}
	if f.Groups > 1 {
		warn(WarnDisconnected, lists.Filter(f.Entries, func(e Entry) bool { return e.Group > 1 }),
			"no chain of votes links some models to a frozen one, so their ratings are on a scale of their own")
	}
	if f.Dimension != DimensionOverall {
		return
	}
	if thawed := lists.Filter(f.saved.Entries, func(e Entry) bool { return e.Group > 1 }); len(thawed) > 0 {
		warn(WarnDisconnected, thawed, "the saved board's smaller groups are not on its scale, so they are not frozen")
	}
	if unused := f.placement.Unused; unused > 0 {
		warn(WarnFrozenVotes, nil, "left out "+message.Count(unused, "vote")+" between two frozen models")
	}
}
