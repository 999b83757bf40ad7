package cli

import (
	"context"
	"fmt"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
)

var countCommand = command{
	name: "count", operands: "FILE...", summary: "reduce votes to counts, which rank reads back",
	examples: []example{
		{"count votes.csv -o counts.parquet", "count votes, keeping their slices and their hashed ids"},
		{"count counts.parquet today.csv -o counts.parquet", "add a day to the counts"},
		{"counts.parquet", "rank them"},
	},
	common: "rename skip-bad-rows table every cluster",
	declare: func(s *session, flags *flagSet) action {
		in := declareInput(s, flags)
		in.declareVoters(flags)
		out := declareDestination(s, flags, leaderboard.WarningCodes(),
			"csv or parquet (default: from the extension of -o, else csv)")
		out.fallback = report.FormatCSV
		var options leaderboard.CountOptions
		declareTimes(flags, in, &options.Every,
			"keep each vote's `PERIOD`, for history: day, week, month, quarter or year")
		flags.group(readingFlags).Func("cluster",
			"keep hashes of the ids in `COL[,COL]`, for intervals (default: the prompt and the voter); or none",
			addToList(&options.Cluster))
		return func(ctx context.Context, operands []string) error { return count(ctx, in, out, options, operands) }
	},
}

func count(ctx context.Context, in *input, out *output, options leaderboard.CountOptions, operands []string) error {
	source, err := in.source(operands)
	if err != nil {
		return err
	}
	for _, d := range out.destinations {
		if !isTidy(d.format) {
			return usage.Errorf("counts are written as csv or parquet, not as %s", d.format)
		}
	}
	if err := out.lockFiles(ctx); err != nil {
		return err
	}
	if err := in.readBans(false); err != nil {
		return err
	}
	inPlace := in.findStored(ctx, operands)

	options.Read = in.readOptions()
	options.By, options.OverallOnly = in.dimensions()
	counts, err := leaderboard.Count(ctx, source, options)
	if stored := retried(inPlace, err); stored != nil {
		in.say(stored.path + " holds these votes already, so nothing is added; " +
			"if they are new ones that only look the same, use --unique none")
		options.Read = leaderboard.ReadOptions{Workers: in.workers}
		counts, err = leaderboard.Count(ctx, stored.source, options)
	}
	if err != nil {
		return err
	}
	for _, stored := range inPlace {
		if in.force {
			continue
		}
		if err := stored.checkKept(ctx, counts, options); err != nil {
			return err
		}
	}
	if err := out.warn(counts.Warnings); err != nil {
		return err
	}
	written, err := counts.Table.Len()
	if err != nil {
		return err
	}
	read := counts.Input
	in.note(fmt.Sprintf("counted %s into %s; of %s read, %s were filtered out and %s skipped",
		message.Count(read.Votes, "vote"), message.Count(written, "row"),
		message.Count(read.Rows, "row"), message.Integer(read.Filtered), message.Integer(read.Skipped)))
	for _, d := range out.destinations {
		if d.format == report.FormatCSV && !d.IsStream() {
			in.note("as CSV, " + d.Path + " cannot remember the files that it counts, " +
				"so nothing stops them from being counted again; Parquet can")
		}
	}
	if counts.HoldsIDs {
		in.note("these counts are not for publishing: they hold hashes of ids, and whoever guesses an id can find " +
			"its votes; --cluster none leaves them out, but may make intervals too narrow")
	}
	return out.writeTable(counts.Table)
}
