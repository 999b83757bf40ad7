package leaderboard

import (
	"errors"
	"fmt"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message"
)

// The reasons why [Board.WinChance] has no answer, for use with [errors.Is].
var (
	// ErrNotListed means that the board does not list a model.
	ErrNotListed = errors.New("the board does not list the model")
	// ErrDifferentGroups means that no chain of votes links two models, so that their ratings do not compare.
	ErrDifferentGroups = errors.New("the models are in different groups, which never meet")
)

// WinChance returns the chance that a model beats an opponent, as their [Entry.Rating] implies:
//
//	1 / (1 + 10^((opponent − model) / 400))
//
// A tie counts as half a win, unless [Options.Ties] drops or models ties. Neither model has the better side or
// style. [HeadToHead.PA] may differ a little, since it follows from the estimates.
func (b *Board) WinChance(model, opponent string) (float64, error) {
	x, y := b.Entry(model), b.Entry(opponent)
	switch {
	case x == nil:
		return 0, fmt.Errorf("%w %s", ErrNotListed, message.Quote(model))
	case y == nil:
		return 0, fmt.Errorf("%w %s", ErrNotListed, message.Quote(opponent))
	case x.Group != y.Group:
		return 0, fmt.Errorf("%s: %w", message.List([]string{model, opponent}), ErrDifferentGroups)
	}
	return estimate.WinChance(x.Rating - y.Rating), nil
}
