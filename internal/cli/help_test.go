package cli

import (
	"io"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func TestShortHelpFitsAScreenAndFullHelpIsComplete(t *testing.T) {
	for _, c := range commands() {
		var short, full strings.Builder
		Run(t.Context(), []string{c.name, "-h"}, nil, &short, io.Discard)
		Run(t.Context(), []string{c.name, "--help"}, nil, &full, io.Discard)
		if lines := strings.Count(short.String(), "\n"); lines > 40 || !strings.Contains(short.String(), "Examples:") {
			t.Errorf("%s -h has %d lines:\n%s", c.name, lines, &short)
		}
		for name := range strings.FieldsSeq(c.common) {
			if !strings.Contains(short.String(), "  --"+name+" ") {
				t.Errorf("%s -h lacks --%s", c.name, name)
			}
		}
		flags := new(flagSet)
		c.declare(new(session), flags)
		for _, group := range flags.groups {
			group.VisitAll(func(flag *pflag.Flag) {
				if !flag.Hidden && !strings.Contains(full.String(), " --"+flag.Name+" ") {
					t.Errorf("%s --help lacks --%s", c.name, flag.Name)
				}
			})
		}
	}
}

func TestVersion(t *testing.T) {
	checkEndings(t, []ending{{"--version", statusDone, "leaderboard "}, {"sql --version", statusDone, "leaderboard "}})
	build := &debug.BuildInfo{
		Main:     debug.Module{Version: "v1.2.3"},
		Settings: []debug.BuildSetting{{Key: "vcs.revision", Value: "abc123"}, {Key: "vcs.modified", Value: "true"}},
	}
	if got := version(build); got != "leaderboard v1.2.3, commit abc123 with changes\n" {
		t.Errorf("got %q", got)
	}
}
