package votes

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/rows"
)

var (
	badWins     = ambiguous("bad count", "a table of wins holds whole numbers, and not shares or records such as 3-1")
	badDiagonal = ambiguous("wins over itself", "the diagonal of a table of wins is empty or 0; remove any totals")
)

// square is a table of each row's wins over each column.
type square struct {
	table  *rows.Table
	models []string
	cells  [][]string // by winner, then by loser
	lines  []int64    // by winner
	whole  bool       // cells has all the rows
	wins   [][]int64
}

// readFormless reads a table whose header fits no form, as undetected says. It may yet be a square one.
func (r *Reader) readFormless(ctx context.Context, table *rows.Table, payload Payload, undetected error) error {
	s := &square{table: table}
	head := s.readHead(ctx)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case !s.isSquare():
		if !payload.IsHeader(table.Columns) && seemsHeaderless(ctx, head) {
			return errNoHeader(table)
		}
		return undetected
	}
	pairs, err := r.pairsOf(s)
	if err != nil {
		return err
	}
	return rows.Each(ctx, pairs, rows.Hint{}, func(table *rows.Table) error { return r.readTable(ctx, table, payload) })
}

// pairsOf returns a table with a row for each pair of a square one that met.
func (r *Reader) pairsOf(s *square) (rows.Source, error) {
	table := s.table
	if err := s.parse(); err != nil {
		return rows.Source{}, err
	}
	if err := s.refuseOtherFigures(); err != nil {
		return rows.Source{}, fmt.Errorf("%s: %w", message.Printable(table.Name), err)
	}
	if len(s.models) > 2 && s.everyPair(func(wins, losses int64) bool { return wins+losses >= 99 && wins+losses <= 101 }) {
		r.report.Shares = message.SortedSet(r.report.Shares, []string{"each pair's wins add up to about 100; " +
			"if they are percentages and not counts, the intervals are wrong: give rows with win_rate and count"})
	}
	r.note("reading a square table as each row's wins over each column")

	records := [][]string{{"model_a", "model_b", "wins_a", "wins_b"}}
	for a, wins := range s.wins {
		for b := range a {
			if wins[b]+s.wins[b][a] > 0 {
				won, lost := strconv.FormatInt(s.wins[b][a], 10), strconv.FormatInt(wins[b], 10)
				records = append(records, []string{s.models[b], s.models[a], won, lost})
			}
		}
	}
	return rows.FromRecords(table.Name, records), nil
}

// readHead takes in the first rows, enough for the largest square. It returns a table that starts with them,
// in place of the one whose scan it has used up.
func (s *square) readHead(ctx context.Context) *rows.Table {
	header := s.table.Columns
	for len(header) > 0 && header[len(header)-1] == "" {
		header = header[:len(header)-1]
	}
	isDistinct := len(message.SortedSet(header)) == len(header)
	if len(header) < 2 || len(header) > limit.BallotModels+1 || !isDistinct || s.table.Grouped {
		return s.table
	}
	var wants []rows.Want
	for _, name := range header {
		wants = append(wants, rows.Want{Name: name})
		s.models = append(s.models, cell.Clean(name))
	}
	_, err := rows.Walk(ctx, s.table, wants, rows.Rules{}, func(row rows.Row) error {
		if len(s.cells) > limit.BallotModels {
			return errProbed
		}
		s.cells, s.lines = append(s.cells, slices.Clone(row.Cells)), append(s.lines, row.Position())
		return nil
	})
	s.whole = err == nil // otherwise the error about the table's columns stands

	head := *s.table
	head.Scan = func(ctx context.Context, request rows.Request) error {
		records := rows.FromRecords(head.Name, slices.Concat([][]string{header}, s.cells))
		return rows.Each(ctx, records, rows.Hint{}, func(t *rows.Table) error { return t.Scan(ctx, request) })
	}
	return &head
}

// isSquare also puts the rows in the order of the columns.
func (s *square) isSquare() bool {
	if !s.whole || len(s.cells) < 2 {
		return false
	}
	return len(s.cells) == len(s.models)-1 && s.takeRowNames() || len(s.cells) == len(s.models) && s.looksBare()
}

// takeRowNames reports whether the first column holds the names of the others.
func (s *square) takeRowNames() bool {
	models := s.models[1:]
	cells, lines := make([][]string, len(models)), make([]int64, len(models))
	for i, row := range s.cells {
		at := slices.Index(models, row[0])
		if at < 0 || cells[at] != nil {
			return false
		}
		cells[at], lines[at] = row[1:], s.lines[i]
	}
	s.models, s.cells, s.lines = models, cells, lines
	return true
}

// looksBare reports whether the cells are all numbers, with none but 0 on the diagonal.
func (s *square) looksBare() bool {
	for i, row := range s.cells {
		for j, text := range row {
			x, fault := cell.WholeNumber([]byte(text), s.table.DecimalComma)
			if !isBlank(text) && (fault != nil || i == j && x != 0) {
				return false
			}
		}
	}
	return !slices.Contains(s.models, "")
}

func isBlank(text string) bool {
	return cell.IsMissing(text) || slices.Contains([]string{"-", "–", "—", "x", "X"}, text)
}

func (s *square) parse() error {
	for i, row := range s.cells {
		wins := make([]int64, len(row))
		for j, text := range row {
			if isBlank(text) {
				continue
			}
			n := parseNumber([]byte(text), wholeCount, s.table.DecimalComma)
			if n.fault == badCount || n.fault == nil && text[len(text)-1] == '%' {
				n.fault = badWins
			} else if i == j && n.value != 0 {
				n.fault = badDiagonal
			}
			if n.fault != nil {
				return &rows.Error{
					File: s.table.Name, Line: s.lines[i], Unit: s.table.Unit, Column: s.models[j], Value: text, Err: n.fault,
				}
			}
			wins[j] = int64(n.value)
		}
		s.wins = append(s.wins, wins)
	}
	return nil
}

// refuseOtherFigures knows the tables that look like wins, but are not.
func (s *square) refuseOtherFigures() error {
	for _, name := range s.models {
		if slices.Contains([]string{"total", "totals", "grandtotal", "sum", "all"}, cell.Fold(name)) {
			return fmt.Errorf("%s looks like totals, and not a model; remove its row and its column", message.Quote(name))
		}
	}
	above, below := false, false
	for i, row := range s.cells {
		above = above || slices.ContainsFunc(row[i+1:], func(text string) bool { return !isBlank(text) })
		below = below || slices.ContainsFunc(row[:i], func(text string) bool { return !isBlank(text) })
	}
	if len(s.models) > 2 && (!above || !below || s.everyPair(func(wins, losses int64) bool { return wins == losses })) {
		return errors.New("the table has one number for each pair, so it seems to count their meetings; " +
			"each cell must hold the wins of its row over its column")
	}
	return nil
}

// everyPair reports whether some pairs have met, and the wins of each pass a test.
func (s *square) everyPair(test func(wins, losses int64) bool) (met bool) {
	for a, wins := range s.wins {
		for b := range a {
			if wins[b]+s.wins[b][a] == 0 {
				continue
			}
			if !test(wins[b], s.wins[b][a]) {
				return false
			}
			met = true
		}
	}
	return met
}
