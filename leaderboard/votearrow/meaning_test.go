package votearrow_test

import (
	"bytes"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/ipc"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/btrank/btrank/leaderboard/votearrow"
)

// The files meanings-* in testdata hold the integers whose meaning is known.
func TestIntegerOfUnknownMeaningIsRefusedIfWanted(t *testing.T) {
	extension := func(name, metadata string) arrow.Metadata {
		return arrow.MetadataFrom(map[string]string{"ARROW:extension:name": name, "ARROW:extension:metadata": metadata})
	}
	features := arrow.MetadataFrom(map[string]string{
		"huggingface": `{"info": {"features": {"label": {"names": ["ash", "birch"], "_type": "ClassLabel"}}}}`,
	})
	integer := arrow.PrimitiveTypes.Int64
	schema := arrow.NewSchema([]arrow.Field{
		{Name: "label", Type: integer},
		{Name: "day", Type: integer, Metadata: extension("pandas.period", `{"freq": "B"}`)},
		{Name: "code", Type: integer, Metadata: extension("arena.code", "")},
		{Name: "name", Type: arrow.BinaryTypes.String, Metadata: extension("arena.name", "")},
	}, &features)
	row := []byte(`[{"label": 2, "day": 1, "code": 1, "name": "ash"}]`)
	record, _, err := array.RecordFromJSON(memory.DefaultAllocator, schema, bytes.NewReader(row))
	if err != nil {
		t.Fatal(err)
	}
	records := func() votearrow.Source {
		return votearrow.FromRecords("votes", must(array.NewRecordReader(schema, []arrow.Record{record})))
	}
	checkCells(t, records(), 1, wantsOf("name"), [][]string{{"ash"}})
	for column, want := range map[string]string{
		"label": `votes: "label" holds the class label 2, and the file names only "ash" and "birch"`,
		"day":   "its type, pandas.period, is not supported",
		"code":  "its type, arena.code, is not supported",
	} {
		_, err := scan(records(), 1, wantsOf(column))
		checkError(t, err, want)
	}
}

func TestNilArgumentsAreErrors(t *testing.T) {
	_, err := scan(votearrow.FromRecords("votes", (*ipc.Reader)(nil)), 1, nil)
	checkError(t, err, "is nil")
	checkError(t, votearrow.WriteParquet(nil, largeTable(1)), "is nil")
	checkError(t, votearrow.WriteParquet((*bytes.Buffer)(nil), largeTable(1)), "is nil")
}
