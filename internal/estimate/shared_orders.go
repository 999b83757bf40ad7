package estimate

import (
	"context"

	"github.com/btrank/btrank/internal/parallel"
)

// sharedOrders are the orders of a timeline's rows by their prompts, by their voters and by both.
type sharedOrders struct {
	orders [3]idOrder
	first  int32 // where the rows of one board start among them

	// Of the sample of all the rows.
	cells  int
	cellOf []int32 // by row
}

// maxPassedOver is how many rows a board will pass over in the shared orders, for each of its own, before it
// would rather sort those.
const maxPassedOver = 16

// OrderByID sorts the rows by their ids once, for all the boards. That changes no result.
func (t *Timeline) OrderByID(ctx context.Context, places []int32, settings Settings) error {
	if settings.Independent || len(t.rows) == 0 || !t.storeRows.HasIDs() || t.storeRows.Links != nil {
		return nil
	}
	s, err := NewSorter(places, &settings).Sample(ctx, t.votes(0, len(t.Starts)))
	if err != nil {
		return err
	}
	t.shared = &sharedOrders{cells: len(s.Cells), cellOf: s.cellOf}
	orderBy := s.orderer(s.Groups)
	return parallel.Each(ctx, len(t.shared.orders), settings.Plan.Workers, func(column int) error {
		order := orderBy(column)
		order.inWhole = make([]int32, len(order.members))
		for i, entry := range order.members {
			order.inWhole[i] = s.cellOf[entry^entry>>31]
		}
		t.shared.orders[column] = order
		return nil
	})
}

// Share returns all the votes of the store, in a form that can use the orders of [Timeline.OrderByID].
func (t *Timeline) Share(all Votes) Votes {
	if all.Store == t.storeRows && len(all.Rows) == len(t.rows) {
		all.Rows, all.shared = t.rows, t.shared
	}
	return all
}

// cellsOn returns, for each cell of the sample of all the rows, its index on a board that has it.
func (o *sharedOrders) cellsOn(board *Sample) []int32 {
	cells := make([]int32, o.cells)
	for member, cell := range board.cellOf {
		cells[o.cellOf[int(o.first)+member]] = cell
	}
	return cells
}
