package parquet

import (
	"encoding/base64"
	"errors"
	"strings"

	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/schema"

	"github.com/btrank/btrank/internal/format/ipc"
	"github.com/btrank/btrank/internal/format/nested"
	"github.com/btrank/btrank/internal/message/limit"
)

// node says how the levels of the leaves below a field tell where its values are.
type node struct {
	levels
	elements levels // of a list or map

	column int    // the first leaf at or below the field
	leaf   *leaf  // its type
	path   string // for messages
}

// levels place a field among the entries of a leaf. An entry starts a new value of the field if its
// repetition level is at most repeated and its definition level at least exists.
type levels struct {
	repeated uint32
	exists   uint32
	defined  uint32 // from this definition level on, the value is not null
}

func (l levels) starts(definition, repetition uint32) bool {
	return repetition <= l.repeated && definition >= l.exists
}

// schemaReader turns the footer's flat list of elements into a tree.
type schemaReader struct {
	file    *parquetFile
	next    int
	columns int
}

func (f *parquetFile) readSchema() error {
	f.nodes = map[*nested.Field]*node{}
	elements := f.footer.FileMetaData.Schema
	if len(elements) == 0 {
		return errors.New("the schema is empty")
	}
	r := schemaReader{file: f, next: 1}
	children, err := r.fields(int(elements[0].GetNumChildren()), levels{}, nil)
	if err != nil {
		return err
	}
	f.root = &nested.Field{Kind: nested.Struct, Children: children}
	if r.next != len(elements) {
		return errors.New("the schema has elements left over")
	}
	for _, group := range f.footer.RowGroups {
		if len(group.Columns) != r.columns {
			return errors.New("a row group does not have the schema's columns")
		}
	}
	return f.interpret()
}

// interpret applies what the metadata says that integers stand for.
func (f *parquetFile) interpret() error {
	if arrowSchema, err := base64.StdEncoding.DecodeString(f.metadata("ARROW:schema")); err == nil {
		ipc.CopyExtensions(f.root, arrowSchema)
	}
	if err := nested.Interpret(f.root, f.metadata(nested.FeaturesKey)); err != nil {
		return err
	}
	for field, n := range f.nodes {
		if field.Meaning != nil {
			n.leaf.integer = field.Meaning
		}
	}
	return nil
}

func (r *schemaReader) fields(count int, at levels, path []string) ([]*nested.Field, error) {
	if len(path) > limit.Nesting {
		return nil, nested.ErrTooDeep
	}
	var fields []*nested.Field
	for range count {
		if r.next == len(r.file.footer.FileMetaData.Schema) {
			return nil, errors.New("the schema ends early")
		}
		field, err := r.field(at, path)
		if err != nil {
			return nil, err
		}
		fields = append(fields, field)
	}
	return fields, nil
}

// field reads the next element and all below it. A repeated element comes back inside a list.
func (r *schemaReader) field(outer levels, path []string) (*nested.Field, error) {
	index := r.next
	element := r.file.footer.FileMetaData.Schema[index]
	r.next++
	path = append(path, element.Name)
	repetition := parquet.Repetition(element.GetRepetitionType())
	at := outer
	if repetition != parquet.Repetitions.Required {
		at.defined++
	}
	if repetition == parquet.Repetitions.Repeated {
		at.repeated++
		at.exists = at.defined
	}

	field := &nested.Field{Name: element.Name}
	n := &node{levels: at, column: r.columns}
	r.file.nodes[field] = n
	if element.GetNumChildren() <= 0 {
		if !element.IsSetType() {
			return nil, errors.New("a column has no type")
		}
		r.columns++
		n.leaf, n.path = r.file.newLeaf(index, at), strings.Join(path, ".")
		field.Integers = n.leaf.holdsIntegers()
		if n.leaf.unsupported != "" {
			field.Kind, field.Type = nested.Unsupported, n.leaf.unsupported
		}
	} else {
		children, err := r.fields(int(element.GetNumChildren()), at, path)
		if err != nil {
			return nil, err
		}
		first := r.file.nodes[children[0]]
		field.Children, n.leaf, n.path = children, first.leaf, first.path
		r.interpretGroup(field, index)
	}

	if repetition != parquet.Repetitions.Repeated {
		return field, nil
	}
	list := &nested.Field{Name: field.Name, Kind: nested.List, Children: []*nested.Field{field}}
	r.file.nodes[list] = &node{levels: outer, elements: at, column: n.column, leaf: n.leaf, path: n.path}
	return list, nil
}

// interpretGroup takes away the inner layers by which Parquet spells a list or a map.
func (r *schemaReader) interpretGroup(field *nested.Field, index int) {
	elements := r.file.footer.FileMetaData.Schema
	group := elements[index]
	converted := schema.ConvertedTypes.None
	if group.IsSetConvertedType() {
		converted = schema.ConvertedType(group.GetConvertedType())
	}
	annotated := group.IsSetLogicalType()
	isList := converted == schema.ConvertedTypes.List || annotated && group.LogicalType.IsSetLIST()
	isMap := converted == schema.ConvertedTypes.Map || converted == schema.ConvertedTypes.MapKeyValue ||
		annotated && group.LogicalType.IsSetMAP()
	wrapsRepeated := len(field.Children) == 1 &&
		parquet.Repetition(elements[index+1].GetRepetitionType()) == parquet.Repetitions.Repeated

	field.Kind = nested.Struct
	if annotated && !isList && !isMap {
		field.Kind, field.Type = nested.Unsupported, "VARIANT or a newer one"
	}
	if !wrapsRepeated || !isList && !isMap {
		return
	}
	entry := field.Children[0].Children[0]
	r.file.nodes[field].elements = r.file.nodes[field.Children[0]].elements
	olderName := entry.Name == "array" || entry.Name == field.Name+"_tuple"
	switch {
	case isMap && len(entry.Children) == 2:
		field.Kind, field.Children = nested.Map, entry.Children
	case entry.Kind == nested.Struct && len(entry.Children) == 1 && !olderName:
		field.Kind, field.Children = nested.List, entry.Children
	default: // older writers repeat the element itself
		field.Kind, field.Children = nested.List, []*nested.Field{entry}
	}
}
