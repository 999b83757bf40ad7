package report_test

import (
	"bytes"
	"fmt"
	"math"
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/agreement"
	"github.com/btrank/btrank/leaderboard/pairing"
	"github.com/btrank/btrank/leaderboard/report"
	"github.com/btrank/btrank/leaderboard/winrate"
)

// The results here are written by hand, so that the expected output does not follow the statistics.
// Each takes a tail, which it appends to every text that a user could have chosen.

// awkwardNames would each do harm in some format if they were written as they are.
var awkwardNames = []string{
	"<script>alert(1)</script>", "</script><img src=x onerror=alert(1)>", "<!--<script>", "]]>", `"'&amp;`, "%%script%%",
	"a|b", `a\|b`, "=1+1", `\input{x}`, `\end{tabular}`, "^^5cinput", "_a_ *b* ~~c~~", "[x](y) ![z](y)", "`code`", "$x$ & #1 100% {}",
	"www.example.com https://example.com a@example.com", "two\nlines\r\n- item\ttab", "\x1b[2J\x1b]0;title\a", "\u009b31m", "\u202eevil\u2066",
	"\x00\u2028\uffff", "通义千问", "نموذج جيس", "Curaçao Łódź þ", "🦙",
}

var allFormats = []report.Format{
	report.FormatTable, report.FormatJSON, report.FormatCSV, report.FormatMarkdown, report.FormatHTML, report.FormatSVG, report.FormatLaTeX,
}

// documents returns one document of each kind, by the name in its schema, and a history.
func documents(tail string) map[string]*report.Document {
	return map[string]*report.Document{
		"leaderboard": report.Leaderboard(leaderboardResult(tail)),
		"history":     report.Leaderboard(historyResult(tail)),
		"winrate":     report.WinRates(winRateResult(tail)),
		"agreement":   report.Agreement(agreementResult(tail)),
		"comparison":  report.Comparison(comparisonResult(tail)),
		"pairs":       report.Pairs(pairingResult(tail)),
		"decision":    report.Decision(decisionResult(tail)),
		"audit":       report.Audit(auditResult(tail)),
	}
}

func write(tb testing.TB, d *report.Document, format report.Format, options report.Options) string {
	tb.Helper()
	var out bytes.Buffer
	if err := d.Write(&out, format, options); err != nil {
		tb.Fatalf("%s with %+v: %v", format, options, err)
	}
	return out.String()
}

func warnings(messages ...string) []leaderboard.Warning {
	list := []leaderboard.Warning{}
	for _, message := range messages {
		list = append(list, leaderboard.Warning{Code: leaderboard.WarnSkippedRows, Message: message, Models: []string{}})
	}
	return list
}

func entry(group, rank int, model string, rating, margin float64, votes int64) leaderboard.Entry {
	return leaderboard.Entry{
		Rank: rank, RankBest: new(max(1, rank-1)), RankWorst: new(rank), Group: group, Model: model,
		Rating: rating, Lower: new(rating - margin), Upper: new(rating + margin), Estimate: rating, StdError: new(margin / 2),
		Votes: votes, Wins: votes / 2, Losses: votes - votes/2, WinRate: 0.5,
	}
}

func defaultMethod() leaderboard.Method {
	return leaderboard.Method{
		Name: leaderboard.BradleyTerry, Ties: leaderboard.TiesHalf, Intervals: leaderboard.IntervalsBootstrap,
		Resamples: 100, Level: 0.95, Seed: 1, RankBy: leaderboard.RankByMedian,
	}
}

func leaderboardResult(tail string) *leaderboard.Result {
	zeta, beta, gamma, language := "zeta-4o.mini"+tail, "beta"+tail, "gamma"+tail, "language"+tail
	board := func(dimension, value string, entries ...leaderboard.Entry) leaderboard.Board {
		return leaderboard.Board{Dimension: dimension, Value: value, Votes: 1500, Groups: 1, Entries: entries, Warnings: warnings()}
	}
	overall := board("overall", "all",
		entry(1, 1, zeta, 1120.4, 30, 950), entry(1, 2, beta, 1000, 45, 1200), entry(1, 3, gamma, 879.6, 60, 810),
		entry(2, 1, "island"+tail, 1050, 120, 20), entry(2, 2, "atoll"+tail, 950, 120, 20))
	overall.Groups, overall.Warnings = 2, warnings("The models fall into 2 groups that never meet."+tail)
	overall.Coefficients = []leaderboard.Coefficient{
		{Name: "length" + tail, Estimate: 0.25, Lower: new(0.2), Upper: new(0.3), StdError: new(0.025)},
		{Name: "position", Estimate: -0.01, Lower: new(-0.05), Upper: new(0.03), StdError: new(0.02)},
	}
	overall.HeadToHead = []leaderboard.HeadToHead{
		{
			A: zeta, B: beta, WinsA: 40, WinsB: 20, Ties: 5, BothBad: 2, PA: 0.6667,
			Gap: 120.4, GapLower: new(60.0), GapUpper: new(180.0), Ahead: leaderboard.AheadA,
		},
		{
			A: beta, B: gamma, WinsA: 4, WinsB: 2, PA: 0.6667,
			Gap: 120.4, GapLower: new(-15.0), GapUpper: new(250.0), Ahead: leaderboard.AheadNeither,
		},
	}
	inGo := board(language, "Go"+tail, entry(1, 1, gamma, 1060, 80, 90), entry(1, 2, zeta, 940, 80, 90))
	inGo.Warnings = warnings("another warning of the same kind")
	method := defaultMethod()
	method.Controls, method.PositionBias, method.Where = []string{"length" + tail}, true, []string{"turn=1" + tail}
	return &leaderboard.Result{
		Schema: leaderboard.Schema, Method: method, Input: leaderboard.Input{Rows: 1503, Used: 1500, Votes: 1500, Skipped: 3},
		Boards: []leaderboard.Board{
			overall,
			board("matched", language, entry(1, 1, zeta, 1100, 40, 500), entry(1, 2, beta, 900, 40, 500)),
			inGo,
			board(language, "C++"+tail, entry(1, 1, beta, 1010, 90, 70), entry(1, 2, zeta, 990, 90, 70)),
		},
		WinRates: []leaderboard.WinRate{
			{Dimension: language, Value: "Go" + tail, Model: gamma, Votes: 90, WinRate: 0.71},
			{Dimension: language, Value: "Go" + tail, Model: zeta, Votes: 90, WinRate: 0.29},
			{Dimension: language, Value: "C++" + tail, Model: beta, Votes: 70, WinRate: 0.53},
		},
		Warnings: warnings(tail + "3 rows were skipped."),
	}
}

// manyBoards returns a result of the given size.
func manyBoards(boards, models int) *leaderboard.Result {
	result := &leaderboard.Result{Schema: leaderboard.Schema, Method: defaultMethod()}
	for b := range boards {
		board := leaderboard.Board{Dimension: "topic", Value: fmt.Sprint("topic-", b), Votes: 4731, Groups: 1}
		if b == 0 {
			board.Dimension, board.Value = "overall", "all"
		}
		for m := range models {
			name := fmt.Sprintf("model-%05d", m)
			board.Entries = append(board.Entries, entry(1, m+1, name, 1300-600*float64(m)/float64(models), 40+20*math.Sin(float64(m+b)), int64(900+m)))
			if b > 0 {
				result.WinRates = append(result.WinRates, leaderboard.WinRate{Dimension: "topic", Value: board.Value, Model: name, Votes: 9, WinRate: 0.5})
			}
		}
		result.Boards = append(result.Boards, board)
	}
	return result
}

func winRateResult(tail string) *winrate.Result {
	board := func(dimension, value string, rate float64) winrate.Board {
		return winrate.Board{Dimension: dimension, Value: value, Baseline: "base" + tail, Votes: 1000, Warnings: warnings(), Entries: []winrate.Entry{
			{Rank: 1, Model: "zeta" + tail, WinRate: rate, Lower: new(rate - 0.04), Upper: new(rate + 0.04), Prompts: 500, Votes: 1000, Unjudged: 2},
			{Rank: 2, Model: "base" + tail, WinRate: 0.5, Prompts: 500, Votes: 1000},
		}}
	}
	return &winrate.Result{
		Schema: winrate.Schema, Method: winrate.Method{StrongWeight: 3, Resamples: 100, Level: 0.95, Seed: 1, Cluster: "prompt" + tail},
		Boards: []winrate.Board{board("overall", "all", 0.625), board("topic", "Games"+tail, 0.8)}, Warnings: warnings(),
	}
}

func agreementResult(tail string) *agreement.Result {
	score := func(x float64) agreement.Score {
		return agreement.Score{Estimate: &x, Lower: new(x - 0.05), Upper: new(x + 0.05)}
	}
	yes, no := "yes"+tail, "no"+tail
	scores := func(judge, dimension, value string, accuracy float64) agreement.Scores {
		return agreement.Scores{
			Reference: "people" + tail, Judge: judge + tail, Dimension: dimension, Value: value, Items: 100, Missing: 4,
			Accuracy: score(accuracy), BalancedAccuracy: score(0.7), MacroF1: score(0.69), Kappa: score(0.4),
			Classes: []agreement.Class{{Label: yes, Precision: new(0.8), Recall: new(0.75), F1: 0.774, Support: 60}, {Label: no, Recall: new(0.0), Support: 40}},
			Confusion: []agreement.Cell{
				{Reference: yes, Judge: yes, Items: 45}, {Reference: yes, Judge: no, Items: 15},
				{Reference: no, Judge: yes, Items: 10}, {Reference: no, Judge: no, Items: 30},
			},
		}
	}
	return &agreement.Result{
		Schema: agreement.Schema,
		Method: agreement.Method{On: []string{"id"}, Label: []string{"label"}, BothBad: "tie", Invalid: "wrong", Resamples: 100, Level: 0.95},
		Results: []agreement.Scores{
			scores("zeta", "overall", "all", 0.75), scores("beta", "overall", "all", 0.62),
			scores("zeta", "topic", "Games"+tail, 0.9), scores("beta", "topic", "Games"+tail, 0.4),
		},
		Differences: []agreement.Difference{{Left: "zeta" + tail, Right: "beta" + tail, Dimension: "overall", Value: "all", Items: 96, Accuracy: score(0.13)}},
		Warnings:    warnings(),
	}
}

func comparisonResult(tail string) *agreement.Comparison {
	pair := func(right string) agreement.Correlation {
		return agreement.Correlation{
			Left: "may" + tail, Right: right + tail, Shared: 2, Spearman: new(-1.0), Kendall: new(-1.0), OnlyLeft: []string{}, OnlyRight: []string{"new" + tail},
			Moves: []agreement.Move{
				{Model: "zeta" + tail, RankLeft: 2, RankRight: 1, Places: 1, RatingChange: new(12.5), NewVotes: new(int64(1200))},
				{Model: "beta" + tail, RankLeft: 1, RankRight: 3, Places: -1, RatingChange: new(-12.5)},
			},
		}
	}
	return &agreement.Comparison{Schema: agreement.ComparisonSchema, Results: []agreement.Correlation{pair("june"), pair("july")}, Warnings: warnings()}
}

func pairingResult(tail string) *pairing.Result {
	a, b, c := "beta"+tail, "gamma"+tail, "zeta"+tail
	return &pairing.Result{
		Schema: pairing.Schema, Method: pairing.Method{Strategy: pairing.StrategyWeights, Seed: 1},
		Models:        []pairing.Model{{Model: a, Weight: 1, P: 0.6}, {Model: b, Weight: 1, P: 0.6}, {Model: c, Weight: 2, P: 0.8}},
		Probabilities: []pairing.Probability{{A: a, B: c, P: 0.4}, {A: b, B: c, P: 0.4}, {A: a, B: b, P: 0.2}},
		Draws:         []pairing.Pair{{A: c, B: a}, {A: a, B: b}},
		Warnings:      warnings(),
	}
}

// style is a format with options that suit it.
type style struct {
	format  report.Format
	options report.Options
}

// everyStyle returns each way of writing. Some do not suit every document.
func everyStyle(title string) []style {
	styles := []style{{report.FormatJSON, report.Options{}}, {report.FormatCSV, report.Options{}}, {report.FormatHTML, report.Options{Title: title}}}
	for _, format := range []report.Format{report.FormatTable, report.FormatMarkdown, report.FormatLaTeX} {
		styles = append(styles, style{format, report.Options{Title: title}}, style{format, report.Options{Wide: true}}, style{format, report.Options{Top: 1}})
	}
	for _, plot := range []report.Plot{report.PlotIntervals, report.PlotHeatmaps, report.PlotHeadToHead} {
		styles = append(styles, style{report.FormatSVG, report.Options{Title: title, Plot: plot}}, style{report.FormatSVG, report.Options{Plot: plot, Slice: "matched", Top: 1}})
	}
	styles = append(styles, style{report.FormatSVG, report.Options{Title: title}})
	styles = append(styles, style{report.FormatTable, report.Options{Title: title, Brief: true}})
	return append(styles, style{report.FormatTable, report.Options{Width: 1, Wide: true}}, style{report.FormatTable, report.Options{Width: 30}})
}
