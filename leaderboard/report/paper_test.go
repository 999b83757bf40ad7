package report_test

import (
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
)

// settings has an overall board of three models, and a matched one that lists two of them in the other order.
func settings() *leaderboard.Result {
	result := manyBoards(2, 3)
	matched := &result.Boards[1]
	matched.Dimension, matched.Value = leaderboard.DimensionMatched, "language"
	matched.Entries = []leaderboard.Entry{entry(1, 1, "model-00002", 1250, 10, 90), entry(1, 2, "model-00000", 950, 10, 90)}
	return result
}

func (p picture) count(text string) (n int) {
	for _, l := range p.Texts {
		if l.Text == text {
			n++
		}
	}
	return n
}

func TestPanelsShareTheirRows(t *testing.T) {
	for _, top := range []int{0, 1} {
		p := draw(t, report.Leaderboard(settings()), report.Options{Slice: "matched", Top: top})
		if overall, matched := p.find(t, "Overall"), p.find(t, "Language matched"); overall.Y != matched.Y || overall.X >= matched.X {
			t.Errorf("the panels are at %v and %v", overall, matched)
		}
		// With Top 1 both leaders stay, and each has its rating in both panels.
		for name, rating := range map[string]string{"model-00000": "950", "model-00002": "1250"} {
			if p.count(name) != 1 || p.find(t, name).Y != p.find(t, rating).Y {
				t.Errorf("top %d: %s is not once, beside %s: %v", top, name, rating, p.Texts)
			}
		}
		if p.count("model-00001") != 1-top || p.count("Rating, with 95% interval") != 1 {
			t.Errorf("top %d: got %v", top, p.Texts)
		}
	}
}

func TestAPanelOfSeveralGroupsKeepsThemApart(t *testing.T) {
	p := draw(t, documents("")["leaderboard"], report.Options{Slice: "matched"})
	if line := p.find(t, "Group 2, which never meets those above"); line.Y > p.find(t, "island").Y || line.Y < p.find(t, "gamma").Y {
		t.Errorf("got %v", p.Texts)
	}
}

func TestEveryPlotFitsItsWidthInLegibleType(t *testing.T) {
	long := strings.Repeat(" and so on", 8)
	plots := []struct {
		d       *report.Document
		options report.Options
	}{
		{report.Leaderboard(manyBoards(40, 12)), report.Options{Slice: "all"}},
		{report.Leaderboard(manyBoards(40, 12)), report.Options{Plot: report.PlotHeatmaps}},
		{documents(long)["leaderboard"], report.Options{Plot: report.PlotHeadToHead}},
		{documents(long)["agreement"], report.Options{Plot: report.PlotHeatmaps}},
	}
	for _, d := range documents(long) {
		plots = append(plots, plots[0])
		plots[len(plots)-1].d, plots[len(plots)-1].options = d, report.Options{}
	}
	for width, points := range map[string]float64{"2in": 144, "5.5in": 396, "127mm": 360, "900px": 675} {
		for i, plot := range plots {
			plot.options.PlotWidth, plot.options.Bare = width, i%2 == 0
			var svg struct {
				Width   string `xml:"width,attr"`
				ViewBox string `xml:"viewBox,attr"`
				Texts   []struct {
					label
					Size   float64 `xml:"font-size,attr"`
					Anchor string  `xml:"text-anchor,attr"`
				} `xml:"text"`
			}
			if err := xml.Unmarshal([]byte(write(t, plot.d, report.FormatSVG, plot.options)), &svg); err != nil || svg.Width != width {
				t.Fatalf("the width is %q, want %s: %v", svg.Width, width, err)
			}
			units, _ := strconv.ParseFloat(strings.Fields(svg.ViewBox)[2], 64)
			for _, text := range svg.Texts {
				length := 0.35 * text.Size * float64(len([]rune(text.Text))) // no type is narrower
				left := text.X - length*map[string]float64{"middle": 0.5, "end": 1}[text.Anchor]
				if text.Size*points/units < 7 || left < 0 || left+length > units || math.IsNaN(left+text.Y) {
					t.Fatalf("%+v: %+v is too small, or outside %v", plot.options, text, units)
				}
			}
		}
	}
}

func TestAWidthNeedsAUnitAndASensibleSize(t *testing.T) {
	for _, width := range []string{"5.5", "in", "0in", "-3in", "10px", "NaNin", "1e9mm", "50%", `5" onload="x"in`} {
		if err := (report.Options{PlotWidth: width}).Check(report.FormatSVG); err == nil {
			t.Errorf("%s was taken", width)
		}
	}
	for _, options := range []report.Options{{PlotWidth: "5in"}, {Bare: true}} {
		if err := documents("")["leaderboard"].Write(io.Discard, report.FormatHTML, options); err == nil {
			t.Errorf("a page took %+v", options)
		}
	}
}

func TestABareFigureKeepsItsWarningsOutOfSight(t *testing.T) {
	d, bare := documents("")["leaderboard"], report.Options{Bare: true}
	isProse := func(l label) bool { return l.Text == "Leaderboard" || strings.HasSuffix(l.Text, ".") }
	if p := draw(t, d, bare); slices.ContainsFunc(p.Texts, isProse) {
		t.Errorf("got %v", p.Texts)
	}
	for _, format := range []report.Format{report.FormatSVG, report.FormatLaTeX} {
		got := write(t, d, format, bare)
		if !strings.Contains(got, "3 rows were skipped") || strings.Contains(got, `\caption`) || strings.Contains(got, `\begin{table`) {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestHeatmapsMarkCellsOfFewVotes(t *testing.T) {
	result := manyBoards(2, 2)
	result.WinRates[0].Votes, result.WinRates[0].WinRate = 29, 1
	result.WinRates[1].Votes = 30
	options := report.Options{Plot: report.PlotHeatmaps, Bare: true}
	p := draw(t, report.Leaderboard(result), options)
	if thin, enough := p.cell(t, "model-00000", "topic-1"), p.cell(t, "model-00001", "topic-1"); thin != "100?" || enough != "50" {
		t.Errorf("got %q and %q", thin, enough)
	}
	p.find(t, "Win rate · ? = under 30 votes")
	if got := write(t, report.Leaderboard(result), report.FormatSVG, options); !strings.Contains(got, `fill="#fff"><title>29 votes`) {
		t.Errorf("the thin cell is shaded:\n%s", got)
	}
}

func TestAWideLaTeXTableHasIntervalsAndTheBestInBold(t *testing.T) {
	result := settings()
	best := &result.Boards[0].Entries[0]
	best.Rating, best.Lower, best.Upper = 1300.4, new(1270.6), new(1320.6) // printed as 1300, from 1271 to 1321
	got := write(t, report.Leaderboard(result), report.FormatLaTeX, report.Options{Wide: true})
	if !strings.Contains(got, `\textbf{1300}\makebox[1.45em][l]{$^{+21}_{-29}$}`) || !strings.Contains(got, `\textbf{1250}`) || strings.Count(got, `\textbf`) != 2 {
		t.Errorf("got\n%s", got)
	}
	// The matched board's best is cut off, and the second best must not pass for it.
	if got := write(t, report.Leaderboard(result), report.FormatLaTeX, report.Options{Wide: true, Top: 1}); strings.Count(got, `\textbf`) != 1 {
		t.Errorf("got\n%s", got)
	}

	topics := manyBoards(7, 10)
	for i := range topics.Boards[1:] {
		topics.Boards[1+i].Value = fmt.Sprint("Scientific Computing", i)
	}
	if got := write(t, report.Leaderboard(topics), report.FormatLaTeX, report.Options{Wide: true}); strings.Count(got, `\begin{tabular}`) != 1 {
		t.Errorf("got\n%s", got)
	}
}

func TestTheMethodSaysWhatIntervalsAllowFor(t *testing.T) {
	result := settings()
	result.Version = "v1.2.3"
	result.Method.Where = []string{"turn=1"}
	check := func(wants ...string) {
		t.Helper()
		got := write(t, report.Leaderboard(result), report.FormatMethod, report.Options{})
		for _, want := range wants {
			if !strings.Contains(got, want) || strings.Count(got, "\n") != 1 {
				t.Errorf("no %q in one paragraph:\n%s", want, got)
			}
		}
	}
	check("4,731 votes", "3 models", "95% intervals come from 100 bootstrap resamples", "to be independent", "Rows kept where: turn=1.", "btrank v1.2.3.")
	result.Method.Cluster = "game"
	check(`share a value of "game"`)
	result.Method.Cluster, result.Boards[0].Widening = "prompt,worker", 1.93
	result.Boards[0].Clusters = []leaderboard.Clusters{{Column: "prompt", Count: 13}, {Column: "worker", Count: 124}}
	result.Boards[0].Warnings = warnings("few\nvotes")
	check("13 prompts and 124 voters", "1.93", `Warning: few\nvotes.`)
}
