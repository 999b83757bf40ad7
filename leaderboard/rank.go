package leaderboard

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/parallel"
	"github.com/btrank/btrank/internal/version"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard/internal/conceal"
	"github.com/btrank/btrank/leaderboard/internal/roster"
)

// Rank makes the boards of a tally as it stands now: overall, matched, aspects, then each slice. Votes may be
// added meanwhile. A slice that cannot be fitted is left out with a warning; only the overall board can fail,
// with [ErrNoVotes], a [*NoMaximumError] or a [*ControlError] among others; and pooling, with [ErrLimit].
func Rank(ctx context.Context, tally *Tally, options Options) (*Result, error) {
	if tally == nil {
		return nil, usage.Errorf("the tally is nil; make one with NewTally")
	}
	r, err := newRanking(tally, options)
	if err != nil {
		return nil, err
	}
	selections, err := r.selections(ctx)
	if err != nil {
		return nil, err
	}
	board := r.board
	var unfrozen []Warning
	if options.Frozen != nil {
		board = r.frozenBoard
		selections, unfrozen = r.frozenSelections(selections)
	}
	r.pooling, err = r.pool(ctx, selections[0])
	if err != nil {
		return nil, err
	}
	resampled := slices.DeleteFunc(slices.Clone(selections), r.pooling.holds)
	if err := r.checkPairs(ctx, resampled, r.votes); err != nil {
		return nil, err
	}
	r.settings.Resampled = reporter(options.Progress, int64(len(resampled))*int64(r.method.Resamples))
	overall, err := board(ctx, r.sorter(), selections[0])
	if err != nil {
		return nil, err
	}

	result := r.newResult(overall, unfrozen...)
	if err := r.addDimensions(ctx, result); err != nil {
		return nil, err
	}
	return r.finish(ctx, result, selections[1:], board)
}

// reporter returns a function that counts one step towards total, from any goroutine.
func reporter(progress func(done, total int64), total int64) func() {
	if progress == nil {
		return nil
	}
	var mu sync.Mutex
	var done int64
	return func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		progress(done, total)
	}
}

// ranking is one call of Rank. Its goroutines only read it.
type ranking struct {
	*contents
	dimensions  []string
	aspects     []string
	slicesAsked bool // the dimensions are the user's, not the default ones
	options     Options
	method      Method
	settings    estimate.Settings
	ids         votes.IDColumns
	places      []int32         // of each model's name in alphabetical order, by its id
	models      []string        // those with a vote or a frozen rating, sorted
	hidden      map[string]bool // the names that are not listed: those of Hide and Retired
	hiding      conceal.Hidden
	roster      *roster.Roster // nil without a table of models

	// These are set before any slice is made.
	rowsByTag      [][][]int32 // by dimension
	pooling        pooling
	tested         estimate.OneColumn      // the clusters that pooling, or the test for changes, allowed for
	describedAlone [2]bool                 // the overall board has said that a column's few ids are no sample
	overall        map[int32]overallRating // the scale of the other boards, by the id of a model
}

func newRanking(tally *Tally, options Options) (*ranking, error) {
	method, settings, err := options.resolve(&tally.options)
	if err != nil {
		return nil, err
	}
	r := &ranking{
		contents: tally.snapshot(), dimensions: tally.options.dimensionNames(),
		aspects: tally.options.Aspects, slicesAsked: len(tally.options.By) > 0,
		options: options, method: method, settings: settings,
		overall: map[int32]overallRating{},
	}
	if err := r.addBallots(); err != nil {
		return nil, err
	}
	if err := r.checkVotes(); err != nil {
		return nil, err
	}
	r.ids, r.settings.Judges = tally.options.idColumns(), r.report.Judges
	r.places, r.models = estimate.Places(r.Models.Values), r.VotedModels()
	if err := r.renameFrozen(); err != nil {
		return nil, err
	}
	r.addFrozenModels()
	r.hiding, err = conceal.Hide(options.Hide, r.models, r.reading)
	if err != nil {
		return nil, err
	}
	r.hidden = r.unlisted()
	r.roster, err = roster.New((*roster.Table)(options.Models), options.Only, r.reading.Rename)
	if err != nil {
		return nil, err
	}
	r.roster.Conceal(r.hiding)
	return r, cmp.Or(r.checkCap(), r.checkAnchor(), r.roster.Check(r.visible(r.models)))
}

func (r *ranking) sorter() *estimate.Sorter { return estimate.NewSorter(r.places, &r.settings) }

// newResult starts a result with its overall board. The given warnings follow those about the input.
func (r *ranking) newResult(overall Board, warnings ...Warning) *Result {
	return &Result{
		Schema: Schema, Version: version.Current(), Input: r.input(),
		Boards: []Board{overall}, WinRates: []WinRate{}, Warnings: append(r.inputWarnings(), warnings...),
	}
}

func (r *ranking) hasModel(name string) bool { return holds(r.models, name) }

func holds(sorted []string, name string) bool {
	_, found := slices.BinarySearch(sorted, name)
	return found
}

func (r *ranking) checkAnchor() error {
	if anchor := r.method.Anchor; anchor != nil && !r.hasModel(anchor.Model) {
		return option.Errorf("{Anchor}: no vote has the model %s%s",
			message.Quote(anchor.Model), message.Suggest(anchor.Model, r.visible(r.models)))
	}
	return nil
}

// boardMaker makes one board. The sorter is that of its goroutine.
type boardMaker func(context.Context, *estimate.Sorter, selection) (Board, error)

// finish adds the boards after the overall one, and then what follows from them all.
func (r *ranking) finish(ctx context.Context, result *Result, rest []selection, board boardMaker) (*Result, error) {
	if err := r.addBoards(ctx, result, rest, board); err != nil {
		return nil, err
	}
	result.Method = r.recordedMethod(result.Boards)
	if err := r.addModels(result); err != nil {
		return nil, err
	}
	return result, nil
}

// addBoards makes several boards at a time, as a small board has too little work to share out.
func (r *ranking) addBoards(ctx context.Context, result *Result, selections []selection, board boardMaker) error {
	workers := min(r.settings.Plan.Workers, max(len(selections), 1))
	settings := r.settings
	settings.Plan.Workers /= workers

	order := r.largestFirst(selections)
	boards, failures := make([]Board, len(selections)), make([]error, len(selections))
	err := parallel.PerWorker(ctx, len(selections), workers, func() func(int) error {
		sorter := estimate.NewSorter(r.places, &settings)
		return func(job int) error {
			i := order[job]
			boards[i], failures[i] = board(ctx, sorter, selections[i])
			return ctx.Err()
		}
	})
	for i, failure := range failures {
		switch s := selections[i]; {
		case failure == nil:
			result.Boards = append(result.Boards, boards[i])
		case !errors.Is(failure, ErrNoVotes) || r.isAspect(s):
			result.Warnings = append(result.Warnings, sliceLeftOut(s, failure))
		}
	}
	return err
}

// largestFirst orders the work on some boards, so that no worker is left alone with a large one at the end.
func (r *ranking) largestFirst(selections []selection) []int {
	sizes := lists.Map(selections, r.maxCells)
	order := lists.Indexes[int](len(selections))
	slices.SortStableFunc(order, func(x, y int) int {
		return cmp.Or(sizes[y]-sizes[x], selections[y].period-selections[x].period) // a history mostly grows
	})
	return order
}
