package parquet

import (
	"github.com/btrank/btrank/internal/format/nested"
)

// vector is a [nested.Vector] that is rebuilt for each batch from the levels of a leaf below its field.
type vector struct {
	node     *node // nil at the root, whose values are the rows
	chunk    *chunk
	isList   bool
	children []*vector // nil where the path does not go

	entries []int // for each value, the entry of chunk at which it starts
	offsets []int // for each list, how many elements stand before it; and then their total
}

// newVector returns the vectors along a path, and takes from chunkOf the leaves that they need.
func (f *parquetFile) newVector(step *nested.Step, chunkOf func(*node) *chunk) *vector {
	field := step.Field
	v := &vector{
		node:     f.nodes[field],
		isList:   field.Kind == nested.List || field.Kind == nested.Map,
		children: make([]*vector, len(field.Children)),
	}
	for _, next := range step.Next {
		v.children[next.Child] = f.newVector(next, chunkOf)
		v.chunk = v.children[next.Child].chunk
	}
	switch {
	case v.chunk == nil:
		v.chunk = chunkOf(v.node)
	case field.Kind == nested.Map:
		v.children[0] = f.newVector(&nested.Step{Field: field.Children[0]}, chunkOf)
	}
	return v
}

// assemble finds the values among the entries that the chunks have just read, and checks that there are count.
func (v *vector) assemble(count int) error {
	if v.node != nil {
		elements := v.locate()
		if len(v.entries) != count {
			return errRowCount
		}
		if v.isList {
			count = elements
		}
	}
	for _, child := range v.children {
		if child == nil {
			continue
		}
		if err := child.assemble(count); err != nil {
			return err
		}
	}
	return nil
}

func (v *vector) locate() (elements int) {
	v.entries, v.offsets = v.entries[:0], v.offsets[:0]
	for entry, definition := range v.chunk.definitions {
		repetition := uint32(0)
		if v.chunk.repeated > 0 {
			repetition = v.chunk.repetitions[entry]
		}
		if v.node.starts(definition, repetition) {
			v.entries, v.offsets = append(v.entries, entry), append(v.offsets, elements)
		}
		if v.isList && v.node.elements.starts(definition, repetition) {
			elements++
		}
	}
	v.offsets = append(v.offsets, elements)
	return elements
}

func (v *vector) IsNull(i int) bool {
	return v.node != nil && v.chunk.definitions[v.entries[i]] < v.node.defined
}

func (v *vector) Child(child int) nested.Vector { return v.children[child] }

func (v *vector) Span(i int) (start, end int) { return v.offsets[i], v.offsets[i+1] }

func (v *vector) Text(i int) []byte {
	column := v.chunk.column
	return column.Text(column.Codes[v.entries[i]])
}
