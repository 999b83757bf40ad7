package cli_test

import (
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/cli"
)

func TestRenderHeedsItsFlags(t *testing.T) {
	pipe := func(input, line string) (status int, output string) {
		var out, errs strings.Builder
		if status = cli.Run(t.Context(), strings.Fields(line), strings.NewReader(input), &out, &errs); status != 0 {
			return status, out.String() + errs.String()
		}
		return status, out.String()
	}
	_, saved := pipe("winner,loser,topic\nx,y,games\nx,y,games\nx,y,games\n", "- --format json")
	for _, test := range []struct {
		flags  string
		status int
		want   string
	}{
		{"--format json", 0, saved},
		{"--format markdown --wide --top 1", 0, "| Model | Overall | topic: games |\n"},
		{"--format svg --plot heatmaps --title Arena", 0, "<title>Arena</title>"},
		{"--slice topic=games", 0, "topic: games · 3 votes"},
		{"--slice topic=chess", 2, `the values of "topic" are "games"`},
		{"--format csv --wide", 2, "--wide works only with"},
		{"--fail-on prior_applied", 1, "nothing is written"},
		{"--fail-on never_met", 0, "Overall"},
	} {
		if status, output := pipe(saved, "render - "+test.flags); status != test.status || !strings.Contains(output, test.want) {
			t.Errorf("%s: status %d, and\n%s", test.flags, status, output)
		}
	}
}
