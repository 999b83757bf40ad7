package report

import (
	"math"

	"github.com/btrank/btrank/internal/view"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/agreement"
	"github.com/btrank/btrank/leaderboard/pairing"
	"github.com/btrank/btrank/leaderboard/winrate"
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

func (t tidy[Row]) text(name string, get func(*Row) string) {
	t.table.Columns = append(t.table.Columns, leaderboard.Column{Name: name, Texts: view.Collect(t.rows, get)})
}

func (t tidy[Row]) integer(name string, get func(*Row) int64) {
	t.table.Columns = append(t.table.Columns, leaderboard.Column{Name: name, Integers: view.Collect(t.rows, get)})
}

func (t tidy[Row]) number(name string, get func(*Row) float64) {
	t.table.Columns = append(t.table.Columns, leaderboard.Column{Name: name, Numbers: view.Collect(t.rows, get)})
}

func (r ranking) tidy() *leaderboard.Table {
	type row = child[leaderboard.Board, leaderboard.Entry]
	rows := flatten(r.Boards, func(b *leaderboard.Board) []leaderboard.Entry { return b.Entries })
	t := newTidy(leaderboard.Schema, rows)
	t.text("dimension", func(x *row) string { return x.parent.Dimension })
	t.text("value", func(x *row) string { return x.parent.Value })
	t.integer("rank", func(x *row) int64 { return int64(x.item.Rank) })
	t.number("rank_best", func(x *row) float64 { return orNaN(x.item.RankBest) })
	t.number("rank_worst", func(x *row) float64 { return orNaN(x.item.RankWorst) })
	t.integer("group", func(x *row) int64 { return int64(x.item.Group) })
	t.text("model", func(x *row) string { return x.item.Model })
	t.number("rating", func(x *row) float64 { return x.item.Rating })
	t.number("lower", func(x *row) float64 { return orNaN(x.item.Lower) })
	t.number("upper", func(x *row) float64 { return orNaN(x.item.Upper) })
	t.number("estimate", func(x *row) float64 { return x.item.Estimate })
	t.number("std_error", func(x *row) float64 { return orNaN(x.item.StdError) })
	t.integer("votes", func(x *row) int64 { return x.item.Votes })
	t.integer("wins", func(x *row) int64 { return x.item.Wins })
	t.integer("losses", func(x *row) int64 { return x.item.Losses })
	t.integer("ties", func(x *row) int64 { return x.item.Ties })
	t.integer("both_bad", func(x *row) int64 { return x.item.BothBad })
	t.number("win_rate", func(x *row) float64 { return x.item.WinRate })
	if r.Method.Every != "" {
		t.number("period_votes", func(x *row) float64 { return orNaN(x.item.PeriodVotes) })
	}
	if r.Method.Frozen > 0 {
		t.integer("frozen", func(x *row) int64 { return oneIf(x.item.Frozen) })
	}
	return withFields(t.table, r.Method.Fields, r.Models)
}

func (r winRates) tidy() *leaderboard.Table {
	type row = child[winrate.Board, winrate.Entry]
	t := newTidy(winrate.Schema, flatten(r.Boards, func(b *winrate.Board) []winrate.Entry { return b.Entries }))
	t.text("dimension", func(x *row) string { return x.parent.Dimension })
	t.text("value", func(x *row) string { return x.parent.Value })
	t.text("baseline", func(x *row) string { return x.parent.Baseline })
	t.integer("rank", func(x *row) int64 { return int64(x.item.Rank) })
	t.text("model", func(x *row) string { return x.item.Model })
	t.number("win_rate", func(x *row) float64 { return x.item.WinRate })
	t.number("lower", func(x *row) float64 { return orNaN(x.item.Lower) })
	t.number("upper", func(x *row) float64 { return orNaN(x.item.Upper) })
	t.integer("prompts", func(x *row) int64 { return x.item.Prompts })
	t.integer("votes", func(x *row) int64 { return x.item.Votes })
	t.integer("unjudged", func(x *row) int64 { return x.item.Unjudged })
	if len(r.Method.Controls) > 0 {
		t.number("raw_win_rate", func(x *row) float64 { return orNaN(x.item.RawWinRate) })
	}
	return withFields(t.table, r.Method.Fields, r.Models)
}

func (r judging) tidy() *leaderboard.Table {
	t := newTidy(agreement.Schema, r.Results)
	t.text("dimension", func(s *scores) string { return s.Dimension })
	t.text("value", func(s *scores) string { return s.Value })
	t.text("reference", func(s *scores) string { return s.Reference })
	t.text("judge", func(s *scores) string { return s.Judge })
	t.integer("items", func(s *scores) int64 { return s.Items })
	t.integer("missing", func(s *scores) int64 { return s.Missing })
	t.integer("invalid", func(s *scores) int64 { return s.Invalid })
	t.integer("inconsistent", func(s *scores) int64 { return s.Inconsistent })
	t.integer("dropped", func(s *scores) int64 { return s.Dropped })
	score := func(name string, get func(*scores) agreement.Score) {
		t.number(name, func(s *scores) float64 { return orNaN(get(s).Estimate) })
		t.number(name+"_lower", func(s *scores) float64 { return orNaN(get(s).Lower) })
		t.number(name+"_upper", func(s *scores) float64 { return orNaN(get(s).Upper) })
	}
	score("accuracy", func(s *scores) agreement.Score { return s.Accuracy })
	score("balanced_accuracy", func(s *scores) agreement.Score { return s.BalancedAccuracy })
	score("macro_f1", func(s *scores) agreement.Score { return s.MacroF1 })
	score("kappa", func(s *scores) agreement.Score { return s.Kappa })
	score("mcc", func(s *scores) agreement.Score { return s.MCC })
	return t.table
}

func (r comparison) tidy() *leaderboard.Table {
	type row = child[agreement.Correlation, agreement.Move]
	rows := flatten(r.Results, func(c *agreement.Correlation) []agreement.Move { return c.Moves })
	t := newTidy(agreement.ComparisonSchema, rows)
	t.text("left", func(x *row) string { return x.parent.Left })
	t.text("right", func(x *row) string { return x.parent.Right })
	t.integer("shared", func(x *row) int64 { return int64(x.parent.Shared) })
	t.number("spearman", func(x *row) float64 { return orNaN(x.parent.Spearman) })
	t.number("kendall", func(x *row) float64 { return orNaN(x.parent.Kendall) })
	t.text("model", func(x *row) string { return x.item.Model })
	t.integer("rank_left", func(x *row) int64 { return int64(x.item.RankLeft) })
	t.integer("rank_right", func(x *row) int64 { return int64(x.item.RankRight) })
	t.integer("places", func(x *row) int64 { return int64(x.item.Places) })
	t.number("rating_change", func(x *row) float64 { return orNaN(x.item.RatingChange) })
	t.number("new_votes", func(x *row) float64 { return orNaN(x.item.NewVotes) })
	return t.table
}

func (r nextPairs) tidy() *leaderboard.Table {
	if len(r.Draws) > 0 {
		return r.tidyDraws()
	}
	t := newTidy(pairing.Schema, r.Probabilities)
	t.text("a", func(p *pairing.Probability) string { return p.A })
	t.text("b", func(p *pairing.Probability) string { return p.B })
	t.number("p", func(p *pairing.Probability) float64 { return p.P })
	return t.table
}

func (r nextPairs) tidyDraws() *leaderboard.Table {
	chances := make(map[pairing.Pair]float64, len(r.Probabilities))
	for _, pair := range r.Probabilities {
		chances[pairing.Pair{A: pair.A, B: pair.B}] = pair.P
	}
	t := newTidy(pairing.Schema, r.Draws)
	t.text("a", func(draw *pairing.Pair) string { return draw.A })
	t.text("b", func(draw *pairing.Pair) string { return draw.B })
	t.number("p", func(draw *pairing.Pair) float64 {
		if chance, ok := chances[pairing.Pair{A: min(draw.A, draw.B), B: max(draw.A, draw.B)}]; ok {
			return chance
		}
		return math.NaN()
	})
	return t.table
}
