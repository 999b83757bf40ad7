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
	return newDocument(result, winRates{result})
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
		Method:     r.facts(),
		Guide:      view.Guide{Profiles: true},
		Models:     view.NewModels(r.Method.Fields, r.Models),
	}
	if controls := r.Method.Controls; len(controls) > 0 {
		d.Legend = "A controlled rate is a model's chance of beating the baseline where the two answers are alike in " +
			message.List(controls) + ". The plain rate is its share of wins. The baseline stands at 50%."
	}
	differs := func(b winrate.Board) bool { return b.Baseline != r.Boards[0].Baseline }
	severalBaselines := slices.ContainsFunc(r.Boards, differs)
	for _, board := range r.Boards {
		section := newSection(board.Dimension, board.Value)
		section.Size, section.Unit, section.Warnings = board.Votes, "vote", warningsOf(board.Warnings)
		section.Summary = view.Join(message.Count(board.Votes, "vote"), message.Count(len(board.Entries), "model"))
		if severalBaselines {
			section.Value += " vs " + board.Baseline
			section.Heading += " vs " + board.Baseline
		} else {
			section.Summary = view.Join(section.Summary, "against "+board.Baseline)
		}
		section.About = "Each model is scored against " + message.Quote(board.Baseline) + ", the baseline, at 50%."
		section.Badges = map[string]view.Badge{board.Baseline: view.Baseline}
		section.NoVerdict = "Win rates against a baseline test no pairs."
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
		plain = figures("Plain", entries, percent, func(e entry) float64 { return orNaN(e.RawWinRate) }).
			Explained("The share of wins, with no control")
		plain.Plotted = true
	}
	rate, interval, bar := rates.columns(heading, level, percent)
	bar.Scale.Reference = new(0.5)
	rate = rate.Marked(func(row int) bool { // the baseline's 50% is no estimate
		return entries[row].Votes < estimate.ProvisionalVotes && entries[row].Model != board.Baseline
	})
	var prompts view.Column
	if slices.ContainsFunc(entries, func(e entry) bool { return e.Prompts != e.Votes }) {
		prompts = figures("Prompts", entries, counted, func(e entry) int64 { return e.Prompts })
	}
	return view.NewTable("",
		view.Figures(view.Rank, "Rank", numbers(entries, func(e entry) int { return e.Rank }), whole),
		names("Model", entries, func(e entry) string { return e.Model }),
		rate, interval, bar, plain, prompts.AsMinor(),
		figures("Votes", entries, counted, func(e entry) int64 { return e.Votes }).AsMinor(),
		rareCounts("Unjudged", entries, func(e entry) int64 { return e.Unjudged }).AsMinor().
			Explained("Judgments left out because a game has no verdict"),
	)
}

func (r winRates) facts() []view.Fact {
	var f facts
	m := &r.Method
	for _, board := range r.Boards {
		f.add(board.Dimension == leaderboard.DimensionOverall, "Win rates", "Win rates against %s rest on %s.",
			message.Quote(board.Baseline), message.Count(board.Votes, "vote"))
	}
	f.add(true, "Win rates", "A tie is half a win.")
	controlled := len(m.Controls) > 0
	f.add(!controlled, "Win rates", "Each model is scored against the baseline alone, so adding one moves no other.")
	f.add(controlled, "Win rates", "One Bradley–Terry model is fitted to all the votes, and a controlled rate is "+
		"its chance of winning where the two answers are alike in %s.", message.List(m.Controls))
	f.add(m.Hidden > 0, "Win rates", "Measured but not shown: %s.", message.Count(m.Hidden, "model"))
	f.add(true, "Win rates", "A strong verdict weighs %g times a plain one.", m.StrongWeight)
	f.add(m.KeepJudge, "Win rates", "A model that is also the judge is kept.")
	if controlled {
		f.resampling(m.Resamples, m.Level, m.Seed, "votes", "")
		f.add(m.Resamples > 0 && m.Cluster != "", "Intervals",
			"They allow for dependence among the votes that share %s.", message.Quote(m.Cluster))
	} else {
		f.resampling(m.Resamples, m.Level, m.Seed, "votes", m.Cluster)
	}
	f.only(m.Only)
	f.reading(&m.Reading, &r.Input)
	return f.withVersion(r.Version)
}

func (r winRates) tidy() *leaderboard.Table {
	type row = child[winrate.Board, winrate.Entry]
	t := newTidy(winrate.Schema, flatten(r.Boards, func(b *winrate.Board) []winrate.Entry { return b.Entries }))
	t.text("dimension", func(x row) string { return x.parent.Dimension })
	t.text("value", func(x row) string { return x.parent.Value })
	t.text("baseline", func(x row) string { return x.parent.Baseline })
	t.integer("rank", func(x row) int64 { return int64(x.item.Rank) })
	t.text("model", func(x row) string { return x.item.Model })
	t.number("win_rate", func(x row) float64 { return x.item.WinRate })
	t.number("lower", func(x row) float64 { return orNaN(x.item.Lower) })
	t.number("upper", func(x row) float64 { return orNaN(x.item.Upper) })
	t.integer("prompts", func(x row) int64 { return x.item.Prompts })
	t.integer("votes", func(x row) int64 { return x.item.Votes })
	t.integer("unjudged", func(x row) int64 { return x.item.Unjudged })
	if len(r.Method.Controls) > 0 {
		t.number("raw_win_rate", func(x row) float64 { return orNaN(x.item.RawWinRate) })
	}
	return withFields(t.table, r.Method.Fields, r.Models)
}
