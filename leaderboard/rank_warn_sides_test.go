package leaderboard_test

import (
	"slices"
	"strings"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

func TestSideBias(t *testing.T) {
	bothOrders := func(winsA, winsB int64) []lb.Vote {
		return slices.Concat(record("X", "Y", winsA, winsB), record("Y", "X", winsA, winsB))
	}
	for name, c := range map[string]struct {
		votes   []lb.Vote
		options lb.Options
		want    string
	}{
		"for A":         {votes: bothOrders(85, 15), want: "85% of the wins in pairs that met in both orders"},
		"for B":         {votes: bothOrders(25, 75), want: "25%"},
		"among others":  {votes: slices.Concat(bothOrders(85, 15), record("X", "Z", 5000, 5000)), want: "85%"},
		"small":         {votes: bothOrders(6900, 3100)},
		"unclear":       {votes: bothOrders(6, 1)},
		"a better side": {votes: slices.Concat(record("X", "Y", 900, 100), record("Y", "X", 10, 90))},
		"one order":     {votes: record("X", "Y", 90, 10)},
		"winners first": {votes: []lb.Vote{{A: "X", B: "Y", Outcome: lb.WinA, Count: 90}, {A: "Y", B: "X", Outcome: lb.WinA, Count: 80}}},
		"allowed for":   {votes: bothOrders(85, 15), options: lb.Options{PositionBias: true}},
	} {
		got := warning(rankVotes(t, c.options, c.votes).Overall().Warnings, lb.WarnSideBias)
		if (got == nil) != (c.want == "") || got != nil && !strings.Contains(got.Message, c.want) {
			t.Errorf("%s: the warning is %v, want %q", name, got, c.want)
		}
	}
}
