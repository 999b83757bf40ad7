package ipc

import (
	"sync"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/encoded"

	"github.com/btrank/btrank/internal/format/nested"
	"github.com/btrank/btrank/internal/message/limit"
)

// newField describes an Arrow field. Dictionaries, runs and extensions stand for what they wrap.
func newField(field arrow.Field, depth int) (*nested.Field, error) {
	if depth > limit.Nesting {
		return nil, nested.ErrTooDeep
	}
	out := &nested.Field{Name: field.Name}
	out.Extension.Name, _ = field.Metadata.GetValue(extensionKey)
	out.Extension.Metadata, _ = field.Metadata.GetValue(extensionMetadataKey)
	var children []arrow.Field
	switch t := field.Type.(type) {
	case *arrow.DictionaryType:
		field.Type = t.ValueType
		return newField(field, depth+1)
	case *arrow.RunEndEncodedType:
		field.Type = t.Encoded()
		return newField(field, depth+1)
	case arrow.ExtensionType: // one that the program has registered
		field.Type = t.StorageType()
		field.Metadata = arrow.MetadataFrom(map[string]string{
			extensionKey:         t.ExtensionName(),
			extensionMetadataKey: t.Serialize(),
		})
		return newField(field, depth+1)
	case *arrow.StructType:
		out.Kind, children = nested.Struct, t.Fields()
	case *arrow.MapType:
		out.Kind, children = nested.Map, []arrow.Field{t.KeyField(), t.ItemField()}
	case arrow.ListLikeType:
		out.Kind, children = nested.List, []arrow.Field{t.ElemField()}
	default:
		out.Integers = arrow.IsInteger(t.ID())
		if !isScalar(t) {
			out.Kind, out.Type = nested.Unsupported, t.String()
		}
	}
	for _, child := range children {
		described, err := newField(child, depth+1)
		if err != nil {
			return nil, err
		}
		out.Children = append(out.Children, described)
	}
	return out, nil
}

func isScalar(t arrow.DataType) bool {
	if decimal, ok := t.(arrow.DecimalType); ok {
		return decimal.GetScale() >= -nested.MaxScale && decimal.GetScale() <= nested.MaxScale
	}
	switch id := t.ID(); id {
	case arrow.NULL, arrow.BOOL, arrow.STRING_VIEW, arrow.BINARY_VIEW, arrow.FIXED_SIZE_BINARY, arrow.FLOAT16,
		arrow.DATE32, arrow.DATE64, arrow.TIMESTAMP, arrow.TIME32, arrow.TIME64, arrow.DURATION:
		return true
	default:
		return arrow.IsInteger(id) || arrow.IsFloating(id) || arrow.IsBaseBinary(id)
	}
}

// vector is a [nested.Vector] over an array, or over the columns of a record. It serves one goroutine.
type vector struct {
	array    arrow.Array // nil for a record
	record   arrow.Record
	field    *nested.Field
	children map[int]*vector

	// A dictionary or an array of runs keeps its values in entries.
	entries *vector
	entry   func(i int) int

	format formatter
	buffer []byte
}

func newVector(values arrow.Array, field *nested.Field) *vector {
	v := &vector{array: values, field: field}
	switch a := values.(type) {
	case array.ExtensionArray:
		return newVector(a.Storage(), field)
	case *array.Dictionary:
		v.entries, v.entry = newVector(dictionaryOf(a), field), a.GetValueIndex
	case *array.RunEndEncoded:
		v.entries = newVector(a.Values(), field)
		v.entry = func(i int) int { return encoded.FindPhysicalIndex(a.Data(), a.Data().Offset()+i) }
	default:
		v.format = formatterOf(values, field)
	}
	return v
}

// dictionaries guards [array.Dictionary.Dictionary], which builds its result on first use without a lock.
var dictionaries sync.Mutex

func dictionaryOf(coded *array.Dictionary) arrow.Array {
	dictionaries.Lock()
	defer dictionaries.Unlock()
	return coded.Dictionary()
}

func (v *vector) IsNull(i int) bool {
	switch {
	case v.array == nil:
		return false
	case v.array.DataType().ID() == arrow.NULL:
		return true
	}
	return v.array.IsNull(i) || v.entries != nil && v.entries.IsNull(v.entry(i))
}

func (v *vector) Child(child int) nested.Vector { return v.child(child) }

func (v *vector) child(child int) *vector {
	if known := v.children[child]; known != nil {
		return known
	}
	var made *vector
	switch a := v.array.(type) {
	case nil:
		made = newVector(v.record.Column(child), v.field.Children[child])
	case *array.Struct:
		made = newVector(a.Field(child), v.field.Children[child])
	case *array.Map:
		made = newVector(a.ListValues(), v.field).child(child)
	case array.ListLike:
		made = newVector(a.ListValues(), v.field.Children[child])
	default:
		made = v.entries.child(child)
		if v.entries.isStruct() { // the fields line up with the entries, not with v
			made = &vector{array: v.array, field: made.field, entries: made, entry: v.entry}
		}
	}
	if v.children == nil {
		v.children = map[int]*vector{}
	}
	v.children[child] = made
	return made
}

func (v *vector) isStruct() bool {
	if v.entries != nil {
		return v.entries.isStruct()
	}
	return v.array.DataType().ID() == arrow.STRUCT
}

func (v *vector) Span(i int) (start, end int) {
	if v.entries != nil {
		return v.entries.Span(v.entry(i))
	}
	lists := v.array.(array.ListLike)
	first, after := lists.ValueOffsets(i)
	if first < 0 || after < first || after > int64(lists.ListValues().Len()) {
		panic("a list reaches outside its elements") // Guard reports it with Arrow's own panics
	}
	return int(first), int(after)
}

func (v *vector) Text(i int) []byte {
	if v.entries != nil {
		return v.entries.Text(v.entry(i))
	}
	v.buffer = v.format(v.buffer[:0], i)
	return v.buffer
}

// cell is Text, or the empty text for a null.
func (v *vector) cell(i int) []byte {
	if v.IsNull(i) {
		return nil
	}
	return v.Text(i)
}
