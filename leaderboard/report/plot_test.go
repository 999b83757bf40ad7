package report_test

import (
	"encoding/xml"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/btrank/btrank/leaderboard/report"
)

type picture struct {
	Circles []struct {
		X float64 `xml:"cx,attr"`
	} `xml:"circle"`
	Texts []label `xml:"text"`
}

type label struct {
	X    float64 `xml:"x,attr"`
	Y    float64 `xml:"y,attr"`
	Text string  `xml:",chardata"`
}

func draw(t *testing.T, d *report.Document, options report.Options) picture {
	t.Helper()
	var p picture
	if err := xml.Unmarshal([]byte(write(t, d, report.FormatSVG, options)), &p); err != nil {
		t.Fatal(err)
	}
	return p
}

// find returns the first label with a text.
func (p picture) find(t *testing.T, text string) label {
	t.Helper()
	at := slices.IndexFunc(p.Texts, func(l label) bool { return l.Text == text })
	if at < 0 {
		t.Fatalf("no label %q in %v", text, p.Texts)
	}
	return p.Texts[at]
}

// cell returns the text where a row and a column of a heatmap cross.
func (p picture) cell(t *testing.T, row, column string) string {
	t.Helper()
	x, y := p.find(t, column).X, 0.0
	for _, l := range p.Texts {
		if l.Text == row {
			y = l.Y // the last, since a matrix names the columns first
		}
	}
	for _, l := range p.Texts {
		if math.Abs(l.X-x) < 3 && math.Abs(l.Y-y) < 3 {
			return l.Text
		}
	}
	return ""
}

func TestPointsLieWhereTheAxisSays(t *testing.T) {
	result := leaderboardResult("")
	p := draw(t, report.Leaderboard(result), report.Options{})
	at900, at1100 := p.find(t, "900").X, p.find(t, "1100").X
	if len(p.Circles) != 5 {
		t.Fatalf("got %d points", len(p.Circles))
	}
	for i, e := range result.Overall().Entries {
		if read := 900 + 200*(p.Circles[i].X-at900)/(at1100-at900); math.Abs(read-e.Rating) > 0.2 {
			t.Errorf("%s reads as %.1f, and is %.1f", e.Model, read, e.Rating)
		}
	}
}

func TestHeatmapCells(t *testing.T) {
	for _, test := range []struct {
		kind              string
		options           report.Options
		row, column, want string
	}{
		{"leaderboard", report.Options{Plot: report.PlotHeatmaps}, "gamma", "Go", "71"},
		{"leaderboard", report.Options{Plot: report.PlotHeatmaps, Slice: "language"}, "beta", "C++", "53"},
		{"leaderboard", report.Options{Plot: report.PlotHeatmaps}, "beta", "Go", ""},
		{"leaderboard", report.Options{Plot: report.PlotHeadToHead}, "beta", "zeta-4o.mini", "33"},  // recorded the other way round
		{"leaderboard", report.Options{Plot: report.PlotHeadToHead}, "zeta-4o.mini", "gamma", "80"}, // implied by 240.8 points
		{"leaderboard", report.Options{Plot: report.PlotHeadToHead}, "island", "beta", ""},          // they never meet
		{"winrate", report.Options{Plot: report.PlotHeatmaps}, "zeta", "Games", "80"},
		{"agreement", report.Options{Plot: report.PlotHeatmaps, Slice: "topic"}, "beta", "Games", "40"},
		{"agreement", report.Options{Plot: report.PlotHeatmaps, Slice: "overall"}, "yes", "no", "15"},
	} {
		if got := draw(t, documents("")[test.kind], test.options).cell(t, test.row, test.column); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestTableFitsTheTerminal(t *testing.T) {
	result := manyBoards(12, 130)
	result.Boards[0].Entries[7].Model = "nous-hermes-2-mixtral-8x7b-dpo-preview"
	for _, options := range []report.Options{{}, {Width: 80}, {Width: 60}, {Width: 80, Wide: true}} {
		got := write(t, report.Leaderboard(result), report.FormatTable, options)
		for line := range strings.SplitSeq(got, "\n") {
			if width := utf8.RuneCountInString(line); width > 100 || options.Width > 0 && width > options.Width {
				t.Fatalf("%+v: %d columns in %q", options, width, line)
			}
		}
		if !strings.Contains(got, "dpo-preview") || !strings.Contains(got, "topic-11") {
			t.Errorf("%+v: something was cut", options)
		}
	}
}

func TestOneWildIntervalDoesNotSqueezeTheOthers(t *testing.T) {
	result := manyBoards(1, 5)
	result.Boards[0].Entries[2] = entry(1, 3, "newcomer", 1060, 5000, 1)
	got := write(t, report.Leaderboard(result), report.FormatTable, report.Options{})
	if !regexp.MustCompile(`newcomer .*<─+●─+>`).MatchString(got) || !regexp.MustCompile(`model-00001 .*─●─`).MatchString(got) {
		t.Errorf("got\n%s", got)
	}
}

func TestOneLongNameIsNeitherCutNorMatchedByPadding(t *testing.T) {
	for _, name := range []string{strings.Repeat("x", 4096), strings.Repeat("通", 1000)} {
		result := manyBoards(1, 100)
		result.Boards[0].Entries[50].Model = name
		got := write(t, report.Leaderboard(result), report.FormatTable, report.Options{})
		if !strings.Contains(got, name) || len(got) > len(name)+20_000 {
			t.Errorf("got %d bytes, starting\n%.1000s", len(got), got)
		}
	}
}

func TestOneSliceOfAgreementShowsItsLabels(t *testing.T) {
	if got := write(t, documents("")["agreement"], report.FormatTable, report.Options{Slice: "topic=Games"}); !strings.Contains(got, "Precision") {
		t.Errorf("got\n%s", got)
	}
}
