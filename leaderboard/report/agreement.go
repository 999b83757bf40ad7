package report

import (
	"fmt"
	"slices"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/agreement"
)

// Agreement returns the document of judges' scores.
// Its tidy table has one row for each judge on each slice.
func Agreement(result *agreement.Result) *Document {
	return newDocument(result, judging{result})
}

type scores = agreement.Scores

type judging struct{ *agreement.Result }

func (r judging) warnings() []leaderboard.Warning { return r.Warnings }

func (r judging) describe(format Format, options Options) (*view.Document, error) {
	d := &view.Document{
		Kind:   "Agreement",
		Sliced: true,
		Legend: "Accuracy is the share of items on which a judge gives the reference's label. " +
			"Kappa and MCC allow for chance: 0 is guessing, and 1 is full agreement.",
		Warnings: warningsOf(r.Warnings),
		Method:   r.facts(),
	}
	type slice struct{ dimension, value string }
	differences := map[slice][]agreement.Difference{}
	for _, difference := range r.Differences {
		key := slice{difference.Dimension, difference.Value}
		differences[key] = append(differences[key], difference)
	}

	differs := func(s scores) bool { return s.Reference != r.Results[0].Reference }
	oneReference := !slices.ContainsFunc(r.Results, differs)
	sliceOf := func(s scores) slice { return slice{s.Dimension, s.Value} }
	for i, judges := range lists.GroupBy(r.Results, sliceOf) {
		key := sliceOf(judges[0])
		section := newSection(key.dimension, key.value)
		section.Summary = message.Count(len(judges), "pair") + " of raters"
		if oneReference {
			section.Summary = message.Count(len(judges), "judge") + " against " + judges[0].Reference
		}
		section.Size, section.Unit = judges[0].Items, "item"
		section.Tables = []view.Table{scoreTable(judges, r.Method.Level, oneReference)}
		if len(differences[key]) > 0 {
			section.Tables = append(section.Tables, differenceTable(differences[key], r.Method.Level))
		}
		section.Tables = append(section.Tables, classTable(judges, oneReference))
		for j := 1; j < len(section.Tables); j++ {
			section.Tables[j].PageOnly = i > 0
		}
		if format.isGraphic() {
			section.Heatmaps = lists.Map(judges, func(s scores) view.Heatmap { return confusion(&s, i > 0) })
		}
		d.Sections = append(d.Sections, section)
	}
	if format.isGraphic() {
		d.Heatmaps = view.ScoreHeatmaps(d.Sections, "")
	}
	return d, arrange(d, format, options)
}

func ends(s *agreement.Score) (point, lower, upper *float64) { return s.Estimate, s.Lower, s.Upper }

func scoreTable(judges []scores, level float64, oneReference bool) view.Table {
	accuracies := estimatesOf(judges, func(s *scores) (_, _, _ *float64) { return ends(&s.Accuracy) })
	accuracy, interval, bar := accuracies.columns("Accuracy", level, percent)
	kappa := estimatesOf(judges, func(s *scores) (_, _, _ *float64) { return ends(&s.Kappa) })
	var reference view.Column
	if !oneReference {
		reference = names("Reference", judges, func(s scores) string { return s.Reference })
	}
	return view.NewTable("",
		reference,
		names("Judge", judges, func(s scores) string { return s.Judge }),
		accuracy, interval, bar,
		view.Figures(view.Figure, "Kappa", kappa.points, correlation).Explained("Cohen's kappa"),
		view.Ranges(view.Figure, "Kappa's interval", kappa.lower, kappa.upper, correlation).AsDetail(),
		figures("Macro F1", judges, percent, func(s scores) float64 { return orNaN(s.MacroF1.Estimate) }).AsMinor(),
		figures("Balanced", judges, percent, func(s scores) float64 { return orNaN(s.BalancedAccuracy.Estimate) }).
			AsMinor().Explained("Balanced accuracy: the mean recall of the reference's labels"),
		figures("MCC", judges, correlation, func(s scores) float64 { return orNaN(s.MCC.Estimate) }).AsMinor().
			Explained("Matthews' correlation coefficient"),
		figures("Items", judges, counted, func(s scores) int64 { return s.Items }).AsMinor(),
		rareCounts("Missing", judges, func(s scores) int64 { return s.Missing }).AsDetail().
			Explained("Items that the judge lacks"),
		rareCounts("Invalid", judges, func(s scores) int64 { return s.Invalid }).AsDetail().
			Explained("Answers that are no label"),
	)
}

func differenceTable(differences []agreement.Difference, level float64) view.Table {
	type difference = agreement.Difference
	e := estimatesOf(differences, func(d *difference) (_, _, _ *float64) { return ends(&d.Accuracy) })
	gap, interval, _ := e.columns("A less B", level, view.Style{Decimals: 1, Percent: true, Signed: true})
	return view.NewTable("Differences in accuracy",
		names("A", differences, func(d difference) string { return d.Left }),
		names("B", differences, func(d difference) string { return d.Right }),
		gap, interval,
		figures("Items", differences, counted, func(d difference) int64 { return d.Items }).AsMinor(),
		e.verdicts("A is better", "B is better", "too close"),
	)
}

func classTable(judges []scores, oneReference bool) view.Table {
	rows := flatten(judges, func(s *scores) []agreement.Class { return s.Classes })
	type row = child[scores, agreement.Class]
	var reference view.Column
	if !oneReference {
		reference = names("Reference", rows, func(r row) string { return r.parent.Reference })
	}
	return view.NewTable("By label",
		reference,
		names("Judge", rows, func(r row) string { return r.parent.Judge }),
		words("Label", rows, func(r row) string { return r.item.Label }),
		figures("Precision", rows, percent, func(r row) float64 { return orNaN(r.item.Precision) }),
		figures("Recall", rows, percent, func(r row) float64 { return orNaN(r.item.Recall) }),
		figures("F1", rows, percent, func(r row) float64 { return r.item.F1 }),
		figures("Items", rows, counted, func(r row) int64 { return r.item.Support }).AsMinor().
			Explained("The items to which the reference gave the label"),
	)
}

// confusion shades each count by its share of the reference's label.
func confusion(s *scores, ofSlice bool) view.Heatmap {
	const note = "Items by the label of %s (row) and of %s (column), shaded by their share of the row."
	heatmap := view.Heatmap{
		Caption:  s.Judge + " against " + s.Reference,
		Note:     fmt.Sprintf(note, s.Reference, s.Judge),
		Measure:  "Share of the row",
		FromZero: true,
	}
	if ofSlice {
		heatmap.Caption = view.Join(heatmap.Caption, s.Dimension+": "+s.Value)
	}
	totals := map[string]float64{}
	for _, cell := range s.Confusion {
		totals[cell.Reference] += float64(cell.Items)
	}
	var rows, columns view.Labels
	for _, cell := range s.Confusion {
		share := float64(cell.Items) / max(totals[cell.Reference], 1)
		heatmap.Add(view.Tile{
			Row: rows.Number(cell.Reference), Column: columns.Number(cell.Judge),
			Share: share, Text: message.Integer(cell.Items), Note: percent.Format(share) + " of the row",
		})
	}
	heatmap.Rows, heatmap.Columns = rows.List, columns.List
	return heatmap
}

func (r judging) facts() []view.Fact {
	var f facts
	m := &r.Method
	f.add(len(m.On) > 0, "Items", "Rows are matched on %s.", message.List(m.On))
	f.add(len(m.Label) > 0, "Labels", "Labels come from %s.", message.List(m.Label))
	f.add(m.BothBad == agreement.BothBadTie, "Labels", "A vote that both answers are bad is a tie.")
	f.add(m.BothBad == agreement.BothBadKeep, "Labels", "A vote that both answers are bad is a label of its own.")
	f.add(m.BothBad == agreement.BothBadDrop, "Labels", "An item is left out if either side finds both answers bad.")
	f.add(m.DropTies, "Labels", "An item is left out if either side calls a tie.")
	f.add(m.Invalid == agreement.InvalidWrong, "Labels", "An answer that is no label counts as wrong.")
	f.add(m.Invalid == agreement.InvalidDrop, "Labels", "An answer that is no label is left out.")
	f.resampling(m.Resamples, m.Level, m.Seed, "items", m.Cluster)
	f.reading(&m.Reading, &r.Input)
	return f.withVersion(r.Version)
}

func (r judging) tidy() *leaderboard.Table {
	t := newTidy(agreement.Schema, r.Results)
	t.text("dimension", func(s scores) string { return s.Dimension })
	t.text("value", func(s scores) string { return s.Value })
	t.text("reference", func(s scores) string { return s.Reference })
	t.text("judge", func(s scores) string { return s.Judge })
	t.integer("items", func(s scores) int64 { return s.Items })
	t.integer("missing", func(s scores) int64 { return s.Missing })
	t.integer("invalid", func(s scores) int64 { return s.Invalid })
	t.integer("inconsistent", func(s scores) int64 { return s.Inconsistent })
	t.integer("dropped", func(s scores) int64 { return s.Dropped })
	score := func(name string, get func(scores) agreement.Score) {
		t.number(name, func(s scores) float64 { return orNaN(get(s).Estimate) })
		t.number(name+"_lower", func(s scores) float64 { return orNaN(get(s).Lower) })
		t.number(name+"_upper", func(s scores) float64 { return orNaN(get(s).Upper) })
	}
	score("accuracy", func(s scores) agreement.Score { return s.Accuracy })
	score("balanced_accuracy", func(s scores) agreement.Score { return s.BalancedAccuracy })
	score("macro_f1", func(s scores) agreement.Score { return s.MacroF1 })
	score("kappa", func(s scores) agreement.Score { return s.Kappa })
	score("mcc", func(s scores) agreement.Score { return s.MCC })
	return t.table
}
