package cli

import (
	"context"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/audit"
	"github.com/btrank/btrank/leaderboard/report"
)

var auditCommand = command{
	name: "audit", operands: "FILE...", summary: "ask whether the lead is settled, and whether a few voters decide it",
	examples: []example{
		{"audit votes.csv", "examine first place, and the voters if a column names them"},
		{"audit votes.csv --places 3 --gap 10", "examine the top three, and count the votes to settle 10 points"},
		{"audit votes.csv -o audit.json", "save the audit"},
		{"votes.csv --ban audit.json", "rank without its unusual voters and rings"},
	},
	common:  "places gap voter ban fail-on",
	declare: declareAudit,
}

func declareAudit(s *session, flags *flagSet) action {
	var options audit.Options
	g := flags.group("The lead")
	g.Func("places", "examine the line between the first `K` places and the rest (default 1)",
		withWhole(1, func(n int64) { options.Places = toInt(n) }))
	g.Func("gap", "count the further votes that would settle a gap of `POINTS` (default: the estimated gap)",
		setNonzero(&options.Gap, "it must be more than 0"))
	tallyOptions := leaderboard.TallyOptions{OverallOnly: true, KeepVoters: true}
	g = flags.group(modelFlags)
	declareCluster(g, &tallyOptions.Cluster)
	declareControl(g, &tallyOptions.Controls)
	in := declareInput(s, flags)
	in.declareVoters(flags)
	refuseSlices(flags, "audit")
	out := declareOutput(s, flags, audit.WarningCodes())

	return in.withSource(func(ctx context.Context, source leaderboard.Source) error {
		options.Workers = s.workers
		if err := options.Check(); err != nil {
			return err
		}
		tally, err := in.readTally(ctx, source, tallyOptions)
		if err != nil {
			return err
		}
		result, err := audit.Run(ctx, tally, options)
		if err != nil {
			return err
		}
		if result.Voters == nil {
			in.note("no voter is known; --voter names the column that says who voted")
		}
		return out.write(report.Audit(result), result.Warnings)
	})
}
