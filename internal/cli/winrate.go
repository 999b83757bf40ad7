package cli

import (
	"context"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
	"github.com/btrank/btrank/leaderboard/winrate"
)

var winrateCommand = command{
	name: "winrate", operands: "FILE...", summary: "give each model's win rate against one baseline",
	examples: []example{
		{"winrate judgments/", "read the raw judgments of AutoCodeArena or Arena-Hard"},
		{"winrate judgments/ --join questions.jsonl --join-on uid --by topic --wide", "make one table by topic"},
		{"winrate votes.csv --baseline cedar-max -o rates.svg", "plot the rates in plain votes"},
	},
	common:  "baseline control join join-on wide",
	declare: declareWinrate,
}

func declareWinrate(s *session, flags *flagSet) action {
	var o winrate.Options
	g := flags.group("Win rates")
	textVar(g, &o.Baseline, "baseline",
		"hold the others against the model `NAME` (default: each judgment's own, or the model in every vote)")
	g.BoolVar(&o.KeepJudge, "keep-judge", false, "list a model although it is also the judge")
	g.Func("control", "give the rates of answers alike in `COL,...`, each one column or COL_a and COL_b",
		addNames(&o.Controls))
	g.StringArrayVar(&o.Hide, "hide", nil, "measure the model `NAME`, but show its name nowhere; repeatable")
	in := declareInput(s, flags)
	declareResampling(flags, &o.Resamples, &o.Level, &o.Seed)
	flags.group(readingFlags).Lookup("columns").Usage += ". Raw judgments have the roles model baseline judge games"
	flags.group(intervalFlags).StringVar(&o.Cluster, "cluster", "",
		"resample together the votes that share `COL` (default: the prompt), or none")
	readModels := declareModels(s, flags, &o.Only)
	out := declareOutput(s, flags, winrate.WarningCodes())

	return in.withSource(func(ctx context.Context, source leaderboard.Source) (err error) {
		o.Models, err = readModels(ctx)
		if err != nil {
			return err
		}
		o.By, o.OverallOnly = in.dimensions()
		o.Read, o.Workers = in.readOptions(), s.workers
		result, err := winrate.Measure(ctx, source, o)
		if err != nil {
			return err
		}
		warnings := out.located(leaderboard.DimensionOverall, "", result.Warnings)
		for _, board := range result.Boards {
			warnings = append(warnings, out.located(board.Dimension, board.Value, board.Warnings)...)
		}
		return out.write(report.WinRates(result), warnings)
	})
}
