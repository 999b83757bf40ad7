package pairing

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"sort"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/conceal"
	"github.com/btrank/btrank/leaderboard/internal/warn"
)

// Sampler draws pairs. It takes memory in step with the models, never changes, and is safe for
// concurrent use. Make one with [New] or [FromTally]; a nil or zero Sampler has no models.
type Sampler struct {
	// The heaviest come first, and sums run from the other end, so no light weight is lost in a sum.
	models []model
	tails  []float64 // tails[i] is the weight of models[i:]
	pairs  []float64 // pairs[i] is the sum of wj·wk over the pairs within models[i:]

	method   Method
	input    *leaderboard.Input
	warnings warn.List
}

// New returns a sampler of the models on the overall board of soFar, and of those that the options name.
// soFar is nil where there are no votes yet.
//
// A model that [leaderboard.Options.MinVotes] left off the board is drawn too, so that it can reach the minimum.
// The result does not say how many votes it has, so it counts as having none. A hidden model is nowhere in a
// result: to draw it, name it in [Options.Add].
func New(soFar *leaderboard.Result, options Options) (*Sampler, error) {
	options, err := options.checked()
	if err != nil {
		return nil, err
	}
	s := &Sampler{warnings: warn.List{}}
	byName := map[string]model{}
	if soFar != nil && soFar.Overall() != nil {
		s.method.Reading, s.input = soFar.Method.Reading, new(soFar.Input)
		s.warnings = append(s.warnings, soFar.Warnings...)
		for _, entry := range soFar.Overall().Entries {
			byName[entry.Model] = rated(entry)
		}
		for _, name := range unlisted(soFar.Overall()) {
			byName[name] = entrant(name)
		}
	}
	s.gather(byName, options)
	if len(s.models) < 2 {
		return nil, usage.Errorf("a pair needs two models, and there are %d; "+
			"give votes, {Weights NAME=W} or {Add}", len(s.models))
	}

	if options.Strategy == StrategyAdaptive {
		weighByNeed(s.models, options)
	} else {
		options.Established = cmp.Or(options.Established, establishedVotes(s.models))
		weighNewcomers(s.models, options)
	}
	s.method.Strategy, s.method.Weights, s.method.Add = options.Strategy, options.Weights, options.Add
	s.method.NewcomerWeight, s.method.Established = options.NewcomerWeight, options.Established
	s.concealExcluded(options.Exclude)
	s.sum()
	if !(s.pairs[0] > 0) {
		return nil, usage.Errorf("a pair needs two models whose weight is above 0; check {Weights}")
	}
	return s, nil
}

// concealExcluded takes the models that are not drawn out of the method and the warnings. They may be secret.
func (s *Sampler) concealExcluded(names []string) {
	s.method.Exclude = slices.Concat(s.method.Exclude, names)
	s.method.Reading = conceal.Reading(s.method.Reading)
	drawn := lists.Map(s.models, func(m model) string { return m.name })
	excluded := conceal.Hidden{Names: conceal.New(names, drawn), Models: lists.Set(names)}
	s.warnings = excluded.Warnings(s.warnings)
}

// unlisted returns the models that have too few votes for a board.
func unlisted(board *leaderboard.Board) []string {
	for _, warning := range board.Warnings {
		if warning.Code == leaderboard.WarnTooFewVotes {
			return warning.Models
		}
	}
	return nil
}

// FromTally is [New] for the votes in a tally as it stands now, which may be none.
// It ranks them itself, so a program that already has a result should pass that to [New].
func FromTally(ctx context.Context, tally *leaderboard.Tally, options Options) (*Sampler, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	ranking := leaderboard.Options{Intervals: leaderboard.IntervalsNone}
	if options.Strategy == StrategyAdaptive {
		ranking.Intervals = leaderboard.IntervalsBootstrap
	}
	soFar, err := leaderboard.Rank(ctx, tally, ranking)
	if err != nil && !errors.Is(err, leaderboard.ErrNoVotes) {
		return nil, err
	}
	return New(soFar, options)
}

// gather sets the models to those of the votes, with those that the options add and without those that they exclude.
func (s *Sampler) gather(byName map[string]model, options Options) {
	voted := slices.Sorted(maps.Keys(byName))
	byFold := make(map[string]string, len(voted))
	for _, name := range voted {
		byFold[cell.Fold(name)] = name
	}
	var unknown []string
	for _, name := range slices.Concat(options.Add, slices.Sorted(maps.Keys(options.Weights))) {
		if _, ok := byName[name]; ok {
			continue
		}
		byName[name] = entrant(name)
		if other, ok := byFold[cell.Fold(name)]; ok {
			s.warnings.Add(leaderboard.WarnSimilarNames, []string{name, other},
				"%s enters with no votes, although the votes have %s", message.Quote(name), message.Quote(other))
		} else if _, added := slices.BinarySearch(options.Add, name); !added && len(voted) > 0 {
			unknown = append(unknown, name)
		}
	}
	if len(unknown) > 0 {
		s.warnings.Add(leaderboard.WarnUnknownName, unknown,
			"no vote has %s, whose weight enters it all the same", message.List(unknown))
	}

	unknown = nil
	for _, name := range options.Exclude {
		if _, ok := byName[name]; !ok {
			unknown = append(unknown, name)
		}
		delete(byName, name)
	}
	if len(unknown) > 0 {
		s.warnings.Add(leaderboard.WarnUnknownName, nil, "found no vote for %s to exclude", // it may be secret
			message.Count(len(unknown), "model"))
	}
	s.models = slices.Collect(maps.Values(byName))
}

func (s *Sampler) sum() {
	slices.SortFunc(s.models, func(a, b model) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), strings.Compare(a.name, b.name))
	})
	s.tails, s.pairs = make([]float64, len(s.models)+1), make([]float64, len(s.models)+1)
	for i, m := range slices.Backward(s.models) {
		s.tails[i] = s.tails[i+1] + m.weight
		s.pairs[i] = s.pairs[i+1] + m.weight*s.tails[i+1]
	}
}

// Draw returns a pair, each side as likely as the other for either model. It takes its randomness
// from rng, or if that is nil from the top-level functions of math/rand/v2, which any goroutine may call.
// A sampler without models gives the zero Pair.
func (s *Sampler) Draw(rng *rand.Rand) Pair {
	if s.isEmpty() {
		return Pair{}
	}
	uniform := rand.Float64
	if rng != nil {
		uniform = rng.Float64
	}
	for {
		i := pick(s.pairs, uniform())
		a, b := &s.models[i], &s.models[i+1+pick(s.tails[i+1:], uniform())]
		// Turning pairs down by their unevenness needs no table of all pairs.
		if s.method.Strategy == StrategyAdaptive && uniform() >= evenness(a, b) {
			continue
		}
		if uniform() < 0.5 {
			a, b = b, a
		}
		return Pair{A: a.name, B: b.name}
	}
}

func (s *Sampler) isEmpty() bool { return s == nil || len(s.models) == 0 }

// pick returns i with a chance in step with sums[i] - sums[i+1]. The sums fall to 0, and u is in [0, 1).
func pick(sums []float64, u float64) int {
	target := u * sums[0]
	return sort.Search(len(sums)-1, func(i int) bool { return sums[i+1] <= target })
}
