package votearrow_test

import (
	"bytes"
	"errors"
	"math"
	"strconv"
	"testing"

	"github.com/apache/arrow/go/v17/parquet/file"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/votearrow"
)

func write(t *testing.T, table *leaderboard.Table) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := votearrow.WriteParquet(&out, table); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func largeTable(length int) *leaderboard.Table {
	ids, sides := make([]string, length), make([]int64, length)
	for i := range ids {
		ids[i], sides[i] = "vote-"+strconv.Itoa(i*7919), int64(i%2)
	}
	return &leaderboard.Table{Columns: []leaderboard.Column{{Name: "id", Texts: ids}, {Name: "side", Integers: sides}}}
}

func TestWrittenTableReadsBack(t *testing.T) {
	data := write(t, &leaderboard.Table{Schema: "btrank.counts/1", Columns: []leaderboard.Column{
		{Name: "model.name", Texts: []string{"=a", "", "δ"}},
		{Name: "count", Integers: []int64{1, math.MaxInt64, -3}},
		{Name: "rating", Numbers: []float64{0.1, math.NaN(), 1e300}},
		{Name: "none", Numbers: []float64{math.NaN(), math.NaN(), math.NaN()}},
	}})
	checkCells(t, sourceOf(data), 1, wantsOf("model.name", "count", "rating", "none"),
		[][]string{{"=a", "1", "0.1", ""}, {"", "9223372036854775807", "", ""}, {"δ", "-3", "1e+300", ""}})

	footer := must(file.NewParquetReader(bytes.NewReader(data))).MetaData()
	if got := footer.KeyValueMetadata().FindValue("btrank.schema"); got == nil || *got != "btrank.counts/1" {
		t.Errorf("the metadata is %v", footer.KeyValueMetadata())
	}
	if nulls := must(must(footer.RowGroup(0).ColumnChunk(2)).Statistics()).NullCount(); nulls != 1 {
		t.Errorf("the ratings have %d nulls, want 1", nulls)
	}
}

func TestLargeTableGivesTheSameBytesAndReadsBack(t *testing.T) {
	table := largeTable(140_000)
	data := write(t, table)
	for range 3 {
		if !bytes.Equal(data, write(t, table)) {
			t.Fatal("the bytes differ")
		}
	}
	cells := must(scan(sourceOf(data), 3, wantsOf("id")))
	for i, id := range table.Columns[0].Texts {
		if cells[i][0] != id {
			t.Fatalf("row %d is %q, want %q", i+1, cells[i], id)
		}
	}
}

func TestEmptyTableKeepsItsColumns(t *testing.T) {
	checkCells(t, sourceOf(write(t, largeTable(0))), 1, wantsOf("id", "side"), nil)
}

func TestLaterCountsAreRefused(t *testing.T) {
	table := largeTable(1)
	table.Schema = "btrank.counts/3"
	_, err := scan(sourceOf(write(t, table)), 1, wantsOf("id"))
	checkError(t, err, "votes.bin", "btrank.counts/3", "upgrade")
}

type fullDisk struct{}

var errFull = errors.New("disk full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriteErrors(t *testing.T) {
	if err := votearrow.WriteParquet(fullDisk{}, largeTable(1)); !errors.Is(err, errFull) {
		t.Errorf("got %v, want the writer's error", err)
	}
	ragged := largeTable(2)
	ragged.Columns[1].Integers = []int64{1}
	for _, table := range []*leaderboard.Table{nil, {}, ragged} {
		var out bytes.Buffer
		if err := votearrow.WriteParquet(&out, table); err == nil || out.Len() > 0 {
			t.Errorf("table %v: wrote %d bytes, error %v", table, out.Len(), err)
		}
	}
}
