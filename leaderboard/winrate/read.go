package winrate

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/sieve"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

// promptHeaders name the prompt, the likeliest first.
var promptHeaders = []string{"question_id", "uid"}

// verdict is one vote, or one game of a raw judgment.
type verdict struct {
	baseline, model string
	prompt          string // empty if the verdict stands alone
	place           sieve.Place
	share           float64 // the model's share of the win
	weight          float64 // 0 for a judgment that lacks a verdict
}

// reader reads raw judgments itself, and hands the other tables to a reader of plain votes.
type reader struct {
	options  Options
	sieve    *sieve.Sieve
	labels   votes.Labels
	plain    *votes.Reader
	baseline string // as asked for, after renaming

	judgmentTables, voteTables int
	judgments                  int // so far, to tell apart those that name no prompt

	mu         sync.Mutex
	verdicts   map[verdict]int64 // how often each was given
	undecided  map[verdict]int64 // plain votes while the baseline is not known, B standing as the model
	candidates []string          // the models that were in every one of those
	votes      int64
	otherPairs int64           // votes without the baseline
	others     map[string]bool // the models in them, and the baselines that were not asked for
	judges     map[string]bool // true for those of raw judgments
	prompted   map[string]bool // the columns that named prompts
}

func newReader(options Options) (*reader, error) {
	r := &reader{
		options: options, verdicts: map[verdict]int64{}, undecided: map[verdict]int64{},
		others: map[string]bool{}, judges: map[string]bool{}, prompted: map[string]bool{},
	}
	read := votes.Options(options.Read)
	read.Workers = cmp.Or(read.Workers, options.Workers)
	var err error
	// Which roles are in order depends on the kind of table, so they are checked later.
	if r.sieve, err = sieve.New(read, options.slicing(), slices.Collect(maps.Keys(read.Columns))); err != nil {
		return nil, err
	}
	if r.labels, err = votes.ParseLabels(read.Labels); err != nil {
		return nil, err
	}
	r.baseline = r.sieve.Naming.Renamed(cell.Clean(options.Baseline))

	// The judge and the prompt come as further dimensions, which a table may lack. The sieve does the join.
	read.Join, read.JoinOn = rows.Source{}, ""
	read.Columns = maps.Clone(read.Columns)
	maps.DeleteFunc(read.Columns, func(role, _ string) bool { return slices.Contains(judgmentRoles, cell.Fold(role)) })
	r.plain, err = votes.NewReader(read, votes.Needs{
		By:       slices.Concat(r.sieve.Slicer.Dimensions, []string{"judge"}, promptHeaders),
		Optional: true, Unlimited: true, Cluster: options.Cluster,
	})
	return r, err
}

func (r *reader) read(ctx context.Context, source rows.Source) (*votes.Report, error) {
	plainTables := rows.NewSource(func(ctx context.Context, hint rows.Hint, visit func(*rows.Table) error) error {
		either := rows.Hint{IsHeader: func(names []string) bool {
			return hint.IsHeader(names) || r.holdsJudgments(&rows.Table{Columns: names})
		}}
		return rows.Each(ctx, r.sieve.Joined(source), either, func(table *rows.Table) error {
			if r.holdsJudgments(table) {
				r.judgmentTables++
				return r.readJudgments(ctx, table)
			}
			r.voteTables++
			if err := r.sieve.Slicer.Check(r.sieve.Roles, table); err != nil {
				return err
			}
			return visit(table)
		})
	})
	plain, err := r.plain.Read(ctx, plainTables, func(vocabulary *tally.Vocabulary) tally.Sink {
		return func(block *tally.Block) error { return r.addVotes(vocabulary, block) }
	})
	if err != nil {
		return nil, err
	}
	report := r.sieve.Report()
	unknown := slices.DeleteFunc(slices.Clone(report.UnknownNames), func(name string) bool { return !slices.Contains(plain.UnknownNames, name) })
	report.Add(plain)
	report.UnknownNames = unknown
	return report, r.checkAllWasUsed()
}

// checkAllWasUsed refuses options that describe a kind of table that did not come.
func (r *reader) checkAllWasUsed() error {
	named := func(role string) bool { return r.sieve.Roles.Column(role) != "" }
	switch {
	case r.judgmentTables == 0 && slices.ContainsFunc(judgmentRoles, named):
		return usage.Errorf("--columns describes raw judgments, but the input holds plain votes; name their models with a=NAME,b=NAME")
	case r.judgmentTables == 0 && r.options.StrongWeight != defaultStrongWeight:
		return usage.Errorf("--strong-weight weighs the verdicts of raw judgments, but the input holds plain votes; weigh those with --columns weight=NAME")
	case r.voteTables == 0 && r.options.Read.ScoreRange != [2]float64{}:
		return usage.Errorf("--score-range describes plain votes, but the input holds raw judgments")
	case r.voteTables == 0:
		_, err := sieve.New(votes.Options(r.options.Read), r.options.slicing(), append([]string{"judge"}, judgmentRoles...))
		return err
	}
	return nil
}

func (r *reader) addVotes(names *tally.Vocabulary, block *tally.Block) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	dimensions := len(r.sieve.Slicer.Dimensions)
	levels := make([]tally.Level, len(block.Levels))
	for i, outcome := range block.Outcome {
		count := int64(1)
		if block.Count != nil {
			count = block.Count[i]
		}
		if r.votes += count; r.votes > limit.Votes {
			return limit.Errorf("more than %s", message.Count(int64(limit.Votes), "vote"))
		}
		v := verdict{baseline: names.Models.Values[block.A[i]], model: names.Models.Values[block.B[i]], share: 0.5, weight: 1}
		if r.baseline != "" && r.baseline != v.baseline && r.baseline != v.model {
			r.otherPairs += count
			r.others[v.baseline], r.others[v.model] = true, true
			continue
		}
		switch outcome {
		case tally.WinA:
			v.share = 0
		case tally.WinB:
			v.share = 1
		case tally.Scored:
			v.share = 1 - block.Score[i]
		}
		if block.Weight != nil {
			v.weight = block.Weight[i]
		}

		for d, column := range block.Levels {
			if levels[d] = (tally.Level{}); column != nil {
				levels[d] = names.Levels[d].Values[column[i]]
			}
		}
		var err error
		if v.place, err = r.sieve.Slicer.Place(levels[:dimensions]); err != nil {
			return err
		}
		r.addJudge(string(levels[dimensions].A), false)
		if block.Cluster != nil {
			v.prompt = names.Clusters.Values[block.Cluster[i]]
		}
		for p, level := range levels[dimensions+1:] {
			if v.prompt == "" && level.A != "" {
				v.prompt, r.prompted[promptHeaders[p]] = cell.Key(string(level.A)), true
			}
		}

		if r.baseline != "" {
			r.verdicts[v.against(r.baseline)] += count
		} else if err := r.narrow(v.baseline, v.model); err != nil {
			return err
		} else {
			r.undecided[v] += count
		}
	}
	return nil
}

// against returns the verdict with its sides turned, if need be, so that baseline is the baseline.
func (v verdict) against(baseline string) verdict {
	if v.baseline != baseline {
		v.baseline, v.model, v.share = v.model, v.baseline, 1-v.share
	}
	return v
}

// narrow keeps the candidates for the baseline that are in one more vote.
func (r *reader) narrow(a, b string) error {
	if len(r.undecided) == 0 {
		r.candidates = []string{min(a, b), max(a, b)}
	}
	r.candidates = slices.DeleteFunc(r.candidates, func(name string) bool { return name != a && name != b })
	if len(r.candidates) == 0 {
		return usage.Errorf("no model is in every vote; name the one to hold the others against with --baseline NAME")
	}
	return nil
}

func (r *reader) addJudge(name string, raw bool) {
	if name = r.sieve.Naming.Renamed(name); name != "" {
		r.judges[name] = r.judges[name] || raw
	}
}

// promptColumns returns what [Method.Cluster] records.
func (r *reader) promptColumns() string {
	return cmp.Or(r.options.Cluster, strings.Join(slices.Sorted(maps.Keys(r.prompted)), ","))
}
