package cli

import (
	"context"

	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
)

var historyCommand = command{
	name: "history", operands: "FILE...", summary: "show ratings over time, and which models really changed",
	examples: []example{
		{"history log.csv", "the board as it stood at the end of each period, from votes with a time"},
		{"history log.csv --every month --window 3", "boards of the last three months"},
		{"history log.csv --every week --half-life 8 -o history.html", "let old votes fade, and make a page"},
	},
	common:  "time every window half-life top",
	declare: declareHistory,
}

func declareHistory(s *session, flags *flagSet) action {
	var options leaderboard.HistoryOptions
	g := flags.group(timeFlags) // first in the help
	r := declareRank(s, flags)
	r.testsChanges = true
	declareTimes(flags, r.in, &r.tally.Every, "make a board for each `PERIOD`: day, week, month, quarter or year "+
		"(default: the shortest that gives at most 60)")
	g.Func("window", "each board holds the last `N` periods (default: all votes so far)",
		withWhole(1, func(n int64) { options.Window = toInt(n) }))
	g.Func("half-life", "a vote's weight halves every `N` periods",
		setNonzero(&options.HalfLife, "it must be more than 0"))

	flags.group(choosingFlags).Lookup("by").Hidden = true
	refuse := func(name, instead string) { flags.refuse(name, "a history does not take --"+name+"; "+instead) }
	refuse("aspects", "choose one outcome with --columns winner=NAME")
	refuse("pool", "--window and --half-life let periods share votes")
	refuse("frozen", "--align-to keeps the scale of an earlier result")
	refuse("k", "--half-life lets old votes fade")

	return r.in.withSource(func(ctx context.Context, source leaderboard.Source) error {
		if by, _ := r.in.dimensions(); len(by) > 0 { // --by none asks for what it gets
			return usage.Errorf("a history does not take --by; choose one slice with --where")
		}
		r.in.by = []string{"none"}
		if err := r.prepare(ctx); err != nil {
			return err
		}
		options.Options, options.Every = r.options, r.tally.Every
		if err := options.Check(r.tally); err != nil {
			return err
		}
		if err := r.in.readBans(r.tally.KeepVoters); err != nil {
			return err
		}
		tally, err := leaderboard.TallyPeriods(ctx, source, r.tally, r.in.readOptions())
		if err != nil {
			return err
		}
		result, err := leaderboard.History(ctx, tally, options)
		if err != nil {
			return err
		}
		return r.write(result)
	})
}
