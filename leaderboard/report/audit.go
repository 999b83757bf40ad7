package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/audit"
)

// Print has room for only so many rows of a table. The page, JSON and CSV have them all.
const (
	maxFindingsPrinted = 30
	maxMovesPrinted    = 10
	maxMembersNamed    = 3
)

// Audit returns the document of an audit, which names voters. Its tidy table has one row for each finding.
func Audit(result *audit.Result) *Document {
	return newDocument(result, audited{result})
}

type audited struct{ *audit.Result }

func (r audited) warnings() []leaderboard.Warning { return r.Warnings }

func (r audited) describe(format Format, options Options) (*view.Document, error) {
	section := overallSection("Findings", message.Count(r.Input.Votes, "vote"))
	gapHint := options.hint(format, "{Gap} gives a firmer number.")
	section.Findings = append([]string{r.leadFinding(gapHint)}, r.voterFindings()...)
	section.Findings = append(section.Findings, fragilitySentence(&r.Lead))
	section.Tables = []view.Table{r.leadTable()}
	add := func(table view.Table, most int) {
		if !format.isGraphic() {
			table = table.Top(most)
		}
		table.Apart = true
		if table.Rows() > 0 {
			section.Tables = append(section.Tables, table)
		}
	}
	if contenders := r.Lead.Contenders; len(contenders) > maxNamed { // fewer are all named above
		add(view.NewTable("Contenders", view.Texts(view.Name, "Model", contenders)), maxMovesPrinted)
	}
	if voters := r.Voters; voters != nil {
		section.Summary = view.Join(section.Summary, message.Count(voters.Count, "voter"))
		add(unusualTable(voters.Unusual), maxFindingsPrinted)
		add(ringTable(voters.Rings), maxFindingsPrinted)
		add(withoutTable(voters.Without), maxMovesPrinted)
	}
	if fragility := r.Lead.Fragility; fragility != nil {
		add(droppedTable(fragility), maxMovesPrinted)
	}
	d := &view.Document{
		Kind: "Audit", Sections: []view.Section{section},
		Warnings: warningsOf(r.Warnings), Method: r.facts(),
	}
	return d, arrange(d, format, options)
}

func (r audited) leadTable() view.Table {
	lead, level := &r.Lead, r.Method.Level
	margin := estimate.NormalQuantile(level) * lead.GapStdError // for an audit that has no interval
	lower, upper := cmp.Or(lead.GapLower, new(lead.Gap-margin)), cmp.Or(lead.GapUpper, new(lead.Gap+margin))
	e := estimates{[]float64{lead.Gap}, []float64{*lower}, []float64{*upper}}
	gap, interval, bar := e.columns("Gap", level, points)
	// The eye wants to know whether the interval reaches 0, so the scale must.
	bar.Scale = barsFromZero("", []float64{e.lower[0], e.upper[0]}, points).Scale
	bar.Scale.Reference = new(0.0)
	gap = gap.Explained("The rating of the model above the line, less that of the model below it")
	verdict, note := "too close", ""
	switch {
	case !slices.Contains(lead.Contenders, lead.Below):
		verdict = "ahead"
	case *lower > 0:
		verdict = "leans ahead"
		note = "The interval misses 0, but too narrowly for a verdict that may be asked for after every batch."
	}
	table := view.NewTable("The lead",
		view.Texts(view.Name, "Above the line", []string{lead.Above}),
		view.Texts(view.Name, "Below it", []string{lead.Below}),
		gap, interval, bar, view.Texts(view.Words, "Verdict", []string{verdict}))
	table.Note = sentences(note, errorsNote(r.Clusters))
	return table
}

func droppedTable(fragility *audit.Fragility) view.Table {
	type dropped = audit.Dropped
	rows := slices.Clone(fragility.Dropped)
	for i, row := range rows {
		if row.Score < 0.5 {
			rows[i] = dropped{A: row.B, B: row.A, Score: 1 - row.Score, Count: row.Count}
		}
	}
	results := words("Result", rows, func(d dropped) string {
		switch d.Score {
		case 1:
			return "beat"
		case 0.5:
			return "tied with"
		}
		return fmt.Sprintf("scored %.4g against", d.Score)
	})
	caption := "These " + message.Count(fragility.Votes, "vote") + " are enough"
	if fragility.Votes == 1 {
		caption = "This vote is enough"
	}
	table := view.NewTable(caption,
		names("Model", rows, func(d dropped) string { return d.A }),
		results,
		names("Opponent", rows, func(d dropped) string { return d.B }),
		figures("Votes", rows, counted, func(d dropped) int64 { return d.Count }))
	table.Note = "Without them, " + message.Quote(fragility.Below) + " passes " + message.Quote(fragility.Above) + "."
	return table
}

// recordColumns returns how often some voters made a choice, and how often the others did.
func recordColumns(records []audit.Record) (own, others view.Column) {
	own = figures("Record", records, wholePercent, func(r audit.Record) float64 {
		return float64(r.Times) / float64(r.Of)
	})
	own.Cells = lists.Map(records, func(r audit.Record) string {
		return message.Integer(r.Times) + " of " + message.Integer(r.Of)
	})
	others = figures("Others", records, wholePercent, func(r audit.Record) float64 { return orNaN(r.Others) })
	return own, others.Explained("The same share among all who are neither unusual nor in a ring")
}

func unusualTable(voters []audit.Unusual) view.Table {
	type voter = audit.Unusual
	own, others := recordColumns(lists.Map(voters, func(v voter) audit.Record { return v.Record }))
	whys, choices := make([]string, len(voters)), make([]string, len(voters))
	for i := range voters {
		whys[i], choices[i] = habit(&voters[i])
	}
	chose := view.Texts(view.Words, "Chose", choices)
	chose.Names = lists.Map(voters, func(v voter) []string { return []string{v.Model} })
	table := view.NewTable("Unusual voters",
		names("Voter", voters, func(v voter) string { return v.Voter }),
		figures("Votes", voters, counted, func(v voter) int64 { return v.Votes }).AsMinor(),
		view.Texts(view.Words, "Why", whys),
		chose, own, others)
	table.Note = "The strongest evidence is first. A record leaves out ties, unless it is about them."
	return table
}

// habit puts a voter's reason in plain words, and names the choice that their record counts.
func habit(v *audit.Unusual) (why, choice string) {
	switch v.Reason {
	case audit.ReasonRandom:
		return "picks as if at random", "the favourite"
	case audit.ReasonContrarian:
		return "picks the weaker model", "the favourite"
	case audit.ReasonSide:
		return "keeps to one side", "side " + strings.ToUpper(v.Side)
	case audit.ReasonTie:
		return "nearly always calls a tie", "a tie"
	case audit.ReasonModel:
		return "pushes one model " + string(v.Direction), v.Model
	}
	return string(v.Reason), v.Model // saved by a later version
}

func ringTable(rings []audit.Ring) view.Table {
	type ring = audit.Ring
	own, others := recordColumns(lists.Map(rings, func(r ring) audit.Record { return r.Record }))
	members := words("Members", rings, func(r ring) string {
		if len(r.Voters) > maxMembersNamed {
			return strings.Join(r.Voters[:maxMembersNamed], ", ") + ", …"
		}
		return strings.Join(r.Voters, ", ")
	})
	members.Names = lists.Map(rings, func(r ring) []string { return r.Voters })
	table := view.NewTable("Rings",
		names("Model", rings, func(r ring) string { return r.Model }),
		words("Pushed", rings, func(r ring) string { return string(r.Direction) }),
		figures("Accounts", rings, counted, func(r ring) int { return len(r.Voters) }),
		figures("Votes", rings, counted, func(r ring) int64 { return r.Votes }).AsMinor(),
		own, others, members.AsMinor())
	table.Note = "A record is how often they chose the model, ties aside. JSON and CSV list every member."
	return table
}

// byMove returns the models that move the most first. One that leaves the board moves more than any.
func byMove(moves []audit.Move) []audit.Move {
	size := func(m audit.Move) float64 {
		if m.RatingChange == nil {
			return math.Inf(1)
		}
		return math.Abs(*m.RatingChange)
	}
	return slices.SortedStableFunc(slices.Values(moves), func(x, y audit.Move) int {
		return cmp.Compare(size(y), size(x))
	})
}

func withoutTable(moves []audit.Move) view.Table {
	type move = audit.Move
	moves = byMove(moves)
	changes := numbers(moves, func(m move) float64 { return orNaN(m.RatingChange) })
	table := view.NewTable("The board without the unusual votes",
		names("Model", moves, func(m move) string { return m.Model }),
		figures("Rank", moves, whole, func(m move) int { return m.Rank }),
		figures("Rank without", moves, whole, func(m move) float64 { return orNaN(m.RankWithout) }),
		view.Figures(view.Score, "Change", changes, signedPoints), barsFromZero("Change", changes, change))
	table.Note = "The largest change of rating is first."
	if slices.ContainsFunc(changes, math.IsNaN) {
		table.Note += " A model with none has no vote left that links it to the others."
	}
	return table
}

func (r audited) facts() []view.Fact {
	var f facts
	f.add(true, "Board", "The audit examines the overall Bradley–Terry board, ranked by estimate, "+
		"with a tie as half a win.")
	f.add(len(r.Method.Controls) > 0, "Board", "Ratings allow for %s.", message.List(r.Method.Controls))
	f.add(r.Method.Weighted, "Board", "Votes carry their own weights.")
	f.add(true, "Lead", "A lead is settled by an e-value, which holds however often it is asked for. The error "+
		"and the %s interval are robust (sandwich) ones, and hold for one look.", levelText(r.Method.Level))
	f.add(true, "Votes that are enough", "Votes that would overturn the lead are found by their influence on the gap, "+
		"and proved by a refit. Fewer may do.")
	f.add(r.Voters != nil, "Voters", "Each voter with at least %d votes is compared with a board fitted "+
		"without them, for five habits. Accounts that vote on little but one model are also tested together.",
		audit.MinVotes)
	f.add(r.Voters != nil, "What this misses", "The tests miss accounts with one or two votes, "+
		"and voters who push a model but vote honestly on the others.")
	f.reading(&r.Method.Reading, &r.Input)
	return f.withVersion(r.Version)
}
