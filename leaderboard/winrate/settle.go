package winrate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/sieve"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
)

// counted is a verdict with the number of times that it was given.
type counted struct {
	verdict
	count int64
}

// settle returns the verdicts that go on the boards, in an order that owes nothing to that of the rows.
// It fills in the result's account of the input.
func (r *reader) settle(report *votes.Report, result *Result) ([]counted, error) {
	if len(r.candidates) > 1 {
		return nil, usage.Errorf("both %s are in every vote; name one with --baseline NAME", message.List(r.candidates))
	}
	for v, count := range r.undecided {
		r.verdicts[v.against(r.candidates[0])] += count
	}
	if known := names(r.others); len(r.verdicts) == 0 && len(known) > 0 {
		return nil, fmt.Errorf("%w against the baseline %s%s", leaderboard.ErrNoVotes, message.Quote(r.baseline),
			cmp.Or(message.Suggest(r.baseline, known), "; choose among "+message.List(known)))
	}

	judges := map[string]bool{}
	for judge := range r.judges {
		judges[cell.Fold(judge)] = !r.options.KeepJudge
	}
	var c census
	var kept []counted
	for v, count := range r.verdicts {
		if c.add(v, count, judges[cell.Fold(v.model)]) {
			kept = append(kept, counted{v, count})
		}
	}
	switch {
	case len(c.places) > 0:
	case len(c.judges) > 0:
		return nil, fmt.Errorf("%w: %s is also the judge; list it with --keep-judge", leaderboard.ErrNoVotes, message.List(names(c.judges)))
	case c.unjudgedRows > 0:
		return nil, fmt.Errorf(`%w: each of the %s lacks a "score" in one of its two games`, leaderboard.ErrNoVotes, message.Count(c.unjudgedRows, "judgment"))
	default:
		return nil, fmt.Errorf("%w: %s", leaderboard.ErrNoVotes, report.WhyNoVotes())
	}

	result.Input, result.Warnings = sieve.Account(report, r.votes)
	result.Warnings = slices.Concat(result.Warnings, r.warnings(&c), r.sieve.Slicer.Warnings(c.places, "vote"))
	if result.Warnings == nil {
		result.Warnings = []leaderboard.Warning{}
	}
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
	places                              map[sieve.Place]int64
}

// add counts a verdict, and reports whether it goes on a board.
func (c *census) add(v verdict, count int64, isJudge bool) bool {
	if c.places == nil {
		*c = census{map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}, 0, map[sieve.Place]int64{}}
	}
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

func (r *reader) warnings(c *census) []leaderboard.Warning {
	var warnings []leaderboard.Warning
	warn := func(applies bool, code leaderboard.WarningCode, models []string, words string) {
		if applies {
			warnings = append(warnings, sieve.Warning(code, models, "%s: %s", words, message.List(models)))
		}
	}
	warn(len(c.judges) > 0, WarnJudgeLeftOut, names(c.judges),
		"a model that is also the judge may favour itself, and is left off unless --keep-judge is given")
	warn(c.unjudgedRows > 0, WarnUnjudged, names(c.unjudged),
		"left out "+message.Count(c.unjudgedRows, "judgment")+" in which a game has no verdict")
	warn(len(c.baselines) > 1, WarnSeveralBaselines, names(c.baselines),
		"each baseline has its own boards, whose rates do not compare")
	rawJudges := slices.DeleteFunc(names(r.judges), func(name string) bool { return !r.judges[name] })
	warn(len(rawJudges) > 1, WarnSeveralJudges, rawJudges,
		"the verdicts of several judges are pooled; keep them apart with --by judge or --where judge=NAME")
	if r.otherPairs > 0 {
		warnings = append(warnings, sieve.Warning(WarnOtherPairs, nil,
			"left out %s in which the baseline did not stand; the rank command uses them all", message.Count(r.otherPairs, "vote")))
		strangers := slices.DeleteFunc(names(r.others), func(name string) bool { return c.models[name] })
		warn(len(strangers) > 0, WarnNeverMet, strangers, "there is no rate for "+message.Count(len(strangers), "model")+" that never met the baseline")
	}
	for _, similar := range votes.SimilarNames(names(c.models)) {
		warn(true, leaderboard.WarnSimilarNames, similar, "these names differ only in letter case; merge them with --rename OLD=NEW if they are one model")
	}
	return warnings
}

func names(set map[string]bool) []string { return slices.Sorted(maps.Keys(set)) }
