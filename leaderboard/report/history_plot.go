package report

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
)

const (
	shownLeaders = 4  // of the latest board, which a plot has before any other model
	maxShownRank = 20 // the usual rank below which a model's change would only stretch the plot
	maxTicks     = 10 // on the axis of time
)

// tickSpacings are the round numbers of periods that may lie between two ticks.
var tickSpacings = map[cell.Period][]int{
	cell.Daily:     {1, 2, 7, 14, 28},
	cell.Weekly:    {1, 2, 4, 8},
	cell.Monthly:   {1, 2, 3, 6},
	cell.Quarterly: {1, 2},
	cell.Yearly:    {1, 2, 5, 10, 20, 50, 100, 200, 500, 1000},
}

// plot gives a document the lines of the first top models, or if top is 0, of a few that tell the story.
func (h *history) plot(d *view.Document, top int) {
	h.addTimeline(d, top)
	if shown := len(d.Timeline.Shown); shown < len(h.careers) {
		d.Timeline.Note = sentences(fmt.Sprintf("%d of %d models.", shown, len(h.careers)), d.Timeline.Note)
	}
	d.Warnings = slices.Concat(h.warningsOn(d.Timeline.Shown), d.Warnings)
}

// warningsOn returns the warnings of the latest board, but for those that are only about other careers.
// Where earlier boards were thin or fell apart, the plot itself shows it.
func (h *history) warningsOn(careers []int) []view.Warning {
	names := lists.Map(careers, func(i int) string { return h.careers[i].model })
	isShown := func(model string) bool { return slices.Contains(names, model) }
	return warningsOf(lists.Filter(h.latest().Warnings, func(w leaderboard.Warning) bool {
		return len(w.Models) == 0 || slices.ContainsFunc(w.Models, isShown)
	}))
}

// addTimeline puts the table of latest ratings before the boards of a document, and gives it the timeline.
func (h *history) addTimeline(d *view.Document, top int) {
	d.Sections = slices.Insert(d.Sections, 0, h.section(d))
	d.Kind, d.Summary = d.Sections[0].Heading, d.Sections[0].Summary

	t := h.lines()
	t.Heading, t.Ticks, t.Shown, t.EventNote = "Rating", h.ticks(), h.shown(top), h.changeNote()
	t.Note = "Ratings are from " + votesBehind(&h.Method) + "."
	if h.Method.Intervals != leaderboard.IntervalsNone {
		t.Note += fmt.Sprintf(" Bands are %s intervals, which compare models at one time.", levelText(h.Method.Level))
	}
	t.Note += fmt.Sprintf(" A line is dashed where its model has under %d votes, or is in a group that never "+
		"meets the others.", estimate.ProvisionalVotes)
	for _, c := range h.Changes {
		step := slices.IndexFunc(h.periods, func(p period) bool { return p.Value == c.Since })
		if line := h.careerOf(c.Model); line >= 0 && step >= 0 {
			label, text := change.Format(roughly(c.Gap)), changeSentence(c)
			t.Events = append(t.Events, view.Event{Line: line, Step: step, Rise: c.Gap > 0, Label: label, Text: text})
		}
	}
	for i := range t.Lines {
		t.Lines[i].Finding = h.changeFinding(t.Lines[i].Name)
	}
	d.Timeline = t
}

func (h *history) careerOf(model string) int {
	return slices.IndexFunc(h.careers, func(c career) bool { return c.model == model })
}

// lines returns a timeline with a step for each period, and a line for each career.
func (h *history) lines() *view.Timeline {
	point := func(s stint) view.Point {
		return view.Point{
			Step: s.period, Score: s.Rating, Lower: orNaN(s.Lower), Upper: orNaN(s.Upper), Weak: s.isWeak(),
		}
	}
	return &view.Timeline{
		Steps: lists.Map(h.periods, func(p period) view.Step {
			return view.Step{At: p.start.Number(h.every), Label: p.Value}
		}),
		Lines: lists.Map(h.careers, func(c career) view.Line {
			return view.Line{Name: c.model, Points: lists.Map(c.stints, point)}
		}),
	}
}

func (s *stint) isWeak() bool { return s.apart || s.Provisional() }

// shown picks careers: the leaders now, and then in turn one that changed and one that led for long.
// A leader that is provisional waits until there is no other.
func (h *history) shown(top int) []int {
	all := lists.Indexes[int](len(h.careers))
	if top > 0 || len(all) <= view.LineColors {
		return all[:min(cmp.Or(top, len(all)), len(all))]
	}
	leaders := lists.Filter(all, func(i int) bool {
		return h.careers[i].standing == current && !h.careers[i].last().isWeak()
	})
	changed := lists.Map(h.Changes, func(c leaderboard.Change) int { return h.careerOf(c.Model) })
	changed = slices.DeleteFunc(changed, func(i int) bool { return i < 0 || h.careers[i].usualRank() > maxShownRank })
	led := h.pastLeaders()

	var shown []int
	take := func(from []int) {
		if i := slices.IndexFunc(from, func(c int) bool { return !slices.Contains(shown, c) }); i >= 0 {
			shown = append(shown, from[i])
		}
	}
	for range shownLeaders {
		take(leaders)
	}
	for range view.LineColors {
		take(changed)
		take(led)
	}
	for range view.LineColors {
		take(slices.Concat(leaders, all))
	}
	shown = shown[:view.LineColors]
	slices.Sort(shown)
	return shown
}

func (c *career) usualRank() int {
	ranks := lists.Map(c.stints, func(s stint) int { return s.Rank })
	slices.Sort(ranks)
	return ranks[len(ranks)/2]
}

// pastLeaders returns the careers that ever had the best firm rating, those that had it most often first.
func (h *history) pastLeaders() []int {
	best, leaders := make([]float64, len(h.periods)), slices.Repeat([]int{-1}, len(h.periods))
	for i, c := range h.careers {
		for _, s := range c.stints {
			if !s.isWeak() && (leaders[s.period] < 0 || s.Rating > best[s.period]) {
				best[s.period], leaders[s.period] = s.Rating, i
			}
		}
	}
	leaders = slices.DeleteFunc(leaders, func(i int) bool { return i < 0 })
	reigns := lists.GroupBy(leaders, func(i int) int { return i })
	slices.SortStableFunc(reigns, func(a, b []int) int { return len(b) - len(a) })
	return lists.Map(reigns, func(reign []int) int { return reign[0] })
}

// ticks labels round periods, or if those would be too many, the first periods of round years.
func (h *history) ticks() []view.Tick {
	first, last := h.periods[0].start, h.latest().start
	for _, unit := range []cell.Period{h.every, cell.Monthly, cell.Yearly} {
		for _, spacing := range tickSpacings[unit] {
			if (last.Number(unit)-first.Number(unit))/spacing < maxTicks {
				return h.ticksEvery(unit, spacing)
			}
		}
	}
	return nil
}

func (h *history) ticksEvery(unit cell.Period, spacing int) []view.Tick {
	first, last := h.periods[0].start, h.latest().start
	var ticks []view.Tick
	for number := first.Number(unit); number <= last.Number(unit); number++ {
		if number%spacing != 0 {
			continue
		}
		start := cell.Day(sort.Search(int(last), func(day int) bool { return cell.Day(day).Number(unit) >= number }))
		if start >= first {
			ticks = append(ticks, view.Tick{At: float64(start.Number(h.every)), Label: start.Label(unit)})
		}
	}
	return ticks
}
