package live

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/version"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/audit"
	"github.com/btrank/btrank/leaderboard/decide"
	"github.com/btrank/btrank/leaderboard/internal/voteset"
	"github.com/btrank/btrank/leaderboard/pairing"
)

// moment is an arena as it stood after some change. It never changes, and so needs no lock.
type moment struct {
	options *Options
	votes   *voteset.Snapshot
	roster  *roster
	version uint64
	taken   time.Time
}

func (m *moment) tally(keep voteset.Keep) (*leaderboard.Tally, error) {
	keep.Rename = m.roster.present
	return leaderboard.TallyOf(m.options.Tally, m.votes, keep)
}

// retired returns the retired models, with some more that an option names.
func (m *moment) retired(more []string) []string {
	standing := m.roster.standing(m.votes.Models())
	maps.DeleteFunc(standing, func(_ string, retired bool) bool { return !retired })
	return message.SortedSet(slices.Collect(maps.Keys(standing)), more)
}

// entered returns the models that were entered and are not retired, with some more that an option names.
func (m *moment) entered(more []string) []string {
	retired := m.retired(m.options.Rank.Retired)
	entered := message.SortedSet(slices.Collect(maps.Keys(m.roster.known)), more)
	return slices.DeleteFunc(entered, func(model string) bool { return slices.Contains(retired, model) })
}

// ranking returns the options of the boards and the history.
func (m *moment) ranking(q question) leaderboard.Options {
	options := m.options.Rank
	options.Retired = m.retired(options.Retired)
	options.HeadToHead = options.HeadToHead || q.headToHead
	if q.noIntervals {
		options.Intervals, options.Resamples, options.RankBy = leaderboard.IntervalsNone, 0, ""
	}
	return options
}

func (m *moment) boards(ctx context.Context, q question) (*leaderboard.Result, error) {
	options := m.ranking(q)
	var keep voteset.Keep
	for i, wanted := range []byte(q.wanted) {
		if wanted == 1 {
			keep.Dimensions = append(keep.Dimensions, i)
		}
	}
	sliced := len(keep.Dimensions) > 0 && keep.Dimensions[0] < len(q.wanted)-len(m.options.Tally.Aspects)
	options.Pool = options.Pool && sliced
	// Votes without their ids fold into counts, which are far quicker to rank.
	keep.IDs, keep.Voters = options.Intervals != leaderboard.IntervalsNone || options.Pool, options.Cap > 0

	tally, err := m.tally(keep)
	if err != nil {
		return nil, err
	}
	return orEmpty(leaderboard.Rank(ctx, tally, options))
}

func (m *moment) history(ctx context.Context, q question) (*leaderboard.Result, error) {
	options := m.ranking(q)
	tally, err := m.tally(voteset.Keep{IDs: true, Periods: true, Voters: options.Cap > 0})
	if err != nil {
		return nil, err
	}
	return orEmpty(leaderboard.History(ctx, tally, m.options.history(options)))
}

// orEmpty gives no votes a result of the same shape as any other, so that clients need no special case.
func orEmpty(result *leaderboard.Result, err error) (*leaderboard.Result, error) {
	if !errors.Is(err, leaderboard.ErrNoVotes) {
		return result, err
	}
	none := []leaderboard.Warning{}
	return &leaderboard.Result{
		Schema: leaderboard.Schema, Version: version.Current(),
		Method: leaderboard.Method{
			Name: leaderboard.BradleyTerry, Ties: leaderboard.TiesHalf, RankBy: leaderboard.RankByEstimate,
			Intervals: leaderboard.IntervalsNone, Level: 0.95,
		},
		Boards: []leaderboard.Board{
			{Dimension: leaderboard.DimensionOverall, Value: "all", Entries: []leaderboard.Entry{}, Warnings: none},
		},
		WinRates: []leaderboard.WinRate{}, Warnings: none,
	}, nil
}

func (m *moment) audit(ctx context.Context) (*audit.Result, error) {
	options := m.options.Audit
	options.Retired = m.retired(slices.Concat(options.Retired, m.options.Rank.Retired))
	tally, err := m.tally(voteset.Keep{IDs: true, Voters: true})
	if err != nil {
		return nil, err
	}
	return audit.Run(ctx, tally, options)
}

func (m *moment) decide(ctx context.Context) (*decide.Result, error) {
	options := m.options.Decide
	if options.Candidate == "" { // a gate is between its two models alone
		options.Add = m.entered(options.Add)
		options.Retired = m.retired(slices.Concat(options.Retired, m.options.Rank.Retired))
	}
	tally, err := m.tally(voteset.Keep{IDs: true, Voters: options.Cap > 0})
	if err != nil {
		return nil, err
	}
	return decide.Run(ctx, tally, options)
}

func (m *moment) sampler(ctx context.Context) (*pairing.Sampler, error) {
	options := m.options.Pairing
	tally, err := m.tally(voteset.Keep{IDs: options.Strategy == pairing.StrategyAdaptive})
	if err != nil {
		return nil, err
	}
	options.Add = m.entered(options.Add)
	options.Exclude = m.retired(slices.Concat(options.Exclude, m.options.Rank.Retired))
	for _, name := range m.votes.Models() {
		if model := m.roster.present(name); len(m.options.Models) > 0 && !m.roster.known[model] {
			options.Exclude = append(options.Exclude, model)
		}
	}
	sampler, err := pairing.FromTally(ctx, tally, options)
	if errors.Is(err, leaderboard.ErrInvalidOptions) { // they were checked, but for having two models to draw
		return nil, ErrNoPair
	}
	return sampler, err
}
