package decide

import (
	"slices"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/evalue"
	"github.com/btrank/btrank/leaderboard/internal/overall"
)

// Options say what [Run] decides. The zero value asks which model is best, and draws no pairs.
type Options struct {
	// Margin is a shortfall, in points, that is too small to matter. Without one, equal models never settle.
	Margin float64
	// Candidate and Baseline, which go together, ask whether the first may replace the second.
	Candidate, Baseline string
	// Add names entrants, which need not have a vote yet.
	Add []string
	// Retired names models that are out of the running for best. Their votes still count for the others.
	Retired []string
	// Level is 1 less the chance of ever getting a false verdict. 0 means 0.95.
	Level float64

	// Draws is how many pairs to draw for judging, if the verdict is [Undecided].
	Draws int
	// Seed picks the draws, together with the number of votes. 0 means 1, and [leaderboard.ZeroSeed] means 0.
	Seed int64

	// These are as in [leaderboard.Options].
	PositionBias bool
	Cap          int64
	Workers      int
}

// Check reports whether [Run] would accept the options for a tally made with tally.
// It lets a program refuse them before it reads any votes.
func (o Options) Check(tally leaderboard.TallyOptions) error {
	if _, err := o.resolve(); err != nil {
		return err
	}
	return o.ranking().Check(tally)
}

// ranking returns the options of the fit.
func (o Options) ranking() leaderboard.Options {
	return leaderboard.Options{
		Intervals: leaderboard.IntervalsSandwich, Level: o.Level,
		PositionBias: o.PositionBias, Cap: o.Cap, Workers: o.Workers,
	}
}

// resolve checks the options, and returns them with their defaults filled in and their names cleaned.
func (o Options) resolve() (Method, error) {
	plan, err := bootstrap.NewPlan(bootstrap.Options{Resamples: bootstrap.NoResamples, Level: o.Level, Seed: o.Seed})
	if err != nil {
		return Method{}, err
	}
	m := Method{
		Margin: o.Margin, Level: plan.Level, Seed: plan.SeedOption(), PositionBias: o.PositionBias, Cap: o.Cap,
		Candidate: cell.Clean(o.Candidate), Baseline: cell.Clean(o.Baseline), Draws: o.Draws,
	}
	m.Add, m.Retired = overall.CleanNames(o.Add), overall.CleanNames(o.Retired)
	switch {
	case !(o.Margin >= 0 && o.Margin <= evalue.MaxMargin):
		err = usage.Errorf("{Margin} is %v; it must lie between 0 and %s points",
			o.Margin, message.Integer(evalue.MaxMargin))
	case o.Candidate+o.Baseline != "" && (m.Candidate == "" || m.Baseline == ""):
		err = usage.Errorf("a gate needs a name in both {Candidate} and {Baseline}")
	case m.IsGate() && m.Candidate == m.Baseline:
		err = usage.Errorf("{Candidate} and {Baseline} are both %s", message.Quote(m.Candidate))
	case o.Draws < 0 || o.Draws > limit.DrawnRows:
		err = usage.Errorf("{Draws} is %d; it must lie between 0 and %s", o.Draws, message.Integer(limit.DrawnRows))
	case slices.ContainsFunc(m.Add, func(name string) bool { return name == "" || len(name) > limit.NameBytes }):
		err = usage.Errorf("a name in {Add} must have from 1 to %d bytes", limit.NameBytes)
	}
	return m, err
}
