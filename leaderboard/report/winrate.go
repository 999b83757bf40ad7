package report

import (
	"slices"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/winrate"
)

// WinRates returns the document of win rates against a baseline.
// Its tidy table has one row for each model on each board.
func WinRates(result *winrate.Result) *Document {
	if result == nil {
		return &Document{}
	}
	return &Document{result: winRates{result}}
}

type winRates struct{ *winrate.Result }

func (r winRates) warnings() []leaderboard.Warning { return r.AllWarnings() }

func (r winRates) describe(format Format, options Options) (*view.Document, error) {
	d := &view.Document{
		Kind:   "Win rates",
		Sliced: true,
		Legend: "A win rate is a model's share of wins against the baseline, a tie being half a win. " +
			"The baseline stands at 50%.",
		MarkLegend: provisionalLegend,
		Warnings:   warningsOf(r.Warnings),
		Method:     winRateFacts(r.Result),
		Models:     view.NewModels(r.Method.Fields, r.Models),
	}
	if controls := r.Method.Controls; len(controls) > 0 {
		d.Legend = "A controlled rate is a model's chance of beating the baseline where the two answers are alike in " +
			message.List(controls) + ". The plain rate is its share of wins. The baseline stands at 50%."
	}
	differs := func(b winrate.Board) bool { return b.Baseline != r.Boards[0].Baseline }
	severalBaselines := slices.ContainsFunc(r.Boards, differs)
	for _, board := range r.Boards {
		section := newSection(board.Dimension, board.Value, board.Warnings)
		section.Summary = view.Join(message.Count(board.Votes, "vote"), message.Count(len(board.Entries), "model"))
		if severalBaselines {
			section.Value += " vs " + board.Baseline
			section.Heading += " vs " + board.Baseline
		} else {
			section.Summary = view.Join(section.Summary, "against "+board.Baseline)
		}
		section.Tables = []view.Table{winRateTable(&board, r.Method.Level)}
		if len(board.Coefficients) > 0 {
			method := &leaderboard.Method{Level: r.Method.Level, Controls: r.Method.Controls}
			section.Tables = append(section.Tables, coefficientTable(board.Coefficients, method))
		}
		d.Sections = append(d.Sections, section)
	}
	if format.isGraphic() {
		d.Heatmaps = view.ScoreHeatmaps(d.Sections, fewVotes)
	}
	if format == FormatHTML {
		winRatePage(d, r.Result)
	}
	return d, arrange(d, format, options)
}

func winRateTable(board *winrate.Board, level float64) view.Table {
	type entry = winrate.Entry
	entries := board.Entries
	rates := estimatesOf(entries, func(e *entry) (_, _, _ *float64) { return &e.WinRate, e.Lower, e.Upper })
	heading := "Win rate"
	var plain view.Column
	if len(board.Coefficients) > 0 {
		heading = "Controlled rate"
		plain = figures("Plain", entries, percent, func(e *entry) float64 { return orNaN(e.RawWinRate) }).
			Explained("The share of wins, with no control")
		plain.Plotted = true
	}
	rate, interval, bar := rates.columns(heading, level, percent)
	rate = rate.Marked(func(row int) bool { // the baseline's 50% is no estimate
		return entries[row].Votes < estimate.ProvisionalVotes && entries[row].Model != board.Baseline
	})
	var prompts view.Column
	if slices.ContainsFunc(entries, func(e entry) bool { return e.Prompts != e.Votes }) {
		prompts = figures("Prompts", entries, counted, func(e *entry) int64 { return e.Prompts })
	}
	return view.NewTable("",
		view.Figures(view.Rank, "Rank", numbers(entries, func(e *entry) int { return e.Rank }), whole),
		names("Model", entries, func(e *entry) string { return e.Model }),
		rate, interval, bar, plain, prompts.AsMinor(),
		figures("Votes", entries, counted, func(e *entry) int64 { return e.Votes }).AsMinor(),
		rareCounts("Unjudged", entries, func(e *entry) int64 { return e.Unjudged }).AsMinor().
			Explained("Judgments left out because a game has no verdict"),
	)
}
