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

func TestPromptsThatAreNotTextAreNotWatched(t *testing.T) {
	text := arrow.BinaryTypes.String
	schema := arrow.NewSchema([]arrow.Field{
		{Name: "winner", Type: text}, {Name: "loser", Type: text}, {Name: "prompt", Type: arrow.ListOf(text)},
	}, nil)
	rows := strings.NewReader(`[{"winner": "ash", "loser": "birch", "prompt": ["hello"]}]`)
	record, _, err := array.RecordFromJSON(memory.DefaultAllocator, schema, rows)
	source := votearrow.FromRecords("records", must(array.NewRecordReader(schema, []arrow.Record{must(record, err)})))
	var tally leaderboard.Tally
	if err := tally.Read(t.Context(), source, leaderboard.ReadOptions{}); err != nil || tally.Votes() != 1 {
		t.Errorf("read %d votes: %v", tally.Votes(), err)
	}
}
