package ipc

import (
	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/btrank/btrank/internal/format/nested"
)

// table is a FlatBuffers table. Its methods panic where an offset is out of range.
type table struct{ *flatbuffers.Table }

func rootTable(data []byte) table {
	return table{&flatbuffers.Table{Bytes: data, Pos: flatbuffers.GetUOffsetT(data)}}
}

func slot(field int) flatbuffers.VOffsetT { return flatbuffers.VOffsetT(4 + 2*field) }

func (t table) has(field int) bool { return t.Offset(slot(field)) != 0 }

func (t table) at(position flatbuffers.UOffsetT) table {
	return table{&flatbuffers.Table{Bytes: t.Bytes, Pos: t.Indirect(position)}}
}

func (t table) table(field int) table {
	return t.at(t.Pos + flatbuffers.UOffsetT(t.Offset(slot(field))))
}

// vector returns where a vector's elements start, and their number.
func (t table) vector(field int) (start flatbuffers.UOffsetT, length int) {
	offset := flatbuffers.UOffsetT(t.Offset(slot(field)))
	if offset == 0 {
		return 0, 0
	}
	return t.Vector(offset), t.VectorLen(offset)
}

// element returns a table in a vector of tables.
func (t table) element(field, i int) table {
	start, _ := t.vector(field)
	return t.at(start + flatbuffers.UOffsetT(4*i))
}

// words returns a vector whose elements are each so many 64-bit words.
func (t table) words(field, perElement int) ([]int64, error) {
	start, length := t.vector(field)
	if length < 0 || length > len(t.Bytes)/8/perElement {
		return nil, nested.ErrLength
	}
	words := make([]int64, length*perElement)
	for i := range words {
		words[i] = t.GetInt64(start + flatbuffers.UOffsetT(8*i))
	}
	return words, nil
}

// text returns a string field, or the empty text if it is absent.
func (t table) text(field int) string {
	if !t.has(field) {
		return ""
	}
	return t.String(t.Pos + flatbuffers.UOffsetT(t.Offset(slot(field))))
}
