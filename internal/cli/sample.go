package cli

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"

	"github.com/btrank/btrank/internal/cli/sample"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
)

const sampleSeed = 1

func sampleCommand() command {
	return command{
		name: "sample", summary: "write the built-in simulated votes as CSV, to try things on",
		examples: []example{{"sample -o votes.csv", "save them"}},
		declare: func(s *session, flags *flagSet) action {
			out := &output{session: s}
			flags.group(writingFlags).StringVarP(&out.path, "output", "o", "", "write to `PATH`")
			return func(_ context.Context, operands []string) error {
				if len(operands) > 0 {
					return usage.Errorf("sample takes no file; write one with -o")
				}
				var data bytes.Buffer
				if err := csv.NewWriter(&data).WriteAll(sample.Votes(sampleSeed)); err != nil {
					return err
				}
				return out.deliver(data.Bytes())
			}
		},
	}
}

// demoCommand is what runs with no argument at all.
func demoCommand() command {
	c := rankCommand()
	c.declare = func(s *session, flags *flagSet) action {
		r := declareRank(s, flags)
		return func(ctx context.Context, _ []string) error {
			err := r.run(ctx, leaderboard.Records("simulated sample", sample.Votes(sampleSeed)), nil)
			// This comes last, where it is still on screen.
			s.note(fmt.Sprintf("That was a built-in simulated sample: %s among invented models. Rank your own with 'leaderboard FILE', or see --help.",
				message.Count(sample.Size, "vote")))
			return err
		}
	}
	return c
}
