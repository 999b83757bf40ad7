package leaderboard

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"

	"github.com/btrank/btrank/internal/message"
)

// Table is a tidy table of typed columns, all of one length: vote counts from [Count], or a result
// laid flat by package report. Package votearrow writes it as Parquet.
type Table struct {
	Schema  string // what it holds and in which version, such as "btrank.counts/1"
	Columns []Column
	// Sources identifies, by hashes, the files that counts were made from. Parquet keeps it, so that reading the counts
	// beside one of those files is a [*CopyError]. CSV has no room for it.
	Sources string
}

// Column is one column of a [Table]. Exactly one of its slices is not nil.
type Column struct {
	Name     string
	Texts    []string
	Integers []int64
	Numbers  []float64 // NaN where the number does not exist
}

// Len returns the number of rows, or an error if the columns differ in length.
func (t *Table) Len() (int, error) {
	if t == nil {
		return 0, errors.New("the table is nil")
	}
	rows := 0
	for i, c := range t.Columns {
		n := len(c.Texts) + len(c.Integers) + len(c.Numbers)
		if n != max(len(c.Texts), len(c.Integers), len(c.Numbers)) || i > 0 && n != rows {
			return 0, fmt.Errorf("column %s must have one kind of value, and as many as the others",
				message.Quote(c.Name))
		}
		rows = n
	}
	return rows, nil
}

// WriteCSV writes the table with a header. Numbers are not rounded, and a missing one is an empty cell.
// Text that a spreadsheet would run as a formula gets an apostrophe in front or, in counts, a space,
// which is trimmed when they are read back.
func (t *Table) WriteCSV(w io.Writer) error {
	rows, err := t.Len()
	if err := cmp.Or(err, checkWriter(w)); err != nil {
		return err
	}
	out, guard := csv.NewWriter(w), "'"
	if t.Schema == CountsSchema {
		guard = " "
	}
	record := make([]string, len(t.Columns))
	for row := -1; row < rows; row++ {
		for i := range t.Columns {
			record[i] = t.Columns[i].cell(row)
			if message.IsFormula(record[i]) {
				record[i] = guard + record[i]
			}
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func checkWriter(w io.Writer) error {
	if w == nil {
		return errors.New("the writer is nil")
	}
	return nil
}

// cell returns one cell as CSV text; row -1 is the header.
func (c *Column) cell(row int) string {
	switch {
	case row < 0:
		return c.Name
	case len(c.Texts) > 0:
		return c.Texts[row]
	case len(c.Integers) > 0:
		return strconv.FormatInt(c.Integers[row], 10)
	case math.IsNaN(c.Numbers[row]):
		return ""
	}
	return strconv.FormatFloat(c.Numbers[row], 'g', -1, 64)
}
