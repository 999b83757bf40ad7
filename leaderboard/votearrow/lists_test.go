package votearrow_test

import (
	"strings"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/votearrow"
)

// readLists reads records whose columns are all lists of one type of element.
func readLists(t *testing.T, element arrow.DataType, records string, columns ...string) (*leaderboard.Tally, error) {
	t.Helper()
	var fields []arrow.Field
	for _, name := range columns {
		fields = append(fields, arrow.Field{Name: name, Type: arrow.ListOf(element), Nullable: true})
	}
	schema := arrow.NewSchema(fields, nil)
	record, _, err := array.RecordFromJSON(memory.DefaultAllocator, schema, strings.NewReader(records))
	if err != nil {
		t.Fatal(err)
	}
	source := votearrow.FromRecords("lists", must(array.NewRecordReader(schema, []arrow.Record{record})))
	tally := new(leaderboard.Tally)
	return tally, tally.Read(t.Context(), source, leaderboard.ReadOptions{})
}

func TestAListIsARanking(t *testing.T) {
	tally, err := readLists(t, arrow.ListOf(arrow.BinaryTypes.String),
		`[{"ranking": [["a>\"1"], ["birch", "null"]]}, {"ranking": [["birch"], ["a>\"1"]]}]`, "ranking")
	if err != nil {
		t.Fatal(err)
	}
	e := must(leaderboard.Rank(t.Context(), tally, leaderboard.Options{})).Boards[0].Entry(`a>"1`)
	if tally.Votes() != 4 || e.Wins != 2 || e.Losses != 1 {
		t.Errorf("%d votes give %+v", tally.Votes(), e)
	}

	_, err = readLists(t, arrow.PrimitiveTypes.Int64, `[{"ranking": [2, 1, 3]}]`, "ranking")
	checkError(t, err, "row 1", "the models or their places")
}

func TestChatMessagesAreNoNames(t *testing.T) {
	message := arrow.StructOf(arrow.Field{Name: "content", Type: arrow.BinaryTypes.String})
	_, err := readLists(t, message, `[{"chosen": [{"content": "4"}], "rejected": [{"content": "5"}]}]`, "chosen", "rejected")
	checkError(t, err, "whole answer")
}
