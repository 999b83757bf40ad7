package cli

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
	"github.com/btrank/btrank/leaderboard/winrate"
)

func TestTheDigestIsTheDefaultOnlyOnATerminal(t *testing.T) {
	board, rates := report.Leaderboard(&leaderboard.Result{}), report.WinRates(&winrate.Result{})
	for options, want := range map[*report.Options]bool{
		{Width: 80}: true, {Width: 80, Top: 3}: true, {Brief: true}: true,
		{}: false, {Width: 80, Slice: "all"}: false, {Width: 80, Wide: true}: false,
	} {
		if withDigest(*options, board).Brief != want || withDigest(*options, rates).Brief != options.Brief {
			t.Errorf("%+v: want a digest of the leaderboard alone: %v", options, want)
		}
	}
}

func TestTheBuiltInSampleIsADigestInAPipeToo(t *testing.T) {
	run := func(input string, args ...string) string {
		var out bytes.Buffer
		if status := Run(t.Context(), args, strings.NewReader(input), &out, io.Discard); status != statusDone {
			t.Fatalf("%q: status %d", args, status)
		}
		return out.String()
	}
	votes, digest := run("", "sample"), run("")
	if digest != run(votes, "-", "--brief") || !strings.Contains(digest, "Ranks by slice") {
		t.Errorf("got\n%s", digest)
	}
	if piped := run(votes, "-"); !strings.Contains(piped, "language: Rust") {
		t.Errorf("a pipe should get every board:\n%s", piped)
	}
}
