package winrate

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
)

// promptRoles can each be given the column of prompts.
var promptRoles = []string{"prompt", "question_id", "uid"}

// verdict is one vote, or one game of a raw judgment.
type verdict struct {
	baseline, model string
	prompt          string // empty if the verdict stands alone
	place           votes.Place
	share           float64 // the model's share of the win
	style           style
	weight          float64 // 0 for a judgment that lacks a verdict
}

// payload collects verdicts from tables of raw judgments and of plain votes. It is a [votes.Payload].
type payload struct {
	options  Options
	reader   *votes.Reader
	baseline string // as asked for, after renaming

	judgmentTables, voteTables int
	ballots                    bool // some table holds them
	preferences                bool // some table is AlpacaEval's, whose side A is the baseline

	mu         sync.Mutex
	slicer     *votes.Slicer
	judgments  int               // so far, to tell apart those that name no prompt
	ballot     int               // likewise, the number of the ballot that is being added
	verdicts   map[verdict]int64 // how often each was given
	undecided  map[verdict]int64 // plain votes while the baseline is not known, B standing as the model
	candidates []string          // the models that were in every one of those
	votes      int64
	wins       votes.Wins      // in the games of raw judgments
	otherPairs int64           // votes without the baseline
	others     map[string]bool // the models in them, and the baselines that were not asked for
	judges     map[string]bool // true for automatic ones

	models []string // all that have a vote, once the verdicts are settled

	byPrompt, byBallot bool // unless the user names the clusters: some verdict was grouped so
}

// newReader returns a reader that allows some roles besides those of raw judgments.
func (o Options) newReader(roles []string) (*votes.Reader, error) {
	slicing := leaderboard.TallyOptions{
		By: o.By, OverallOnly: o.OverallOnly, Cluster: o.Cluster, Controls: o.Controls,
	}
	if err := (leaderboard.Options{}).Check(slicing); err != nil {
		return nil, err
	}
	needs := votes.Slicing(o.By, o.OverallOnly, o.Cluster)
	needs.Controls = o.Controls
	needs.Roles = slices.Concat(roles, judgmentRoles, []string{"judge"}, promptRoles)
	read := votes.Options(o.Read)
	read.StrongWeight = o.StrongWeight
	read.Workers = cmp.Or(read.Workers, o.Workers)
	return votes.NewReader(read, needs)
}

func read(ctx context.Context, source rows.Source, options Options) (*payload, *votes.Report, error) {
	reader, err := options.newReader(votes.OutcomeRoles)
	if err != nil {
		return nil, nil, err
	}
	p := &payload{
		options: options, reader: reader, slicer: reader.NewSlicer(),
		baseline: reader.Naming.Renamed(cell.Clean(options.Baseline)),
		verdicts: map[verdict]int64{}, undecided: map[verdict]int64{},
		others: map[string]bool{}, judges: map[string]bool{},
	}
	report, err := reader.ReadPayload(ctx, source, p)
	if err == nil {
		err = p.addBallots(ctx)
	}
	if err != nil {
		return nil, nil, err
	}
	if len(reader.Labels) > 0 {
		report.Add(&votes.Report{Account: votes.Account{Wins: p.wins}})
	}
	return p, report, p.checkAllWasUsed()
}

// checkAllWasUsed refuses options that describe a kind of table that did not come.
func (p *payload) checkAllWasUsed() error {
	named := func(role string) bool { return p.reader.Roles.Column(role) != "" && (role != "model" || !p.ballots) }
	switch {
	case p.judgmentTables == 0 && slices.ContainsFunc(judgmentRoles, named):
		return usage.Errorf("{Columns} describes raw judgments, but the input holds plain votes; " +
			"name their models with a=NAME,b=NAME")
	case p.voteTables == 0 && p.options.Read.ScoreRange != [2]float64{}:
		return usage.Errorf("{ScoreRange} describes plain votes, but the input holds raw judgments")
	case p.voteTables == 0:
		_, err := p.options.newReader(nil)
		return err
	}
	return nil
}

func (p *payload) IsHeader(names []string) bool {
	return p.reader.Roles.IsHeader(names) || p.holdsJudgments(&rows.Table{Columns: names})
}

func (p *payload) Want(l *votes.Layout) (func(*votes.Part) votes.Decoder, error) {
	if p.holdsJudgments(l.Table) {
		p.judgmentTables++
		return p.wantJudgments(l)
	}
	p.voteTables++
	var judge votes.Column
	newDecoder, err := l.WantOutcomes(func(part *votes.Part) tally.Sink {
		return func(block *tally.Block) error { return p.addVotes(part, judge, block) }
	})
	if err != nil || l.HoldsBallots() {
		p.ballots = p.ballots || l.HoldsBallots()
		return newDecoder, err
	}
	judge = l.Judge()
	if judge == votes.Absent {
		judge = l.TakeIfPresent("judge")
	}
	p.preferences = p.preferences || l.HoldsPreferences()
	return newDecoder, nil
}

// addBallots adds the pairs of the ballots that have been read. A ballot that names no prompt stands for one.
func (p *payload) addBallots(ctx context.Context) error {
	ballots := p.reader.Ballots()
	if ballots == nil {
		return nil
	}
	asPrompts := p.options.Cluster == ""
	if err := tally.CheckBallotPairs(ballots.Votes); err != nil && asPrompts {
		return err
	}
	part := &votes.Part{Layout: new(votes.Layout), Vocabulary: ballots.Vocabulary}
	for _, pairs := range ballots.Cut() {
		part.Votes = *pairs
		copies := int64(1)
		if asPrompts {
			copies, part.Votes.Count = pairs.Votes(0), nil
		}
		for range copies {
			if asPrompts {
				p.ballot++
			}
			if err := cmp.Or(ctx.Err(), p.addVotes(part, votes.Absent, &part.Votes)); err != nil {
				return err
			}
		}
	}
	return nil
}

// locate notes the judge of a row, and returns a verdict with the row's prompt and place.
func (p *payload) locate(part *votes.Part, row int, judges votes.Column) (v verdict, err error) {
	if judge := p.reader.Naming.Renamed(part.Text(row, judges)); judge != "" {
		p.judges[judge] = p.judges[judge] || judges == part.Judge()
	}
	switch id := part.Votes.ID(tally.Prompts, row); {
	case id != tally.NoID:
		v.prompt, p.byPrompt = votes.HashText(id), true
	case part.Votes.Cluster != nil:
		v.prompt = part.Clusters.Values[part.Votes.Cluster[row]]
	case p.ballot > 0:
		v.prompt, p.byBallot = "ballot "+strconv.Itoa(p.ballot), true
	}
	v.place, err = p.slicer.Place(part, row)
	return v, err
}

func (p *payload) addVotes(part *votes.Part, judges votes.Column, block *tally.Block) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i := range block.A {
		row, count := part.RowOf(i), block.Votes(i)
		p.votes += count
		if p.votes > limit.Votes {
			return limit.Errorf("more than %s", message.Count(int64(limit.Votes), "vote"))
		}
		models := part.Names(row)
		if p.baseline != "" && !slices.Contains(models[:], p.baseline) {
			p.otherPairs += count
			p.others[models[0]], p.others[models[1]] = true, true
			continue
		}
		v, err := p.locate(part, row, judges)
		if err != nil {
			return err
		}
		v.baseline, v.model = models[0], models[1]
		v.share, v.weight = 1-votes.ShareOf(block, i), block.WeightOf(i)
		v.style = styleOf(block, i).turned()
		if p.baseline != "" {
			p.verdicts[v.against(p.baseline)] += count
			continue
		}
		if err := p.narrow(v.baseline, v.model); err != nil {
			return err
		}
		p.undecided[v] += count
	}
	return nil
}

// against returns the verdict with its sides turned, if need be, so that baseline is the baseline.
func (v verdict) against(baseline string) verdict {
	if v.baseline != baseline {
		v.baseline, v.model, v.share, v.style = v.model, v.baseline, 1-v.share, v.style.turned()
	}
	return v
}

// narrow keeps the candidates for the baseline that are in one more vote.
func (p *payload) narrow(a, b string) error {
	if len(p.undecided) == 0 {
		p.candidates = []string{min(a, b), max(a, b)}
	}
	p.candidates = slices.DeleteFunc(p.candidates, func(name string) bool { return name != a && name != b })
	if len(p.candidates) == 0 {
		return usage.Errorf("no model is in every vote; name the one to hold the others against with {Baseline NAME}")
	}
	return nil
}

// promptColumns returns what [Method.Cluster] records.
func (p *payload) promptColumns(report *votes.Report) string {
	if p.options.Cluster == votes.NoClusters {
		return ""
	}
	var columns []string
	if p.byPrompt {
		columns = append(columns, report.IDColumns[tally.Prompts])
	}
	if p.byBallot {
		columns = append(columns, votes.BallotCluster)
	}
	return cmp.Or(p.options.Cluster, strings.Join(slices.Compact(columns), ","))
}
