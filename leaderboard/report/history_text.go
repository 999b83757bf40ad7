package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
)

// minTrendSpan is how many points the height of a sparkline stands for at least.
const minTrendSpan = 100

// digestChanges is how many changes a digest lists.
const digestChanges = 10

// summarize replaces the boards of a document with the latest ratings and the changes, for the text formats.
func (h *history) summarize(d *view.Document, format Format, options Options) {
	section := h.section(d)
	top := options.Top
	if options.Brief {
		top = cmp.Or(top, rowsToShow(len(h.careers), digestModels))
	}
	if top > 0 {
		section = section.Top(top)
	}
	table := &section.Tables[0]
	table.Note = sentences(table.Note, options.hint(format,
		option.Textf("See a whole board with {Slice period=%s} or {Slice overall}.", h.latest().Value)))

	listed := len(h.Changes)
	if options.Brief {
		listed = rowsToShow(listed, digestChanges)
	}
	changes := view.Section{Heading: "Changes", Findings: lists.Map(h.Changes[:listed], changeSentence)}
	if listed < len(h.Changes) {
		changes.Summary = fmt.Sprintf("the clearest %d of %d; a file or a pipe gets them all", listed, len(h.Changes))
	}
	changes.Findings = append(changes.Findings, h.changeNote())
	d.Sections, d.Warnings = []view.Section{section, changes}, slices.Concat(section.Warnings, d.Warnings)
	d.Sections[0].Warnings = nil
}

// section is the table of latest ratings. Of the warnings in the document's boards, it gives each kind once,
// as it stands on the latest board that has it.
func (h *history) section(d *view.Document) view.Section {
	boards := slices.Clone(d.Sections)
	slices.Reverse(boards)
	span := h.periods[0].Value
	if len(h.periods) > 1 {
		span += " to " + h.latest().Value + ", by " + string(h.every)
	}
	return view.Section{
		Dimension: "history", Value: "all", Heading: "Ratings over time",
		Summary: view.Join(message.Count(h.Overall().Votes, "vote"), message.Count(len(h.careers), "model"), span),
		Tables:  []view.Table{h.table()}, Warnings: view.MergeWarnings(boards),
	}
}

// votesBehind says which votes a period's rating rests on.
func votesBehind(m *leaderboard.Method) string {
	unit := string(m.Every)
	switch {
	case m.HalfLife == 1:
		return "all votes so far, whose weight halves each " + unit
	case m.HalfLife > 0:
		return fmt.Sprintf("all votes so far, whose weight halves every %g %ss", m.HalfLife, unit)
	case m.Window == 1:
		return "the votes of each " + unit + " alone"
	case m.Window > 1:
		return "the votes of the last " + message.Count(m.Window, unit)
	}
	return "all votes so far"
}

func (h *history) table() view.Table {
	careers := h.careers
	ratings := estimatesOf(careers, func(c *career) (_, _, _ *float64) {
		return &c.last().Rating, c.last().Lower, c.last().Upper
	})
	rating, interval, _ := ratings.columns("Rating", h.Method.Level, whole)
	moves := figures("Move", careers, change, h.move).Explained("The rating less that on the board before")
	lastVotes := lists.Map(careers, func(c career) string {
		if c.lastVote == len(h.periods)-1 {
			return ""
		}
		return h.periods[c.lastVote].Value
	})
	table := view.NewTable("",
		names("Model", careers, func(c career) string { return c.model }),
		rating.Marked(func(row int) bool { return careers[row].last().Provisional() }), interval, moves,
		h.lines().Sparklines("Trend", minTrendSpan).AsMinor(),
		view.Texts(view.Figure, "Last vote", lastVotes).Explained("The period of its last vote, if before the latest"),
		figures("Votes", careers, counted, func(c career) int64 { return c.last().Votes }).AsDetail(),
	)
	table.Breaks = h.breaks()
	table.Note = fmt.Sprintf("Ratings are those of %s, from %s.", h.latest().Value, votesBehind(&h.Method))
	if !moves.IsEmpty() {
		table.Note += fmt.Sprintf(" A move is since %s, and may be noise: only the changes are tested.",
			h.periods[len(h.periods)-2].Value)
	}
	table.Note += " Each trend has its own scale."
	return table
}

// move returns a model's latest rating less that on the board before, or NaN unless the two compare.
func (h *history) move(c career) float64 {
	if c.standing != current || len(c.stints) < 2 {
		return math.NaN()
	}
	before := c.stints[len(c.stints)-2]
	if before.apart || before.period != len(h.periods)-2 {
		return math.NaN()
	}
	return math.Round(c.last().Rating) - math.Round(before.Rating) // as a reader of the two boards would have it
}

func (h *history) breaks() map[int]string {
	breaks, before := map[int]string{}, ""
	for row, c := range h.careers {
		label := ""
		switch c.standing {
		case current:
		case apart:
			label = fmt.Sprintf("Group %d, which never meets those above", c.last().Group)
		case retired:
			label = "Retired or absent, each as it stood at its last vote"
		}
		if label != before {
			breaks[row], before = label, label
		}
	}
	return breaks
}
