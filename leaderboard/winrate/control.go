package winrate

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/warn"
	"github.com/btrank/btrank/leaderboard/types"
)

// minControlledModels is how many models it takes to tell the effect of style from their own strength.
const minControlledModels = 3

// style holds a verdict's controls, each of which favours the model when it is positive.
// They are packed in a string, so that a verdict can be a map's key.
type style string

// styleOf returns the controls of one vote of a block, as they favour side A.
func styleOf(block *tally.Block, vote int) style {
	var packed []byte
	for _, control := range block.Controls {
		packed = binary.BigEndian.AppendUint64(packed, math.Float64bits(control[vote]))
	}
	return style(packed)
}

func (s style) control(i int) float64 {
	return math.Float64frombits(binary.BigEndian.Uint64([]byte(s[8*i:][:8])))
}

// turned returns the style as the other side sees it.
func (s style) turned() style {
	var packed []byte
	for i := range len(s) / 8 {
		packed = binary.BigEndian.AppendUint64(packed, math.Float64bits(0-s.control(i))) // -x would make -0 of 0
	}
	return style(packed)
}

// controlledBoard replaces the plain rates by controlled ones, and makes their board. It fits all the models together,
//
//	P(model beats baseline) = σ(θ_model − θ_baseline + β·x),
//
// with one coefficient in β for each control in x, just as [leaderboard.Rank] does. A controlled rate is that chance
// at x = 0, where the two answers are alike in style, and its interval is that of the gap θ_model − θ_baseline.
func (d *draft) controlledBoard(ctx context.Context, controls []string, plan bootstrap.Plan) (Board, error) {
	counted, err := d.tally(controls)
	if err != nil {
		return Board{}, err
	}
	options := leaderboard.Options{
		Resamples: cmp.Or(plan.Resamples, bootstrap.NoResamples), Level: plan.Level,
		Seed: plan.SeedOption(), Workers: plan.Workers,
	}
	ranked, fit, err := leaderboard.FitOverall(ctx, counted, options, limit.Models)
	if err != nil {
		return Board{}, err
	}
	numbers := map[string]int32{}
	for model := range int32(len(fit.Sample.Models)) {
		numbers[fit.Name(model)] = model
	}
	pairs := lists.Map(d.records, func(r *record) [2]int32 { return [2]int32{numbers[r.Model], numbers[d.baseline]} })
	fitted := fit.Fits[0] // every model has met the baseline, so there is one group
	estimates, err := fitted.Estimates(ctx, pairs)
	if err != nil {
		return Board{}, err
	}

	for i, gap := range estimates[len(fitted.Values):] {
		r := d.records[i]
		r.RawWinRate, r.WinRate = new(r.WinRate), estimate.WinChance(gap.Value)
		if gap.HasInterval {
			r.Lower, r.Upper = new(estimate.WinChance(gap.Lower)), new(estimate.WinChance(gap.Upper))
		}
	}
	board := d.board(plan)
	board.Entry(d.baseline).RawWinRate = new(0.5)
	board.Coefficients = ranked.Overall().Coefficients
	board.Warnings = controlledWarnings(ranked.Overall().Warnings, len(pairs))
	return board, nil
}

// tally counts the verdicts of a board, with the model on side A.
func (d *draft) tally(controls []string) (*leaderboard.Tally, error) {
	counted := leaderboard.NewTally(leaderboard.TallyOptions{OverallOnly: true, Controls: controls})
	values := map[string]float64{}
	for _, r := range d.records {
		for _, v := range r.verdicts {
			for i, name := range controls {
				values[name] = v.style.control(i)
			}
			err := counted.Add(leaderboard.Vote{
				A: v.model, B: v.baseline, Outcome: leaderboard.Scored, Score: v.share,
				Count: v.count, Weight: &v.weight, Prompt: v.prompt, Controls: values,
			})
			if err != nil {
				return nil, err
			}
		}
	}
	return counted, nil
}

// controlledWarnings keeps those warnings of the fit that bear on a rate.
func controlledWarnings(ofFit []leaderboard.Warning, models int) []leaderboard.Warning {
	warnings := warn.List(lists.Filter(ofFit, func(w leaderboard.Warning) bool {
		return w.Code == leaderboard.WarnPriorApplied || w.Code == leaderboard.WarnFewClusters
	}))
	if models < minControlledModels {
		warnings.Add(WarnExtrapolated, nil, "a controlled rate of only %s is an extrapolation, "+
			"which may lie far from its rate among many", message.Count(models, "model"))
	}
	return warnings
}

func sliceLeftOut(slice votes.Slice, cause error) leaderboard.Warning {
	reason := "it cannot be fitted"
	if control, ok := errors.AsType[*leaderboard.ControlError](cause); ok {
		reason = fmt.Sprintf("%s %s", message.Quote(control.Control), control.Problem)
	}
	words := "the board " + message.Quote(slice.Dimension+"="+slice.Value) + " is left out, as " + reason
	return types.NewWarning(leaderboard.WarnSliceLeftOut, nil, words)
}
