package votes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/rows"
)

const (
	squareAdvice = "a square table of wins has the same names on both axes, and no totals"
	// mostStrayRows is how many rows, such as totals, may have no column in a table that is still taken for a square.
	mostStrayRows = 3
)

var (
	badWins     = ambiguous("bad count", "a table of wins holds whole numbers, and not shares or records such as 3-1")
	badDiagonal = ambiguous("wins over itself", "the diagonal of a table of wins is empty or 0; remove any totals")
)

// square is a table of each row's wins over each column.
type square struct {
	table   *rows.Table
	models  []string
	cells   [][]string // by winner, then by loser
	lines   []int64    // by winner
	failure error      // why cells lacks some rows
	wins    [][]int64
}

// readFormless reads a table whose header fits no form, as undetected says. It may yet be a square one.
func (r *Reader) readFormless(ctx context.Context, table *rows.Table, payload Payload, undetected error) error {
	s := &square{table: table}
	head := s.readHead(ctx)
	switch isSquare, err := s.isSquare(); {
	case ctx.Err() != nil || err != nil:
		return cmp.Or(ctx.Err(), err)
	case !isSquare:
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
	makeAHundred := func(wins, losses int64) bool { return wins+losses >= 99 && wins+losses <= 101 }
	if len(s.models) > 2 && s.everyPair(makeAHundred) {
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
	// Of the unnamed columns, the first may hold the rows' names.
	for len(header) > 0 && header[len(header)-1] == "" && slices.Index(header, "") < len(header)-1 {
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
			return fmt.Errorf("%s: %w", message.Printable(s.table.Name), hugeBallot)
		}
		s.cells, s.lines = append(s.cells, slices.Clone(row.Cells)), append(s.lines, row.Position())
		return nil
	})
	s.failure = err

	head, records := *s.table, slices.Concat([][]string{header}, s.cells)
	head.Scan = func(ctx context.Context, request rows.Request) error {
		scan := func(table *rows.Table) error { return table.Scan(ctx, request) }
		return rows.Each(ctx, rows.FromRecords(head.Name, records), rows.Hint{}, scan)
	}
	return &head
}

// isSquare reports whether the table is meant as a square one, and if so whether it is whole.
// It then leaves the cells in the order of the columns, without the names of the rows.
func (s *square) isSquare() (bool, error) {
	s.dropEmptyTail()
	for names := range s.models {
		if s.holdsRowNames(names) {
			return true, cmp.Or(s.failure, s.takeRowNames(names))
		}
	}
	return s.failure == nil && len(s.cells) > 1 && len(s.cells) == len(s.models) && s.looksBare(), nil
}

// dropEmptyTail drops a last column that has neither a name nor a cell, as a trailing delimiter makes.
func (s *square) dropEmptyTail() {
	last := len(s.models) - 1
	isFilled := func(row []string) bool { return row[last] != "" }
	if last < 0 || s.models[last] != "" || slices.ContainsFunc(s.cells, isFilled) {
		return
	}
	s.models = s.models[:last]
	for i, row := range s.cells {
		s.cells[i] = row[:last]
	}
}

// columnOf returns the column that a row's name stands for, or -1.
func (s *square) columnOf(name string) int {
	if at := slices.Index(s.models, name); at >= 0 || name == "" {
		return at
	}
	return slices.IndexFunc(s.models, func(model string) bool { return strings.EqualFold(model, name) })
}

// holdsRowNames reports whether most cells of a column name other columns, of numbers, and each its own.
func (s *square) holdsRowNames(names int) bool {
	named, unnamed := map[int]bool{}, 0
	for _, row := range s.cells {
		if at := s.columnOf(row[names]); at >= 0 && at != names && !named[at] && s.isNumeric(row[at]) {
			named[at] = true
			continue
		}
		unnamed++
		if unnamed > mostStrayRows {
			return false
		}
	}
	return len(named) > max(unnamed, 1)
}

func (s *square) takeRowNames(names int) error {
	cells, lines := make([][]string, len(s.models)), make([]int64, len(s.models))
	for i, row := range s.cells {
		at := s.columnOf(row[names])
		if at < 0 || at == names || cells[at] != nil {
			return &rows.Error{File: s.table.Name, Line: s.lines[i], Unit: s.table.Unit, Err: ambiguous("stray row",
				"the row "+message.Quote(row[names])+" has no column of its own; "+squareAdvice)}
		}
		cells[at], lines[at] = slices.Delete(row, names, names+1), s.lines[i]
	}
	s.models = slices.Delete(s.models, names, names+1)
	s.cells, s.lines = slices.Delete(cells, names, names+1), slices.Delete(lines, names, names+1)
	if at := slices.IndexFunc(s.cells, func(row []string) bool { return row == nil }); at >= 0 {
		return fmt.Errorf("%s: the column %s has no row; %s",
			message.Printable(s.table.Name), message.Quote(s.models[at]), squareAdvice)
	}
	return nil
}

// looksBare reports whether most cells are numbers, and none on the diagonal is other than 0.
func (s *square) looksBare() bool {
	words := 0
	for i, row := range s.cells {
		if x, fault := cell.Number([]byte(row[i]), s.table.DecimalComma); fault == nil && x != 0 {
			return false
		}
		for _, text := range row {
			if !s.isNumeric(text) {
				words++
			}
		}
	}
	return words < len(s.cells) && !slices.Contains(s.models, "")
}

func (s *square) isNumeric(text string) bool {
	_, fault := cell.Number([]byte(text), s.table.DecimalComma)
	return fault != cell.NotANumber || isBlank(text)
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
					File: s.table.Name, Line: s.lines[i], Unit: s.table.Unit,
					Column: s.models[j], Value: text, Err: n.fault,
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
		if cell.IsSummary(name) || cell.Fold(name) == "all" {
			return fmt.Errorf("%s looks like totals, and not a model; remove its row and its column",
				message.Quote(name))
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
