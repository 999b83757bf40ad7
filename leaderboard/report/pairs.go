package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/pairing"
)

const (
	// maxPairsShown covers every pair of 10 models. More are for programs, which read JSON or CSV.
	maxPairsShown = 45
	// maxChancesPrinted keeps the answer on one screen.
	maxChancesPrinted = 10
	// Chances within this ratio of each other differ only by rounding.
	sameChance = 1 + 1e-9
)

// Pairs returns the document of the pairs to show next. Its tidy table has one row for each draw,
// or for each pair if nothing was drawn.
func Pairs(result *pairing.Result) *Document {
	return newDocument(result, nextPairs{result})
}

type nextPairs struct{ *pairing.Result }

func (r nextPairs) warnings() []leaderboard.Warning { return r.Warnings }

func (r nextPairs) describe(format Format, options Options) (*view.Document, error) {
	if len(r.Draws) > limit.DrawnRows {
		return nil, errTooLong(format)
	}
	section := overallSection("Pairs to show next", message.Count(len(r.Models), "model"))
	models := slices.Clone(r.Models)
	slices.SortStableFunc(models, func(a, b pairing.Model) int { return cmp.Compare(b.P, a.P) })
	section.Findings = []string{pairsAnswer(models, r.Probabilities)}

	pairs := r.Probabilities[:min(len(r.Probabilities), maxPairsShown)]
	if !format.isGraphic() {
		rows := cmp.Or(options.Top, maxChancesPrinted)
		models = likeliest(models, rows, func(m pairing.Model) float64 { return m.P })
		pairs = likeliest(r.Probabilities, rows, func(p pairing.Probability) float64 { return p.P })
	}
	if len(models) > 0 {
		section.Tables = append(section.Tables, pairingModelTable(models, len(r.Models)))
	}
	switch {
	case len(r.Draws) > 0:
		section.Tables = append(section.Tables, drawsTable(r.Draws))
	case len(pairs) > 0:
		section.Tables = append(section.Tables, probabilityTable(pairs, len(r.Probabilities)))
	}
	d := &view.Document{
		Kind:     "Pairs",
		Sections: []view.Section{section},
		Warnings: warningsOf(r.Warnings),
		Method:   r.facts(),
	}
	if len(models) > 0 {
		d.Legend = "A model's chance is that of being in a drawn pair, on either side."
	}
	if tables := section.Tables; format == FormatHTML && len(tables) > 1 { // the page puts the pairs first
		tables[0].Caption, tables[0].Note, d.Legend = "Models", d.Legend, ""
		slices.Reverse(tables)
	}
	return d, arrange(d, format, options)
}

// pairsAnswer says in a sentence what is drawn most. The likeliest models and pairs come first.
func pairsAnswer(models []pairing.Model, pairs []pairing.Probability) string {
	favoured := 1
	for favoured < len(models) && models[0].P <= sameChance*models[favoured].P {
		favoured++
	}
	switch {
	case len(models) == 0:
		return ""
	case favoured == len(models) && len(pairs) > 0 && pairs[0].P > sameChance*pairs[len(pairs)-1].P:
		return "Every model is as likely as any other, though some pairs are likelier."
	case favoured == len(models):
		return "Any pair will do: every model is as likely as any other."
	}
	who := message.List(lists.Map(models[:favoured], func(m pairing.Model) string { return m.Model }))
	subject := "it is"
	if favoured > 1 {
		subject = "each is"
	}
	if favoured > maxNamed {
		who = message.Integer(favoured) + " of the models"
	}
	return fmt.Sprintf("Show %s most: %s in %s of the pairs, where an even share would be %s.",
		who, subject, percent.Format(models[0].P), percent.Format(2/float64(len(models))))
}

// likeliest returns the first rows of a list by falling chance. It keeps all of a run of equal chances or none,
// and none of a list whose chances are all equal.
func likeliest[Row any](rows []Row, maxRows int, chance func(Row) float64) []Row {
	isAbove := func(i, j int) bool { return chance(rows[i]) > sameChance*chance(rows[j]) }
	if len(rows) > 0 && len(rows) <= maxRows && isAbove(0, len(rows)-1) {
		return rows
	}
	for end := min(maxRows, len(rows)-1); end > 0; end-- {
		if isAbove(end-1, end) {
			return rows[:end]
		}
	}
	return nil
}

func pairingModelTable(models []pairing.Model, all int) view.Table {
	type model = pairing.Model
	chances := numbers(models, func(m model) float64 { return m.P })
	table := view.NewTable("",
		names("Model", models, func(m model) string { return m.Model }),
		view.Figures(view.Score, "Chance", chances, percent), barsFromZero("Chance", chances, percent),
		figures("Weight", models, view.Style{Decimals: 2}, func(m model) float64 { return m.Weight }).AsMinor(),
		rareCounts("Votes", models, func(m model) int64 { return m.Votes }).AsMinor(),
	)
	if len(models) < all {
		table.Note = "JSON lists all " + message.Count(all, "model") + "."
	}
	return table
}

func probabilityTable(pairs []pairing.Probability, all int) view.Table {
	type pair = pairing.Probability
	table := view.NewTable("Likeliest pairs",
		names("A", pairs, func(p pair) string { return p.A }),
		names("B", pairs, func(p pair) string { return p.B }),
		figures("Chance", pairs, view.Style{Decimals: 3, Percent: true}, func(p pair) float64 { return p.P }),
	)
	table.Apart = true
	if len(pairs) < all {
		table.Note = "JSON and CSV list all " + message.Count(all, "pair") + "."
	}
	return table
}

func drawsTable(draws []pairing.Pair) view.Table {
	table := view.NewTable("Draws",
		names("Side A", draws, func(p pairing.Pair) string { return p.A }),
		names("Side B", draws, func(p pairing.Pair) string { return p.B }))
	table.Uncut = true
	return table
}

func (r nextPairs) facts() []view.Fact {
	var f facts
	m := &r.Method
	f.add(m.Strategy == pairing.StrategyWeights, "Strategy",
		"A pair's chance follows the product of its models' weights.")
	f.add(m.Strategy == pairing.StrategyAdaptive, "Strategy",
		"Pairs whose votes would narrow the intervals most are likelier.")
	f.add(m.Established > 0, "Strategy", "A newcomer weighs %g, which fades to 1 by %s.",
		m.NewcomerWeight, message.Count(m.Established, "vote"))
	f.add(true, "Strategy", "Draws use seed %d.", max(m.Seed, 0))
	f.reading(&m.Reading, r.Input)
	return f.withVersion(r.Version)
}

func (r nextPairs) tidy() *leaderboard.Table {
	if len(r.Draws) == 0 {
		t := newTidy(pairing.Schema, r.Probabilities)
		t.text("a", func(p pairing.Probability) string { return p.A })
		t.text("b", func(p pairing.Probability) string { return p.B })
		t.number("p", func(p pairing.Probability) float64 { return p.P })
		return t.table
	}
	chances := make(map[pairing.Pair]*float64, len(r.Probabilities))
	for i, pair := range r.Probabilities {
		chances[pairing.Pair{A: pair.A, B: pair.B}] = &r.Probabilities[i].P
	}
	return tidyDraws(pairing.Schema, r.Draws, func(draw pairing.Pair) float64 {
		return orNaN(chances[pairing.Pair{A: min(draw.A, draw.B), B: max(draw.A, draw.B)}])
	})
}

// tidyDraws has a row for each draw, with the chance that its pair had.
func tidyDraws(schema string, draws []pairing.Pair, chance func(pairing.Pair) float64) *leaderboard.Table {
	t := newTidy(schema, draws)
	t.text("a", func(draw pairing.Pair) string { return draw.A })
	t.text("b", func(draw pairing.Pair) string { return draw.B })
	t.number("p", chance)
	return t.table
}
