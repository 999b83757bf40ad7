package jsonscan

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/check/rowstest"
	"github.com/btrank/btrank/internal/format/chunk"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/rows"
)

var seeds = []string{
	`{"a":"x","b":{"a":[1,2.5e-3,{"b":null}]}}`, `{ "a" : "\u00e9\ud83d\ude00\ud83d\n\"\\\/" , "b" : [true, false] }`,
	`{"a":-0.0,"b":{}}`, `{"a":01}`, `{"a":"x",}`, `{"a" 1}`, `[1,]`, `{"\u0061":"twelve bytes\u12"}`, "{\"a\":\"\t\"}",
	"{\n\"b\":\n[\"}\",\"]\"]\n}", `{"b":{"a":"y"},"c":[[],{}]}`, `{"a":1}{"a":2}`, `[{"a":1},3,{"a":[2]}] [{"a":3}]`,
}

// outsideJSON reports whether encoding/json is no reference for content.
func outsideJSON(content string) bool {
	return strings.Contains(content, "NaN") || strings.Contains(content, "Infinity") ||
		strings.Count(content, "[")+strings.Count(content, "{") >= limit.Nesting
}

func scanAt(t *testing.T, content string, layout layout, size int, paths ...string) ([]rowstest.Row, error) {
	f := newFile("f", chunk.NewReader(strings.NewReader(content)))
	f.layout, f.input.Size = layout, size
	wants := rowstest.Wants(paths...)
	for i := range wants {
		wants[i].Optional = true
	}
	return rowstest.Scan(t.Context(), f.table, 1, wants)
}

// cellAt follows a path with encoding/json. It is not ok where a key is repeated or spelled otherwise.
func cellAt(value json.RawMessage, path []string) (text string, ok bool) {
	if len(path) == 0 {
		if json.Unmarshal(value, &text) != nil { // null leaves the cell empty
			text = string(value)
		}
		return text, true
	}
	var list []json.RawMessage
	if path[0] == lastStep {
		if json.Unmarshal(value, &list) != nil || len(list) == 0 {
			return "", value[0] != '{'
		}
		return cellAt(list[len(list)-1], path[1:])
	}
	decoder := json.NewDecoder(bytes.NewReader(value))
	if opener, _ := decoder.Token(); opener != json.Delim('{') {
		return "", true
	}
	for decoder.More() {
		token, _ := decoder.Token()
		var member json.RawMessage
		if key, _ := token.(string); decoder.Decode(&member) != nil || key != path[0] && cell.Fold(key) == path[0] || strings.Contains(key, ".") {
			return "", false
		} else if key == path[0] {
			list = append(list, member)
		}
	}
	if len(list) != 1 {
		return "", len(list) == 0
	}
	return cellAt(list[0], path[1:])
}

func FuzzAgainstEncodingJSON(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	paths := []string{"a", "b", "b.a", "b.@last", "b.a.@last.b"}
	f.Fuzz(func(t *testing.T, content string) {
		if outsideJSON(content) {
			return
		}
		valid := json.Valid([]byte(content))
		p := newPicker(rowstest.Wants(paths...))
		p.data = []byte(content + strings.Repeat(`x"`, 32))[:len(content)] // the spare capacity must not count
		for _, root := range []*node{nil, p.root, p.root} {                // the last goes by the keys remembered
			end := p.visit(p.space(0), 0, root)
			if accepted := end != failed && p.space(end) == len(content); accepted != valid {
				t.Fatalf("%q: accepted is %v, and encoding/json says %v", content, accepted, valid)
			}
		}
		if content = strings.TrimSpace(content); !valid || content[0] != '{' || !utf8.ValidString(content) {
			return
		}
		want := make([]string, len(paths))
		for i, path := range paths {
			if want[i], valid = cellAt([]byte(content), strings.Split(path, ".")); !valid {
				return
			}
		}
		got, err := scanAt(t, "["+content+","+content+"]", array, 7, paths...)
		if err != nil || len(got) != 2 || !slices.Equal(got[0].Cells, want) || !slices.Equal(got[1].Cells, want) {
			t.Fatalf("%q: got %#v, %v; encoding/json has %q", content, got, err, want)
		}
	})
}

func FuzzChunkBoundaries(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed + "\n" + seed)
		f.Add("[" + seed + ",\n" + seed + "]")
	}
	f.Fuzz(func(t *testing.T, content string) {
		for _, layout := range []layout{lines, stream, array} {
			whole, wholeErr := scanAt(t, content, layout, len(content)+1, "a", "b.a")
			for size := 1; size <= min(len(content), 200); size++ {
				got, err := scanAt(t, content, layout, size, "a", "b.a")
				// The text that a message quotes may end with the chunk.
				place := func(err error) string { place, _, _ := strings.Cut(fmt.Sprint(err), "expected"); return place }
				if place(err) != place(wholeErr) || !reflect.DeepEqual(got, whole) {
					t.Fatalf("%q, layout %d, chunks of %d:\n%v, %v; whole:\n%v, %v", content, layout, size, got, err, whole, wholeErr)
				}
			}
		}
	})
}

func FuzzOpen(f *testing.F) {
	for _, seed := range append(seeds, `{"a":{"0":1},"b":{"0":2}}`, `{"columns":["a"],"data":[[1]]}`, `{"data":[{"a":1}]}`) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		if !Recognizes([]byte(content)) {
			return
		}
		for _, hint := range []rows.Hint{{}, rowstest.Hint("a")} {
			table, err := Open("name.json", chunk.NewReader(strings.NewReader(content)), hint)
			if err == nil {
				_, err = rowstest.Scan(t.Context(), table, 1, rowstest.Wants(table.Columns...))
			}
			if err != nil && !strings.HasPrefix(err.Error(), "name.json") {
				t.Errorf("the error does not name the file: %v", err)
			}
		}
	})
}

func TestPaths(t *testing.T) {
	for _, c := range []struct{ record, path, want string }{
		{`{"r":{"2":{"l":"c"},"10":{"l":"go"},"9":{"l":"r"},"x":{"l":"x"}}}`, "r.@last.l", "go"},
		{`{"r":{"2":{"l":"c"},"10":{}}}`, "r.@last.l", ""},
		{`{"r":{"1":{"l":"c"},"2":{"l":"go"},"3": null,"4":NaN}}`, "r.@last.l", "go"},
		{`{"r":[{"l":"c"},null]}`, "r.@last.l", ""},
		{`{"r":[[1,2],[3,4]]}`, "r.0.@last", "2"},
		{`{"r":[[1,2],[3,4]]}`, "r.@last.0", "3"},
		{`{"r":{"1":"x"}}`, "r.1", "x"},
		{`{"a":{"b":"nested"},"a.b":"literal"}`, "a.b", "literal"},
		{`{"a.b":"literal","a":{"b":"nested"}}`, "a.b", "literal"},
		{`{"s":{"gpt-4.1":{"x":true}}}`, "s.gpt-4.1.x", "true"},
		{`{"Model A":"loose","model_a":"exact","MODEL_A":"loose"}`, "model_a", "exact"},
		{`{"States":{"modelA":1.50}}`, "states.model_A", "1.50"},
		{`{"a":{"b": [1, "x"]}}`, "a", `{"b": [1, "x"]}`},
		{`{"a":NaN,"b":[Infinity]}`, "a", ""},
		{`{"a":-Infinity}`, "a", ""},
		{`{"a":"NaN"}`, "a", "NaN"},
		{`{"x":{"a":1},"x":2}`, "a", ""},
	} {
		got, err := scanAt(t, c.record+"\n"+c.record, lines, 1000, c.path, c.path)
		for _, row := range got {
			if !slices.Equal(row.Cells, []string{c.want, c.want}) {
				t.Errorf("%s in %s: got %v, want %q", c.path, c.record, row, c.want)
			}
		}
		if err != nil || len(got) != 2 {
			t.Errorf("%s in %s: %d rows, %v", c.path, c.record, len(got), err)
		}
	}
}

func TestRecordsAreCountedAcrossChunksOfOneLine(t *testing.T) {
	var records []string
	for i := range 500 {
		records = append(records, fmt.Sprintf(`{"n":%d,"x":["}"]}`, i+1))
	}
	input := chunk.NewReader(strings.NewReader("[" + strings.Join(records, ",") + "]"))
	input.Size = 100
	table, err := Open("f", input, rows.Hint{})
	if err != nil {
		t.Fatal(err)
	}
	got, err := rowstest.Scan(t.Context(), table, 3, rowstest.Wants("n"))
	if err != nil || len(got) != len(records) || table.Unit != "row" {
		t.Fatalf("%d of unit %s, %v", len(got), table.Unit, err)
	}
	for _, row := range got {
		if row.Cells[0] != fmt.Sprint(row.Position) {
			t.Fatalf("record %s is at position %d", row.Cells[0], row.Position)
		}
	}
}

func TestVectorAndPortableAgree(t *testing.T) {
	const length = 70
	for b := range 256 {
		for at := range length {
			data := bytes.Repeat([]byte("!#]\xa2"), 32)
			data[at], data[length] = byte(b), '"'
			want := length
			if b < ' ' || b == '"' || b == '\\' {
				want = at
			}
			if got, portable := skipPlain(data, at%3), skipPlainPortable(data, at%3); got != want || portable != want {
				t.Fatalf("byte %#x at %d: got %d and %d, want %d", b, at, got, portable, want)
			}
		}
	}
}
