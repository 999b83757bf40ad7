package report

import (
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/leaderboard"
)

// child is one item of a nested list, with what holds the list.
type child[Parent, Item any] struct {
	parent *Parent
	item   *Item
}

func flatten[Parent, Item any](parents []Parent, list func(*Parent) []Item) []child[Parent, Item] {
	var rows []child[Parent, Item]
	for i := range parents {
		items := list(&parents[i])
		for j := range items {
			rows = append(rows, child[Parent, Item]{&parents[i], &items[j]})
		}
	}
	return rows
}

// tidy builds a table one column at a time.
type tidy[Row any] struct {
	rows  []Row
	table *leaderboard.Table
}

func newTidy[Row any](schema string, rows []Row) tidy[Row] {
	return tidy[Row]{rows, &leaderboard.Table{Schema: schema}}
}

func (t tidy[Row]) text(name string, get func(Row) string) {
	t.table.Columns = append(t.table.Columns, leaderboard.Column{Name: name, Texts: lists.Map(t.rows, get)})
}

func (t tidy[Row]) integer(name string, get func(Row) int64) {
	t.table.Columns = append(t.table.Columns, leaderboard.Column{Name: name, Integers: lists.Map(t.rows, get)})
}

func (t tidy[Row]) number(name string, get func(Row) float64) {
	t.table.Columns = append(t.table.Columns, leaderboard.Column{Name: name, Numbers: lists.Map(t.rows, get)})
}

// oneIf returns a truth as a tidy table holds it.
func oneIf(truth bool) int64 {
	if truth {
		return 1
	}
	return 0
}
