package rows

import (
	"fmt"
	"unicode/utf8"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
)

// CheckDecoded refuses headers, or names of columns, that are not UTF-8.
func (t *Table) CheckDecoded(names ...string) error {
	for _, name := range names {
		if !utf8.ValidString(name) {
			return fmt.Errorf("%s, the header %s is %w", message.Printable(t.Name), message.Quote(name), cell.Undecoded)
		}
	}
	return nil
}

// decodeWatch finds the cells of one column that are not UTF-8. It looks at each text once.
type decodeWatch struct {
	epoch   int
	checked int  // codes
	found   bool // one of those is bad
}

// rejectUndecoded rejects the rows that are still in, and whose cell in a column is not UTF-8.
func (p *Screened) rejectUndecoded(column int, w *decodeWatch) {
	c := &p.Columns[column]
	if w.epoch != c.epoch {
		*w = decodeWatch{epoch: c.epoch}
	}
	w.found, w.checked = w.found || !c.validFrom(w.checked), c.Size()
	if !w.found {
		return
	}
	for row, code := range c.Codes {
		if !utf8.Valid(c.Text(code)) {
			p.Reject(row, column, cell.Undecoded)
		}
	}
}

// validFrom reports whether the texts from a code on are UTF-8: so they are if they are so end to end,
// and none ends within a character.
func (c *Column) validFrom(first int) bool {
	for _, end := range c.ends[first:] {
		if end < len(c.arena) && !utf8.RuneStart(c.arena[end]) {
			return false
		}
	}
	return utf8.Valid(c.arena[c.start(uint32(first)):])
}
