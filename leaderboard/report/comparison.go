package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/agreement"
)

// Comparison returns the document of a comparison of boards.
// Its tidy table has one row for each shared model of each pair of boards.
func Comparison(result *agreement.Comparison) *Document {
	return newDocument(result, comparison{result})
}

type comparison struct{ *agreement.Comparison }

func (r comparison) warnings() []leaderboard.Warning { return r.Warnings }

func (r comparison) describe(format Format, options Options) (*view.Document, error) {
	d := &view.Document{
		Kind: "Comparison of boards",
		Legend: "A correlation of 1 means the same order. " +
			"Places count the shared models alone, so an entrant moves nobody.",
		Warnings: warningsOf(r.Warnings),
		Method:   r.facts(),
	}
	if len(r.Results) > 1 {
		section := overallSection("Overall", message.Count(len(r.Results), "pair")+" of boards")
		section.Tables = []view.Table{correlationTable(r.Results)}
		d.Sections = append(d.Sections, section)
	}
	for _, pair := range r.Results {
		title := pair.Left + " vs " + pair.Right
		section := view.Section{Dimension: "pair", Value: title, Heading: title}
		section.Summary = message.Count(pair.Shared, "shared model")
		if pair.Spearman != nil && pair.Kendall != nil {
			section.Summary = view.Join(section.Summary,
				"Spearman "+correlation.Format(*pair.Spearman), "Kendall "+correlation.Format(*pair.Kendall))
		}
		section.Late = func() []view.Table { return []view.Table{moveTable(&pair)} }
		d.Sections = append(d.Sections, section)
	}
	err := arrange(d, format, options)
	if err == nil && format == FormatHTML {
		comparisonPage(d, r.Results)
	}
	return d, err
}

func correlationTable(pairs []agreement.Correlation) view.Table {
	type pair = agreement.Correlation
	rho := estimatesOf(pairs, func(p *pair) (_, _, _ *float64) { return p.Spearman, nil, nil })
	spearman, _, bar := rho.columns("Spearman", 0, correlation)
	bar.Scale.Ends, bar.Scale.Reference = view.Numbers{-1, 1}, new(0.0) // the whole range that it can have
	return view.NewTable("",
		names("First", pairs, func(p pair) string { return p.Left }),
		names("Second", pairs, func(p pair) string { return p.Right }),
		spearman, bar,
		figures("Kendall", pairs, correlation, func(p pair) float64 { return orNaN(p.Kendall) }),
		figures("Shared", pairs, counted, func(p pair) int { return p.Shared }).AsMinor(),
	)
}

func moveTable(pair *agreement.Correlation) view.Table {
	type move = agreement.Move
	moves := pair.Moves
	places := numbers(moves, func(m move) int { return m.Places })
	changes := numbers(moves, func(m move) float64 { return orNaN(m.RatingChange) })
	style := effect // scores may be win rates, which change by less than 1
	if slices.ContainsFunc(changes, func(x float64) bool { return math.Abs(x) > 1 }) {
		style = signedPoints
	}
	score, bar := view.Figures(view.Score, "Change", changes, style), barsFromZero("Change", changes, style)
	if score.IsEmpty() {
		bar = barsFromZero("Places", places, change)
	}
	ranks := numbers(moves, func(m move) int { return m.RankRight })
	newVotes := numbers(moves, func(m move) float64 { return orNaN(m.NewVotes) })
	if pair.DifferentSlices {
		newVotes = nil
	}
	table := view.NewTable("",
		view.Figures(view.Rank, "Rank", ranks, whole).Explained("On "+pair.Right),
		figures("Was", moves, whole, func(m move) int { return m.RankLeft }).Explained("The rank on "+pair.Left),
		names("Model", moves, func(m move) string { return m.Model }),
		view.Figures(view.Figure, "Places", places, change).Explained("How far it rose among the shared models"),
		score, bar,
		view.Figures(view.Figure, "New votes", newVotes, view.Style{Grouped: true, Signed: true}).AsMinor(),
	)
	table.Note = fmt.Sprintf("Rank is on %s, and Was on %s.", pair.Right, pair.Left)
	if len(pair.OnlyLeft) > 0 {
		table.Note += fmt.Sprintf(" Only on %s: %s.", pair.Left, message.List(pair.OnlyLeft))
	}
	if len(pair.OnlyRight) > 0 {
		table.Note += fmt.Sprintf(" Only on %s: %s.", pair.Right, message.List(pair.OnlyRight))
	}
	return table
}

func (r comparison) facts() []view.Fact {
	var f facts
	f.add(true, "Correlations", "Boards are compared by Spearman's rho and Kendall's tau-b, "+
		"on the models that they share.")
	f.add(true, "Change", "A change is the second board's score less the first's, "+
		"once the shared models have the same mean on both.")
	return f.withVersion(r.Version)
}

func (r comparison) tidy() *leaderboard.Table {
	type row = child[agreement.Correlation, agreement.Move]
	rows := flatten(r.Results, func(c *agreement.Correlation) []agreement.Move { return c.Moves })
	t := newTidy(agreement.ComparisonSchema, rows)
	t.text("left", func(x row) string { return x.parent.Left })
	t.text("right", func(x row) string { return x.parent.Right })
	t.integer("shared", func(x row) int64 { return int64(x.parent.Shared) })
	t.number("spearman", func(x row) float64 { return orNaN(x.parent.Spearman) })
	t.number("kendall", func(x row) float64 { return orNaN(x.parent.Kendall) })
	t.text("model", func(x row) string { return x.item.Model })
	t.integer("rank_left", func(x row) int64 { return int64(x.item.RankLeft) })
	t.integer("rank_right", func(x row) int64 { return int64(x.item.RankRight) })
	t.integer("places", func(x row) int64 { return int64(x.item.Places) })
	t.number("rating_change", func(x row) float64 { return orNaN(x.item.RatingChange) })
	t.number("new_votes", func(x row) float64 { return orNaN(x.item.NewVotes) })
	return t.table
}

// comparisonPage leads each section with its correlations.
func comparisonPage(d *view.Document, pairs []agreement.Correlation) {
	ofPairs := d.Sections[len(d.Sections)-len(pairs):]
	for i := range ofPairs {
		lead, moves := correlationTable(pairs[i:i+1]), ofPairs[i].Tables[0]
		lead.Columns = slices.DeleteFunc(lead.Columns, func(c view.Column) bool { return c.Role == view.Name })
		moves.Caption = "How the models moved"
		ofPairs[i].Tables = []view.Table{lead, moves}
	}
	for i := range d.Sections {
		if kendall := d.Sections[i].Tables[0].Find(view.Figure); kendall != nil {
			kendall.Minor = true // which leaves a phone room for the axis
		}
	}
}
