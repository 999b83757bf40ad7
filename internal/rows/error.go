package rows

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/btrank/btrank/internal/text"
)

// Error is a fault at a known place in a table.
type Error struct {
	File   string // the file or table
	Line   int64  // counted from 1
	Unit   string // what Line counts: "line" (also if empty), or "row" where the format has no lines
	Column string // empty if the whole row is at fault
	Value  string // the cell, if there is a Column
	Err    error  // what is wrong, and what to do
}

func (e *Error) Error() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s %d", text.Printable(e.File), cmp.Or(e.Unit, "line"), e.Line)
	if e.Column != "" {
		fmt.Fprintf(&out, ", column %s, value %s", text.Quote(e.Column), text.Quote(e.Value))
	}
	fmt.Fprintf(&out, ": %v", e.Err)
	return out.String()
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Fault is what is wrong with a row.
type Fault struct {
	// Cause is a few fixed words, such as "unknown label". Skipped rows are counted under it.
	Cause string
	// Advice gives the particulars, and says what to do.
	Advice string
	// Fatal marks a doubt about the whole table, which skipping rows must not hide.
	Fatal bool
	// Kind, if not nil, is the sentinel that [errors.Is] finds.
	Kind error
}

func (f *Fault) Error() string {
	if f.Advice == "" {
		return f.Cause
	}
	return f.Cause + ": " + f.Advice
}

// Unwrap returns Kind.
func (f *Fault) Unwrap() error { return f.Kind }
