package cli

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
)

const modelFlags = "The model"

// declareDependence declares the flags that decide and audit share with rank.
func declareDependence(flags *flagSet, tally *leaderboard.TallyOptions) {
	g := flags.group(modelFlags)
	declareCluster(g, &tally.Cluster)
	declareControl(g, &tally.Controls)
}

func declareControl(group *pflag.FlagSet, controls *[]string) {
	group.Func("control", "adjust for the style in `COL,...`, each one column or COL_a and COL_b", addNames(controls))
}

// hideSlices keeps --by out of the help of a command that has no slices. It stays a flag, so that
// refuseSlices can give advice.
func hideSlices(flags *flagSet) { flags.group(choosingFlags).Lookup("by").Hidden = true }

func refuseSlices(flags *flagSet, command string) error {
	if flags.given("by") {
		return usage.Errorf("%s has no slices; choose the votes of one with --where", command)
	}
	return nil
}

// readTally counts the votes of the operands, less those of any ban.
func (in *input) readTally(
	ctx context.Context, operands []string, options leaderboard.TallyOptions,
) (*leaderboard.Tally, error) {
	source, err := in.source(operands)
	if err != nil {
		return nil, err
	}
	if err := in.readBans(options.KeepVoters); err != nil {
		return nil, err
	}
	tally := leaderboard.NewTally(options)
	return tally, tally.Read(ctx, source, in.readOptions())
}
