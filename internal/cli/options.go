package cli

import (
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/leaderboard"
)

// flagOf gives the flag for each option that the libraries' errors, warnings and notes name. See package option.
var flagOf = map[string]string{
	"Add":            "--add",
	"AlignTo":        "--align-to",
	"Anchor":         "--anchor",
	"Aspects":        "--aspects",
	"BalancePairs":   "--balance-pairs",
	"Ban":            "--ban",
	"Bare":           "--bare",
	"Baseline":       "--baseline",
	"BothBad":        "--both-bad",
	"Brief":          "--brief",
	"By":             "--by",
	"Candidate":      "--candidate",
	"Cap":            "--cap",
	"Cluster":        "--cluster",
	"Columns":        "--columns",
	"Controls":       "--control",
	"Dates":          "--dates",
	"Draws":          "--draw",
	"DropTies":       "--drop-ties",
	"Encoding":       "--encoding",
	"Established":    "--established",
	"Every":          "--every",
	"Exclude":        "--exclude",
	"Format":         "--format",
	"Frozen":         "--frozen",
	"Gap":            "--gap",
	"HalfLife":       "--half-life",
	"HeadToHead":     "--head-to-head",
	"Hide":           "--hide",
	"Intervals":      "--intervals",
	"Invalid":        "--invalid",
	"Join":           "--join",
	"JoinOn":         "--join-on",
	"K":              "--k",
	"KeepJudge":      "--keep-judge",
	"Label":          "--label",
	"Labels":         "--labels",
	"Level":          "--level",
	"Margin":         "--margin",
	"Match":          "--match",
	"Method":         "--method",
	"MinVotes":       "--min-votes",
	"Models":         "--models",
	"NewcomerWeight": "--newcomer-weight",
	"On":             "--on",
	"Only":           "--only",
	"Places":         "--places",
	"Plot":           "--plot",
	"PlotWidth":      "--width",
	"Pool":           "--pool",
	"PositionBias":   "--position-bias",
	"Prior":          "--prior",
	"RankBy":         "--rank-by",
	"Records":        "--records",
	"Rename":         "--rename",
	"Resamples":      "--resamples",
	"ScoreRange":     "--score-range",
	"Seed":           "--seed",
	"SkipBadRows":    "--skip-bad-rows",
	"Slice":          "--slice",
	"Standardize":    "--standardize",
	"Strategy":       "--strategy",
	"StrongWeight":   "--strong-weight",
	"Table.Name":     "--table",
	"Ties":           "--ties",
	"Time":           "--time",
	"Title":          "--title",
	"Top":            "--top",
	"Unique":         "--unique",
	"Voter":          "--voter",
	"Weights":        "--weights",
	"Where":          "--where",
	"Wide":           "--wide",
	"Window":         "--window",
	"Workers":        "--workers",

	// Values that are set in another way in Go.
	"AlignToOverall": "--align-to overall",
	"AutoPrior":      "--prior auto",
	"CenterSlices":   "--align-to none",
	"NoPrior":        "--prior 0",
	"NoResamples":    "--resamples 0",
	"OverallOnly":    "--by none",
}

// inFlags words an error for the terminal.
func inFlags(err error) string { return message.Printable(option.TextOf(err).In(flagOf)) }

// adviseInFlags rewords the advice of a result's warnings in place, so that every output of it has flags.
func adviseInFlags(warnings []leaderboard.Warning) {
	for i := range warnings {
		warnings[i].Advice = warnings[i].Advice.Renamed(flagOf)
	}
}
