package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

const (
	helpWidth = 100
	flagWidth = 27
)

// help starts with examples, as the common case needs no flag. That of the default command lists the others.
func help(c command, flags *flagSet) string {
	var out strings.Builder
	name := c.name
	if c.name == rankCommand.name {
		name = "[" + name + "]"
	}
	fmt.Fprintf(&out, "leaderboard %s %s: %s\n\nExamples:\n", name, c.operands, c.summary)
	for _, e := range c.examples {
		fmt.Fprintf(&out, "  # %s\n  %s\n", e.purpose, strings.TrimSpace("leaderboard "+e.args))
	}

	if c.name == rankCommand.name {
		fmt.Fprint(&out, "\nOther commands, each with its own --help:\n")
		for _, other := range commands()[1:] {
			fmt.Fprintf(&out, "  %-9s %s\n", other.name, other.summary)
		}
	}
	for _, group := range flags.groups {
		fmt.Fprintf(&out, "\n%s:\n", group.Name())
		group.VisitAll(func(flag *pflag.Flag) { describe(&out, flag) })
	}
	return out.String()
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
	if flag.Value.Type() != "bool" {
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
