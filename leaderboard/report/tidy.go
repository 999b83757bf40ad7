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

func tidyLeaderboard(result *leaderboard.Result) *leaderboard.Table {
	type row = child[leaderboard.Board, leaderboard.Entry]
	rows := flatten(result.Boards, func(b *leaderboard.Board) []leaderboard.Entry { return b.Entries })
	t := newTidy(leaderboard.Schema, rows)
	t.text("dimension", func(r *row) string { return r.parent.Dimension })
	t.text("value", func(r *row) string { return r.parent.Value })
	t.integer("rank", func(r *row) int64 { return int64(r.item.Rank) })
	t.number("rank_best", func(r *row) float64 { return orNaN(r.item.RankBest) })
	t.number("rank_worst", func(r *row) float64 { return orNaN(r.item.RankWorst) })
	t.integer("group", func(r *row) int64 { return int64(r.item.Group) })
	t.text("model", func(r *row) string { return r.item.Model })
	t.number("rating", func(r *row) float64 { return r.item.Rating })
	t.number("lower", func(r *row) float64 { return orNaN(r.item.Lower) })
	t.number("upper", func(r *row) float64 { return orNaN(r.item.Upper) })
	t.number("estimate", func(r *row) float64 { return r.item.Estimate })
	t.number("std_error", func(r *row) float64 { return orNaN(r.item.StdError) })
	t.integer("votes", func(r *row) int64 { return r.item.Votes })
	t.integer("wins", func(r *row) int64 { return r.item.Wins })
	t.integer("losses", func(r *row) int64 { return r.item.Losses })
	t.integer("ties", func(r *row) int64 { return r.item.Ties })
	t.integer("both_bad", func(r *row) int64 { return r.item.BothBad })
	t.number("win_rate", func(r *row) float64 { return r.item.WinRate })
	if result.Method.Every != "" {
		t.number("period_votes", func(r *row) float64 { return orNaN(r.item.PeriodVotes) })
	}
	return withFields(t.table, result.Method.Fields, result.Models)
}

func tidyWinRates(result *winrate.Result) *leaderboard.Table {
	type row = child[winrate.Board, winrate.Entry]
	t := newTidy(winrate.Schema, flatten(result.Boards, func(b *winrate.Board) []winrate.Entry { return b.Entries }))
	t.text("dimension", func(r *row) string { return r.parent.Dimension })
	t.text("value", func(r *row) string { return r.parent.Value })
	t.text("baseline", func(r *row) string { return r.parent.Baseline })
	t.integer("rank", func(r *row) int64 { return int64(r.item.Rank) })
	t.text("model", func(r *row) string { return r.item.Model })
	t.number("win_rate", func(r *row) float64 { return r.item.WinRate })
	t.number("lower", func(r *row) float64 { return orNaN(r.item.Lower) })
	t.number("upper", func(r *row) float64 { return orNaN(r.item.Upper) })
	t.integer("prompts", func(r *row) int64 { return r.item.Prompts })
	t.integer("votes", func(r *row) int64 { return r.item.Votes })
	t.integer("unjudged", func(r *row) int64 { return r.item.Unjudged })
	return withFields(t.table, result.Method.Fields, result.Models)
}

func tidyAgreement(result *agreement.Result) *leaderboard.Table {
	t := newTidy(agreement.Schema, result.Results)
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

func tidyComparison(comparison *agreement.Comparison) *leaderboard.Table {
	type row = child[agreement.Correlation, agreement.Move]
	rows := flatten(comparison.Results, func(c *agreement.Correlation) []agreement.Move { return c.Moves })
	t := newTidy(agreement.ComparisonSchema, rows)
	t.text("left", func(r *row) string { return r.parent.Left })
	t.text("right", func(r *row) string { return r.parent.Right })
	t.integer("shared", func(r *row) int64 { return int64(r.parent.Shared) })
	t.number("spearman", func(r *row) float64 { return orNaN(r.parent.Spearman) })
	t.number("kendall", func(r *row) float64 { return orNaN(r.parent.Kendall) })
	t.text("model", func(r *row) string { return r.item.Model })
	t.integer("rank_left", func(r *row) int64 { return int64(r.item.RankLeft) })
	t.integer("rank_right", func(r *row) int64 { return int64(r.item.RankRight) })
	t.integer("places", func(r *row) int64 { return int64(r.item.Places) })
	t.number("rating_change", func(r *row) float64 { return orNaN(r.item.RatingChange) })
	t.number("new_votes", func(r *row) float64 { return orNaN(r.item.NewVotes) })
	return t.table
}

func tidyPairs(result *pairing.Result) *leaderboard.Table {
	if len(result.Draws) > 0 {
		return tidyDraws(result)
	}
	t := newTidy(pairing.Schema, result.Probabilities)
	t.text("a", func(p *pairing.Probability) string { return p.A })
	t.text("b", func(p *pairing.Probability) string { return p.B })
	t.number("p", func(p *pairing.Probability) float64 { return p.P })
	return t.table
}

func tidyDraws(result *pairing.Result) *leaderboard.Table {
	chances := make(map[pairing.Pair]float64, len(result.Probabilities))
	for _, pair := range result.Probabilities {
		chances[pairing.Pair{A: pair.A, B: pair.B}] = pair.P
	}
	t := newTidy(pairing.Schema, result.Draws)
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
