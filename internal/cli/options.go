package cli

import (
	"maps"
	"strings"

	"github.com/spf13/pflag"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/leaderboard"
)

// irregularOptions are those whose Go name does not follow from a flag's, and the values that Go sets in another way.
var irregularOptions = map[string]string{
	"Controls":       "--control",
	"Draws":          "--draw",
	"PlotWidth":      "--width",
	"Table.Name":     "--table",
	"AlignToOverall": "--align-to overall",
	"AutoPrior":      "--prior auto",
	"CenterSlices":   "--align-to none",
	"NoPrior":        "--prior 0",
	"NoResamples":    "--resamples 0",
	"OverallOnly":    "--by none",
}

// flagsOfOptions gives the flag for each option that the libraries' errors, warnings and notes name: --join-on for
// JoinOn. It has those of every command, since an audit advises a flag of rank. See package option.
func flagsOfOptions() map[string]string {
	flagOf := maps.Clone(irregularOptions)
	for _, c := range commands() {
		flags := new(flagSet)
		c.declare(new(session), flags)
		flags.merged().VisitAll(func(flag *pflag.Flag) {
			name := ""
			for word := range strings.SplitSeq(flag.Name, "-") {
				name += strings.ToUpper(word[:1]) + word[1:]
			}
			flagOf[name] = "--" + flag.Name
		})
	}
	return flagOf
}

// inFlags words an error for the terminal.
func (s *session) inFlags(err error) string {
	return message.Printable(option.TextOf(err).In(s.flagOf))
}

// adviseInFlags rewords the advice of a result's warnings in place, so that every output of it has flags.
func (s *session) adviseInFlags(warnings []leaderboard.Warning) {
	for i := range warnings {
		warnings[i].Advice = warnings[i].Advice.Renamed(s.flagOf)
	}
}
