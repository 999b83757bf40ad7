package winrate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/warn"
	"github.com/btrank/btrank/leaderboard/types"
)

// counted is a verdict with the number of times that it was given.
type counted struct {
	verdict
	count int64
}

// settle returns the verdicts that go on the boards, in an order that owes nothing to that of the rows.
// It fills in the result's account of the input.
func (p *payload) settle(report *votes.Report, result *Result) ([]counted, error) {
	if len(p.candidates) > 1 && p.preferences {
		p.candidates = p.onSideA()
	}
	if len(p.candidates) > 1 {
		return nil, usage.Errorf("both %s are in every vote; name one with {Baseline NAME}", message.List(p.candidates))
	}
	for v, count := range p.undecided {
		p.verdicts[v.against(p.candidates[0])] += count
	}
	if known := names(p.others); len(p.verdicts) == 0 && len(known) > 0 {
		return nil, fmt.Errorf("%w against the baseline %s%s", leaderboard.ErrNoVotes, message.Quote(p.baseline),
			cmp.Or(message.Suggest(p.baseline, known), "; choose among "+message.List(known)))
	}

	judges := map[string]bool{}
	for judge := range p.judges {
		judges[cell.Fold(judge)] = !p.options.KeepJudge
	}
	c := census{
		baselines: map[string]bool{}, models: map[string]bool{}, judges: map[string]bool{}, unjudged: map[string]bool{},
		places: map[votes.Place]int64{},
	}
	var kept []counted
	for v, count := range p.verdicts {
		if c.add(v, count, judges[cell.Fold(v.model)]) {
			kept = append(kept, counted{v, count})
		}
	}
	switch {
	case len(c.places) > 0:
	case len(c.judges) > 0:
		return nil, option.Errorf("%w: %s is also the judge; list it with {KeepJudge}",
			leaderboard.ErrNoVotes, message.List(names(c.judges)))
	case c.unjudgedRows > 0:
		return nil, fmt.Errorf(`%w: each of the %s lacks a "score" in one of its two games`,
			leaderboard.ErrNoVotes, message.Count(c.unjudgedRows, "judgment"))
	default:
		return nil, fmt.Errorf("%w: %s", leaderboard.ErrNoVotes, report.WhyNoVotes())
	}

	p.models = message.SortedSet(names(c.models), names(p.others))
	result.Input, result.Warnings = report.Input(p.votes), p.warnings(report, &c)
	slices.SortFunc(kept, func(a, b counted) int {
		if order := cmp.Or(strings.Compare(a.model, b.model), strings.Compare(a.prompt, b.prompt)); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.share, b.share), cmp.Compare(a.weight, b.weight), cmp.Compare(a.count, b.count))
	})
	return kept, nil
}

// census is who and what the verdicts hold.
type census struct {
	baselines, models, judges, unjudged map[string]bool
	unjudgedRows                        int64
	places                              map[votes.Place]int64
}

// add counts a verdict, and reports whether it goes on a board.
func (c *census) add(v verdict, count int64, isJudge bool) bool {
	c.models[v.model], c.models[v.baseline] = true, true
	switch {
	case isJudge:
		c.judges[v.model] = true
	case v.weight == 0:
		c.unjudged[v.model] = true
		c.unjudgedRows += count
	default:
		c.baselines[v.baseline] = true
		c.places[v.place] += count
	}
	return !isJudge
}

func (p *payload) warnings(report *votes.Report, c *census) warn.List {
	warnings := append(warn.List{}, report.Warnings(nil)...)
	about := func(models []string, minModels int, code leaderboard.WarningCode, words string, advice types.Advice) {
		if len(models) >= minModels {
			warning := types.NewWarning(code, models, words)
			warning.Advice = advice
			warnings = append(warnings, warning)
		}
	}
	about(names(c.judges), 1, WarnJudgeLeftOut,
		"a model that is also the judge may favour itself, and is left off", "{KeepJudge} lists it")
	about(names(c.unjudged), 1, WarnUnjudged,
		"left out "+message.Count(c.unjudgedRows, "judgment")+" in which a game has no verdict", "")
	about(names(c.baselines), 2, WarnSeveralBaselines,
		"each baseline has its own boards, whose rates do not compare", "")
	rawJudges := slices.DeleteFunc(names(p.judges), func(name string) bool { return !p.judges[name] })
	about(rawJudges, 2, WarnSeveralJudges,
		"the verdicts of several judges are pooled", "keep them apart with {By judge} or {Where judge=NAME}")
	if p.otherPairs > 0 {
		warnings.Add(WarnOtherPairs, nil,
			"left out %s in which the baseline did not stand; the rank command uses them all",
			message.Count(p.otherPairs, "vote"))
		strangers := slices.DeleteFunc(names(p.others), func(name string) bool { return c.models[name] })
		about(strangers, 1, WarnNeverMet,
			"there is no rate for "+message.Count(len(strangers), "model")+" that never met the baseline", "")
	}
	warnings = append(warnings, votes.ModelWarnings(names(c.models))...)
	warnings = append(warnings, p.slicer.Warnings(c.places, "vote")...)
	return warnings
}

func names(set map[string]bool) []string { return slices.Sorted(maps.Keys(set)) }

// onSideA returns the models that stood on side A while the baseline was not known.
func (p *payload) onSideA() []string {
	models := map[string]bool{}
	for v := range p.undecided {
		models[v.baseline] = true
	}
	return names(models)
}
