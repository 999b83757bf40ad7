// Package nested holds what the Parquet and Arrow readers share: a schema as a tree of [Field],
// the dotted [Path] that picks one cell of a row from it, and the text that each type of value becomes.
package nested

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/rows"
)

// Kind says what a field holds.
type Kind int

// The kinds of field.
const (
	Scalar      Kind = iota
	Struct           // its children are its fields
	List             // its one child is the element
	Map              // its two children are the key and the value
	Unsupported      // cannot become text; an error only if it is wanted
)

// Field is a node of a schema. The root is a Struct of the columns.
type Field struct {
	Name     string
	Kind     Kind
	Type     string // the name of an Unsupported type
	Children []*Field
}

func (f *Field) names() []string {
	names := make([]string, len(f.Children))
	for i, child := range f.Children {
		names[i] = child.Name
	}
	return names
}

// SchemaKey is the key of the file metadata that says what btrank wrote, such as "btrank.counts/1".
const SchemaKey = "btrank.schema"

const countsVersion = 1

// NewTable returns the table of a schema, without its Scan. The version is the value of [SchemaKey], if any.
func NewTable(name string, root *Field, version string) (*rows.Table, error) {
	if number, ok := strings.CutPrefix(version, "btrank.counts/"); ok && number != strconv.Itoa(countsVersion) {
		return nil, fmt.Errorf("%s holds counts in the form %s, and this btrank reads btrank.counts/%d; upgrade btrank",
			message.Printable(name), message.Quote(version), countsVersion)
	}
	if len(root.Children) > limit.Columns {
		return nil, limit.Errorf("%s has more than %s columns; save only those that the votes need",
			message.Printable(name), message.Integer(limit.Columns))
	}
	table := &rows.Table{Name: name, Columns: root.names(), Unit: "row"}
	for _, column := range root.Children {
		table.Nested = table.Nested || column.Kind != Scalar
	}
	return table, nil
}

// ErrTooDeep reports a schema that is nested past the limit.
func ErrTooDeep() error {
	return limit.Errorf("fields are nested more than %s deep", message.Integer(limit.Nesting))
}

// Refusal is an error about content that is sound but cannot be read. [Guard] does not call it damage.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Guard runs a step of decoding the named file, and words its error. Arrow panics on much damage,
// so a panic is an error too. The format is "Parquet" or "Arrow".
func Guard(name, format string, step func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
		var refusal Refusal
		switch {
		case err == nil:
		case errors.As(err, &refusal), errors.Is(err, limit.Err), errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
			err = fmt.Errorf("%s: %w", message.Printable(name), err)
		default:
			err = fmt.Errorf("%s: cannot read the %s data, which may be cut short or corrupt: %w",
				message.Printable(name), format, printable{err})
		}
	}()
	return step()
}

// printable is for Arrow's errors, which quote the file as it is.
type printable struct{ error }

func (p printable) Error() string { return message.Printable(p.error.Error()) }
func (p printable) Unwrap() error { return p.error }
