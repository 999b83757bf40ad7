package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

const helpWidth = 100

// help starts with examples, as the common case needs no flag. That of the default command lists the others.
func help(c command, flags *flagSet) string {
	var out strings.Builder
	all := commands()
	name := c.name
	if c.name == all[0].name {
		name = "[" + name + "]"
	}
	fmt.Fprintf(&out, "leaderboard %s %s: %s\n\nExamples:\n", name, c.operands, c.summary)
	for _, e := range c.examples {
		fmt.Fprintf(&out, "  # %s\n  %s\n", e.purpose, strings.TrimSpace("leaderboard "+e.args))
	}

	if c.name == all[0].name {
		fmt.Fprint(&out, "\nOther commands, each with its own --help:\n")
		columns := tabwriter.NewWriter(&out, 0, 0, 3, ' ', 0)
		for _, other := range all[1:] {
			fmt.Fprintf(columns, "  %s\t%s\n", other.name, other.summary)
		}
		_ = columns.Flush() // a strings.Builder never fails
	}
	for _, group := range flags.groups {
		fmt.Fprintf(&out, "\n%s:\n%s", group.Name(), group.FlagUsagesWrapped(helpWidth))
	}
	return out.String()
}
