package report_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
)

// onePair returns a board of two models, whose estimates are far from their ratings.
func onePair(ratingA, ratingB, lower, upper float64, ahead leaderboard.Ahead) *report.Document {
	result := manyBoards(1, 0)
	board := &result.Boards[0]
	board.Entries = []leaderboard.Entry{entry(1, 1, "ash", ratingA, 9, 99), entry(1, 2, "elm", ratingB, 9, 99)}
	board.Entries[0].Estimate += 190
	board.HeadToHead = []leaderboard.HeadToHead{
		{A: "ash", B: "elm", PA: 0.75, Gap: 190, GapLower: &lower, GapUpper: &upper, Ahead: ahead},
	}
	return report.Leaderboard(result)
}

func TestHeadToHeadAgreesWithTheRatingsShown(t *testing.T) {
	for want, d := range map[string]*report.Document{
		"50% 0 -300 to +400 too close":     onePair(704.4, 703.6, -300, 400, leaderboard.AheadNeither),
		"64% +101 +40 to +160 A is ahead":  onePair(1050.6, 950.4, 40, 160, leaderboard.AheadA),
		"64% +100 +40 to +160 leans A":     onePair(1050, 950, 40, 160, leaderboard.AheadNeither),
		"36% -100 -160 to -0.2 leans B":    onePair(950, 1050, -160, -0.2, leaderboard.AheadNeither),
		"64% +100 0 to +160 too close":     onePair(1050, 950, 0, 160, leaderboard.AheadNeither),
		"51% +5 +0.3 to +10 A is ahead":    onePair(1005, 1000, 0.3, 10, leaderboard.AheadA),
		"50% +0.3 +0.2 to +0.4 A is ahead": onePair(1000.15, 999.85, 0.2, 0.4, leaderboard.AheadA),
	} {
		table := write(t, d, report.FormatTable, report.Options{})
		mentions(t, table, true, "ash elm 0–0–0 "+want, "ahead though two 95% intervals overlap")
	}
	level := onePair(704.4, 703.6, -300, 400, leaderboard.AheadNeither)
	matrix := write(t, level, report.FormatSVG, report.Options{Plot: report.PlotHeadToHead})
	if strings.Count(matrix, ">50<") != 2 {
		t.Errorf("equal ratings should give even chances:\n%s", matrix)
	}
}

func TestAResultWithoutVerdictsClaimsNone(t *testing.T) {
	saved, err := os.ReadFile("../../internal/check/compat/testdata/v1/leaderboard.json")
	if err != nil {
		t.Fatal(err)
	}
	released, err := report.Read(bytes.NewReader(saved))
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range []*report.Document{released, onePair(1050, 950, 40, 160, "")} {
		table := write(t, d, report.FormatTable, report.Options{})
		mentions(t, table, true, "Head to head")
		mentions(t, table, false, "ahead", "too close", "Verdict")
	}
}

func TestProvisionalModelsAreMarkedInEveryFormat(t *testing.T) {
	const legend = "means provisional: the model has under 30 votes"
	for _, test := range []struct {
		style
		mark string
	}{
		{style{report.FormatTable, report.Options{}}, " 1000? "},
		{style{report.FormatTable, report.Options{Wide: true}}, " 1000? "},
		{style{report.FormatTable, report.Options{Brief: true}}, " 1000? "},
		{style{report.FormatMarkdown, report.Options{}}, " 1000? "},
		{style{report.FormatLaTeX, report.Options{}}, `1000\rlap{?}`},
		{style{report.FormatSVG, report.Options{}}, ">1000?<"},
		{style{report.FormatSVG, report.Options{Plot: report.PlotHeadToHead}}, ">model-00001?<"},
		{style{report.FormatHTML, report.Options{}}, ">1000?<"},
	} {
		for _, votes := range []int64{29, 30} {
			result := manyBoards(1, 2)
			result.Boards[0].Entries[1].Votes = votes
			got := write(t, report.Leaderboard(result), test.format, test.options)
			got, _, _ = strings.Cut(got, "</noscript>") // the script always has the legend at hand
			mentions(t, got, votes == 29, test.mark)
			mentions(t, strings.NewReplacer("</text>", "", "<", " <").Replace(got), votes == 29, "provisional:")
		}
	}

	rates := winRateResult("")
	rates.Boards[1].Entries[0].Votes, rates.Boards[1].Entries[1].Votes = 29, 29
	table := write(t, report.WinRates(rates), report.FormatTable, report.Options{})
	mentions(t, table, true, "80.0%?", legend)
	mentions(t, table, false, "50.0%?", "62.5%?")
}

func TestBoardsOnDifferentScalesSaySo(t *testing.T) {
	const note = "centred on its own models"
	for setsScale, edit := range map[string]func(*leaderboard.Result){
		"":        func(*leaderboard.Result) {},
		"overall": func(r *leaderboard.Result) { r.Method.AlignedToOverall = true },
		"earlier": func(r *leaderboard.Result) { r.Method.Aligned = true },
		"anchor":  func(r *leaderboard.Result) { r.Method.Anchor = &leaderboard.Anchor{Model: "model-00000"} },
		"pool":    func(r *leaderboard.Result) { r.Boards[1].Pooled = true },
	} {
		result := manyBoards(2, 3)
		edit(result)
		d, says := report.Leaderboard(result), setsScale == ""
		for _, format := range []report.Format{report.FormatTable, report.FormatMarkdown, report.FormatLaTeX} {
			mentions(t, write(t, d, format, report.Options{Wide: true}), says, note)
		}
		mentions(t, write(t, d, report.FormatSVG, report.Options{Slice: "all"}), says, "centred")
		mentions(t, write(t, d, report.FormatSVG, report.Options{}), false, "centred")
		mentions(t, write(t, d, report.FormatHTML, report.Options{}), says, note)
	}
}
