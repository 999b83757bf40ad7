package votearrow_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/csv"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/btrank/btrank/internal/format/parquet"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/leaderboard/votearrow"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fixture(name string) []byte { return must(os.ReadFile(filepath.Join("testdata", name))) }

// eachFixture runs test on every file that make.py wrote with the columns and cells that it must give.
func eachFixture(t *testing.T, test func(t *testing.T, name string, header []string, cells [][]string)) {
	paths := must(filepath.Glob("testdata/*-*"))
	if len(paths) == 0 {
		t.Fatal("no files in testdata")
	}
	for _, path := range paths {
		name := filepath.Base(path)
		header, cells := expected(name)
		t.Run(name, func(t *testing.T) { test(t, name, header, cells) })
	}
}

func expected(name string) (header []string, cells [][]string) {
	family, _, _ := strings.Cut(name, "-")
	records := must(csv.NewReader(must(gzip.NewReader(bytes.NewReader(fixture(family + ".csv.gz"))))).ReadAll())
	return records[0], records[1:]
}

func sourceOf(data []byte) votearrow.Source { return sourceAt(bytes.NewReader(data), len(data)) }

func sourceAt(data io.ReaderAt, size int) votearrow.Source {
	return rows.NewSource(func(_ context.Context, _ rows.Hint, visit func(*rows.Table) error) error {
		head := make([]byte, 8)
		n, _ := data.ReadAt(head, 0)
		open := opener(head[:n])
		if open == nil {
			open = parquet.Open // the damage is in the first bytes
		}
		table, err := open("votes.bin", io.NewSectionReader(data, 0, int64(size)))
		if err != nil {
			return err
		}
		return visit(table)
	})
}

func opener(head []byte) rows.Opener { return rows.Recognize([]rows.Format{votearrow.Format()}, head) }

func wantsOf(names ...string) []rows.Want {
	wants := make([]rows.Want, len(names))
	for i, name := range names {
		wants[i].Name = name
	}
	return wants
}

// scan returns the wanted cells, with each row at its position.
func scan(source votearrow.Source, workers int, wants []rows.Want) ([][]string, error) {
	var mu sync.Mutex
	var cells [][]string
	sink := func(batch *rows.Batch) error {
		mu.Lock()
		defer mu.Unlock()
		for row := range batch.Len {
			at := int(batch.Position(row)) - 1
			for len(cells) <= at {
				cells = append(cells, nil)
			}
			for i := range batch.Columns {
				cells[at] = append(cells[at], string(batch.Columns[i].Text(batch.Columns[i].Codes[row])))
			}
		}
		return nil
	}
	err := rows.Each(context.Background(), source, rows.Hint{}, func(table *rows.Table) error {
		return table.Scan(context.Background(), rows.Request{Columns: wants, Workers: workers, NewSink: func() rows.Sink { return sink }})
	})
	return cells, err
}

func checkCells(t *testing.T, source votearrow.Source, workers int, wants []rows.Want, want [][]string) {
	t.Helper()
	got, err := scan(source, workers, wants)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.EqualFunc(want, got, slices.Equal) {
		t.Errorf("cells (-want +got):\n%.2000s", cmp.Diff(want, got))
	}
}

func checkError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

func TestFilesOfEveryWriterGiveTheirCells(t *testing.T) {
	eachFixture(t, func(t *testing.T, name string, header []string, cells [][]string) {
		data := fixture(name)
		if opener(data[:8]) == nil {
			t.Error("not recognised")
		}
		wants := wantsOf(header...)
		checkCells(t, sourceOf(data), 1, wants, cells)
		for i := range wants {
			wants[i].Distinct = true
		}
		checkCells(t, sourceOf(data), 4, wants, cells)
	})
}

func TestTextIsNotRecognised(t *testing.T) {
	for _, head := range []string{"", "PAR1,PAR2\n", "PARENT,b\n", "PAR1\tPAR2", "ARROW1,b\n", "FEA1,b\n", "\xff\xfea\x00"} {
		if opener([]byte(head)) != nil {
			t.Errorf("%q is recognised", head)
		}
	}
}

func TestInt96Timestamps(t *testing.T) {
	checkCells(t, sourceOf(fixture("int96.parquet")), 1, wantsOf("instant"),
		[][]string{{"2024-08-14T09:30:00.25Z"}, {""}, {"1969-12-31T23:59:59Z"}})
}

func TestUnsupportedTypeIsRefusedOnlyIfWanted(t *testing.T) {
	source := sourceOf(fixture("unsupported.parquet"))
	checkCells(t, source, 1, wantsOf("model", "model"), [][]string{{"alpha", "alpha"}})
	_, err := scan(source, 1, wantsOf("anything"))
	checkError(t, err, "votes.bin", `"anything"`, "VARIANT")
	_, err = scan(source, 1, wantsOf("wait"))
	checkError(t, err, `"wait"`, "INTERVAL")
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for data, cause := range map[string]string{
		"PARE\x15\x00\x00\x00\x00\x00\x00\x00PARE": "encrypted",
		"FEA1\x00\x00\x00\x00\x00\x00\x00\x00FEA1": "Feather version 1",
		string(fixture("int128.arrow")):            "128-bit integers",
	} {
		_, err := scan(sourceOf([]byte(data)), 1, nil)
		checkError(t, err, "votes.bin", cause)
	}
}

func TestPathsThatLeadNowhere(t *testing.T) {
	for _, name := range []string{"nested-duckdb.parquet", "nested-pyarrow.arrow"} {
		source := sourceOf(fixture(name))
		for path, message := range map[string]string{
			"meta":                   `holds the fields "Judge Name" and "by.round"`,
			"turns":                  "holds lists",
			"rounds":                 "holds maps",
			"round.1":                `has no column "round.1"; did you mean "rounds"?`,
			"meta.judge":             `did you mean "Judge Name"?`,
			"meta.@last":             `has no field "@last"`,
			"turns.tags":             "pick an element",
			"turns.9.tags.0":         "no row has that key or index",
			"rounds.fourth.language": "no row has that key or index",
		} {
			_, err := scan(source, 2, wantsOf(path))
			checkError(t, err, "votes.bin", message)
		}
		empty := make([][]string, 300)
		for i := range empty {
			empty[i] = []string{"", ""}
		}
		checkCells(t, source, 2, []rows.Want{{Name: "meta.judge", Optional: true}, {Name: "scores.none", Optional: true}}, empty)
	}
}

type countingReader struct {
	io.ReaderAt
	bytes int
}

func (r *countingReader) ReadAt(p []byte, offset int64) (int, error) {
	r.bytes += len(p)
	return r.ReaderAt.ReadAt(p, offset)
}

func TestParquetReadsOnlyWantedColumns(t *testing.T) {
	data := write(t, largeTable(50_000))
	reader := &countingReader{ReaderAt: bytes.NewReader(data)}
	cells, err := scan(sourceAt(reader, len(data)), 1, wantsOf("side"))
	if err != nil || len(cells) != 50_000 || reader.bytes > len(data)/20 {
		t.Errorf("read %d of %d bytes for %d rows, error %v", reader.bytes, len(data), len(cells), err)
	}
}

func TestCancellingStopsWithinARowGroup(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	batches := 0
	var sink rows.Sink = func(*rows.Batch) error { batches++; cancel(); return nil }
	err := rows.Each(ctx, sourceOf(write(t, largeTable(50_000))), rows.Hint{}, func(table *rows.Table) error {
		return table.Scan(ctx, rows.Request{Columns: wantsOf("side"), Workers: 1, NewSink: func() rows.Sink { return sink }})
	})
	if !errors.Is(err, context.Canceled) || batches != 1 {
		t.Errorf("got %v after %d batches", err, batches)
	}
}

// BenchmarkScan reads the three vote columns of each file that BTRANK_PARQUET matches, or of a small one.
func BenchmarkScan(b *testing.B) {
	pattern := os.Getenv("BTRANK_PARQUET")
	if pattern == "" {
		pattern = "testdata/votes-duckdb.parquet"
	}
	for _, path := range must(filepath.Glob(pattern)) {
		source := sourceOf(must(os.ReadFile(path)))
		request := rows.Request{
			Columns: wantsOf("model_a", "model_b", "winner"), Workers: 1,
			NewSink: func() rows.Sink { return func(*rows.Batch) error { return nil } },
		}
		b.Run(filepath.Base(path), func(b *testing.B) {
			for b.Loop() {
				err := rows.Each(b.Context(), source, rows.Hint{}, func(table *rows.Table) error { return table.Scan(b.Context(), request) })
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
