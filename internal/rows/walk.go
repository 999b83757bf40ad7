package rows

import (
	"context"

	"github.com/btrank/btrank/internal/cell"
)

// Row is one row of a [Walk].
type Row struct {
	// Cells holds the wanted columns after [cell.Clean]. The slice is reused; its strings may be kept.
	Cells []string

	part  *Screened
	index int
}

// Position returns the row's line or row number.
func (r Row) Position() int64 { return r.part.Position(r.index) }

// Reject is [Screened.Reject] for this row.
func (r Row) Reject(column int, fault *cell.Fault) { r.part.Reject(r.index, column, fault) }

// Walk is [Read] for readers that want one row at a time, in order, on one goroutine.
func Walk(ctx context.Context, table *Table, wants []Want, rules Rules, visit func(Row) error) (Ledger, error) {
	rules.Workers = 1
	return Read(ctx, table, wants, rules, func() func(*Screened) error {
		memos := make([]Memo[string], len(wants))
		texts := make([][]string, len(wants))
		cells := make([]string, len(wants))
		return func(part *Screened) error {
			for i := range memos {
				texts[i] = memos[i].Update(&part.Columns[i], CleanCell)
			}
			for row := range part.Len {
				if part.Dropped[row] {
					continue
				}
				for i := range cells {
					cells[i] = texts[i][part.Columns[i].Codes[row]]
				}
				if err := visit(Row{cells, part, row}); err != nil {
					return err
				}
			}
			return nil
		}
	})
}

// CleanCell is [cell.Clean] in the form that [Memo.Update] takes.
func CleanCell(text []byte) string { return cell.Clean(string(text)) }
