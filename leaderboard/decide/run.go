package decide

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/version"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/evalue"
	"github.com/btrank/btrank/leaderboard/internal/overall"
	"github.com/btrank/btrank/leaderboard/internal/warn"
	"github.com/btrank/btrank/leaderboard/pairing"
)

// Run decides from the overall board of a tally as it stands now. The tally may be empty if [Options.Add]
// names two models or more, which is how a contest gets its first pairs.
func Run(ctx context.Context, tally *leaderboard.Tally, options Options) (*Result, error) {
	method, err := options.resolve()
	if err != nil {
		return nil, err
	}
	r := &Result{Schema: Schema, Version: version.Current(), Method: method, Verdict: Undecided}

	var voted []string
	ranked, fit, err := leaderboard.FitOverall(ctx, tally, options.ranking(), limit.SandwichModels)
	switch {
	case err == nil:
		r.describeFit(ranked)
		voted = lists.Map(ranked.Overall().Entries, func(e leaderboard.Entry) string { return e.Model })
	case errors.Is(err, leaderboard.ErrNoVotes) && len(method.Add) >= 2:
		(*warn.List)(&r.Warnings).Add(leaderboard.WarnTooFewVotes, nil, "%v", err)
	default:
		return nil, err
	}

	if err := r.chooseSides(voted); err != nil {
		return nil, err
	}
	if fit != nil {
		if err := r.judge(ctx, fit); err != nil {
			return nil, err
		}
	}
	r.Draws = r.draw()
	return r, nil
}

func (r *Result) describeFit(ranked *leaderboard.Result) {
	r.Input, r.Clusters, r.Warnings = ranked.Input, ranked.Overall().Clusters, ranked.AllWarnings()
	r.Method.Cluster, r.Method.Controls = ranked.Method.Cluster, ranked.Method.Controls
	r.Method.Weighted, r.Method.Reading = ranked.Method.Weighted, ranked.Method.Reading
}

// chooseSides names the leader and its rivals, given the models that have votes, by rank.
func (r *Result) chooseSides(voted []string) error {
	models := append(slices.Clone(voted), r.entrants(voted)...)
	m := &r.Method
	if m.IsGate() {
		for _, name := range []string{m.Candidate, m.Baseline} {
			if !slices.Contains(models, name) {
				return option.Errorf("no vote has the model %s, and {Add} does not enter it%s",
					message.Quote(name), message.Suggest(name, models))
			}
		}
		r.Leader, r.Rivals = m.Candidate, []Rival{{Model: m.Baseline}}
		return nil
	}

	models = slices.DeleteFunc(models, func(name string) bool { return slices.Contains(m.Retired, name) })
	if len(models) < 2 {
		return usage.Errorf("a decision needs two models that are not retired, and there are %d", len(models))
	}
	if slices.Contains(voted, models[0]) {
		r.Leader, models = models[0], models[1:]
	}
	r.Rivals = lists.Map(models, func(name string) Rival { return Rival{Model: name} })
	return nil
}

// entrants returns the added models that have no vote, and warns of those that look misspelled.
func (r *Result) entrants(voted []string) (entrants []string) {
	for _, name := range r.Method.Add {
		if slices.Contains(voted, name) {
			continue
		}
		entrants = append(entrants, name)
		alike := slices.IndexFunc(voted, func(other string) bool { return cell.Fold(other) == cell.Fold(name) })
		if alike >= 0 {
			(*warn.List)(&r.Warnings).Add(leaderboard.WarnSimilarNames, []string{name, voted[alike]},
				"%s enters with no votes, although the votes have %s", message.Quote(name), message.Quote(voted[alike]))
		}
	}
	return entrants
}

// judge weighs the leader against each rival, and gives the verdict.
func (r *Result) judge(ctx context.Context, fit *overall.Fit) error {
	rivals := r.Contenders() // none is cleared yet
	found, err := fit.Gaps(ctx, []string{r.Leader}, rivals)
	if err != nil {
		return err
	}
	gaps := lists.Map(rivals, func(rival string) *evalue.Gap { return found[[2]string{r.Leader, rival}] })
	m, tieShare := &r.Method, fit.TieShare()
	threshold := evalue.Threshold(r.LogThreshold())
	for i, gap := range gaps {
		if gap != nil {
			r.Rivals[i].weigh(*gap, threshold, m.Margin, tieShare)
		}
	}
	r.SettledWithin = threshold.MinMargin(gaps...)
	switch {
	case len(r.Contenders()) == 0 && m.IsGate():
		r.Verdict = Pass
	case len(r.Contenders()) == 0:
		r.Verdict = Settled
	case m.IsGate() && gaps[0] != nil:
		r.judgeBaseline(gaps[0].Reversed(), threshold, tieShare)
	}
	return nil
}

func (r *Rival) weigh(gap evalue.Gap, threshold evalue.Threshold, margin, tieShare float64) {
	r.Gap, r.GapStdError, r.LogEvidence = &gap.Points, &gap.StdError, new(gap.LogEvidence(margin))
	r.Cleared = threshold.Clears(gap, margin)
	if !r.Cleared {
		r.MoreVotes = threshold.MoreVotes(gap, margin, tieShare)
	}
}

// judgeBaseline looks at the other way in which a gate can end: the baseline's lead is settled.
func (r *Result) judgeBaseline(lead evalue.Gap, threshold evalue.Threshold, tieShare float64) {
	baseline := &r.Rivals[0]
	if threshold.Clears(lead, 0) {
		r.Verdict, baseline.MoreVotes = Fail, nil
		return
	}
	more := threshold.MoreVotes(lead, 0, tieShare)
	if more != nil && (baseline.MoreVotes == nil || *more < *baseline.MoreVotes) {
		baseline.MoreVotes = more
	}
}

// draw sets the leader against contenders that are drawn evenly, and shuffles the sides.
func (r *Result) draw() []pairing.Pair {
	if r.Verdict != Undecided {
		return []pairing.Pair{}
	}
	// With the seed alone, every batch would repeat the one before.
	rng := rand.New(rand.NewPCG(uint64(max(r.Method.Seed, 0)), uint64(r.Input.Votes)))
	contenders := r.Contenders()
	draws := make([]pairing.Pair, r.Method.Draws)
	for i := range draws {
		drawn := rng.IntN(len(contenders))
		a, b := r.Leader, contenders[drawn]
		if a == "" { // nobody leads yet, so any other entrant will do
			a = contenders[(drawn+1+rng.IntN(len(contenders)-1))%len(contenders)]
		}
		if rng.IntN(2) == 0 {
			a, b = b, a
		}
		draws[i] = pairing.Pair{A: a, B: b}
	}
	return draws
}
