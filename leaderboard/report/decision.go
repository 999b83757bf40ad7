package report

import (
	"math"
	"slices"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/decide"
	"github.com/btrank/btrank/leaderboard/pairing"
)

// maxRivalsPrinted keeps the answer on one screen. The page and JSON have them all.
const maxRivalsPrinted = 15

// Decision returns the document of a decision. Its tidy table has one row for each draw,
// or for each rival if no draws were asked for.
func Decision(result *decide.Result) *Document {
	return newDocument(result, decision{result})
}

type decision struct{ *decide.Result }

func (r decision) warnings() []leaderboard.Warning { return r.Warnings }

func (r decision) describe(format Format, options Options) (*view.Document, error) {
	if len(r.Draws) > limit.DrawnRows {
		return nil, errTooLong(format)
	}
	section := overallSection("Verdict", message.Count(r.Input.Votes, "vote"))
	section.Findings = r.findings()
	rivals := r.rivalTable()
	if rivals.Find(view.Score) == nil && !format.isGraphic() { // there is no gap to draw
		rivals.Columns = slices.DeleteFunc(rivals.Columns, func(c view.Column) bool { return c.Role == view.Bar })
	}
	if r.Leader != "" {
		rivals.Note = "A gap is how many points " + message.Quote(r.Leader) + " is ahead. A rival is cleared once " +
			"the evidence reaches " + evidenceText(r.LogThreshold()) + ", which allows for asking after every batch."
	}
	rivals.Note = sentences(rivals.Note, errorsNote(r.Clusters))
	if format != FormatHTML && options.Top == 0 {
		rivals = rivals.Top(maxRivalsPrinted)
	}
	section.Tables = []view.Table{rivals}
	if len(r.Draws) > 0 {
		section.Tables = append(section.Tables, drawsTable(r.Draws))
	}
	d := &view.Document{
		Kind: "Decision", Sections: []view.Section{section}, Warnings: warningsOf(r.Warnings), Method: r.facts(),
	}
	return d, arrange(d, format, options)
}

func (r decision) rivalTable() view.Table {
	type rival = decide.Rival
	gaps := numbers(r.Rivals, func(v rival) float64 { return orNaN(v.Gap) })
	evidence := figures("Evidence", r.Rivals, whole, func(v rival) float64 { return orNaN(v.LogEvidence) })
	evidence.Cells = lists.Map(evidence.Keys, evidenceText)
	return view.NewTable("",
		names("Rival", r.Rivals, func(v rival) string { return v.Model }),
		view.Figures(view.Score, "Gap", gaps, signedPoints), barsFromZero("Gap", gaps, change),
		figures("Error", r.Rivals, points, func(v rival) float64 { return orNaN(v.GapStdError) }).
			Explained("The standard error of the gap").AsMinor(),
		evidence.Explained("The e-value for a true gap above minus the margin"),
		words("Status", r.Rivals, r.status),
		figures("More votes", r.Rivals, counted, func(v rival) float64 { return twoFigures(orNaN(v.MoreVotes)) }).
			Explained("About how many more votes between the two would decide, if the gap is the true one").AsMinor())
}

func (r decision) status(rival decide.Rival) string {
	switch {
	case rival.Cleared:
		return "cleared"
	case r.Verdict == decide.Fail:
		return "better"
	}
	return "contender"
}

// evidenceText writes an e-value, given its logarithm.
func evidenceText(log float64) string {
	switch e := math.Exp(log); {
	case e > 1e6:
		return ">1,000,000"
	case e >= 9.95:
		return counted.Format(e)
	default:
		return points.Format(e)
	}
}

func (r decision) facts() []view.Fact {
	var f facts
	m := &r.Method
	f.add(true, "Gaps", "Gaps are those of the overall Bradley–Terry estimate, with robust (sandwich) errors.")
	f.add(len(r.Clusters) > 0, "Gaps", "%s", errorsNote(r.Clusters))
	f.add(true, "Verdict", "The verdict rests on an e-value, so it holds at a level of %s however often it is "+
		"asked for. It can vanish again, and a gap at the moment of stopping tends to be too large.",
		levelText(m.Level))
	f.add(m.Margin > 0, "Verdict", "A shortfall of up to %s does not matter.", pointsText(m.Margin))
	f.add(len(m.Controls) > 0, "Adjustments", "Gaps allow for %s.", message.List(m.Controls))
	f.add(m.PositionBias, "Adjustments", "Gaps allow for an advantage of side A.")
	f.add(m.Cap > 0, "Adjustments", "No voter counts for more than %s.", message.Count(m.Cap, "vote"))
	f.add(m.Weighted, "Adjustments", "Votes carry their own weights.")
	f.add(len(r.Draws) > 0, "Draws", "Each draw sets the leader against a contender, with seed %d.", max(m.Seed, 0))
	f.reading(&m.Reading, &r.Input)
	return f.withVersion(r.Version)
}

func (r decision) tidy() *leaderboard.Table {
	if r.Method.Draws > 0 {
		chance := r.pairChance()
		return tidyDraws(decide.Schema, r.Draws, func(pairing.Pair) float64 { return chance })
	}
	type rival = decide.Rival
	t := newTidy(decide.Schema, r.Rivals)
	t.text("verdict", func(rival) string { return string(r.Verdict) })
	t.text("leader", func(rival) string { return r.Leader })
	t.text("model", func(v rival) string { return v.Model })
	t.number("gap", func(v rival) float64 { return orNaN(v.Gap) })
	t.number("gap_std_error", func(v rival) float64 { return orNaN(v.GapStdError) })
	t.number("log_evidence", func(v rival) float64 { return orNaN(v.LogEvidence) })
	t.integer("cleared", func(v rival) int64 { return oneIf(v.Cleared) })
	t.number("more_votes", func(v rival) float64 { return orNaN(v.MoreVotes) })
	return t.table
}

// pairChance returns the chance that each drawn pair had, which gives the draws the columns of those of [Pairs].
func (r decision) pairChance() float64 {
	contenders := float64(len(r.Contenders()))
	if r.Leader == "" {
		return 2 / (contenders * (contenders - 1))
	}
	return 1 / contenders
}
