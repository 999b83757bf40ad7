package rows

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestColumnGivesEachTextOneCode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var data []byte
	var spans []Span
	for range 20_000 {
		// Texts on both sides of the key's length, some differing only in trailing zero bytes.
		cell := strings.Repeat("x",
			random.IntN(keyBytes+4)) + strconv.Itoa(random.IntN(60))[1:] + "\x00\x00"[:random.IntN(3)]
		spans = append(spans, Span{uint32(len(data)), uint32(len(data) + len(cell))})
		data = append(data, cell...)
	}
	var column Column
	column.AppendSpans(data, spans)
	codes := map[string]uint32{}
	for i, span := range spans {
		cell, code := data[span.Start:span.End], column.Codes[i]
		if string(column.Text(code)) != string(cell) || column.Intern(cell) != code {
			t.Fatalf("%q has the code of %q", cell, column.Text(code))
		}
		codes[string(cell)] = code
	}
	short := slices.DeleteFunc(spans, func(s Span) bool { return s.End-s.Start > keyBytes })
	vector, portable := make([]uint32, len(short)), make([]uint32, len(short))
	done := column.lookUp(data, short, vector)
	if done != column.lookUpPortable(data, short, portable) || done < len(short)-keyBytes ||
		!slices.Equal(vector, portable) {
		t.Errorf("the vector look-up, which did %d of %d, differs from the portable one", done, len(short))
	}
	if column.Size() != len(codes) {
		t.Errorf("%d codes for %d texts", column.Size(), len(codes))
	}
}

func TestColumnStartsAfreshWhenFull(t *testing.T) {
	var column Column
	for i := range dictionaryEntries + 1 {
		column.Append([]byte(strconv.Itoa(i)))
	}
	column.reset()
	column.AppendSpans([]byte("77"+strings.Repeat(" ", keyBytes)), []Span{{0, 2}, {0, 1}, {0, 2}})
	if column.Epoch() != 1 || column.Size() != 2 || string(column.Text(column.Codes[2])) != "77" {
		t.Errorf("epoch %d, size %d, codes %v", column.Epoch(), column.Size(), column.Codes)
	}
}
