package live

import (
	"cmp"
	"math"
	"time"

	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/audit"
	"github.com/btrank/btrank/leaderboard/decide"
	"github.com/btrank/btrank/leaderboard/pairing"
)

// Options say what an [Arena] takes, and how it answers. The zero value gives the defaults of each package.
// They name models as they are after any [Arena.Rename], and must not be modified once they are in use.
type Options struct {
	// Tally says what is kept of each vote. Voters always are, and so are days unless Every says otherwise.
	// KeepOrder is refused, as the votes have no order.
	Tally leaderboard.TallyOptions
	// Rank shapes the boards and the history.
	Rank leaderboard.Options
	// Every, Window and HalfLife are those of [leaderboard.HistoryOptions].
	Every    leaderboard.Period
	Window   int
	HalfLife float64

	Audit   audit.Options
	Decide  decide.Options
	Pairing pairing.Options

	// Models, if not empty, are the only ones that are drawn and that take new votes, with those that
	// [Arena.Enter] adds. Others that [Load] brings stay on the boards.
	Models []string
	// MaxNames, unless 0, refuses a vote that would make more models than that, or more values of one dimension.
	// Set it where strangers vote, so that they cannot make ranking slow. Those of Models always have room.
	MaxNames int
}

// resolve checks the options, and returns them with their defaults.
func (o Options) resolve() (Options, error) {
	switch {
	case o.Tally.KeepOrder || o.Rank.Method == leaderboard.OnlineElo:
		return o, usage.Errorf("an arena's votes have no order, so it takes neither KeepOrder nor online Elo")
	case o.MaxNames < 0:
		return o, usage.Errorf("MaxNames is %d; it cannot be negative", o.MaxNames)
	}
	o.MaxNames = cmp.Or(o.MaxNames, math.MaxInt)
	o.Tally.KeepVoters, o.Tally.Every = true, cmp.Or(o.Tally.Every, leaderboard.EveryDay)
	return o, cmp.Or(
		o.Rank.Check(o.Tally), o.history(o.Rank).Check(o.Tally),
		o.Audit.Check(), o.Decide.Check(o.Tally), o.Pairing.Check())
}

// history leaves out the options that shape only slices.
func (o *Options) history(rank leaderboard.Options) leaderboard.HistoryOptions {
	history := leaderboard.HistoryOptions{Options: rank, Every: o.Every, Window: o.Window, HalfLife: o.HalfLife}
	history.Pool, history.CenterSlices = false, false
	return history
}

// Query says which boards a reader wants, and how soon. The zero value asks for all of them, with every change so far.
type Query struct {
	// MaxAge accepts boards that lack the changes of so long before the call.
	MaxAge time.Duration
	// Only, if not empty, lists the dimensions to make boards for, such as "topic" or [leaderboard.DimensionAspect].
	// The overall board is always made, so [leaderboard.DimensionOverall] asks for that alone.
	Only []string
	// NoIntervals asks for the estimates alone, which is many times quicker.
	NoIntervals bool
	// HeadToHead adds each pair's record and verdict, as [leaderboard.Options.HeadToHead] does.
	HeadToHead bool
}
