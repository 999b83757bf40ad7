package report

import (
	"fmt"
	"slices"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
)

const (
	priorNote = "The prior is the virtual wins and losses that every model is given. It keeps a model that " +
		"never lost, or never won, from an endless rating, and hardly moves one with many votes."
	pooledNote   = "Pooled: where this slice has few votes, a rating leans on the model's other slices."
	standoutNote = "A model stands out on a slice where it does better or worse than its overall rating " +
		"and chance explain."
)

// page adds what only the page shows to the document of a leaderboard, or of a history if h is not nil.
func (r ranking) page(d *view.Document, h *history) error {
	pairs := 0
	for i := range r.Boards {
		pairs += len(r.Boards[i].HeadToHead)
	}
	if pairs > limit.DrawnRows {
		return errTooLong(FormatHTML)
	}
	d.Summary = d.Sections[0].Summary
	r.addGuide(d)
	placeFindings(d.Sections, r.findings())
	if h != nil {
		h.addTimeline(d, 0)
	}
	return nil
}

func (r ranking) addGuide(d *view.Document) {
	d.Guide.Profiles = true
	d.Guide.PairNote = pairNote(&r.Method)
	d.Guide.Terms = []view.Fact{{Name: "a prior", Text: priorNote}, {Name: "virtual win", Text: priorNote}}
	if len(r.Dimensions) > 0 {
		d.Guide.StandoutNote = standoutNote
	}
	for i := range r.Boards {
		board, section := &r.Boards[i], &d.Sections[i]
		section.HeadToHead.Records = lists.Map(shownPairs(board), shownPair.record)
		section.Badges = standoutBadges(board, r.Dimensions)
		section.NoVerdict = noVerdict(board, &r.Method)
		switch {
		case board.Dimension == leaderboard.DimensionMatched:
			section.About = fmt.Sprintf("Matched: only the votes in which both sides had the same %s, "+
				"so that neither gains by it.", board.Value)
		case board.Pooled:
			section.About = pooledNote
		case isThinSlice(board):
			section.About = thinNote(&r.Method, FormatHTML, Options{})
		}
		if i > 0 && !board.Pooled {
			section.About = sentences(section.About, d.ScaleNote)
		}
		for _, w := range board.Warnings {
			if w.Code == leaderboard.WarnTooFewVotes {
				section.Unlisted = w.Models
			}
		}
	}
}

func pairNote(method *leaderboard.Method) string {
	note := "The gap is one rating less the other. The chance of winning follows from it"
	if method.Ties == leaderboard.TiesHalf {
		return note + ", and counts a tie as half a win."
	}
	return note + "."
}

func standoutBadges(board *leaderboard.Board, dimensions []leaderboard.Dimension) map[string]view.Badge {
	badges := map[string]view.Badge{}
	for _, dimension := range dimensions {
		for _, s := range dimension.Standouts {
			switch {
			case dimension.Name != board.Dimension || s.Value != board.Value:
			case s.Z > 0:
				badges[s.Model] = view.Stronger
			default:
				badges[s.Model] = view.Weaker
			}
		}
	}
	return badges
}

// noVerdict words why two models of one group may have no verdict on a board.
func noVerdict(board *leaderboard.Board, method *leaderboard.Method) string {
	unstated := func(p leaderboard.HeadToHead) bool { return p.Ahead == "" }
	switch {
	case board.Pooled:
		return "A pooled slice tests no pairs."
	case method.Intervals == leaderboard.IntervalsNone:
		return "This result has no intervals to test a gap with."
	case len(board.HeadToHead) == 0:
		return "No pair was tested."
	case slices.ContainsFunc(board.HeadToHead, unstated):
		return "This saved result holds no verdicts."
	}
	return "A pair is tested only if its gap has an interval and, on a very large board, if the two have met. " +
		"For a verdict, collect more votes between them."
}
