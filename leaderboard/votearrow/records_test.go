package votearrow_test

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/ipc"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/btrank/btrank/leaderboard/votearrow"
)

func arrayOf(kind arrow.DataType, json string) arrow.Array {
	values, _, err := array.FromJSON(memory.DefaultAllocator, kind, strings.NewReader(json))
	return must(values, err)
}

// readerOf returns a reader of one record, whose only column is called c.
func readerOf(values arrow.Array) array.RecordReader {
	schema := arrow.NewSchema([]arrow.Field{{Name: "c", Type: values.DataType(), Nullable: true}}, nil)
	return must(array.NewRecordReader(schema, []arrow.Record{array.NewRecord(schema, []arrow.Array{values}, -1)}))
}

func TestRecordsOfOtherTypes(t *testing.T) {
	text, small := arrow.BinaryTypes.String, arrow.PrimitiveTypes.Int8
	named := arrow.StructOf(arrow.Field{Name: "name", Type: text, Nullable: true})
	coded := func(entries arrow.Array) arrow.Array {
		kind := &arrow.DictionaryType{IndexType: small, ValueType: entries.DataType()}
		return array.NewDictionaryArray(kind, arrayOf(small, "[0, 1, null, 0]"), entries)
	}
	uneven := arrow.StructOf(arrow.Field{Name: "1", Type: named, Nullable: true}, arrow.Field{Name: "2", Type: text, Nullable: true})
	for _, test := range []struct {
		values     arrow.Array
		path, want string // the first value is sliced off
	}{
		{arrayOf(arrow.RunEndEncodedOf(arrow.PrimitiveTypes.Int32, text), `["a", "a", null, "b"]`), "c", "a,,b"},
		{arrayOf(arrow.FixedSizeListOf(2, small), "[[1, 2], [3, 4], null, [5, 6]]"), "c.@last", "4,,6"},
		{arrayOf(arrow.ListViewOf(small), "[[1], [2, 3], [], [4]]"), "c.0", "2,,4"},
		{arrayOf(arrow.MapOf(small, text), `[[], [{"key": 10, "value": "a"}, {"key": 9, "value": "b"}]]`), "c.@last", "a"},
		{arrayOf(uneven, `[null, {"1": {"name": "a"}, "2": null}, {"1": {"name": "b"}, "2": "c"}]`), "c.@last.name", "a,"},
		{arrayOf(arrow.FixedWidthTypes.Date64, `[null, "1969-12-31"]`), "c", "1969-12-31"},
		{arrayOf(arrow.FixedWidthTypes.Time32s, `[null, "09:30:00"]`), "c", "09:30:00"},
		{arrayOf(&arrow.Decimal256Type{Precision: 50, Scale: 1}, `[null, "-2.5"]`), "c", "-2.5"},
		{coded(arrayOf(text, `["a", null]`)), "c", ",,a"},
		{coded(arrayOf(named, `[{"name": "a"}, {"name": "b"}]`)), "c.name", "b,,a"},
		{coded(arrayOf(arrow.ListOf(text), `[["a"], ["b", "c"]]`)), "c.@last", "c,,a"},
	} {
		t.Run(test.values.DataType().String(), func(t *testing.T) {
			var want [][]string
			for cell := range strings.SplitSeq(test.want, ",") {
				want = append(want, []string{cell})
			}
			reader := readerOf(array.NewSlice(test.values, 1, int64(test.values.Len())))
			checkCells(t, votearrow.FromRecords("records", reader), 1, wantsOf(test.path), want)
		})
	}
}

func TestWorkersShareALargeRecord(t *testing.T) {
	kind := &arrow.DictionaryType{IndexType: arrow.PrimitiveTypes.Int32, ValueType: arrow.BinaryTypes.String}
	builder := array.NewDictionaryBuilder(memory.DefaultAllocator, kind)
	var want [][]string
	for i := range 20_000 {
		want = append(want, []string{strconv.Itoa(i / 7)})
		if err := builder.AppendValueFromString(want[i][0]); err != nil {
			t.Fatal(err)
		}
	}
	checkCells(t, votearrow.FromRecords("records", readerOf(builder.NewArray())), 4, wantsOf("c"), want)
}

func TestRecordsAreReleased(t *testing.T) {
	const name = "votes-pyarrow-view.arrows"
	header, cells := expected(name)
	allocator := memory.NewCheckedAllocator(memory.DefaultAllocator)
	reader := must(ipc.NewReader(bytes.NewReader(fixture(name)), ipc.WithAllocator(allocator)))
	source := votearrow.FromRecords("records", reader)
	checkCells(t, source, 3, wantsOf(header...), cells)
	_, err := scan(source, 1, wantsOf("winner"))
	checkError(t, err, "read already")
	reader.Release()
	allocator.AssertSize(t, 0)
}

type failingReader struct{ array.RecordReader }

var errLost = errors.New("connection lost")

func (failingReader) Err() error { return errLost }

func TestRecordErrors(t *testing.T) {
	reader := failingReader{readerOf(arrayOf(arrow.BinaryTypes.String, `["a"]`))}
	if _, err := scan(votearrow.FromRecords("records", reader), 1, wantsOf("c")); !errors.Is(err, errLost) {
		t.Errorf("got %v, want the reader's error", err)
	}
	_, err := scan(votearrow.FromRecords("records", nil), 1, nil)
	checkError(t, err, "nil")
	_, err = scan(votearrow.FromRecords("records", readerOf(arrayOf(arrow.FixedWidthTypes.MonthInterval, "[null]"))), 1, wantsOf("c"))
	checkError(t, err, "records", `"c"`, "month_interval")
}
