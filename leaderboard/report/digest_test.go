package report_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/btrank/btrank/internal/cli/sample"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
)

func digestOf(t *testing.T, result *leaderboard.Result, options report.Options) string {
	t.Helper()
	options.Brief = true
	return write(t, report.Leaderboard(result), report.FormatTable, options)
}

// mentions checks that a text holds some phrases, whatever its spacing.
func mentions(t *testing.T, text string, want bool, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if strings.Contains(strings.Join(strings.Fields(text), " "), phrase) != want {
			t.Errorf("%q should be there: %v\n%.3000s", phrase, want, text)
		}
	}
}

func checkSize(t *testing.T, digest string, columns int) {
	t.Helper()
	lines := strings.Split(strings.TrimSuffix(digest, "\n"), "\n")
	if len(lines) > 80 {
		t.Errorf("%d lines:\n%s", len(lines), digest)
	}
	for _, line := range lines {
		if utf8.RuneCountInString(line) > columns {
			t.Errorf("over %d columns: %s", columns, line)
		}
	}
}

func TestDigestOfTheSampleNamesEverySlice(t *testing.T) {
	tally := leaderboard.NewTally(leaderboard.TallyOptions{})
	source := leaderboard.Records("simulated sample", sample.Votes(1))
	if err := tally.Read(t.Context(), source, leaderboard.ReadOptions{}); err != nil {
		t.Fatal(err)
	}
	result, err := leaderboard.Rank(t.Context(), tally, leaderboard.Options{})
	if err != nil {
		t.Fatal(err)
	}
	digest := digestOf(t, result, report.Options{})
	checkSize(t, digest, 80)
	checkSize(t, digestOf(t, result, report.Options{Width: 60}), 60)
	for _, board := range result.Boards[1:] {
		_, rest, _ := strings.Cut(digest, "\n"+board.Dimension+" ")
		_, rest, _ = strings.Cut(rest, "\n"+board.Value+" ")
		line, _, _ := strings.Cut(rest, "\n")
		want := fmt.Sprint(board.Votes)
		for _, leader := range result.Overall().Entries {
			e := board.Entry(leader.Model)
			want += fmt.Sprint(" ", e.Rank)
			if e.Votes < 30 {
				want += "?"
			}
		}
		mentions(t, strings.ReplaceAll(line, ",", ""), true, want+" "+board.Entries[0].Model)
	}
}

func TestDigestShowsTheLeadersAndTheLargestSlices(t *testing.T) {
	result := manyBoards(201, 129)
	for i := range result.Boards {
		result.Boards[i].Votes = int64(1000 + i)
		result.Boards[i].Warnings = warnings(fmt.Sprint("thin in ", i))
	}
	digest := digestOf(t, result, report.Options{})
	checkSize(t, digest, 80)
	mentions(t, digest, true, "model-00019", `The first 20 of 129. Slice "overall"`, "topic-191 1,191",
		"The 10 largest of 200 slices", `Slice "all"`, "thin in 0", "thin in 200; likewise on 199 other slices")
	mentions(t, digest, false, "model-00020", "topic-190")

	top := digestOf(t, result, report.Options{Top: 3})
	mentions(t, top, true, "The first 3 of 129", "#1 #2 #3 Could be first")
}

func TestDigestSaysWhoCouldBeFirstInTheRoomItHas(t *testing.T) {
	result := manyBoards(2, 4)
	result.Boards[1].Entries[2].RankBest = new(1)
	for width, want := range map[int]string{
		80: "1 2 3 4 model-00000, model-00001, model-00002",
		60: "1 2 3 4 model-00000, #2, #3",
	} {
		mentions(t, digestOf(t, result, report.Options{Width: width}), true, want)
	}
	result.Boards[1].Entries[3].RankBest = new(1)
	mentions(t, digestOf(t, result, report.Options{Width: 50}), true, "model-00000, 3 more")

	for i := range result.Boards[1].Entries {
		result.Boards[1].Entries[i].RankBest = nil
	}
	mentions(t, digestOf(t, result, report.Options{}), false, "Could be first")
}

func TestSliceAllIsEveryBoard(t *testing.T) {
	for kind, d := range documents("") {
		all := write(t, d, report.FormatTable, report.Options{Slice: "all"})
		if kind != "history" && all != write(t, d, report.FormatTable, report.Options{}) {
			t.Errorf("%s:\n%s", kind, all)
		}
	}
	d, all := documents("")["leaderboard"], report.Options{Slice: "all"}
	mentions(t, write(t, d, report.FormatSVG, all), true, "Overall", "Language matched", "language: C++")
	all.Plot = report.PlotHeatmaps
	mentions(t, write(t, d, report.FormatSVG, all), true, "Win rate by language")

	result := manyBoards(2, 2)
	result.Boards[1].Dimension = "all"
	mentions(t, write(t, report.Leaderboard(result), report.FormatTable, report.Options{Slice: "all"}), false, "Overall")
}
