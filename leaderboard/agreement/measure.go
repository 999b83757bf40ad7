package agreement

import (
	"cmp"
	"context"
	"slices"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/version"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/conceal"
)

const maxRaters = 100 // every two are compared

// Rater is a named source of labels.
type Rater struct {
	Name   string
	Source leaderboard.Source
}

// Options say how labels are matched and scored. The zero value scores both-bad votes as ties and
// invalid answers as wrong, with 95% intervals from 100 resamples of the items.
type Options struct {
	// On names the columns that identify an item, each as COLUMN, or as REFERENCE=JUDGE where the names
	// differ. Where both sources name the two models, the pair is part of the key too.
	On []string
	// Label names the column of labels: one for all sources, or one for each, the reference first.
	// Empty means the usual column of outcomes, such as winner or label.
	Label []string

	// BothBad is the way in which both-bad votes are scored. Empty means [BothBadTie].
	BothBad BothBadRule
	// DropTies scores only the items where neither side tied.
	DropTies bool
	// Invalid is the way in which answers that are no label are scored. Empty means [InvalidWrong].
	Invalid InvalidRule

	// By lists the dimensions of the reference to slice by. "language+topic" crosses two.
	// Empty means language, environment and topic, where it has them.
	By []string
	// OverallOnly asks for no slices at all.
	OverallOnly bool
	// Cluster names a column of the reference whose items are resampled together.
	// Empty means the prompts, found as [leaderboard.TallyOptions.Cluster] finds them. Without those, or with
	// [leaderboard.NoClusters], each item is drawn alone, with all the reference's rows for it.
	Cluster string

	// Resamples, Level, Seed and Workers are as in [leaderboard.Options].
	Resamples int
	Level     float64
	Seed      int64
	Workers   int

	// Read says which rows of the reference count. Its Columns, Labels, Rename and SkipBadRows hold
	// for the judges too. The roles are a, b, winner, winner_name, count, tie, second_winner,
	// swapped_winner and swapped. Labels may map a text to
	// any label of the reference, as well as to an outcome.
	Read leaderboard.ReadOptions
}

func (o Options) checked(judges int) (Options, error) {
	o.BothBad, o.Invalid = cmp.Or(o.BothBad, BothBadTie), cmp.Or(o.Invalid, InvalidWrong)
	switch {
	case !slices.Contains([]BothBadRule{BothBadTie, BothBadKeep, BothBadDrop}, o.BothBad):
		return o, usage.Errorf("{BothBad} is %s; it must be tie, keep or drop", message.Quote(string(o.BothBad)))
	case o.Invalid != InvalidWrong && o.Invalid != InvalidDrop:
		return o, usage.Errorf("{Invalid} is %s; it must be wrong or drop", message.Quote(string(o.Invalid)))
	case o.Read.ScoreRange != [2]float64{}:
		return o, usage.Errorf("{ScoreRange} describes scores, and agreement is between labels")
	case o.Read.StrongWeight != 0:
		return o, usage.Errorf("{StrongWeight} weighs votes, and agreement counts every label once")
	case slices.Contains(o.On, "") || slices.Contains(o.Label, ""):
		return o, usage.Errorf("{On} and {Label} take the names of columns, and one is empty")
	case max(judges+1, len(o.Label)) > maxRaters:
		return o, usage.Errorf("at most %d raters can be compared at once", maxRaters)
	case judges == 0 && len(o.Label) < 2:
		return o, usage.Errorf("agreement needs two raters: give a judge's file after the reference, " +
			"or two columns as {Label} ONE,OTHER")
	case judges > 0 && len(o.On) == 0:
		return o, usage.Errorf("name the columns that identify an item in every file, " +
			"as with {On} id or {On} question_id,turn")
	case judges > 0 && len(o.Label) > 1 && len(o.Label) != judges+1:
		return o, usage.Errorf("{Label} names %d columns for %d files; name one for all, or one for each",
			len(o.Label), judges+1)
	}
	return o, nil
}

// Measure scores each judge against the reference. With no judges, each column of [Options.Label] is a
// rater, every two are compared, and the differences hold the later ones to the first.
//
// Labels are read as votes (A, B, tie and both_bad) where the reference holds votes, and are otherwise
// compared as they are. The error wraps [leaderboard.ErrNoVotes] if the reference has no row left.
func Measure(ctx context.Context, reference Rater, judges []Rater, options Options) (*Result, error) {
	options, err := options.checked(len(judges))
	if err != nil {
		return nil, err
	}
	plan, err := bootstrap.NewPlan(bootstrap.Options{
		Resamples: options.Resamples, Level: options.Level, Seed: options.Seed, Workers: options.Workers,
	})
	if err != nil {
		return nil, err
	}
	s, err := newStudy(options, reference, judges)
	if err != nil {
		return nil, err
	}
	if err := s.readReference(ctx, reference.Source); err != nil {
		return nil, err
	}
	for i, judge := range judges {
		if err := s.readJudge(ctx, i+1, judge.Source); err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(s.checkRolesWereUsed(), s.checkOpposed()); err != nil {
		return nil, err
	}

	result := &Result{Schema: Schema, Version: version.Current(), Method: Method{
		On: append([]string{}, options.On...), BothBad: options.BothBad, DropTies: options.DropTies,
		Invalid: options.Invalid, Label: lists.Map(s.raters, func(r *rater) string { return r.column }),
		Resamples: plan.Resamples, Level: plan.Level, Seed: plan.SeedOption(), Cluster: s.clusterColumn(),
		Reading: conceal.Reading(votes.Options(options.Read).Record(), options.Cluster),
	}}
	if err := s.score(ctx, plan, result); err != nil {
		return nil, err
	}
	if err := s.account(result); err != nil {
		return nil, err
	}
	return result, nil
}
