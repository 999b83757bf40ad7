package cli

import (
	"context"
	"errors"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/decide"
	"github.com/btrank/btrank/leaderboard/report"
)

var decideCommand = command{
	name: "decide", operands: "FILE...", summary: "say whether the votes so far are enough; safe after every batch",
	examples: []example{
		{"decide votes.csv", "ask which is best; exit with 0 if that is settled, and 3 if not"},
		{"decide votes.csv --margin 20 --draw 50 -o next.csv", "accept any within 20 points, and draw the next batch"},
		{"decide votes.csv --candidate elm-coder --baseline fir-32b", "gate: 0 is pass, 3 undecided and 4 fail"},
	},
	common:  "margin candidate baseline add draw control",
	declare: declareDecide,
}

// These end a run whose outputs are all written, with a status of their own.
var (
	errUndecided  = errors.New("undecided")
	errGateFailed = errors.New("the candidate failed")
)

func declareDecide(s *session, flags *flagSet) action {
	var options decide.Options
	tallyOptions := leaderboard.TallyOptions{OverallOnly: true}
	g := flags.group("The decision")
	g.Func("margin", "a shortfall of up to `POINTS` does not matter (default 0)", func(value string) (err error) {
		options.Margin, err = parseNumber(value)
		return err
	})
	textVar(g, &options.Candidate, "candidate", "ask whether the model `NAME` may replace the baseline")
	textVar(g, &options.Baseline, "baseline", "the model `NAME` that the candidate must match")
	g.StringArrayVar(&options.Add, "add", nil, "enter the model `NAME`, which need not have a vote; repeatable")
	g.Func("level", "the chance `P` that no verdict is ever false (default 0.95)",
		setNonzero(&options.Level, "it must lie between 0 and 1"))
	g.Func("draw", "while undecided, draw `N` pairs to judge next, which are the rows of the CSV",
		withWhole(0, func(n int64) { options.Draws = toInt(n) }))
	g.Func("seed", "the seed `N` of the draws (default 1)", setSeed(&options.Seed))

	g = flags.group(modelFlags)
	declareCluster(g, &tallyOptions.Cluster)
	declareControl(g, &tallyOptions.Controls)
	g.BoolVar(&options.PositionBias, "position-bias", false, "fit an advantage for side A")
	in := declareInput(s, flags)
	in.declareVoters(flags)
	flags.group(voterFlags).Func("cap", "weigh each voter's votes as at most `N` votes",
		withWhole(1, func(n int64) { options.Cap = n }))
	refuseSlices(flags, "decide")
	out := declareOutput(s, flags, decide.WarningCodes())

	return in.withSource(func(ctx context.Context, source leaderboard.Source) error {
		options.Workers, tallyOptions.KeepVoters = s.workers, options.Cap > 0
		if err := options.Check(tallyOptions); err != nil {
			return err
		}
		tally, err := in.readTally(ctx, source, tallyOptions)
		if err != nil {
			return err
		}
		result, err := decide.Run(ctx, tally, options)
		if err != nil {
			return err
		}
		if err := out.write(report.Decision(result), result.Warnings); err != nil {
			return err
		}
		return map[decide.Verdict]error{decide.Undecided: errUndecided, decide.Fail: errGateFailed}[result.Verdict]
	})
}
