package leaderboard_test

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard"
)

// mappedFlags returns the flags in the overview's table, each of which must stand beside a field that exists.
func mappedFlags(t *testing.T) map[string]bool {
	overview, err := os.ReadFile("doc.go")
	if err != nil {
		t.Fatal(err)
	}
	structs := map[string]reflect.Type{
		"ReadOptions":    reflect.TypeFor[leaderboard.ReadOptions](),
		"TallyOptions":   reflect.TypeFor[leaderboard.TallyOptions](),
		"Options":        reflect.TypeFor[leaderboard.Options](),
		"HistoryOptions": reflect.TypeFor[leaderboard.HistoryOptions](),
	}
	flags := map[string]bool{}
	for _, part := range regexp.MustCompile(`//\t(\w+)\n((?://\t  .*\n)+)`).FindAllStringSubmatch(string(overview), -1) {
		for _, pair := range regexp.MustCompile(`(--\S+) (\w+)`).FindAllStringSubmatch(part[2], -1) {
			flags[pair[1]] = true
			if _, ok := structs[part[1]].FieldByName(pair[2]); !ok {
				t.Errorf("%s has no field %s", part[1], pair[2])
			}
		}
	}
	return flags
}

func TestTheOverviewMapsEveryFlagThatAMessageNames(t *testing.T) {
	mapped, named := mappedFlags(t), 0
	for _, folder := range []string{".", "../internal/votes", "../internal/rows", "../internal/tally", "../internal/estimate", "../bootstrap"} {
		files, _ := filepath.Glob(folder + "/*.go")
		for _, file := range files {
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			for _, flag := range regexp.MustCompile(`--[a-z][a-z-]*`).FindAllString(string(source), -1) {
				named++
				if !mapped[flag] && !strings.HasSuffix(file, "_test.go") {
					t.Errorf("%s names %s, which the overview does not map to a field", file, flag)
				}
			}
		}
	}
	if named == 0 {
		t.Error("found no flag in the source")
	}
}
