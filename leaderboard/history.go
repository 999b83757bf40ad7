package leaderboard

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

// HistoryOptions say how [History] turns a tally into boards. With the zero value each board holds all the
// votes up to the end of its period.
type HistoryOptions struct {
	// Options are those of [Rank], but for Pool, CenterSlices and [OnlineElo]. Anchor and AlignTo set the scale
	// of the overall board, which the others follow.
	Options

	// Every is the period of each board, which must be made of whole periods of the tally. Empty means the
	// shortest such period that gives at most 60, or else the longest.
	Every Period
	// Window, if not 0, is how many periods each board holds: its own and those before, empty ones included.
	Window int
	// HalfLife, if not 0, is the number of periods in which a vote's weight halves.
	// [AutoPrior] then means 0.5, as it cannot tell that old votes have faded.
	HalfLife float64
}

// Check reports whether [History] would accept the options for a tally that [TallyPeriods] made with tally.
// It lets a program refuse them before it reads any votes.
func (o HistoryOptions) Check(tally TallyOptions) error {
	if err := cmp.Or(checkPeriod(o.Every), checkPeriod(tally.Every)); err != nil {
		return err
	}
	nests := slices.Contains(cell.Containers(tally.Every), o.Every)
	switch {
	case o.Window < 0:
		return usage.Errorf("{Window} is %d; it must be at least 1", o.Window)
	case !(o.HalfLife >= 0) || math.IsInf(o.HalfLife, 1):
		return usage.Errorf("{HalfLife} is %v; it must be a number of periods, more than 0", o.HalfLife)
	case o.Window > 0 && o.HalfLife > 0:
		return usage.Errorf("{Window} and {HalfLife} both say which votes are recent; choose one")
	case o.Method == OnlineElo:
		return usage.Errorf("a history does not take {Method elo}; {HalfLife} lets old votes fade")
	case o.CenterSlices:
		return usage.Errorf("a history does not take {AlignTo none}, as its boards must share one scale")
	case o.Frozen != nil:
		return usage.Errorf("a history does not take {Frozen}; {AlignTo} keeps the scale of an earlier result")
	case o.Pool:
		return usage.Errorf("a history does not take {Pool}; {Window} and {HalfLife} let periods share votes")
	case o.Every != "" && tally.Every != "" && !nests:
		return usage.Errorf("{Every} is %s, but the tally keeps votes by the %s, which cannot be put in one %[1]s",
			o.Every, tally.Every)
	}
	return o.Options.Check(tally)
}

// History makes the overall board of a tally that keeps periods, and then the board at the end of each period
// that has votes, oldest first. It makes no slices.
//
// All the boards are on the scale of the overall one, so that a model does not fall because a better one has
// entered. Their intervals compare models within a period; [Result.Changes] says which models really moved.
// Errors are those of [Rank]. A period that cannot be fitted is left out with a warning.
func History(ctx context.Context, tally *Tally, options HistoryOptions) (*Result, error) {
	h, err := newHistory(tally, options)
	if err != nil {
		return nil, err
	}
	if err := h.timeline.OrderByID(ctx, h.places, h.settings); err != nil {
		return nil, err
	}
	all, periods := h.allVotes(), h.periods()
	if err := h.checkPairs(ctx, append(periods, all), h.unfadedVotes); err != nil {
		return nil, err
	}
	h.settings.Resampled = reporter(options.Progress, int64(1+len(periods))*int64(h.method.Resamples))
	all.gathered = new(h.timeline.Share(h.votes(all)))
	overall, err := h.board(ctx, h.sorter(), all)
	if err != nil {
		return nil, err
	}

	result := h.newResult(overall, h.untimedWarnings()...)
	if err := h.addChanges(ctx, result); err != nil {
		return nil, err
	}
	if h.method.HalfLife > 0 && h.settings.AutoPrior {
		h.settings.AutoPrior, h.settings.Prior = false, estimate.AutoWeight
	}
	return h.finish(ctx, result, periods, h.periodBoard)
}

// history is one call of History.
type history struct {
	*ranking
	timeline *estimate.Timeline
}

func newHistory(t *Tally, options HistoryOptions) (*history, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	if t.options.Every == "" {
		return nil, usage.Errorf("the tally keeps no periods; make it with TallyOptions.Every, or with TallyPeriods")
	}
	if err := options.Check(t.options); err != nil {
		return nil, err
	}
	options.AlignToOverall = true
	r, err := newRanking(t, options.Options)
	if err != nil {
		return nil, err
	}
	r.method.AlignedToOverall, r.method.Aspects = false, nil // in a history, neither is an option

	days := r.Periods()
	if len(days) == 0 {
		return nil, option.Errorf("%w with a time; check that {Time} names the column of times", ErrNoVotes)
	}
	every := options.Every
	if every == "" {
		every = cell.Fitting(cell.Containers(t.options.Every), days[0], days[len(days)-1])[0]
	}
	starts := lists.Map(days, func(day cell.Day) cell.Day { return day.StartOf(every) })
	if err := checkHistorySize(len(slices.Compact(starts)), every, len(r.models)); err != nil {
		return nil, err
	}
	r.method.Every, r.method.Window, r.method.HalfLife = every, options.Window, options.HalfLife
	return &history{r, estimate.NewTimeline(r.Store, every, options.PositionBias, options.HalfLife)}, nil
}

func checkHistorySize(periods int, every cell.Period, models int) error {
	if err := votes.CheckPeriods(periods, every); err != nil {
		return err
	}
	if int64(periods)*int64(models) > limit.HistoryRatings {
		return limit.Errorf("%s of %s are more than %s ratings; choose a longer period with {Every}, "+
			"or fewer votes with {Where}", message.Count(periods, string(every)), message.Count(models, "model"),
			message.Integer(limit.HistoryRatings))
	}
	return nil
}

func (h *history) label(period int) string {
	return h.timeline.Starts[period].Label(h.method.Every)
}

// periods lists the boards after the overall one. Their votes are gathered only when they are fitted.
func (h *history) periods() []selection {
	periods := make([]selection, len(h.timeline.Starts))
	for i := range periods {
		periods[i] = selection{dimension: DimensionPeriod, value: h.label(i), index: tally.Overall, period: i}
	}
	return periods
}

// unfadedVotes returns the votes of a board, without the weights of a half-life.
func (h *history) unfadedVotes(s selection) estimate.Votes {
	if s.dimension == DimensionPeriod {
		return h.timeline.Window(s.period, h.method.Window)
	}
	return h.votes(s)
}

func (h *history) periodBoard(ctx context.Context, sorter *estimate.Sorter, s selection) (Board, error) {
	if h.method.HalfLife == 0 {
		s.gathered = new(h.timeline.Window(s.period, h.method.Window))
	} else {
		s.gathered = new(h.timeline.Faded(s.period))
	}
	board, err := h.board(ctx, sorter, s)
	h.addPeriodVotes(board.Entries, s.period)
	return board, err
}

// addPeriodVotes tells the models that played in a period from those that its board only carries forward.
func (h *history) addPeriodVotes(entries []Entry, period int) {
	byID := make([]int64, len(h.Models.Values))
	for c := range h.timeline.Window(period, 1).All() {
		byID[c.A] += c.Count
		byID[c.B] += c.Count
	}
	for i := range entries {
		id, _ := h.Models.Lookup(entries[i].Model)
		entries[i].PeriodVotes = new(byID[id])
	}
}
