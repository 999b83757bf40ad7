package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/leaderboard"
)

// A model is taken for retired once it has missed so many votes, at its usual share of them, or so many periods.
// One period is not enough, or the first few votes of a new one would retire nearly all.
const (
	votesToRetire   = 10
	periodsToRetire = 5
)

// history is the boards of a result's periods, read model by model.
type history struct {
	*leaderboard.Result
	every   cell.Period
	periods []period // oldest first
	careers []career // by standing, and then by their last rating
}

type period struct {
	*leaderboard.Board
	start cell.Day
	group int     // the group whose ratings compare with those that lead the latest board; 0 if none does
	sides float64 // of the votes cast in this period or before it, two to a vote
}

// career is one model's entries, oldest first.
type career struct {
	model    string
	stints   []stint
	lastVote int // the last period in which it played
	standing standing
}

// stint is a model's entry on the board of one period.
type stint struct {
	*leaderboard.Entry
	period int
	apart  bool // outside the period's group
}

// standing says whether a model's last rating compares with the leaders'.
type standing int

const (
	current standing = iota
	apart            // on the latest board, but in another group
	retired          // or not on the latest board
)

func (c *career) last() *stint { return &c.stints[len(c.stints)-1] }

// historyOf returns nil unless the result is a history. A board of rank By period is not one.
func historyOf(result *leaderboard.Result) *history {
	h := &history{Result: result, every: result.Method.Every}
	if cell.Containers(h.every) == nil || result.Overall() == nil {
		return nil
	}
	for i := range result.Boards {
		board := &result.Boards[i]
		if board.Dimension != leaderboard.DimensionPeriod {
			continue
		}
		when, fault := cell.ParseTime(board.Value)
		inOrder := len(h.periods) == 0 || when.Day.StartOf(h.every) > h.latest().start
		if fault != nil || when.Day == cell.NoDay || !inOrder {
			return nil
		}
		h.periods = append(h.periods, period{Board: board, start: when.Day.StartOf(h.every)})
	}
	if len(h.periods) == 0 {
		return nil
	}
	h.followModels()
	return h
}

func (h *history) latest() *period { return &h.periods[len(h.periods)-1] }

func (h *history) followModels() {
	linked := h.linkedModels()
	stints := map[string][]stint{}
	sides := 0.0
	for i := range h.periods {
		p := &h.periods[i]
		if first := slices.IndexFunc(p.Entries, func(e leaderboard.Entry) bool { return linked[e.Model] }); first >= 0 {
			p.group = p.Entries[first].Group
		}
		for j := range p.Entries {
			e := &p.Entries[j]
			stints[e.Model] = append(stints[e.Model], stint{e, i, e.Group != p.group})
			sides += periodVotes(e)
		}
		p.sides = sides
	}
	for _, model := range slices.Sorted(maps.Keys(stints)) {
		h.careers = append(h.careers, h.newCareer(model, stints[model]))
	}
	slices.SortStableFunc(h.careers, func(a, b career) int {
		x, y := a.last(), b.last()
		byGroup := 0
		if a.standing == apart {
			byGroup = cmp.Compare(x.Group, y.Group)
		}
		return cmp.Or(cmp.Compare(a.standing, b.standing), byGroup, cmp.Compare(y.Rating, x.Rating))
	})
}

// linkedModels returns the overall group of the model that was last to lead. The ratings of other groups
// are on scales of their own.
func (h *history) linkedModels() map[string]bool {
	overall, group := h.Overall(), 1
	for _, e := range h.latest().Entries {
		if there := overall.Entry(e.Model); there != nil && periodVotes(&e) > 0 {
			group = there.Group
			break
		}
	}
	linked := map[string]bool{}
	for _, e := range overall.Entries {
		linked[e.Model] = e.Group == group
	}
	return linked
}

func periodVotes(e *leaderboard.Entry) float64 {
	if e.PeriodVotes == nil {
		return 0
	}
	return float64(*e.PeriodVotes)
}

// newCareer ends the career of a retired model at its last vote, though later boards may still list it.
func (h *history) newCareer(model string, stints []stint) career {
	played, end := 0.0, 0
	for i, s := range stints {
		if votes := periodVotes(s.Entry); votes > 0 {
			played, end = played+votes, i
		}
	}
	c := career{model: model, stints: stints, lastVote: stints[end].period}
	before := 0.0
	if first := stints[0].period; first > 0 {
		before = h.periods[first-1].sides
	}
	during, since := h.periods[c.lastVote].sides-before, h.latest().sides-h.periods[c.lastVote].sides
	latest := len(h.periods) - 1
	switch {
	case c.last().period < latest, played/during*since >= votesToRetire, latest-c.lastVote >= periodsToRetire:
		c.standing, c.stints = retired, stints[:end+1]
	case c.last().apart:
		c.standing = apart
	}
	return c
}
