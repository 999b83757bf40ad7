package jsonscan

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/check/rowstest"
	"github.com/btrank/btrank/internal/format/chunk"
	"github.com/btrank/btrank/internal/rows"
)

// listRows returns the place and cells of each row, and then the bad rows.
func listRows(t *testing.T, content, path string, columns ...string) (string, error) {
	table, err := Open("f", chunk.NewReader(strings.NewReader(content)), rows.Hint{Records: path})
	if err != nil {
		return "", err
	}
	var got []string
	ledger, err := rows.Walk(t.Context(), table, rowstest.Wants(columns...), rows.Rules{SkipBadRows: true},
		func(row rows.Row) error {
			got = append(got, fmt.Sprintf("%s %d %s", table.Unit, row.Position(), strings.Join(row.Cells, ",")))
			return nil
		})
	return strings.Join(append(got, ledger.Causes()), "|"), err
}

func TestTheElementsOfAListAreRows(t *testing.T) {
	for _, c := range []struct{ name, content, path, columns, want string }{
		{"one document", `{"v":3,"run":{"id":"r\u00e9","games":[{"a":1},{"a":2}]}}`, "run.games", "a v run.id",
			"row 1 1,3,ré|row 2 2,3,ré|"},
		{"lines", `{"g":[{"a":1},{"a":2}],"t":"x"}` + "\n" + `{"t":"y","g":[{"a":3}]}`, "g", "a t g.a",
			"line 1 1,x,1|line 1 2,x,2|line 2 3,y,3|"},
		{"a list of records", `[{"g":[{"a":{"b":1}}]},{"g":[{"a":{"b":2}}]}]`, "g", "a.b", "row 1 1|row 2 2|"},
		{"a gap is not filled from outside", `{"a":9,"g":[{"a":1},{"b":2}]}`, "g", "a", "row 1 1|row 2 |"},
		{"no rows", `{"g":[]} {"g":null} {"h":1} {"g":[{"a":1}]}`, "g", "a", "row 4 1|"},
		{"bad rows", `{"g":[{"a":1},2,{"a":3,"a":4}]} {"g":"x"}`, "g", "a",
			"row 1 1|not a JSON object: 1, not a list: 1, repeated key: 1"},
		{"no list", `{"run":{"games":[{"a":1}]}}`, "games", "a", `f has no list at "games"`},
		{"no objects", `{"g":[1,2]}`, "g", "a", "holds no objects"},
		{"no such field", `{"g":[{"a":1}]}`, "g", "b", `no column "b"`},
	} {
		got, err := listRows(t, c.content, c.path, strings.Fields(c.columns)...)
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && got != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestKeysAfterTheSampleAreReported(t *testing.T) {
	content := strings.Repeat(`{"a":1}`+"\n", 20_000) + `{"A":1,"late":2}`
	table, err := Open("f", chunk.NewReader(strings.NewReader(content)), rows.Hint{})
	if err == nil {
		_, err = rowstest.Scan(t.Context(), table, 2, rowstest.Wants("a"))
	}
	if err != nil || !slices.Equal(table.LateColumns(), []string{"late"}) {
		t.Errorf("got %q, %v", table.LateColumns(), err)
	}
}

// FuzzList holds the number of rows, good and bad, to the length of the list.
func FuzzList(f *testing.F) {
	for _, seed := range seeds {
		f.Add(`{"b":"\n","g":[{"a":1},` + seed + `]}`)
	}
	f.Fuzz(func(t *testing.T, content string) {
		table, err := Open("f", chunk.NewReader(strings.NewReader(content)), rows.Hint{Records: "g"})
		if err != nil {
			return
		}
		wants := []rows.Want{{Name: "a", Optional: true}, {Name: "c.@last", Optional: true}}
		ledger, err := rows.Walk(t.Context(), table, wants, rows.Rules{SkipBadRows: true},
			func(rows.Row) error { return nil })
		var record struct{ G []json.RawMessage }
		if err == nil && ledger.Skipped["repeated key"] == 0 && strings.Count(strings.ToLower(content), "g") == 1 &&
			json.Unmarshal([]byte(content), &record) == nil && record.G != nil && ledger.Rows != int64(len(record.G)) {
			t.Errorf("%d rows from a list of %d", ledger.Rows, len(record.G))
		}
	})
}
