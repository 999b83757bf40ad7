package votes

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

const (
	matrixAdvice = "a square table of wins has the same names on both axes, and no totals"
	// maxStrayRows is how many rows, such as totals, may have no column in a table that is still taken for a square.
	maxStrayRows = 3
)

var (
	badWins     = badTable("bad count", "a table of wins holds whole numbers, and not shares or records such as 3-1")
	badDiagonal = badTable("wins over itself", "the diagonal of a table of wins is empty or 0; remove any totals")

	// matrixPairs is the layout in which the pairs of a matrix go through the passes that filter and rename.
	matrixPairs = candidate{formSpec{form: byMatrix}, bindings{{"a", "model_a"}, {"b", "model_b"}}}
)

// matrix is a square table of each row's wins over each column. Its rows are in the order of its columns,
// which are the models.
type matrix struct {
	sample
	corner string     // the heading of the rows' names, up to any slash, as in winner\loser
	pairs  [][]string // the models that met
	wins   [][2]int64 // by pair
}

func (r *Reader) readMatrix(ctx context.Context, m *matrix, payload Payload) error {
	if err := m.parse(); err != nil {
		return err
	}
	if err := m.refuseOtherFigures(); err != nil {
		return fmt.Errorf("%s: %w", message.Printable(m.table.Name), err)
	}
	if m.everyPair(func(wins, losses int64) bool { return wins+losses >= 99 && wins+losses <= 101 }) {
		r.report.Warn(newWarning(WarnShareWithCount, nil, "each pair's wins add up to about 100; "+
			"if they are percentages and not counts, the intervals are wrong: give rows with win_rate and count"))
	}
	summary := "a square table as each row's wins over each column"
	if strings.HasPrefix(cell.Fold(m.corner), "loser") {
		summary = "a square table as each column's wins over each row, since the rows are headed " +
			message.Quote(m.corner)
		for i, wins := range m.wins {
			m.wins[i] = [2]int64{wins[1], wins[0]}
		}
	}
	pairs := rows.FromRecords(m.table.Name, slices.Insert(m.pairs, 0, matrixPairs.columns()))
	return rows.Each(ctx, pairs, rows.Hint{}, func(table *rows.Table) error {
		table.Content, table.Keys = m.table.Content, m.table.Keys
		l := newLayout(r.withFileColumn(table), r)
		l.matrixWins, l.Summary = m.wins, summary
		newDecoder, err := r.takeColumns(l, payload)
		if err != nil {
			return err
		}
		return r.readRows(ctx, l, newDecoder)
	})
}

func (d *outcomeDecoder) readMatrixWins() {
	const firstLine = 2
	for side := range 2 {
		d.counts[side] = tally.Sized(d.counts[side], d.p.Len)
		for row := range d.counts[side] {
			d.counts[side][row] = d.p.matrixWins[d.p.Position(row)-firstLine][side]
		}
	}
}

// matrix returns the square table that a sample holds, or nil if it is not meant as one.
func (s *sample) matrix() (*matrix, error) {
	m := &matrix{sample: *s, wins: [][2]int64{}}
	isUnnamed := func(name string) bool { return name == "" }
	named := slices.DeleteFunc(slices.Clone(s.table.Columns), isUnnamed)
	if len(named) < 2 || len(named) > len(slices.DeleteFunc(slices.Clone(s.columns), isUnnamed)) {
		return nil, nil
	}
	// A trailing delimiter makes a last column with neither a name nor a cell.
	last := len(m.columns) - 1
	if m.columns[last] == "" && !slices.ContainsFunc(m.cells, func(row []string) bool { return row[last] != "" }) {
		m.columns = m.columns[:last]
	}
	for names := range m.columns {
		if !m.holdsRowNames(names) {
			continue
		}
		if m.cut != nil {
			return nil, m.cut
		}
		return m, m.takeRowNames(names)
	}
	if m.cut == nil && len(m.cells) == len(m.columns) && m.looksBare() {
		return m, nil
	}
	return nil, nil
}

// columnOf returns the column that a row's name stands for, or -1.
func (m *matrix) columnOf(name string) int {
	if at := slices.Index(m.columns, name); at >= 0 {
		return at
	}
	return slices.IndexFunc(m.columns, func(model string) bool { return strings.EqualFold(model, name) })
}

// holdsRowNames reports whether most cells of a column name other columns, of numbers, and each its own.
func (m *matrix) holdsRowNames(names int) bool {
	named, unnamed := map[int]bool{}, 0
	for _, row := range m.cells {
		if at := m.columnOf(row[names]); at >= 0 && at != names && !named[at] && m.isNumeric(row[at]) {
			named[at] = true
			continue
		}
		unnamed++
		if unnamed > maxStrayRows {
			return false
		}
	}
	return len(named) > max(unnamed, 1)
}

// takeRowNames puts the rows in the order of the columns, and removes the column of their names.
func (m *matrix) takeRowNames(names int) error {
	cells, lines := make([][]string, len(m.columns)), make([]int64, len(m.columns))
	for i, row := range m.cells {
		at := m.columnOf(row[names])
		if at < 0 || at == names || cells[at] != nil {
			return &rows.Error{File: m.table.Name, Line: m.lines[i], Unit: m.table.Unit, Err: badTable("stray row",
				option.Textf("the row %s has no column of its own; %s", message.Quote(row[names]), matrixAdvice))}
		}
		cells[at], lines[at] = slices.Delete(row, names, names+1), m.lines[i]
	}
	m.corner, _, _ = strings.Cut(strings.ReplaceAll(m.columns[names], `\`, "/"), "/")
	m.columns = slices.Delete(m.columns, names, names+1)
	m.cells, m.lines = slices.Delete(cells, names, names+1), slices.Delete(lines, names, names+1)
	if at := slices.IndexFunc(m.cells, func(row []string) bool { return row == nil }); at >= 0 {
		return fmt.Errorf("%s: the column %s has no row; %s",
			message.Printable(m.table.Name), message.Quote(m.columns[at]), matrixAdvice)
	}
	return nil
}

// looksBare reports whether most cells are numbers, and none on the diagonal is other than 0.
func (m *matrix) looksBare() bool {
	words := 0
	for i, row := range m.cells {
		if x, fault := cell.Number([]byte(row[i]), m.table.DecimalComma); fault == nil && x != 0 {
			return false
		}
		words += len(row) - lists.Count(row, m.isNumeric)
	}
	return words < len(m.cells) && !slices.Contains(m.columns, "")
}

func (s *sample) isNumeric(text string) bool {
	_, fault := cell.Number([]byte(text), s.table.DecimalComma)
	return fault != cell.NotANumber || isBlank(text)
}

func isBlank(text string) bool {
	return cell.IsMissing(text) || slices.Contains([]string{"-", "–", "—", "x", "X"}, text)
}

// parse finds the pairs that met, and their wins.
func (m *matrix) parse() error {
	wins := make([][]int64, len(m.columns))
	for i, row := range m.cells {
		wins[i] = make([]int64, len(m.columns))
		for j, text := range row[:len(m.columns)] {
			if isBlank(text) {
				continue
			}
			n := parseNumber([]byte(text), wholeCount, m.table.DecimalComma)
			if n.fault == badCount || n.fault == nil && strings.HasSuffix(text, "%") {
				n.fault = badWins
			} else if i == j && n.value != 0 {
				n.fault = badDiagonal
			}
			if n.fault != nil {
				return &rows.Error{
					File: m.table.Name, Line: m.lines[i], Unit: m.table.Unit,
					Column: m.columns[j], Value: text, Err: n.fault,
				}
			}
			wins[i][j] = int64(n.value)
		}
		for j := range i {
			if wins[j][i]+wins[i][j] > 0 {
				m.pairs = append(m.pairs, []string{m.columns[j], m.columns[i]})
				m.wins = append(m.wins, [2]int64{wins[j][i], wins[i][j]})
			}
		}
	}
	return nil
}

// refuseOtherFigures knows the tables that look like wins, but are not.
func (m *matrix) refuseOtherFigures() error {
	for _, name := range m.columns {
		if cell.IsSummary(name) || cell.Fold(name) == "all" {
			return fmt.Errorf("%s looks like totals, and not a model; remove its row and its column",
				message.Quote(name))
		}
	}
	if isAmong(m.corner, slices.Concat(sidesSlot.headers...)) {
		return fmt.Errorf("the rows are headed %s, so the table seems to count meetings by side; rank the votes "+
			"themselves, or if it holds wins, head the rows winner or loser", message.Quote(m.corner))
	}
	isFilled := func(text string) bool { return !isBlank(text) }
	above, below := false, false
	for i, row := range m.cells {
		above = above || slices.ContainsFunc(row[i+1:], isFilled)
		below = below || slices.ContainsFunc(row[:i], isFilled)
	}
	isTriangle := len(m.columns) > 2 && (!above || !below)
	if isTriangle || m.everyPair(func(wins, losses int64) bool { return wins == losses }) {
		return errors.New("the table has one number for each pair, so it seems to count their meetings; " +
			"each cell must hold the wins of its row over its column")
	}
	return nil
}

// everyPair reports whether there are over two models, some have met, and the wins of each pair pass a test.
func (m *matrix) everyPair(test func(wins, losses int64) bool) bool {
	fails := func(wins [2]int64) bool { return !test(wins[0], wins[1]) }
	return len(m.columns) > 2 && len(m.wins) > 0 && !slices.ContainsFunc(m.wins, fails)
}
