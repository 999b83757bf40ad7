// Package nested holds what the Parquet and Arrow readers share: a schema as a tree of [Field],
// the dotted [Path] that picks one cell of a row from it, and the text that each type of value becomes.
//
// A scalar is a field that holds one text, number or date; structs, lists and maps hold other fields.
// A [Vector] is the values of one field in a run of rows, and a [Step] leads from a field into one inside it.
package nested

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/lists"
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

	Integers  bool // it is a Scalar of plain integers
	Extension Extension
	Meaning   Meaning // of its integers, if they are not just numbers: see [Interpret]
}

func (f *Field) names() []string {
	return lists.Map(f.Children, func(child *Field) string { return child.Name })
}

// namesAt returns the names in the struct at a dotted path. A name may itself hold dots.
func (f *Field) namesAt(path string) []string {
	if path == "" && f.Kind == Struct {
		return f.names()
	}
	for _, child := range f.Children {
		step := child.Name
		if f.Kind == List {
			step = "0"
		}
		if rest, ok := strings.CutPrefix(path+".", step+"."); ok && f.Kind != Map {
			if names := child.namesAt(strings.TrimSuffix(rest, ".")); names != nil {
				return names
			}
		}
	}
	return nil
}

// SchemaKey is the key of the file metadata that says what btrank wrote, such as "btrank.counts/1".
const SchemaKey = "btrank.schema"

// countsVersions are the forms of counts that can be read, oldest first.
var countsVersions = []string{"1", "2"}

type scanFunc = func(context.Context, rows.Request) error

// NewTable returns the table of a schema. The version is the value of [SchemaKey], if any.
func NewTable(name string, root *Field, version string, scan scanFunc) (*rows.Table, error) {
	if number, ok := strings.CutPrefix(version, "btrank.counts/"); ok && !slices.Contains(countsVersions, number) {
		return nil, fmt.Errorf("%s holds counts in the form %s, "+
			"and this btrank reads up to btrank.counts/%s; upgrade btrank",
			message.Printable(name), message.Quote(version), countsVersions[len(countsVersions)-1])
	}
	if len(root.Children) > limit.Columns {
		return nil, limit.Errorf("%s has more than %s columns; save only those that the votes need",
			message.Printable(name), message.Integer(limit.Columns))
	}
	isNested := slices.ContainsFunc(root.Children, (*Field).isNested)
	return &rows.Table{
		Name: name, Columns: root.names(), Unit: "row", Nested: isNested, Scan: scan,
		Fields: root.namesAt,
	}, nil
}
