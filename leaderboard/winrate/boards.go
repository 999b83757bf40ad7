package winrate

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/parallel"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/types"
)

const sameRate = 1e-12 // rates this close differ only by rounding

type boardKey struct {
	votes.Slice
	baseline string
}

// draft is a board whose rates are yet to be found.
type draft struct {
	boardKey
	records  []*record // by model
	votes    int64
	prompts  map[string]bool
	alone    int64 // votes without a prompt
	unjudged int64
}

// addBoards takes verdicts that are sorted by model, then by prompt.
func (r *Result) addBoards(ctx context.Context, verdicts []counted, slicer *votes.Slicer, plan bootstrap.Plan) error {
	byKey := map[boardKey]*draft{}
	for i := range verdicts {
		v := &verdicts[i]
		for _, slice := range slicer.Slices(v.place) {
			key := boardKey{slice, v.baseline}
			if byKey[key] == nil {
				if len(byKey) > limit.Boards {
					return limit.Errorf("the baselines and slices make more than %s boards; "+
						"choose fewer with {Baseline} or {By}", message.Integer(limit.Boards))
				}
				byKey[key] = &draft{boardKey: key, prompts: map[string]bool{}}
			}
			byKey[key].add(v)
		}
	}
	drafts := slices.SortedFunc(maps.Values(byKey), func(a, b *draft) int {
		return cmp.Or(a.Compare(b.Slice), cmp.Compare(b.votes, a.votes), strings.Compare(a.baseline, b.baseline))
	})

	var records []*record
	for _, d := range drafts {
		d.records = slices.DeleteFunc(d.records, func(own *record) bool { return own.Votes == 0 })
		records = append(records, d.records...)
	}
	controls, plain := r.Method.Controls, plan
	plain.Workers = 1 // records are many, and resamples quick
	if len(controls) > 0 {
		plain.Resamples = 0 // the intervals are those of the controlled rates
	}
	err := parallel.Each(ctx, len(records), plan.Workers, func(i int) error { return records[i].measure(ctx, plain) })
	if err != nil {
		return err
	}
	for _, d := range drafts {
		if d.votes == 0 {
			continue
		}
		if len(controls) == 0 {
			r.Boards = append(r.Boards, d.board(plan))
			continue
		}
		switch board, err := d.controlledBoard(ctx, controls, plan); {
		case err == nil:
			r.Boards = append(r.Boards, board)
		case d.Dimension == leaderboard.DimensionOverall || ctx.Err() != nil:
			return err
		default:
			r.Warnings = append(r.Warnings, sliceLeftOut(d.Slice, err))
		}
	}
	return nil
}

func (d *draft) add(v *counted) {
	if len(d.records) == 0 || d.records[len(d.records)-1].Model != v.model {
		d.records = append(d.records, &record{Entry: Entry{Model: v.model}})
	}
	r := d.records[len(d.records)-1]
	if v.weight == 0 {
		r.Unjudged += v.count
		d.unjudged += v.count
		return
	}
	r.verdicts = append(r.verdicts, v)
	r.Votes += v.count
	d.votes += v.count
	if v.prompt == "" {
		d.alone += v.count
	} else {
		d.prompts[v.prompt] = true
	}
}

func (d *draft) board(plan bootstrap.Plan) Board {
	board := Board{
		Dimension: d.Dimension, Value: d.Value, Baseline: d.baseline, Votes: d.votes,
		Entries: []Entry{{
			Model: d.baseline, WinRate: 0.5,
			Prompts: int64(len(d.prompts)) + d.alone, Votes: d.votes, Unjudged: d.unjudged,
		}},
	}
	var thin, narrow []string
	for _, r := range d.records {
		board.Entries = append(board.Entries, r.Entry)
		if r.Lower != nil && r.thin {
			thin = append(thin, r.Model)
		}
		if plan.Resamples > 0 && r.clustered && r.Prompts < estimate.FewClusters {
			narrow = append(narrow, r.Model)
		}
	}
	setRanks(board.Entries)

	board.Warnings = []leaderboard.Warning{}
	warn := func(code leaderboard.WarningCode, models []string) {
		if len(models) > 0 {
			board.Warnings = append(board.Warnings, types.NewWarning(code, models, boardWarnings[code]))
		}
	}
	warn(leaderboard.WarnPriorApplied, thin)
	warn(leaderboard.WarnFewClusters, narrow)
	return board
}

// boardWarnings words the warnings of a board, each of which ends with the models that it is about.
var boardWarnings = map[leaderboard.WarningCode]string{
	leaderboard.WarnPriorApplied: fmt.Sprintf(
		"with under %d wins or %[1]d losses, the interval but not the rate allows for a virtual win and loss",
		estimate.FewOutcomes),
	leaderboard.WarnFewClusters: fmt.Sprintf(
		"with under %d prompts an interval may be too narrow, and with one there is none", estimate.FewClusters),
}

func setRanks(entries []Entry) {
	rate, name := func(e Entry) float64 { return e.WinRate }, func(e Entry) string { return e.Model }
	estimate.Rank(entries, sameRate, rate, name, func(e *Entry, rank int) { e.Rank = rank })
}
