package leaderboard

import (
	"context"
	"time"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message/usage"
)

// TallyPeriods counts a source into a new tally that keeps periods, ready for [History]. Unlike [Tally.Read],
// it can choose the period as it reads: if options.Every is empty, it takes the shortest that gives at most 60.
// It stops, with [ErrLimit], as soon as the periods are too many to have a board each.
func TallyPeriods(ctx context.Context, source Source, options TallyOptions, read ReadOptions) (*Tally, error) {
	t := NewTally(options)
	if t.invalid != nil {
		return nil, t.invalid
	}
	needs := t.options.needs()
	needs.FewPeriods = true
	if options.Every == "" {
		needs.Periods = cell.Containers(cell.Daily)
	}
	c, err := readContents(ctx, source, read, needs, t.options.keepsAllRows())
	if err != nil {
		return nil, err
	}
	t.options.Every = c.report.Period
	c.Regroup(c.report.Period)
	c.ballots.Regroup(c.report.Period)
	return t, t.merge(c, true)
}

// DropBefore takes out the votes of every period before the one that holds a time, from the slices too. So a
// service that calls it each day has a rolling window. Votes without a time stay.
// The tally must have been made with [TallyOptions.Every].
func (t *Tally) DropBefore(when time.Time) error {
	if err := t.check(); err != nil {
		return err
	}
	day, inRange := cell.DayOf(when)
	switch {
	case t.options.Every == "":
		return usage.Errorf("the tally keeps no periods to drop; make it with TallyOptions.Every")
	case !inRange:
		return usage.Errorf("the time to drop votes before must lie in the years 1 to 9999")
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	c := t.writable()
	start := day.StartOf(t.options.Every)
	dropped := c.DropBefore(start) + c.ballots.DropBefore(start)
	c.report.Rows -= min(dropped, c.report.Used())
	return nil
}
