package votefile_test

import (
	"bytes"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard/votefile"
)

func TestPartOfATableWithDeletedRowsIsRefused(t *testing.T) {
	inFolder(t, map[string]string{
		"delta/_delta_log/0.json":         "{}",
		"delta/x=1/y=2/0.parquet":         plainCSV,
		"delta/Qz/0.parquet":              plainCSV,
		"delta/notes.csv":                 plainCSV,
		"delta/export/0.parquet":          plainCSV,
		"hudi/.hoodie/hoodie.properties":  "",
		"hudi/0.parquet":                  plainCSV,
		"berg/metadata/v1.metadata.json":  "{}",
		"berg/data/x=1/0.parquet":         plainCSV,
		"job/_temporary/0/part-00001.csv": plainCSV,
		"job/x=1/part-00000.csv":          plainCSV,
	})
	check := func(path, want string) {
		t.Helper()
		_, err := readAll(t.Context(), votefile.Open(path))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
	for _, path := range []string{"delta/x=1", "delta/x=1/y=2/0.parquet", "delta/*/*/*.parquet", "delta/Qz"} {
		check(path, "delta is a Delta table")
	}
	check("hudi", "hudi is a Hudi table")
	check("berg/data", "berg is an Iceberg table")
	check("job/x=1", "has not finished")
	check("job/*/*.csv", "has not finished")
	expect(t, votefile.Open("delta/notes.csv"), plainRows)
	expect(t, votefile.Open("delta/export"), plainRows)

	if os.Symlink("delta/x=1", "link") == nil {
		check("link", "delta is a Delta table")
	}
	t.Chdir("delta/x=1")
	check(".", "delta is a Delta table")
}

func TestNilAndZeroValuesAreHarmless(t *testing.T) {
	for _, reader := range []io.Reader{nil, (*bytes.Buffer)(nil), (*os.File)(nil)} {
		expect(t, votefile.FromReader("f", reader), "error: f: the reader is nil")
		if reader != nil {
			expect(t, votefile.Options{Stdin: reader}.Open("-"), "error: standard input: the reader is nil")
		}
	}
	expect(t, votefile.Source{}, "error: the source is empty")
	expect(t, votefile.Options{Formats: []votefile.Format{{}}}.FromReader("f", strings.NewReader(plainCSV)), plainRows)
}
