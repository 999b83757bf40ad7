package leaderboard

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
)

// FrozenRatings returns a value for [Options.Frozen] that pins some models to exact ratings.
func FrozenRatings(ratings map[string]float64) *Result {
	result := &Result{Schema: Schema}
	for _, model := range slices.Sorted(maps.Keys(ratings)) {
		rating := ratings[model]
		result.addFrozen(DimensionOverall, "all", Entry{Model: cell.Clean(model), Rating: rating, Estimate: rating})
	}
	return result
}

func (r *Result) addFrozen(dimension, value string, entry Entry) {
	board := r.Board(dimension, value)
	if board == nil {
		r.Boards = append(r.Boards, Board{Dimension: dimension, Value: value})
		board = &r.Boards[len(r.Boards)-1]
	}
	board.Entries = append(board.Entries, entry)
}

// The columns of a table of ratings.
var (
	frozenTexts   = []string{"model", "dimension", "value"}
	frozenNumbers = []string{"rating", "estimate", "std_error", "lower", "upper", "group"}
	frozenNeeded  = []string{"model", "rating"}
)

// ReadFrozen reads a value for [Options.Frozen] from a table with the columns model and rating. It also reads
// dimension, value, group, estimate, std_error, lower and upper, where the table has them as a result's does.
func ReadFrozen(ctx context.Context, source Source) (*Result, error) {
	result := &Result{Schema: Schema}
	hint := rows.Hint{IsHeader: func(names []string) bool { return len(rows.Matches(names, "model")) > 0 }}
	err := rows.Each(ctx, source, hint, func(table *rows.Table) error { return result.readFrozen(ctx, table) })
	if err != nil {
		return nil, err
	}
	return result, nil
}

func (r *Result) readFrozen(ctx context.Context, table *rows.Table) error {
	var wants []rows.Want
	var columns []string // of each want
	for _, name := range slices.Concat(frozenTexts, frozenNumbers) {
		switch {
		case !table.Has(name) && slices.Contains(frozenNeeded, name):
			return option.Errorf("{Frozen}: %w", table.Missing(name))
		case name == "group" && !table.Has("dimension"): // in other tables it may be a maker or a family
		case table.Has(name):
			found, err := table.Detect(name)
			if err != nil {
				return err
			}
			wants, columns = append(wants, rows.Want{Name: found}), append(columns, name)
		}
	}
	_, err := rows.Walk(ctx, table, wants, rows.Rules{}, func(row rows.Row) error {
		if len(r.Boards) > limit.Boards {
			return limit.Errorf("{Frozen} has more than %s", message.Count(limit.Boards, "board"))
		}
		r.addFrozenRow(row, columns, table.DecimalComma)
		return nil
	})
	return err
}

var lacksRating = &cell.Fault{Cause: "empty cell", Advice: "give each row a model and its rating, or remove the row"}

func (r *Result) addFrozenRow(row rows.Row, columns []string, decimalComma bool) {
	texts, numbers := map[string]string{}, map[string]*float64{}
	for i, name := range columns {
		text := row.Cells[i]
		texts[name] = text
		switch {
		case text == "" && slices.Contains(frozenNeeded, name):
			row.Reject(i, lacksRating)
			return
		case name == "rating" || slices.Contains(frozenNumbers, name) && !cell.IsMissing(text):
			x, fault := cell.Number([]byte(text), decimalComma)
			if fault != nil {
				row.Reject(i, fault)
				return
			}
			numbers[name] = &x
		}
	}
	entry := Entry{
		Model: texts["model"], Group: int(orZero(numbers["group"])), StdError: numbers["std_error"],
		Rating: *numbers["rating"], Estimate: *cmp.Or(numbers["estimate"], numbers["rating"]),
	}
	if numbers["lower"] != nil && numbers["upper"] != nil {
		entry.Lower, entry.Upper = numbers["lower"], numbers["upper"]
	}
	if texts["dimension"] == "" {
		r.addFrozen(DimensionOverall, "all", entry)
	} else {
		r.addFrozen(texts["dimension"], texts["value"], entry)
	}
}
