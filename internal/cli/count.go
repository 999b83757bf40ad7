package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
)

var countCommand = command{
	name: "count", operands: "FILE...", summary: "reduce votes to counts, which rank reads back",
	examples: []example{
		{"count votes.csv -o counts.parquet", "count votes, keeping their language, environment and topic"},
		{"count counts.parquet today.csv -o counts.parquet", "add a day to the counts"},
		{"counts.parquet", "rank them"},
	},
	declare: func(s *session, flags *flagSet) action {
		in := declareInput(s, flags)
		out := declareDestination(s, flags, leaderboard.WarningCodes(),
			"csv or parquet (default: from the extension of -o, else csv)")
		return func(ctx context.Context, operands []string) error { return count(ctx, in, out, operands) }
	},
}

func count(ctx context.Context, in *input, out *output, operands []string) error {
	source, err := in.source(operands)
	if err != nil {
		return err
	}
	// New counts may replace old ones that they include, but not raw votes.
	var replaced []string
	if isInput(out.path, operands) {
		replaced = countsHeader(ctx, in.session, out.path)
	}
	protected := []string{in.join}
	if replaced == nil {
		protected = append(protected, operands...)
	}
	if err := out.checkDestination(report.FormatCSV, protected); err != nil {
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
	if lost := lostColumns(replaced, counts.Table); len(lost) > 0 {
		return usage.Errorf("-o %s would replace an input and lose its %s; keep them with --by, or choose another path",
			out.path, message.List(lost))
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
	return out.writeTable(counts.Table)
}

// countsHeader returns the columns of the file at path, or nil unless it is a counts file.
func countsHeader(ctx context.Context, s *session, path string) (header []string) {
	err := rows.Each(ctx, s.files().Open(path), rows.Hint{}, func(table *rows.Table) error {
		header = table.Columns
		return nil
	})
	if err != nil || !votes.IsCountsFile(header) {
		return nil
	}
	return header
}

// lostColumns returns the columns of an old header that new counts do not keep.
func lostColumns(header []string, counts *leaderboard.Table) []string {
	return slices.DeleteFunc(slices.Clone(header), func(old string) bool {
		return votes.Reserved(old) || slices.ContainsFunc(counts.Columns, func(c leaderboard.Column) bool {
			return c.Name == old || c.Name == old+"_a"
		})
	})
}
