package compat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
	"github.com/btrank/btrank/leaderboard/votearrow"
	"github.com/btrank/btrank/leaderboard/votefile"
)

func open[T any](t *testing.T, name string, read func(io.Reader) (T, error)) T {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	value, err := read(bytes.NewReader(data))
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return value
}

func decode(r io.Reader) (value any, err error) {
	err = json.NewDecoder(r).Decode(&value)
	return value, err
}

// checkHolds requires now to hold all that old does. It may have more fields, and numbers that differ by rounding.
func checkHolds(t *testing.T, path string, now, old any, tolerance float64) {
	t.Helper()
	switch old := old.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for key, value := range old {
			if _, ok := fields[key]; !ok {
				t.Errorf("%s.%s is lost", path, key)
			} else if key != "message" || tolerance == 0 { // a fresh result may word a warning anew
				checkHolds(t, path+"."+key, fields[key], value, tolerance)
			}
		}
	case []any:
		items, _ := now.([]any)
		if len(items) != len(old) {
			t.Fatalf("%s has %d items, not %d", path, len(items), len(old))
		}
		for i, value := range old {
			checkHolds(t, fmt.Sprintf("%s[%d]", path, i), items[i], value, tolerance)
		}
	case float64:
		if number, ok := now.(float64); !ok || math.Abs(number-old) > tolerance {
			t.Errorf("%s is %v, not %v", path, now, old)
		}
	default:
		if now != old {
			t.Errorf("%s is %v, not %v", path, now, old)
		}
	}
}

func asJSON(t *testing.T, document *report.Document) map[string]any {
	t.Helper()
	var saved bytes.Buffer
	var fields map[string]any
	if err := document.Write(&saved, report.FormatJSON, report.Options{}); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(saved.Bytes(), &fields); err != nil {
		t.Fatal(err)
	}
	return fields
}

func TestSavedResultsOpenWhole(t *testing.T) {
	for _, kind := range []string{"leaderboard", "plain", "winrate", "agreement", "comparison", "pairs"} {
		name := "v1/" + kind + ".json"
		document := open(t, name, report.Read)
		checkHolds(t, name, asJSON(t, document), open(t, name, decode), 0)
		for _, format := range []report.Format{report.FormatTable, report.FormatCSV, report.FormatHTML} {
			if err := document.Write(io.Discard, format, report.Options{}); err != nil {
				t.Errorf("%s as %s: %v", name, format, err)
			}
		}
	}
}

func rank(t *testing.T, tally *leaderboard.Tally, options leaderboard.Options) *leaderboard.Result {
	t.Helper()
	result, err := leaderboard.Rank(t.Context(), tally, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// estimateAlone gives the numbers of the saved boards, whose slices are centred on their own models.
var estimateAlone = leaderboard.Options{Intervals: leaderboard.IntervalsNone, CenterSlices: true}

func TestSavedCountsGiveTheirBoards(t *testing.T) {
	want := open(t, "v1/plain.json", decode).(map[string]any)
	delete(want, "input") // counts have fewer rows
	for _, name := range []string{"v1/counts.csv", "v1/counts.parquet"} {
		var tally leaderboard.Tally
		source := votefile.Options{Formats: []votefile.Format{votearrow.Format()}}.Open(filepath.Join("testdata", name))
		if err := tally.Read(t.Context(), source, leaderboard.ReadOptions{}); err != nil {
			t.Fatal(err)
		}
		checkHolds(t, name, asJSON(t, report.Leaderboard(rank(t, &tally, estimateAlone))), want, 1e-6)
	}
}

func TestSavedTalliesGiveTheirBoards(t *testing.T) {
	plain := rank(t, open(t, "v1/plain.tally", leaderboard.ReadTally), estimateAlone)
	checkHolds(t, "v1/plain.tally", asJSON(t, report.Leaderboard(plain)), open(t, "v1/plain.json", decode), 1e-6)

	// Another version may draw other resamples, so only what needs none is compared.
	saved := open(t, "v1/leaderboard.json", leaderboard.ReadResult)
	got := rank(t, open(t, "v1/rows.tally", leaderboard.ReadTally), leaderboard.Options{Ties: leaderboard.TiesDavidson})
	if got.Input.Rows != saved.Input.Rows || got.Method.Cluster != "prompt" || len(got.Method.Where) != 1 || len(got.Boards) != len(saved.Boards) {
		t.Fatalf("the tally came back with %+v and %+v", got.Input, got.Method)
	}
	for i, board := range saved.Boards {
		for j, want := range board.Coefficients {
			checkHolds(t, board.Value+" "+want.Name, got.Boards[i].Coefficients[j].Estimate, want.Estimate, 1e-8)
		}
	}
}
