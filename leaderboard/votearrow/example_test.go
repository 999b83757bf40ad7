package votearrow_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/votearrow"
	"github.com/btrank/btrank/leaderboard/votefile"
)

func ExampleFormat() {
	files := votefile.Options{Formats: []votefile.Format{votearrow.Format()}}
	source := files.Open("testdata/votes-polars.parquet", "testdata/votes-pyarrow-large.arrow")

	tally := leaderboard.NewTally(leaderboard.TallyOptions{})
	if err := tally.Read(context.Background(), source, leaderboard.ReadOptions{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(tally.Votes(), "votes")
	// Output: 600 votes
}

func ExampleFromRecords() {
	schema := arrow.NewSchema([]arrow.Field{
		{Name: "model_a", Type: arrow.BinaryTypes.String},
		{Name: "model_b", Type: arrow.BinaryTypes.String},
		{Name: "winner", Type: arrow.BinaryTypes.String},
	}, nil)
	record, _, err := array.RecordFromJSON(memory.DefaultAllocator, schema, strings.NewReader(`[
		{"model_a": "alpha", "model_b": "beta", "winner": "model_a"},
		{"model_a": "beta", "model_b": "alpha", "winner": "tie"}]`))
	if err != nil {
		log.Fatal(err)
	}
	reader, err := array.NewRecordReader(schema, []arrow.Record{record})
	if err != nil {
		log.Fatal(err)
	}

	tally := leaderboard.NewTally(leaderboard.TallyOptions{})
	if err := tally.Read(context.Background(), votearrow.FromRecords("votes", reader), leaderboard.ReadOptions{}); err != nil {
		fmt.Println(err)
	}
	fmt.Println(tally.Votes(), "votes")
	// Output: 2 votes
}

func ExampleWriteParquet() {
	ctx := context.Background()
	counts, err := leaderboard.Count(ctx, leaderboard.Records("votes", [][]string{
		{"model_a", "model_b", "winner"},
		{"alpha", "beta", "model_a"},
		{"alpha", "beta", "model_a"},
		{"alpha", "beta", "tie"},
	}), leaderboard.CountOptions{})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := votearrow.WriteParquet(&file, counts.Table); err != nil {
		log.Fatal(err)
	}

	saved := votefile.Options{Formats: []votefile.Format{votearrow.Format()}}.FromReader("counts.parquet", &file)
	tally := leaderboard.NewTally(leaderboard.TallyOptions{})
	if err := tally.Read(ctx, saved, leaderboard.ReadOptions{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(tally.Votes(), "votes")
	// Output: 3 votes
}
