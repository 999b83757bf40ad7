package report

import (
	"cmp"
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/pairing"
)

// maxPairsShown covers every pair of 10 models. More are for programs, which read JSON or CSV.
const maxPairsShown = 45

// Pairs returns the document of the pairs to show next. Its tidy table has one row for each draw,
// or for each pair if nothing was drawn.
func Pairs(result *pairing.Result) *Document {
	if result == nil {
		return &Document{}
	}
	return &Document{result: nextPairs{result}}
}

type nextPairs struct{ *pairing.Result }

func (r nextPairs) warnings() []leaderboard.Warning { return r.Warnings }

func (r nextPairs) describe(format Format, options Options) (*view.Document, error) {
	if len(r.Draws) > limit.DrawnRows {
		return nil, errTooLong(format)
	}
	section := newSection(leaderboard.DimensionOverall, "all", nil)
	section.Heading, section.Summary = "Pairs to show next", message.Count(len(r.Models), "model")
	section.Tables = []view.Table{pairingModelTable(r.Models)}
	switch {
	case len(r.Draws) > 0:
		draws := view.NewTable("Draws",
			names("Side A", r.Draws, func(p *pairing.Pair) string { return p.A }),
			names("Side B", r.Draws, func(p *pairing.Pair) string { return p.B }))
		draws.Uncut = true
		section.Tables = append(section.Tables, draws)
	case len(r.Probabilities) > 0:
		section.Tables = append(section.Tables, probabilityTable(r.Probabilities))
	}
	d := &view.Document{
		Kind:     "Pairs",
		Sections: []view.Section{section},
		Legend:   "A model's chance is that of being in a drawn pair, on either side.",
		Warnings: warningsOf(r.Warnings),
		Method:   pairingFacts(&r.Method, r.Input),
	}
	if format == FormatHTML {
		pairsPage(d)
	}
	return d, arrange(d, format, options)
}

func pairingModelTable(models []pairing.Model) view.Table {
	type model = pairing.Model
	models = slices.Clone(models)
	slices.SortStableFunc(models, func(a, b model) int { return cmp.Compare(b.P, a.P) })
	chances := numbers(models, func(m *model) float64 { return m.P })
	return view.NewTable("",
		names("Model", models, func(m *model) string { return m.Model }),
		view.Figures(view.Score, "Chance", chances, percent), barsFromZero("Chance", chances, percent),
		figures("Weight", models, view.Style{Decimals: 2}, func(m *model) float64 { return m.Weight }).AsMinor(),
		rareCounts("Votes", models, func(m *model) int64 { return m.Votes }).AsMinor(),
	)
}

func probabilityTable(all []pairing.Probability) view.Table {
	type pair = pairing.Probability
	pairs := all[:min(len(all), maxPairsShown)]
	table := view.NewTable("Likeliest pairs",
		names("A", pairs, func(p *pair) string { return p.A }),
		names("B", pairs, func(p *pair) string { return p.B }),
		figures("Chance", pairs, view.Style{Decimals: 3, Percent: true}, func(p *pair) float64 { return p.P }),
	)
	if len(pairs) < len(all) {
		table.Note = "JSON and CSV list all " + message.Count(len(all), "pair") + "."
	}
	return table
}
