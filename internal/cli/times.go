package cli

import "github.com/btrank/btrank/leaderboard"

const timeFlags = "Time"

// declareTimes declares the flags that put votes in periods.
func declareTimes(flags *flagSet, in *input, every *leaderboard.Period, everyHelp string) {
	g := flags.group(timeFlags)
	choiceVar(g, every, "every", everyHelp)
	g.StringVar(&in.options.Time, "time", "",
		"the `COL` of times, if it is not tstamp, timestamp, time, date, created_at or period")
}
