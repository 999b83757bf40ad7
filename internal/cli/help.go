package cli

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

const (
	helpWidth = 100
	flagWidth = 27

	// commonFlags are those that -h shows for any command that has them.
	commonFlags = "columns by where exclude cluster output format"
	// rareFlags are those that --help keeps for the end, under a heading of their own.
	rareFlags = "score-range unique match standardize balance-pairs both-bad method k rank-by aspects " +
		"newcomer-weight established keep-judge strong-weight workers"
	maxShortExamples = 5
)

// These end the parsing of flags, as [pflag.ErrHelp] does for -h.
var (
	errFullHelp = errors.New("--help was given")
	errVersion  = errors.New("--version was given")
)

func declareHelp(flags *flagSet) {
	g := flags.group(everywhereFlags)
	g.BoolFunc("help", "show this; -h shows only the common flags", func(string) error { return errFullHelp })
	g.BoolFunc("version", "show the version and the commit", func(string) error { return errVersion })
}

func (c command) commonFlags() []string { return strings.Fields(commonFlags + " " + c.common) }

// shortHelp fits on one screen.
func shortHelp(c command, flags *flagSet) string {
	var out strings.Builder
	introduce(&out, c, c.examples[:min(len(c.examples), maxShortExamples)])
	fmt.Fprint(&out, "\nCommon flags:\n")
	for _, group := range flags.groups {
		group.VisitAll(func(flag *pflag.Flag) {
			if slices.Contains(c.commonFlags(), flag.Name) {
				describe(&out, flag)
			}
		})
	}
	fmt.Fprint(&out, "\n--help lists every flag.\n")
	if c.name == rankCommand.name {
		fmt.Fprintf(&out, "Other commands, each with its own -h: %s\n", strings.Join(commandNames()[1:], " "))
	}
	return out.String()
}

// fullHelp lists every flag. That of the default command lists the other commands too.
func fullHelp(c command, flags *flagSet) string {
	var out strings.Builder
	introduce(&out, c, c.examples)
	if c.name == rankCommand.name {
		fmt.Fprint(&out, "\nOther commands, each with its own --help:\n")
		for _, other := range commands()[1:] {
			fmt.Fprintf(&out, "  %-9s %s\n", other.name, other.summary)
		}
	}
	var rare strings.Builder
	for _, group := range flags.groups {
		fmt.Fprintf(&out, "\n%s:\n", group.Name())
		group.VisitAll(func(flag *pflag.Flag) {
			if slices.Contains(strings.Fields(rareFlags), flag.Name) && !slices.Contains(c.commonFlags(), flag.Name) {
				describe(&rare, flag)
			} else {
				describe(&out, flag)
			}
		})
	}
	if rare.Len() > 0 {
		fmt.Fprintf(&out, "\nRarely needed:\n%s", &rare)
	}
	return out.String()
}

// introduce starts with examples, as the common case needs no flag.
func introduce(out *strings.Builder, c command, examples []example) {
	name := c.name
	if c.name == rankCommand.name {
		name = "[" + name + "]"
	}
	fmt.Fprintf(out, "leaderboard %s %s: %s\n\nExamples:\n", name, c.operands, c.summary)
	for _, e := range examples {
		fmt.Fprintf(out, "  # %s\n  %s\n", e.purpose, strings.TrimSpace("leaderboard "+e.args))
	}
}

// describe writes one flag. Unlike pflag's own help, it lines all the groups up.
func describe(out *strings.Builder, flag *pflag.Flag) {
	if flag.Hidden {
		return
	}
	line := "  --" + flag.Name
	if flag.Shorthand != "" {
		line = "  -" + flag.Shorthand + ", --" + flag.Name
	}
	argument, purpose := pflag.UnquoteUsage(flag)
	if flag.NoOptDefVal == "" {
		line += " " + argument
	}
	line = fmt.Sprintf("%-*s ", flagWidth, line)
	for word := range strings.FieldsSeq(purpose) {
		if len(line)+1+len(word) > helpWidth {
			fmt.Fprintln(out, line)
			line = strings.Repeat(" ", flagWidth+1)
		}
		line += " " + word
	}
	fmt.Fprintln(out, line)
}

// version words what the Go tool recorded of a build. Only a build from a clone knows its commit.
func version(build *debug.BuildInfo) string {
	if build == nil {
		return "leaderboard, of an unknown version\n"
	}
	words := "leaderboard " + cmp.Or(build.Main.Version, "(devel)")
	for _, setting := range build.Settings {
		if setting.Key == "vcs.revision" {
			words += ", commit " + setting.Value
		}
		if setting.Key == "vcs.modified" && setting.Value == "true" {
			words += " with changes"
		}
	}
	return words + "\n"
}
