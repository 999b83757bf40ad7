package report_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

func TestOutputMatchesTestdata(t *testing.T) {
	all := documents("")
	for file, options := range map[string]report.Options{
		"leaderboard.txt": {Title: "Code arena"}, "leaderboard.md": {Slice: "overall"}, "leaderboard.tex": {Slice: "overall"}, "leaderboard.csv": {},
		"leaderboard-wide.txt": {Wide: true}, "leaderboard-wide.md": {Wide: true}, "leaderboard-wide.tex": {Wide: true},
		"leaderboard-top.txt": {Slice: "overall", Top: 2}, "leaderboard-narrow.txt": {Slice: "language=Go", Width: 44},
		"leaderboard-folded.txt": {Wide: true, Width: 44}, "leaderboard-brief.txt": {Brief: true},
		"history.txt": {}, "history.md": {}, "history.tex": {}, "history.csv": {},
		"winrate.txt": {}, "winrate.csv": {}, "agreement.txt": {}, "agreement.csv": {}, "agreement-wide.md": {Wide: true},
		"comparison.txt": {}, "comparison.csv": {}, "pairs.txt": {}, "pairs.csv": {}, "audit.txt": {}, "audit.csv": {},
	} {
		format, _ := report.FormatOfPath(file)
		got := write(t, all[file[:strings.IndexAny(file, "-.")]], format, options)
		path := filepath.Join("testdata", file)
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(string(want), got); diff != "" {
			t.Errorf("%s differs; if that is meant, run the test with -update:\n%s", file, diff)
		}
	}
}

func TestSavedResultDrawsAsTheOriginal(t *testing.T) {
	for kind, original := range documents("<é>") {
		saved, err := report.Read(strings.NewReader(write(t, original, report.FormatJSON, report.Options{})))
		if err != nil {
			t.Fatal(kind, err)
		}
		for _, format := range allFormats {
			if diff := cmp.Diff(write(t, original, format, report.Options{}), write(t, saved, format, report.Options{})); diff != "" {
				t.Errorf("%s as %s:\n%s", kind, format, diff)
			}
		}
	}
}

func TestWarningsIncludeThoseOfBoards(t *testing.T) {
	want := warnings("3 rows were skipped.", "The models fall into 2 groups that never meet.", "another warning of the same kind")
	if diff := cmp.Diff(want, documents("")["leaderboard"].Warnings()); diff != "" {
		t.Error(diff)
	}
}

func TestReadKeepsFieldsOfLaterVersions(t *testing.T) {
	saved := `{"schema":"btrank.pairs/1","models":[{"model":"a"}],"later":1}`
	d, err := report.Read(strings.NewReader("\ufeff" + saved))
	if err != nil {
		t.Fatal(err)
	}
	if got := write(t, d, report.FormatJSON, report.Options{}); got != saved {
		t.Errorf("got %s", got)
	}
}

func TestReadSaysWhatIsWrong(t *testing.T) {
	for saved, want := range map[string]string{
		"":                                  "not a saved result",
		"model_a,model_b,winner":            "not a saved result",
		"null":                              `no "schema"`,
		`{"schema":"other/1"}`:              `"other/1" is not that of a result`,
		`{"schema":"btrank.winrate/2"}`:     "upgrade btrank",
		`{"schema":"btrank.leaderboard/1"}`: "no overall board",
		"{\"schema\":\"btrank.leaderboard/1\",\n\"boards\":7}": "line 2",
	} {
		if _, err := report.Read(strings.NewReader(saved)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", saved, err, want)
		}
	}
}

var notANumber = regexp.MustCompile(`="[^"]*(NaN|Inf)`)

// writeEveryStyle checks that a result which opens can be drawn.
func writeEveryStyle(t *testing.T, saved []byte) {
	d, err := report.Read(bytes.NewReader(saved))
	if err != nil {
		return
	}
	for _, s := range everyStyle("") {
		var out bytes.Buffer
		if err := d.Write(&out, s.format, s.options); err != nil && !errors.Is(err, usage.Err) {
			t.Fatalf("%v: %v\n%s", s, err, saved)
		}
		if s.format == report.FormatSVG && notANumber.Match(out.Bytes()) {
			t.Fatalf("%v has a position that is no number:\n%s", s, saved)
		}
	}
}

// damaged returns copies of a saved result in which every field of one name holds an odd value.
func damaged(tb testing.TB, saved string) [][]byte {
	var copies [][]byte
	seen := map[string]bool{}
	for _, field := range regexp.MustCompile(`"(\w+)": (.)`).FindAllStringSubmatch(saved, -1) {
		name, odd := field[1], []string{"null", "-1", "9223372036854775807", "1.7e308", "-1.7e308"}
		switch field[2] {
		case "[":
			odd = []string{"null", "[null]"}
		case `"`, "{":
			odd = odd[:1]
		}
		if seen[name+odd[len(odd)-1]] {
			continue
		}
		seen[name+odd[len(odd)-1]] = true
		for _, value := range odd {
			// The original value stays, under a name that no reader knows.
			changed := []byte(strings.ReplaceAll(saved, `"`+name+`": `, `"`+name+`": `+value+`, "was": `))
			var compact bytes.Buffer
			if err := json.Compact(&compact, changed); err != nil {
				tb.Fatal(err)
			}
			copies = append(copies, compact.Bytes())
		}
	}
	return copies
}

func TestDamagedResultsNeverPanic(t *testing.T) {
	for _, d := range documents("") {
		for _, saved := range damaged(t, write(t, d, report.FormatJSON, report.Options{})) {
			writeEveryStyle(t, saved)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, d := range documents("") {
		f.Add([]byte(write(f, d, report.FormatJSON, report.Options{})))
	}
	f.Fuzz(writeEveryStyle)
}

func TestNumbersThatDoNotExistAreBlank(t *testing.T) {
	result := leaderboardResult("")
	result.Boards[0].Entries[0].Rating, result.Boards[0].Entries[1].Upper = math.NaN(), new(math.Inf(1))
	for _, format := range []report.Format{report.FormatTable, report.FormatMarkdown, report.FormatLaTeX, report.FormatSVG} {
		if got := write(t, report.Leaderboard(result), format, report.Options{}); strings.Contains(got, "NaN") || strings.Contains(got, "Inf") {
			t.Errorf("%s:\n%s", format, got)
		}
	}
}

func TestEmptyDocumentIsAnError(t *testing.T) {
	for _, d := range []*report.Document{
		{}, report.Leaderboard(nil), report.WinRates(nil), report.Agreement(nil), report.Comparison(nil), report.Pairs(nil),
		report.Leaderboard(&leaderboard.Result{}),
	} {
		if err := d.Write(io.Discard, report.FormatHTML, report.Options{}); err == nil {
			t.Error("an empty document was written")
		}
		if rows, err := d.Table().Len(); rows != 0 || err != nil {
			t.Errorf("its table has %d rows: %v", rows, err)
		}
	}
}

type fullDisk struct{}

var errFull = errors.New("disk full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestFailedWriteIsAnError(t *testing.T) {
	for _, format := range allFormats {
		if err := documents("")["leaderboard"].Write(fullDisk{}, format, report.Options{}); !errors.Is(err, errFull) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

func TestOptionsAreNeverIgnored(t *testing.T) {
	for _, test := range []struct {
		kind    string
		format  report.Format
		options report.Options
		want    string
	}{
		{"leaderboard", "pdf", report.Options{}, `Format "pdf": choose table, json`},
		{"leaderboard", "json", report.Options{Title: "x"}, "Title works only with"},
		{"leaderboard", "csv", report.Options{Wide: true}, "Wide works only with the format table, markdown or latex"},
		{"leaderboard", "html", report.Options{Slice: "overall"}, "Slice works only with"},
		{"leaderboard", "json", report.Options{Top: 3}, "Top works only with"},
		{"leaderboard", "table", report.Options{Top: -3}, "Top -3"},
		{"leaderboard", "table", report.Options{Plot: report.PlotHeatmaps}, "Plot works only with the format svg"},
		{"leaderboard", "svg", report.Options{Plot: "pie"}, "choose intervals, heatmaps or head-to-head"},
		{"leaderboard", "markdown", report.Options{Width: 80}, "Width works only with"},
		{"leaderboard", "table", report.Options{Slice: "languages"}, `did you mean "language"?`},
		{"leaderboard", "svg", report.Options{Slice: "language=Rust"}, `the values of "language" are "Go" and "C++"`},
		{"leaderboard", "svg", report.Options{Slice: "language=Go", Plot: report.PlotHeatmaps}, "name a dimension"},
		{"winrate", "svg", report.Options{Plot: report.PlotHeadToHead}, "needs a result of rank"},
		{"pairs", "svg", report.Options{Plot: report.PlotHeatmaps}, "needs a result with slices"},
		{"leaderboard", "markdown", report.Options{Brief: true}, "Brief works only with the format table"},
		{"leaderboard", "table", report.Options{Brief: true, Slice: "all"}, "takes no Slice or Wide"},
		{"winrate", "table", report.Options{Brief: true}, "Brief needs a result of rank"},
		{"comparison", "table", report.Options{Wide: true}, "needs a result with slices"},
	} {
		var out bytes.Buffer
		err := documents("")[test.kind].Write(&out, test.format, test.options)
		if !errors.Is(err, usage.Err) || !strings.Contains(err.Error(), test.want) || out.Len() > 0 {
			t.Errorf("%+v: wrote %d bytes, and got %v", test, out.Len(), err)
		}
	}
}

func TestHugeWideTableIsRefused(t *testing.T) {
	result := manyBoards(1500, 1)
	result.Boards[0] = manyBoards(1, 1500).Boards[0]
	if err := report.Leaderboard(result).Write(io.Discard, report.FormatTable, report.Options{Wide: true}); !errors.Is(err, limit.Err) {
		t.Errorf("got %v", err)
	}
}

func TestFormatNames(t *testing.T) {
	for path, want := range map[string]report.Format{
		"a.txt": "table", "a.b/c.JSON": "json", "a.csv": "csv", "a.md": "markdown", "a.htm": "html", "a.svg": "svg", "a.tex": "latex",
		"a.json.gz": "", "json": "", "a.parquet": "",
	} {
		if got, ok := report.FormatOfPath(path); got != want || ok != (want != "") {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
	for _, want := range allFormats {
		if got, err := report.ParseFormat(string(want)); got != want || err != nil {
			t.Errorf("%s: got %q, %v", want, got, err)
		}
	}
	if _, err := report.ParseFormat(""); !errors.Is(err, usage.Err) {
		t.Errorf("no name: got %v", err)
	}
}

func BenchmarkWrite(b *testing.B) {
	for name, result := range map[string]*leaderboard.Result{"25x10": manyBoards(25, 10), "1x20000": manyBoards(1, 20_000)} {
		for _, format := range allFormats {
			b.Run(name+"/"+string(format), func(b *testing.B) {
				for b.Loop() {
					if err := report.Leaderboard(result).Write(io.Discard, format, report.Options{}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
