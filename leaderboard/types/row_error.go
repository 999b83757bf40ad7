package types

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/btrank/btrank/internal/message"
)

// RowError is a fault at a known place in a source.
type RowError struct {
	File   string // the file or table
	Line   int64  // counted from 1
	Unit   string // what Line counts: "line" (also if empty), or "row" where the format has no lines
	Column string // empty if the whole row is at fault
	Value  string // the cell, if there is a Column
	Err    error  // what is wrong, and what to do
}

func (e *RowError) Error() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s %d", message.Printable(e.File), cmp.Or(e.Unit, "line"), e.Line)
	if e.Column != "" {
		fmt.Fprintf(&out, ", column %s, value %s", message.Quote(e.Column), message.Quote(e.Value))
	}
	fmt.Fprintf(&out, ": %v", e.Err)
	return out.String()
}

// Unwrap returns the cause.
func (e *RowError) Unwrap() error { return e.Err }
