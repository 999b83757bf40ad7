package cli

import (
	"context"

	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard/agreement"
	"github.com/btrank/btrank/leaderboard/report"
)

var agreeCommand = command{
	name: "agree", operands: "[NAME=]REFERENCE [[NAME=]JUDGE...]",
	summary: "score judges against a reference, or raters against each other",
	examples: []example{
		{"agree people.csv judge.jsonl --on id", "score one judge"},
		{"agree people.csv ran=with.jsonl read=without.jsonl --on id --label vote,judgment,judgment",
			"ask which of two judges is better"},
		{"agree labels.csv --label rater1,rater2,rater3", "compare every two columns of one file"},
		{"agree games.csv judge.csv --on version --cluster game", "allow for several versions of each game"},
	},
	common:  "on label drop-ties",
	declare: declareAgree,
}

func declareAgree(s *session, flags *flagSet) action {
	var o agreement.Options
	g := flags.group("Agreement")
	g.Func("on", "match items on `COL,...`; write REFERENCE=JUDGE for a column with two names", addNames(&o.On))
	g.Func("label", "the labels are in `COL,...`: one for all files, one for each, "+
		"or the raters of a single file (default: winner or the like)", addNames(&o.Label))
	textVar(g, &o.BothBad, "both-bad", "the `RULE` for both-bad votes: tie (default), keep or drop")
	g.BoolVar(&o.DropTies, "drop-ties", false, "score only the items where neither side tied")
	textVar(g, &o.Invalid, "invalid", "the `RULE` for an answer that is no label: wrong (default) or drop")
	in := declareInput(s, flags)
	declareResampling(flags, &o.Resamples, &o.Level, &o.Seed)
	g = flags.group(readingFlags)
	g.Lookup("columns").Usage = "name columns that are not detected, as `ROLE=NAME,...` " +
		"Roles: a b winner winner_name count tie second_winner swapped_winner swapped, or a dimension"
	g.Lookup("labels").Usage = "read more labels, as `TEXT=LABEL,...` " +
		"Labels: a b tie both_bad skip, or any label of the reference"
	// The library says why these have no meaning here.
	g.Lookup("score-range").Hidden, g.Lookup("strong-weight").Hidden = true, true
	flags.group(intervalFlags).StringVar(&o.Cluster, "cluster", "",
		"resample together the items that share `COL` in the reference (default: the prompt), or none")
	out := declareOutput(s, flags, agreement.WarningCodes())

	return func(ctx context.Context, operands []string) error {
		if len(operands) == 0 {
			return usage.Errorf("no file is given; the first is the reference, and each further one a judge")
		}
		files, err := s.nameOperands(operands)
		if err != nil {
			return err
		}
		reference := agreement.Rater{Name: files[0].name}
		reference.Source, err = in.source([]string{files[0].path}) // it alone may be a table in a database
		if err != nil {
			return err
		}
		var judges []agreement.Rater
		for _, file := range files[1:] {
			judges = append(judges, agreement.Rater{Name: file.name, Source: s.open(file.path)})
		}
		o.By, o.OverallOnly = in.dimensions()
		o.Read, o.Workers = in.readOptions(), s.workers
		result, err := agreement.Measure(ctx, reference, judges, o)
		if err != nil {
			return err
		}
		return out.write(report.Agreement(result), result.Warnings)
	}
}
