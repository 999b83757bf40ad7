package cli_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/cli"
)

func TestHeadToHeadFitsTheOutput(t *testing.T) {
	// Ten boards of 500 models have too many pairs for a page.
	var votes strings.Builder
	votes.WriteString("a,b,winner,topic,count\n")
	for i := range 9 * 499 {
		fmt.Fprintf(&votes, "hub,m%d,tie,t%d,3\n", i%499, i/499)
	}
	for format, want := range map[string]string{"html": "more than 1,000,000 pairs", "csv": "holds no pairs"} {
		var out, errs strings.Builder
		args := strings.Fields("- --head-to-head --intervals none --format " + format)
		status := cli.Run(t.Context(), args, strings.NewReader(votes.String()), &out, &errs)
		if refused := status != 0 && out.Len() == 0; refused != (format == "html") || !strings.Contains(errs.String(), want) {
			t.Errorf("%s: status %d, %d bytes, and %s", format, status, out.Len(), &errs)
		}
	}
}
