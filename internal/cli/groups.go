package cli

import (
	"cmp"
	"context"

	"github.com/spf13/pflag"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/leaderboard"
)

// This file has the flags that several commands share, but for those of an input and an output.

// The headings of the flag groups that commands share.
const (
	readingFlags    = "Reading"
	choosingFlags   = "Choosing votes and slices"
	intervalFlags   = "Intervals"
	voterFlags      = "Voters"
	modelFlags      = "The model"
	timeFlags       = "Time"
	writingFlags    = "Writing"
	everywhereFlags = "General"
)

// declareResampling declares the flags of the bootstrap.
func declareResampling(flags *flagSet, resamples *int, level *float64, seed *int64) {
	g := flags.group(intervalFlags)
	g.Func("resamples", "draw `N` resamples; 0 gives the estimate alone (default 100)",
		withWhole(0, func(n int64) { *resamples = cmp.Or(toInt(n), bootstrap.NoResamples) }))
	g.Func("level", "the share `P` of the time that an interval holds the truth (default 0.95)",
		setNonzero(level, "it must lie between 0 and 1"))
	g.Func("seed", "the seed `N` of the resamples (default 1)", setSeed(seed))
}

// declareCluster declares --cluster for the commands that widen their intervals. Repeating it adds a column.
func declareCluster(group *pflag.FlagSet, list *string) {
	group.Func("cluster",
		"allow for votes that share `COL[,COL]` (default: the prompt and the voter); none takes each to stand alone",
		addToList(list))
}

func declareControl(group *pflag.FlagSet, controls *[]string) {
	group.Func("control", "adjust for the style in `COL,...`, each one column or COL_a and COL_b", addNames(controls))
}

// declareTimes declares the flags that put votes in periods.
func declareTimes(flags *flagSet, in *input, every *leaderboard.Period, everyHelp string) {
	g := flags.group(timeFlags)
	textVar(g, every, "every", everyHelp)
	g.StringVar(&in.options.Time, "time", "",
		"the `COL` of times, if it is not tstamp, timestamp, time, date, created_at or period")
}

// A modelsReader returns the table of --models, or nil if none is given.
type modelsReader func(context.Context) (*leaderboard.ModelTable, error)

// declareModels declares the flags that describe models, and choose those to list.
func declareModels(s *session, flags *flagSet, only *[]string) modelsReader {
	g := flags.group("Describing models")
	path := g.String("models", "",
		"show the columns of `FILE`, a table with a model column, beside each model; a url column links its name")
	g.StringArrayVar(only, "only", nil,
		"list only the models that have `COL=VALUE` in that table, with the operators of --where; "+
			"every vote still counts; repeatable")
	return func(ctx context.Context) (*leaderboard.ModelTable, error) {
		if !g.Changed("models") {
			return nil, nil
		}
		return leaderboard.ReadModels(ctx, s.files().Open(*path))
	}
}

// refuseSlices is for a command that has one board.
func refuseSlices(flags *flagSet, command string) {
	flags.refuse("by", command+" has no slices; choose the votes of one with --where")
}
