package cli

import (
	"context"
	"slices"

	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/agreement"
	"github.com/btrank/btrank/leaderboard/audit"
	"github.com/btrank/btrank/leaderboard/pairing"
	"github.com/btrank/btrank/leaderboard/report"
	"github.com/btrank/btrank/leaderboard/winrate"
)

var renderCommand = command{
	name: "render", operands: "RESULT.json", summary: "draw a saved result in another format",
	examples: []example{
		{"render board.json -o board.html", "make a page"},
		{"render board.json --wide --slice language -o table.tex", "make one LaTeX table of model by language"},
	},
	common: "title slice top wide plot",
	declare: func(s *session, flags *flagSet) action {
		var only []string
		readModels := declareModels(s, flags, &only)
		s.declareEncoding(flags)
		out := declareOutput(s, flags, allWarningCodes())
		return func(ctx context.Context, operands []string) error {
			if len(operands) != 1 {
				return usage.Errorf("render takes one saved result")
			}
			document, err := readSaved(s, operands[0], report.Read)
			if err != nil {
				return err
			}
			if flags.given("models") || flags.given("only") {
				table, err := readModels(ctx)
				if err != nil {
					return err
				}
				document, err = document.WithModels(table, only...)
				if err != nil {
					return err
				}
			}
			return out.write(document, document.Warnings())
		}
	},
}

// allWarningCodes returns the codes that a saved result of any kind can hold.
func allWarningCodes() []leaderboard.WarningCode {
	codes := slices.Concat(leaderboard.WarningCodes(), winrate.WarningCodes(),
		agreement.WarningCodes(), agreement.ComparisonWarningCodes(), pairing.WarningCodes(), audit.WarningCodes())
	slices.Sort(codes)
	return slices.Compact(codes)
}
