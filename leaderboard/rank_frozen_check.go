package leaderboard

import (
	"cmp"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/message/usage"
)

// checkFrozen refuses what would move the frozen models, or measure the newcomers in another way than them.
func (o Options) checkFrozen(m *Method) error {
	switch {
	case o.Frozen == nil:
		return nil
	case o.Anchor != nil || o.AlignTo != nil || o.AlignToOverall || o.CenterSlices:
		return usage.Errorf("{Frozen} sets the scale of every board, so it takes no {Anchor} or {AlignTo}")
	case o.Pool || o.Standardize || o.BalancePairs || m.Name == OnlineElo:
		return usage.Errorf("{Frozen} does not cover {Pool}, {Standardize}, {BalancePairs} or {Method elo}")
	case o.Frozen.Overall() == nil || len(frozenEntries(o.Frozen.Overall())) == 0:
		return usage.Errorf("{Frozen} has no model on its overall board")
	}
	for i := range o.Frozen.Boards {
		if err := checkFrozenBoard(&o.Frozen.Boards[i], &o.Frozen.Method); err != nil {
			return err
		}
	}
	if o.Frozen.Method.Name == "" { // a table of ratings does not say how they were made
		return nil
	}
	return checkSameMethod(&o.Frozen.Method, m)
}

func checkFrozenBoard(board *Board, method *Method) error {
	seen := map[string]bool{}
	for _, e := range board.Entries {
		largest := max(math.Abs(e.Rating), math.Abs(e.Estimate), math.Abs(orZero(e.Lower)), math.Abs(orZero(e.Upper)))
		switch {
		case e.Model == "" || seen[e.Model]:
			return option.Errorf("{Frozen} lists %s twice on one board, or with no name", message.Quote(e.Model))
		case !(max(largest, orZero(e.StdError)) <= maxAnchor && orZero(e.StdError) >= 0):
			return option.Errorf("{Frozen} gives %s a rating or an error that is out of range", message.Quote(e.Model))
		}
		seen[e.Model] = true
	}
	for _, name := range method.heldCoefficients() {
		if !slices.ContainsFunc(board.Coefficients, func(c Coefficient) bool { return c.Name == name }) {
			return option.Errorf("{Frozen} lacks the coefficient of %s", message.Quote(name))
		}
	}
	return nil
}

// heldCoefficients names those that are frozen with the ratings: all but the tie parameter.
func (m *Method) heldCoefficients() []string {
	if m.PositionBias {
		return append(slices.Clone(m.Controls), positionName)
	}
	return m.Controls
}

func checkSameMethod(saved, now *Method) error {
	switch {
	case saved.Standardize:
		return usage.Errorf("the frozen board was made with {Standardize}, which leaves its coefficients no fixed unit")
	case !slices.Equal(message.SortedSet(saved.Controls), message.SortedSet(now.Controls)):
		return usage.Errorf("the frozen ratings allow for %s, so {Controls} must name the same",
			cmp.Or(message.List(saved.Controls), "no control"))
	case saved.PositionBias != now.PositionBias:
		return usage.Errorf("{PositionBias} must be set just if the frozen board was made with it")
	case saved.Ties != now.Ties:
		return usage.Errorf("the frozen board was made with {Ties %s}, so the newcomers need that too", saved.Ties)
	case saved.BothBad != now.BothBad:
		return usage.Errorf("the frozen board was made with {BothBad %s}, so the newcomers need that too",
			cmp.Or(saved.BothBad, BothBadTie))
	case saved.Level != now.Level && saved.Intervals != IntervalsNone:
		return usage.Errorf("the frozen intervals have a level of %v, so {Level} must be the same", saved.Level)
	}
	return nil
}
