package votefile_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/zstd"

	"github.com/btrank/btrank/internal/check/rowstest"
	"github.com/btrank/btrank/internal/format/chunk"
	"github.com/btrank/btrank/internal/format/csvscan"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/leaderboard/votefile"
)

// inFolder runs the rest of the test in a new folder that holds the given files.
func inFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for path, content := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

func gzipped(t *testing.T, content string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := io.WriteString(w, content)
	if err = errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func zstandard(t *testing.T, content string) string {
	w, err := zstd.NewWriter(nil)
	if err != nil {
		t.Fatal(err)
	}
	return string(w.EncodeAll([]byte(content), nil))
}

func readAll(ctx context.Context, source votefile.Source) (found []rowstest.Row, err error) {
	err = rows.Each(ctx, source, rowstest.Hint(voteColumns...), func(table *rows.Table) error {
		found, err = rowstest.Scan(ctx, table, 2, rowstest.Wants(voteColumns...))
		return err
	})
	return found, err
}

func TestPaths(t *testing.T) {
	vote := func(model string) string { return "a,b,winner\n" + model + ",y,a\n" }
	inFolder(t, map[string]string{
		"out/2.csv": vote("two"), "out/1.odd": vote("one"), "out/sub/3.json": `{"winner":"a","b":"y","a":"three"}`,
		"out/_SUCCESS": "", "out/.2.csv.crc": "\x00", "out/.hidden/4.csv": vote("four"), "out/README.md": "# Votes", "out/0.csv": "",
		"v[1].csv": vote("brackets"), "v1.csv": vote("digit"), ".v.csv": vote("hidden"), "docs/README": "x",
		"old/1.csv": vote("x"), "old/2.xls": "\xd0\xcf\x11\xe0", "delta/_delta_log/0.json": "{}",
		"hive/a=C%2B%2B/winner=b/0.csv": "b,winner\ny,a\n", "hive/a=__HIVE_DEFAULT_PARTITION__/0.csv": "b,winner\nz,tie\n",
		"days/a=p/0.csv": "b,winner\ny,a\n", "days/a=q/0.csv": "b,winner\nz,b\n", "days/a=q/1.csv": "b,winner\nz,b\n",
		"hf/data.csv": vote("rows"), "hf/dataset_info.json": "{}", "hf/state.json": "{}", "hf/cache-1f.arrow": vote("cache"),
		"parts/0.json.gz": gzipped(t, ""), "parts/1.csv": vote("x"), "parts/2.json": "[]", "cut/0.csv": vote("x"), "cut/1.json": "[",
		"state/state.json": `{"a":"x","b":"y","winner":"a"}`, "copy/v.csv": vote("x"), "copy/v.csv.gz": gzipped(t, vote("x")),
	})
	for paths, want := range map[string]string{
		"out":                           `[in out, passed over what is empty or not data: "0.csv" and "README.md"] 2:one/y/a 2:two/y/a 1:three/y/a`,
		"out/_SUCCESS out/2.csv":        "2:two/y/a",
		"*.csv":                         "2:digit/y/a 2:brackets/y/a",
		"v[1].csv":                      "2:brackets/y/a",
		"v1.csv -":                      "2:digit/y/a 2:piped/y/a",
		"- -":                           "error: standard input (-) is given twice",
		"v1.csv ./v1.csv":               "error: ./v1.csv is given twice",
		"v?.csv v1.csv":                 "error: v1.csv is given twice",
		"out out/1.odd":                 "error: out/1.odd is given twice",
		"*.tsv":                         "error: no file matches *.tsv",
		"**/*.csv":                      "error: **/*.csv: ** is not supported",
		"absent.csv":                    "error: cannot open absent.csv",
		"x://user:secret@y/z":           "error: cannot open x://…: download",
		"out/0.csv":                     "error: out/0.csv is empty",
		"v1.csv#Sheet":                  "error: v1.csv#Sheet: only an xlsx",
		"hive":                          "2:C++/y/a 2:/z/tie",
		"hive/a=C*":                     "2:C++/y/a",
		"days/a=p days/a=q":             "2:p/y/a 2:q/z/b 2:q/z/b",
		"days/a=p/0.csv days/a=q/0.csv": "2:p/y/a 2:q/z/b",
		"days/a=q":                      "error: " + filepath.Join("days", "a=q", "0.csv") + ` has no column "a"`,
		"hf":                            `[in hf, passed over what is empty or not data: "cache-1f.arrow", "dataset_info.json" and "state.json"] 2:rows/y/a`,
		"state":                         "1:x/y/a",
		"copy":                          `2:x/y/a ["v.csv" is read too; if one is a copy of the other, its votes count twice] 2:x/y/a`,
		"parts":                         "2:x/y/a",
		"parts/*.json":                  "error: " + filepath.Join("parts", "2.json") + " is empty",
		"parts/1.csv parts/2.json":      "error: parts/2.json is empty",
		"cut":                           "error: " + filepath.Join("cut", "1.json") + ": line",
		"docs":                          "error: docs has no votes",
		"old":                           "error: " + filepath.Join("old", "2.xls") + ": it is an old .xls",
		"delta":                         "error: delta is a Delta table",
		"":                              "error: no file",
	} {
		expect(t, votefile.Options{Stdin: strings.NewReader(vote("piped"))}.Open(strings.Fields(paths)...), want)
	}
}

func TestLinkBackIntoAFolderEnds(t *testing.T) {
	inFolder(t, map[string]string{"out/1.csv": plainCSV})
	if err := os.Symlink(".", "out/loop"); err != nil {
		t.Skip(err)
	}
	expect(t, votefile.Open("out"), "error: "+filepath.Join("out", "loop")+" is given twice")
}

func TestOnlyFilesCanBeReadAgain(t *testing.T) {
	inFolder(t, map[string]string{"v.csv": plainCSV})
	file, stream := votefile.Open("v.csv"), votefile.FromReader("f", iotest.OneByteReader(strings.NewReader(plainCSV)))
	expect(t, file, plainRows)
	expect(t, file, plainRows)
	expect(t, stream, plainRows)
	expect(t, stream, "error: f is a stream, and cannot be read a second time")
}

func TestCompression(t *testing.T) {
	for name, pack := range map[string]func(*testing.T, string) string{"gzip": gzipped, "zstd": zstandard} {
		first := pack(t, plainCSV[:14])
		packed := first + pack(t, plainCSV[14:])
		expect(t, votefile.FromReader("f", strings.NewReader(packed)), plainRows)
		for size := 4; size < len(packed); size++ {
			if size != len(first) {
				expect(t, votefile.FromReader("f", strings.NewReader(packed[:size])), "error: f: the "+name+" data is cut short")
			}
		}

		long := []byte(pack(t, plainCSV+strings.Repeat("x,y,a\n", 50_000)))
		expect(t, votefile.FromReader("f", bytes.NewReader(long[:len(long)-2])), "error: f: the "+name+" data is cut short")
		long[len(long)-2]++
		expect(t, votefile.FromReader("f", bytes.NewReader(long)), "error: f: the "+name+" data is corrupt")
	}
}

func TestFormatsGetRandomAccess(t *testing.T) {
	const magic = "MAGIC"
	format := rows.NewFormat(func(head []byte) rows.Opener {
		if !bytes.HasPrefix(head, []byte(magic)) {
			return nil
		}
		return func(name string, file *io.SectionReader) (*rows.Table, error) {
			rest := io.NewSectionReader(file, int64(len(magic)), file.Size()-int64(len(magic)))
			return csvscan.Open(name, chunk.NewReader(rest), rows.Hint{})
		}
	})
	inFolder(t, map[string]string{"plain": magic + plainCSV, "packed": gzipped(t, magic+plainCSV)})
	options := votefile.Options{Formats: []votefile.Format{format}, Stdin: strings.NewReader(magic + plainCSV)}
	for _, path := range []string{"plain", "packed", "-"} {
		expect(t, options.Open(path), plainRows)
	}
}

func TestProgress(t *testing.T) {
	long, packed := plainCSV+strings.Repeat("x,y,a\n", 100_000), gzipped(t, plainCSV)
	inFolder(t, map[string]string{"1.csv": long, "2.csv.gz": packed})
	size := int64(len(long) + len(packed))
	for first, wantTotal := range map[string]int64{"1.csv": size, "-": 0} {
		var last int64
		options := votefile.Options{Stdin: strings.NewReader(long), Progress: func(done, total int64) {
			if done < last || total != wantTotal {
				t.Errorf("%d of %d after %d", done, total, last)
			}
			last = done
		}}
		if _, err := readAll(t.Context(), options.Open(first, "2.csv.gz")); err != nil || last != size {
			t.Errorf("ended at %d of %d bytes: %v", last, size, err)
		}
	}
}

// stalled cancels a context, and then waits like a pipe whose writer is busy.
type stalled struct {
	cancel  func()
	release <-chan struct{}
}

func (s stalled) Read([]byte) (int, error) {
	s.cancel()
	<-s.release
	return 0, io.EOF
}

func TestCancellationEndsAWaitingRead(t *testing.T) {
	for _, before := range []string{"", plainCSV + strings.Repeat("x,y,a\n", 100_000), gzipped(t, plainCSV)} {
		ctx, cancel := context.WithCancel(t.Context())
		stream := io.MultiReader(strings.NewReader(before), stalled{cancel, t.Context().Done()})
		if _, err := readAll(ctx, votefile.FromReader("f", stream)); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

func TestFailedReadIsNoEnd(t *testing.T) {
	for _, row := range []string{"a,b,winner\n", `{"a":1,"b":2,"winner":3}` + "\n"} {
		stream := io.MultiReader(strings.NewReader(strings.Repeat(row, 50_000)), iotest.ErrReader(io.ErrUnexpectedEOF))
		expect(t, votefile.FromReader("f", stream), "error: f: unexpected EOF")
	}
}

func TestLinesAreExactAcrossWorkers(t *testing.T) {
	const votes = 40_000
	for _, c := range []struct{ start, row string }{
		{"a,b,winner\r\n", "%d,\"y\r\n\"\"y\",a\r\n"},
		{"\n", `{"a":%d,"b":"\ty","winner":"a"}` + "\n\n"},
		{"\n", `{"a":%d,` + "\n" + `"b":"\ty","winner":"a"}` + "\n"},
	} {
		content := bytes.NewBufferString(c.start)
		for i := range votes {
			fmt.Fprintf(content, c.row, 2+2*i)
		}
		found, err := readAll(t.Context(), votefile.FromReader("f", content))
		if err != nil || len(found) != votes {
			t.Fatalf("%q: %d rows, %v", c.row, len(found), err)
		}
		for _, row := range found {
			if row.Err != nil || row.Cells[0] != fmt.Sprint(row.Position) || row.Cells[1] != found[0].Cells[1] {
				t.Fatalf("%q: %v", c.row, row)
			}
		}
	}
}
