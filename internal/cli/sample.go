package cli

import (
	"context"
	"encoding/csv"
	"io"

	"github.com/btrank/btrank/internal/cli/sample"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
)

const sampleSeed = 1

var sampleCommand = command{
	name: "sample", summary: "write the built-in simulated votes as CSV, to try things on",
	examples: []example{{"sample -o votes.csv", "save them"}},
	declare: func(s *session, flags *flagSet) action {
		var paths []string
		flags.group(writingFlags).StringArrayVarP(&paths, "output", "o", nil, "write to `PATH`")
		s.declareForce(flags)
		return func(_ context.Context, operands []string) error {
			if len(operands) > 0 {
				return usage.Errorf("sample takes no file; write one with -o")
			}
			if err := s.findDestinations(paths); err != nil {
				return err
			}
			return s.deliver(func(w io.Writer, _ *destination) error {
				return csv.NewWriter(w).WriteAll(sample.Votes(sampleSeed))
			})
		}
	},
}

// declareDemo gives what runs with no argument at all.
func declareDemo(s *session, flags *flagSet) action {
	r := declareRank(s, flags)
	r.out.options.Brief = true
	return func(ctx context.Context, _ []string) error {
		err := r.run(ctx, leaderboard.Records("simulated sample", sample.Votes(sampleSeed)))
		// This comes last, where it is still on screen.
		votes := message.Count(sample.Size, "vote")
		s.note("That was a built-in simulated sample: " + votes + " among invented models.")
		s.note("Try flags on it: leaderboard sample | leaderboard - --slice language")
		s.note("Rank your own with 'leaderboard FILE', or see --help.")
		return err
	}
}
