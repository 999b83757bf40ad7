package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/text"
	"github.com/btrank/btrank/internal/usage"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
)

func countCommand() command {
	return command{
		name: "count", operands: "FILE...", summary: "reduce votes to counts, which rank reads back",
		examples: []example{
			{"count votes.csv -o counts.parquet", "count votes, keeping their language, environment and topic"},
			{"count counts.parquet today.csv -o counts.parquet", "add a day to the counts"},
			{"counts.parquet", "rank them"},
		},
		declare: func(s *session, flags *flagSet) action {
			in := declareInput(s, flags)
			out := declareDestination(s, flags, leaderboard.WarningCodes(), "csv or parquet (default: from the extension of -o, else csv)")
			return func(ctx context.Context, operands []string) error { return count(ctx, in, out, operands) }
		},
	}
}

func count(ctx context.Context, in *input, out *output, operands []string) error {
	source, err := in.source(operands)
	if err != nil {
		return err
	}
	// New counts may replace the old ones that they include, but not raw votes.
	inputs := operands
	if holdsCounts(ctx, in.session, out.path) {
		inputs = nil
	}
	if err := out.checkDestination(report.FormatCSV, append([]string{in.join}, inputs...)); err != nil {
		return err
	}
	if out.format != report.FormatCSV && out.format != formatParquet {
		return usage.Errorf("counts are written as csv or parquet, not as %s", out.format)
	}

	options := leaderboard.CountOptions{Read: in.readOptions()}
	options.By, options.OverallOnly = in.dimensions()
	counts, err := leaderboard.Count(ctx, source, options)
	if err != nil {
		return err
	}
	if err := out.heed(counts.Warnings); err != nil {
		return err
	}
	kinds, err := counts.Table.Len()
	if err != nil {
		return err
	}
	in.note(fmt.Sprintf("counted %s into %s; of %s read, %s were filtered out and %s skipped", text.Count(counts.Input.Votes, "vote"),
		text.Count(kinds, "row"), text.Count(counts.Input.Rows, "row"), text.Integer(counts.Input.Filtered), text.Integer(counts.Input.Skipped)))
	return out.writeTable(counts.Table)
}

// holdsCounts reports whether path is a counts file.
func holdsCounts(ctx context.Context, s *session, path string) (yes bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	err := rows.Each(ctx, s.files().Open(path), rows.Hint{}, func(table *rows.Table) error {
		yes = votes.IsCountsFile(table.Columns)
		return nil
	})
	return yes && err == nil
}
