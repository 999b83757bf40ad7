package report_test

import (
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
)

// historyResult has no votes in 2024-04. In it ash rises, beta retires, cedar is idle in the last period,
// newcomer enters, and island and atoll meet only each other.
func historyResult(tail string) *leaderboard.Result {
	result := &leaderboard.Result{
		Schema: leaderboard.Schema, Method: defaultMethod(), WinRates: []leaderboard.WinRate{}, Warnings: warnings(),
		Changes:   []leaderboard.Change{{Model: "ash" + tail, Since: "2024-03", Gap: 238.4, Z: 5.6, P: 1e-7}},
		Unchanged: []string{"atoll" + tail, "beta" + tail, "cedar" + tail, "island" + tail},
	}
	result.Method.Every = leaderboard.EveryMonth
	for i, value := range []string{"2024-01", "2024-02", "2024-03", "2024-05", "2024-06"} {
		board := leaderboard.Board{
			Dimension: leaderboard.DimensionPeriod, Value: value, Groups: 2, Warnings: warnings(),
		}
		add := func(group int, model string, ratings []float64, played []int64) {
			votes := int64(0)
			for _, n := range played[:i+1] {
				votes += n
			}
			if votes > 0 {
				e := entry(group, 1, model+tail, ratings[i], 20, votes)
				e.PeriodVotes = &played[i]
				board.Entries, board.Votes = append(board.Entries, e), board.Votes+votes/2
			}
		}
		add(1, "beta", []float64{1200, 1210, 1211, 1212, 1213}, []int64{100, 100, 0, 0, 0})
		add(1, "ash", []float64{950, 960, 1050, 1100, 1120}, []int64{100, 100, 100, 100, 4})
		add(1, "cedar", []float64{1000, 1004, 998, 1001, 1000}, []int64{100, 100, 100, 100, 0})
		add(1, "newcomer", []float64{0, 0, 0, 0, 999}, []int64{0, 0, 0, 0, 4})
		add(2, "island", []float64{0, 0, 1300, 1310, 1320}, []int64{0, 0, 40, 40, 2})
		add(2, "atoll", []float64{0, 0, 700, 690, 680}, []int64{0, 0, 40, 40, 2})
		result.Boards = append(result.Boards, board)
	}
	overall := result.Boards[len(result.Boards)-1]
	overall.Dimension, overall.Value = leaderboard.DimensionOverall, "all"
	result.Boards = slices.Insert(result.Boards, 0, overall)
	return result
}

func TestAHistoryStillShowsItsBoards(t *testing.T) {
	d := documents("")["history"]
	february := report.Options{Slice: "period=2024-02"}
	mentions(t, write(t, d, report.FormatTable, february), true, "period: 2024-02", "1210")
	mentions(t, write(t, d, report.FormatSVG, february), false, "<polyline", "island")
	mentions(t, write(t, d, report.FormatSVG, report.Options{Plot: report.PlotIntervals}), true, "Overall")
	mentions(t, write(t, d, report.FormatTable, report.Options{Wide: true}), false, "do not compare across")

	sliced := historyResult("") // as rank --by period gives
	sliced.Method.Every = ""
	mentions(t, write(t, report.Leaderboard(sliced), report.FormatTable, report.Options{}), false, "over time", "rose")
}

func TestNoChangeIsToldApartFromNoTest(t *testing.T) {
	result := historyResult("")
	for want, changes := range map[string][]leaderboard.Change{"No model changed": {}, "not tested": nil} {
		result.Changes = changes
		mentions(t, write(t, report.Leaderboard(result), report.FormatTable, report.Options{}), true, want)
	}
}

func TestAHistorySaysHowFarItsSearchWent(t *testing.T) {
	for want, edit := range map[string]func(*leaderboard.Result){
		`Too few votes to test: "newcomer".`: func(*leaderboard.Result) {},
		"No model has votes enough":          func(r *leaderboard.Result) { r.Changes, r.Unchanged = r.Changes[:0], []string{} },
		"the clearest 10 of 30":              func(r *leaderboard.Result) { r.Changes = slices.Repeat(r.Changes, 30) },
		"there may be more":                  func(r *leaderboard.Result) { r.Changes, r.Unchanged = slices.Repeat(r.Changes, 10), nil },
	} {
		result := historyResult("")
		edit(result)
		mentions(t, write(t, report.Leaderboard(result), report.FormatTable, report.Options{Brief: true}), true, want)
	}
}

func TestLinesLieWhereTheAxesSay(t *testing.T) {
	d, options := documents("")["history"], report.Options{Top: 1}
	var plot struct {
		Lines []struct {
			Points string `xml:"points,attr"`
		} `xml:"svg>polyline"`
	}
	if err := xml.Unmarshal([]byte(write(t, d, report.FormatSVG, options)), &plot); err != nil {
		t.Fatal(err)
	}
	p := draw(t, d, options)
	const baseline = 4 // how far a label's foot lies below its middle
	low, high := p.find(t, "1000").Y-baseline, p.find(t, "1100").Y-baseline
	january, june := p.find(t, "2024-01").X, p.find(t, "2024-06").X
	var got [][]string
	for _, line := range plot.Lines {
		var points []string
		for point := range strings.FieldsSeq(line.Points) {
			var x, y float64
			if _, err := fmt.Sscanf(point, "%f,%f", &x, &y); err != nil {
				t.Fatal(err)
			}
			month, rating := 1+5*(x-january)/(june-january), 1000+100*(y-low)/(high-low)
			points = append(points, fmt.Sprintf("%.1f: %.0f", month, rating))
		}
		got = append(got, points)
	}
	want := [][]string{{"1.0: 950", "2.0: 960", "3.0: 1050"}, {"5.0: 1100", "6.0: 1120"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// crowdedHistory has 40 models of nearly one rating, of which model-39 fell, and model-38 led until it retired.
func crowdedHistory(every leaderboard.Period, periods ...string) *report.Document {
	result := &leaderboard.Result{Method: defaultMethod()}
	result.Method.Every = every
	result.Changes = []leaderboard.Change{{Model: "model-39", Since: periods[1], Gap: -90}}
	for i, value := range append(periods, "all") {
		board := leaderboard.Board{Dimension: leaderboard.DimensionPeriod, Value: value}
		for m := range 40 {
			e := entry(1, m%38+1, fmt.Sprintf("model-%02d", m), 1000-float64(m)/10, 20, 100)
			e.PeriodVotes = new(int64(100))
			if m == 38 {
				e.Rating, e.PeriodVotes = 1100, new(max(100-100*int64(i), 0))
			}
			board.Entries = append(board.Entries, e)
		}
		result.Boards = append(result.Boards, board)
	}
	result.Boards[len(periods)].Dimension = leaderboard.DimensionOverall
	return report.Leaderboard(result)
}

func TestAPlotPicksAFewModelsAndKeepsTheirLabelsApart(t *testing.T) {
	d := crowdedHistory(leaderboard.EveryYear, "2022", "2023", "2024")
	svg := write(t, d, report.FormatSVG, report.Options{})
	mentions(t, svg, true, "7 of 40 models", "model-00", "model-04", "model-38")
	mentions(t, svg, true, "model-39 fell by about 90 points from 2023")
	mentions(t, svg, false, "model-05")

	var heights []float64
	for _, l := range draw(t, d, report.Options{Top: 30}).Texts {
		if strings.HasPrefix(l.Text, "model-") {
			heights = append(heights, l.Y)
		}
	}
	closest := math.Inf(1)
	for i := 1; i < len(heights); i++ {
		closest = min(closest, heights[i]-heights[i-1])
	}
	if len(heights) != 30 || closest < 15 {
		t.Errorf("the labels stand at %v", heights)
	}
}

func TestTheAxisOfTimeHasRoundLabels(t *testing.T) {
	for _, test := range []struct {
		every             leaderboard.Period
		first, last, want string
	}{
		{leaderboard.EveryYear, "1872", "2026", "1880 1900 1920 1940 1960 1980 2000 2020"},
		{leaderboard.EveryQuarter, "2023-Q4", "2024-Q2", "2023-Q4 2024-Q1 2024-Q2"},
		{leaderboard.EveryMonth, "2019-11", "2025-02", "2020 2021 2022 2023 2024 2025"},
		{leaderboard.EveryWeek, "2024-08-05", "2024-08-19", "2024-08-05 2024-08-12 2024-08-19"},
		{leaderboard.EveryDay, "2023-12-20", "2024-10-30", "2024-01 2024-03 2024-05 2024-07 2024-09"},
	} {
		var got []string
		texts := draw(t, crowdedHistory(test.every, test.first, test.last), report.Options{}).Texts
		axis := picture{Texts: texts}.find(t, strings.Fields(test.want)[0]).Y
		for _, l := range texts {
			if l.Y == axis {
				got = append(got, l.Text)
			}
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("by %s: %v", test.every, got)
		}
	}
}

func TestAModelThatStopsPlayingIsNotCurrent(t *testing.T) {
	for _, options := range []leaderboard.HistoryOptions{{}, {Window: 1}, {Window: 3}, {HalfLife: 2}} {
		tally := leaderboard.NewTally(leaderboard.TallyOptions{Every: leaderboard.EveryMonth})
		for i := range 160 {
			vote := leaderboard.Vote{A: "ash", B: "elm", Outcome: leaderboard.Tie}
			vote.Time = time.Date(2024, time.Month(1+i/40), 1, 0, 0, 0, 0, time.UTC)
			if i < 80 && i%2 == 0 {
				vote.B = "old"
			}
			if err := tally.Add(vote); err != nil {
				t.Fatal(err)
			}
		}
		result, err := leaderboard.History(t.Context(), tally, options)
		if err != nil {
			t.Fatal(err)
		}
		if got := *result.Board(leaderboard.DimensionPeriod, "2024-02").Entry("old").PeriodVotes; got != 20 {
			t.Errorf("%+v: %d votes in the period", options, got)
		}
		table := write(t, report.Leaderboard(result), report.FormatTable, report.Options{})
		_, retired, _ := strings.Cut(table, "its last vote\n")
		row, _, _ := strings.Cut(retired, "\n")
		if !strings.HasPrefix(row, "old ") || !strings.HasSuffix(row, "2024-02") {
			t.Errorf("%+v:\n%s", options, table)
		}
	}
}
