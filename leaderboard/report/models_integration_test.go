//go:build integration

package report_test

import (
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard/report"
)

func TestFieldsAndLinksStayTextInLaTeX(t *testing.T) {
	const address = `https://example.com/a_b~c?x=%20&y=}\input{x}$^^5c#top`
	awkward := strings.Join(awkwardNames, " ")
	var tables string
	for _, text := range []string{awkward, `\input{x}&a_b`} {
		d := described(t, report.Leaderboard(manyBoards(1, 2)), text, text, "url", address)
		tables += write(t, d, report.FormatLaTeX, report.Options{})
	}
	for _, packages := range [][]string{nil, {"hyperref"}} {
		if _, content := typeset(t, tables, packages...); strings.Count(content, `\input{x}&a_b`) != 3 {
			t.Errorf("with %q the PDF has\n%s", packages, content)
		}
	}
}
