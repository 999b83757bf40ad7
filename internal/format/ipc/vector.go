package ipc

import (
	"sync"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/encoded"

	"github.com/btrank/btrank/internal/format/nested"
	"github.com/btrank/btrank/internal/message/limit"
)

// extensionKey is where a field's metadata names an extension type that is not registered.
const extensionKey = "ARROW:extension:name"

// newField describes an Arrow field. Dictionaries, runs and extensions stand for what they wrap.
func newField(field arrow.Field, depth int) (*nested.Field, error) {
	if depth > limit.Nesting {
		return nil, nested.ErrTooDeep
	}
	out := &nested.Field{Name: field.Name}
	var children []arrow.Field
	switch t := field.Type.(type) {
	case *arrow.DictionaryType:
		return newField(arrow.Field{Name: field.Name, Type: t.ValueType}, depth+1)
	case *arrow.RunEndEncodedType:
		return newField(arrow.Field{Name: field.Name, Type: t.Encoded()}, depth+1)
	case arrow.ExtensionType:
		return newField(arrow.Field{Name: field.Name, Type: t.StorageType()}, depth+1)
	case *arrow.StructType:
		out.Kind, children = nested.Struct, t.Fields()
	case *arrow.MapType:
		out.Kind, children = nested.Map, []arrow.Field{t.KeyField(), t.ItemField()}
	case arrow.ListLikeType:
		out.Kind, children = nested.List, []arrow.Field{t.ElemField()}
	default:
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
	children map[int]*vector

	// A dictionary or an array of runs keeps its values in entries.
	entries *vector
	entry   func(i int) int

	format formatter
	buffer []byte
}

func newVector(values arrow.Array, field arrow.Field) *vector {
	v := &vector{array: values}
	switch a := values.(type) {
	case array.ExtensionArray:
		name := map[string]string{extensionKey: a.ExtensionType().ExtensionName()}
		return newVector(a.Storage(), arrow.Field{Metadata: arrow.MetadataFrom(name)})
	case *array.Dictionary:
		v.entries, v.entry = newVector(dictionaryOf(a), field), a.GetValueIndex
	case *array.RunEndEncoded:
		v.entries = newVector(a.Values(), field)
		v.entry = func(i int) int { return encoded.FindPhysicalIndex(a.Data(), a.Data().Offset()+i) }
	default:
		extension, _ := field.Metadata.GetValue(extensionKey)
		v.format = formatterOf(values, extension)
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
		made = newVector(v.record.Column(child), v.record.Schema().Field(child))
	case *array.Struct:
		made = newVector(a.Field(child), a.DataType().(*arrow.StructType).Field(child))
	case *array.Map:
		made = newVector(a.ListValues(), arrow.Field{}).child(child)
	case array.ListLike:
		made = newVector(a.ListValues(), a.DataType().(arrow.ListLikeType).ElemField())
	default:
		made = v.entries.child(child)
		if v.entries.isStruct() { // the fields line up with the entries, not with v
			made = &vector{array: v.array, entries: made, entry: v.entry}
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
