package leaderboard

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard/internal/roster"
)

// Zero means the default in [Options], so these stand for a real zero.
const (
	NoResamples = bootstrap.NoResamples // as Resamples: the estimate alone, as with [IntervalsNone]
	ZeroSeed    = bootstrap.ZeroSeed    // as Seed: the seed 0
)

const (
	defaultK  = 4
	maxK      = 1e4
	maxPrior  = 1e9
	minPrior  = 1e-6
	maxAnchor = 1e9
)

// Options say how [Rank] turns a tally into boards. The zero value fits Bradley–Terry strengths with the
// automatic prior, and ranks by the median of 100 resamples, with 95% intervals. A combination that has no
// meaning is an error that matches [ErrInvalidOptions].
type Options struct {
	Intervals Intervals
	Resamples int     // 0 means 100, or 2/(1-Level) - 1 where that is more
	Level     float64 // 0 means 0.95
	Seed      int64   // 0 means 1
	RankBy    RankBy
	Prior     Prior

	Ties    Ties
	BothBad BothBadRule
	// PositionBias fits an advantage for side A, which in sport is home advantage.
	PositionBias bool
	// Standardize divides each of the tally's controls by its root mean square on the board.
	Standardize bool
	// BalancePairs weighs each vote by 1/max(its pair's votes, 50), so that popular pairs do not dominate.
	BalancePairs bool
	// Cap, unless 0, multiplies each vote's weight by min(1, Cap / its voter's votes on the board), so that
	// nobody counts for more than Cap votes. It needs [TallyOptions.KeepVoters].
	Cap int64

	Method Algorithm
	K      float64 // the step of [OnlineElo]; 0 means 4

	// Anchor, if not nil, shifts each board so that one model has a given rating.
	Anchor *Anchor
	// AlignTo, if not nil, shifts each board so that the models it shares with the same board of an earlier
	// result keep their mean rating. Without it, one weak newcomer lifts every rating.
	AlignTo *Result
	// AlignToOverall has Anchor and AlignTo shift the overall board alone, and puts the other boards on its
	// scale. Without those two, that is the default.
	AlignToOverall bool
	// CenterSlices centres each slice on its own models instead, so that a strong newcomer lowers the rest.
	// Pooled slices stay on the overall board's scale.
	CenterSlices bool
	// Frozen, if not nil, keeps the ratings and coefficients of an earlier result, and fits only the other models.
	// Their intervals include its error. [FrozenRatings] and [ReadFrozen] make one from ratings alone.
	Frozen *Result

	// Pool lets the slices of each dimension borrow strength from each other, and adds [Result.Dimensions].
	// A pooled slice has normal intervals, whatever Intervals is, and no HeadToHead. AlignTo moves it with the
	// overall board. Pooling takes half-win or dropped ties, and no controls. It allows for the prompts if
	// they repeat, and otherwise for the voters.
	Pool bool

	// MinVotes is how many votes a model needs to be listed. 0 means 1 overall, and 3 on other boards.
	MinVotes int64
	// Hide lists models that are fitted, but whose names appear nowhere in the result.
	Hide []string
	// Retired lists models that are fitted, but no longer listed. Unlike those of Hide, their names are no secret.
	Retired []string
	// Models, if not nil, describes the models in [Result.Models]. [ReadOptions.Rename] applies to its names too.
	Models *ModelTable
	// Only lists just the models whose row in Models meets every condition, as in [ReadOptions.Where]. Ranks,
	// spreads and verdicts are then among those. The others are still fitted, so no rating moves.
	Only []string
	// HeadToHead adds [Board.HeadToHead]: every pair of listed models or, in a group of more than 500,
	// every pair that met.
	HeadToHead bool
	// MaxPairs is the most head-to-head pairs on all boards together. More are refused with [ErrLimit], before
	// any is worked out. 0 means 20 million, at 128 bytes each.
	MaxPairs int

	// Workers is the most goroutines to run at once. 0 means one for each core. It never changes the result.
	Workers int
	// Progress, if not nil, is told as the resamples of all boards get done. It is not called concurrently.
	Progress func(done, total int64)
}

// Check reports whether [Rank] would accept the options for a tally made with tally.
// It lets a program refuse them before it reads any votes.
func (o Options) Check(tally TallyOptions) error {
	if _, _, err := o.resolve(&tally); err != nil {
		return err
	}
	_, err := roster.New((*roster.Table)(o.Models), o.Only, nil)
	return cmp.Or(err, tally.checkAspectName())
}

// resolve checks the options, and returns them with their defaults as the result and the fit need them.
func (o Options) resolve(tally *TallyOptions) (Method, estimate.Settings, error) {
	if err := cmp.Or(tally.check(), o.checkChoices(), o.checkRanges(), o.checkCombinations(tally)); err != nil {
		return Method{}, estimate.Settings{}, err
	}
	m := Method{
		Name: cmp.Or(o.Method, BradleyTerry), Ties: cmp.Or(o.Ties, TiesHalf), Intervals: o.intervals(),
		RankBy: RankByEstimate, Prior: o.Prior, Cluster: tally.Cluster, Controls: slices.Clone(tally.Controls),
		Standardize: o.Standardize, PositionBias: o.PositionBias, BalancePairs: o.BalancePairs,
		Cap: o.Cap, MinVotes: o.MinVotes, Aligned: o.AlignTo != nil,
		Pool: o.Pool, AlignedToOverall: o.alignsToOverall(), Aspects: slices.Clone(tally.Aspects),
	}
	if m.Cluster == NoClusters {
		m.Cluster = ""
	}
	if o.BothBad == BothBadDrop {
		m.BothBad = BothBadDrop
	}
	if m.Name == OnlineElo {
		m.K, m.Prior = cmp.Or(o.K, defaultK), NoPrior
	}
	if o.Anchor != nil {
		m.Anchor = &Anchor{cell.Clean(o.Anchor.Model), o.Anchor.Rating}
	}
	switch m.Intervals {
	case IntervalsBootstrap:
		m.RankBy = cmp.Or(o.RankBy, RankByMedian)
		m.Steady = m.RankBy == RankByMedian && m.Name == BradleyTerry
	case IntervalsSandwich, IntervalsNone:
		o.Resamples = NoResamples
	}
	plan, err := bootstrap.NewPlan(bootstrap.Options{
		Resamples: o.Resamples, Level: o.Level, Seed: o.Seed, Workers: o.Workers,
	})
	m.Resamples, m.Level, m.Seed = plan.Resamples, plan.Level, plan.SeedOption()

	return m, estimate.Settings{
		Plan: plan, Intervals: estimate.Intervals(m.Intervals), Steady: m.Steady,
		AutoPrior: m.Prior == AutoPrior, Prior: max(float64(m.Prior), 0),
		TieModel: map[Ties]bt.TieModel{TiesDavidson: bt.Davidson, TiesRaoKupper: bt.RaoKupper}[m.Ties],
		DropTies: m.Ties == TiesDrop, DropBothBad: m.BothBad == BothBadDrop,
		BalancePairs: o.BalancePairs, Standardize: o.Standardize, PositionBias: o.PositionBias,
		Elo: m.Name == OnlineElo, K: m.K,
		// Pooling tests differences, and so needs the clusters even without intervals.
		Independent: tally.Cluster == NoClusters || m.Intervals == IntervalsNone && !o.Pool,
	}, cmp.Or(err, o.checkFrozen(&m))
}

// alignsToOverall reports whether the other boards take the overall board's scale.
func (o Options) alignsToOverall() bool {
	return o.AlignToOverall || !o.CenterSlices && o.Anchor == nil && o.AlignTo == nil && o.Frozen == nil
}

func (o Options) intervals() Intervals {
	intervals := cmp.Or(o.Intervals, IntervalsBootstrap)
	if intervals == IntervalsBootstrap && o.Resamples == NoResamples {
		return IntervalsNone
	}
	return intervals
}

func (o Options) checkChoices() error {
	return cmp.Or(
		checkChoice("{Method}", o.Method, BradleyTerry, OnlineElo),
		checkChoice("{Ties}", o.Ties, TiesHalf, TiesDrop, TiesDavidson, TiesRaoKupper),
		checkChoice("{BothBad}", o.BothBad, BothBadTie, BothBadDrop),
		checkChoice("{Intervals}", o.Intervals, IntervalsBootstrap, IntervalsSandwich, IntervalsNone),
		checkChoice("{RankBy}", o.RankBy, RankByMedian, RankByEstimate),
	)
}

func checkChoice[T ~string](name option.Text, choice T, choices ...T) error {
	if choice == "" || slices.Contains(choices, choice) {
		return nil
	}
	names := lists.Map(choices, func(c T) string { return string(c) })
	return usage.Errorf("%s is %s; choose one of %s", name, message.Quote(string(choice)), strings.Join(names, ", "))
}

func (o Options) checkRanges() error {
	switch {
	case o.Prior != AutoPrior && o.Prior != NoPrior && !(o.Prior >= minPrior && o.Prior <= maxPrior):
		return usage.Errorf("{Prior} is %v; it must be {AutoPrior}, {NoPrior}, or between %v and %v",
			float64(o.Prior), minPrior, maxPrior)
	case !(o.K >= 0 && o.K <= maxK):
		return usage.Errorf("{K} is %v; it must lie between 0 and %v", o.K, maxK)
	case o.Cap < 0:
		return usage.Errorf("{Cap} is %d; it cannot be negative", o.Cap)
	case o.MaxPairs < 0:
		return usage.Errorf("MaxPairs is %d; it cannot be negative", o.MaxPairs)
	case o.MinVotes < 0:
		return usage.Errorf("{MinVotes} is %d; it cannot be negative", o.MinVotes)
	case o.Resamples < NoResamples:
		return usage.Errorf("{Resamples} is %d; it cannot be negative", o.Resamples)
	case o.Anchor != nil && (cell.Clean(o.Anchor.Model) == "" || !(math.Abs(o.Anchor.Rating) <= maxAnchor)):
		return usage.Errorf("{Anchor} needs a model and a rating")
	}
	return nil
}

func (o Options) checkCombinations(tally *TallyOptions) error {
	elo, resampled := o.Method == OnlineElo, o.intervals() == IntervalsBootstrap
	tieParameter := o.Ties == TiesDavidson || o.Ties == TiesRaoKupper
	taken := func(by option.Text, name string) option.Text {
		return option.Textf("%s reports a coefficient called %q; give the control another name with {Columns}",
			by, name)
	}
	for _, rule := range []struct {
		broken  bool
		message option.Text
	}{
		{!resampled && o.Resamples > 0, "{Resamples} needs {Intervals bootstrap}"},
		{!resampled && o.RankBy == RankByMedian, "{RankBy median} needs resamples to take the median of"},
		{o.Anchor != nil && o.AlignTo != nil, "{Anchor} and {AlignTo} both set the scale; choose one"},
		{o.CenterSlices && (o.Anchor != nil || o.AlignTo != nil || o.AlignToOverall),
			"{CenterSlices} centres each board, so nothing else can set its scale; choose one"},
		{o.Standardize && len(tally.Controls) == 0, "{Standardize} needs {Controls}"},
		{o.PositionBias && slices.Contains(tally.Controls, positionName), taken("{PositionBias}", positionName)},
		{tieParameter && slices.Contains(tally.Controls, tieName), taken("{Ties}", tieName)},
		{o.Cap > 0 && !tally.KeepVoters, "a cap needs a tally made with KeepVoters"},
		{!elo && o.K != 0, "{K} is the step of {Method elo}"},
		{elo && !tally.KeepOrder, "online Elo needs a tally made with KeepOrder"},
		{elo && o.Prior != AutoPrior && o.Prior != NoPrior, "{Method elo} takes no {Prior}"},
		{elo && o.Intervals == IntervalsSandwich, "{Method elo} has no likelihood, and so no sandwich intervals"},
		{elo && len(tally.Controls) > 0, "{Method elo} cannot fit {Controls}; use {Method bt}"},
		{elo && o.PositionBias, "{Method elo} cannot fit {PositionBias}; use {Method bt}"},
		{elo && tieParameter, "{Method elo} takes {Ties half} or drop"},
		{o.Pool && tally.OverallOnly, "{Pool} needs slices, and {OverallOnly} asks for none"},
		{o.Pool && elo, "{Pool} does not cover {Method elo}; leave one out"},
		{o.Pool && len(tally.Controls) > 0, "{Pool} does not cover {Controls}; leave one out"},
		{o.Pool && o.PositionBias, "{Pool} does not cover {PositionBias}; leave one out"},
		{o.Pool && tieParameter, "{Pool} takes {Ties half} or drop"},
	} {
		if rule.broken {
			return usage.Errorf("%s", rule.message)
		}
	}
	return nil
}
