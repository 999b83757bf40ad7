package votefile_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/check/rowstest"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/leaderboard/votefile"
)

var voteColumns = []string{"a", "b", "winner"}

// describe reads the vote columns of a source, and writes what it gets on one line:
// notes in brackets, rows as position:cells, bad rows as position!cause, and any error last.
func describe(ctx context.Context, source votefile.Source) string {
	var parts []string
	err := rows.Each(ctx, source, rowstest.Hint(voteColumns...), func(table *rows.Table) error {
		for _, note := range table.Notes {
			parts = append(parts, "["+note+"]")
		}
		wants := rowstest.Wants(voteColumns...)
		for i := range wants {
			var err error
			if wants[i].Name, err = table.Find(wants[i].Name); err != nil {
				return err
			}
		}
		found, err := rowstest.Scan(ctx, table, 2, wants)
		for _, row := range found {
			if fault, ok := errors.AsType[*cell.Fault](row.Err); ok && !fault.Fatal {
				parts = append(parts, fmt.Sprintf("%d!%s", row.Position, fault.Cause))
				continue
			} else if row.Err != nil {
				return row.Err
			}
			for i, text := range row.Cells {
				row.Cells[i] = cell.Clean(text)
			}
			parts = append(parts, fmt.Sprintf("%d:%s", row.Position, strings.Join(row.Cells, "/")))
		}
		return err
	})
	if err != nil {
		return "error: " + err.Error()
	}
	return strings.Join(parts, " ")
}

// expect compares rows in full, and an error by its start.
func expect(t *testing.T, source votefile.Source, want string) {
	t.Helper()
	got := describe(t.Context(), source)
	if got != want && (!strings.HasPrefix(want, "error: ") || !strings.HasPrefix(got, want)) {
		t.Errorf("\ngot  %s\nwant %s", got, want)
	}
}

type textCase struct{ name, content, want string }

func runCases(t *testing.T, cases []textCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) { expect(t, votefile.FromReader("f", strings.NewReader(c.content)), c.want) })
	}
}

func utf16(order unicode.Endianness, mark unicode.BOMPolicy, s string) string {
	encoded, _ := unicode.UTF16(order, mark).NewEncoder().String(s)
	return encoded
}

const (
	plainCSV  = "a,b,winner\nx,y,a\ny,z,tie\n"
	plainRows = "2:x/y/a 3:y/z/tie"
)

func TestDelimitedText(t *testing.T) {
	with := func(old, replacement string) string { return strings.ReplaceAll(plainCSV, old, replacement) }
	runCases(t, []textCase{
		{"plain", plainCSV, plainRows},
		{"no final line end", strings.TrimSpace(plainCSV), plainRows},
		{"CRLF", with("\n", "\r\n"), plainRows},
		{"CR", with("\n", "\r"), plainRows},
		{"semicolons", with(",", ";"), plainRows},
		{"tabs", with(",", "\t"), plainRows},
		{"pipes", with(",", "|"), plainRows},
		{"Ctrl-Z", strings.TrimSpace(plainCSV) + "\x1a", plainRows},
		{"Ctrl-Z on a line", plainCSV + "\x1a\r\n", plainRows},
		{"mark before a quote", "\ufeff\"a\",b,winner\nx,y,a\ny,z,tie\n", plainRows},
		{"UTF-16LE", utf16(unicode.LittleEndian, unicode.UseBOM, plainCSV), plainRows},
		{"UTF-16BE", utf16(unicode.BigEndian, unicode.UseBOM, plainCSV), plainRows},
		{"UTF-16 unmarked", utf16(unicode.LittleEndian, unicode.IgnoreBOM, plainCSV), "error: f: it is binary data"},
		{"UTF-16 cut", utf16(unicode.LittleEndian, unicode.UseBOM, plainCSV)[:47], "2:x/y/a 3:y/z/t\xff\xff\xff"},
		{"UTF-32", "\xff\xfe\x00\x00a\x00\x00\x00", "error: f: it is text in UTF-32"},
		{"sep line", "sep=:\r\n" + with(",", ":"), "3:x/y/a 4:y/z/tie"},
		{"titles", "Votes, May\n\n# one, two, three\n" + plainCSV, "[passed over 2 title rows above the header on line 4] 5:x/y/a 6:y/z/tie"},
		{"title with another delimiter", "Votes, May, final, v2\n" + with(",", ";"), "[passed over 1 title row above the header on line 2] 3:x/y/a 4:y/z/tie"},
		{"commented header", "# " + plainCSV, plainRows},
		{"data above the header", "p,q,b\n" + plainCSV, "error: f: line 1: data above the header"},
		{"sparse data above the header", "x,q,b,\na,b,winner,note\nx,y,a,n\n", "error: f: line 1: data above the header"},
		{"blank rows", "\n,,\na,b,winner\n\n , ,\nx,y,a\n\"\",\"\",\"\"\n   \n,,,,,\n", "6:x/y/a"},
		{"cat", plainCSV + "\ufeff\"A\",\"B\",\"Winner\"\r\nx,y,b\r\n", plainRows + " 5:x/y/b"},
		{"cat of another order", plainCSV + "b,a,winner\nx,y,b\n", "error: f: line 4: a second header"},
		{"cat of more columns", plainCSV + "id,a,b,winner\n1,x,y,b\n", "error: f: line 4: a second header"},
		{"labels that are names", "a,b,winner,j1,j2\na,y,b,a,b\n", "2:a/y/b"},
		{"models named like columns", "a,b,winner\nB,A,tie\na,b,tie\nb,a,a\n", "2:B/A/tie 3:a/b/tie 4:b/a/a"},
		{"trailing delimiters", with("\n", ",\n"), plainRows},
		{"trailing delimiter in the header", with("winner", "winner,"), plainRows},
		{"trailing delimiter in the rows", "a,b,winner\nx,y,a,\ny,z,tie,\nx,1,2,a\n", plainRows + " 4!too many cells"},
		{"unquoted comma before a blank cell", "a,b,winner,note\nx,y,a,\nx,1,2,a,\n", "2:x/y/a 3!too many cells"},
		{"pandas index", ",a,b,winner\n0,x,y,a\n1,y,z,tie\n", plainRows},
		{"R row names", "\"a\",\"b\",\"winner\"\n\"1\",\"x\",\"y\",\"a\"\n\"2\",\"y\",\"z\",\"tie\"\n",
			"[the header is one cell short, so the first cell of each row was taken as its number] " + plainRows},
		{"every row too long", "a,b,winner\nx,y,a,p\ny,z,b,q\n", "2!too many cells 3!too many cells"},
		{"space before a quote", "a, b, winner\nx, \"y, z\" , a\n", "2:x/y, z/a"},
		{"bare quotes", "a,b,winner\n5\" x,\"Big\" y,a\nx\"\",y\",b\n", `2:5" x/"Big" y/a 3:x""/y"/b`},
		{"line break in quotes", "a,b,winner\n\"x\r\nx\",\"\"\"y\"\"\",a\ny,z\n", "2:x\nx/\"y\"/a 4!too few cells"},
		{"line break in quotes, CR", "a,b,winner,n\rx,y,a,\"1\r2\"\ry,z,tie,\r", "2:x/y/a 4:y/z/tie"},
		{"unclosed quote", plainCSV + "x,\"y,a\nx,y,a\n", "error: f: line 4: unclosed quote"},
		{"unclosed quote in the header", "\n\"a,b,winner\nx,y,a\n", "error: f: line 2: unclosed quote"},
		{"stray quote", plainCSV + "x,\"y,a\nx,y,a\nx,\"y\",a\n", "error: f: line 4: stray quote"},
		{"stray quotes that pair up", plainCSV + "x,\"y,a\nx,y,a\"\n", "error: f: line 4: too few cells"},
		{"header only", "a,b,winner", ""},
		{"other columns", "Title\nleft;right;score\nx;y;1,5\n", `error: f has no column "a"; it has "left", "right" and "score"`},
		{"empty", "", "error: f is empty"},
		{"blank", "\ufeff \r\n", "error: f is empty"},
		{"title in brackets", "[draft]\n" + plainCSV, "[passed over 1 title row above the header on line 2] 3:x/y/a 4:y/z/tie"},
	})
}

func TestJSON(t *testing.T) {
	const (
		one, two = `{"a":"x","b":"y","winner":"a"}`, `{"winner":"tie","n":[{"a":NaN}],"a":"y","b":"\u007a"}`
		pretty   = "{\n \"a\": \"x\",\n \"b\": \"y\",\n \"winner\": \"a\"\n}"
		both     = "1:x/y/a 2:y/z/tie"
	)
	runCases(t, []textCase{
		{"lines", one + "\n" + two, both},
		{"one line", one + "\n", "1:x/y/a"},
		{"lines after cat", "\ufeff" + one + "\r\n\r\n\ufeff" + two + one + "\n", "1:x/y/a 3:y/z/tie 3:x/y/a"},
		{"lines ending in CR", one + "\r" + two + "\r", both},
		{"lines in UTF-16", utf16(unicode.LittleEndian, unicode.UseBOM, one+"\n"+two), both},
		{"keys in another case", one + "\n" + strings.Replace(two, "winner", "Winner", 1), both},
		{"bad lines", one + "\n{\"a\":\n[1]\n" + one + " x\n" + one, "1:x/y/a 2!malformed JSON 3!malformed JSON 4!malformed JSON 5:x/y/a"},
		{"bad first line", "{\"a\":\n" + one + "\n" + one, "1!malformed JSON 2:x/y/a 3:x/y/a"},
		{"comment", "// votes\n" + one, "1!malformed JSON 2:x/y/a"},
		{"unwanted values are checked", one + "\n" + strings.Replace(two, "NaN", "nil", 1), "1:x/y/a 2!malformed JSON"},
		{"repeated key", one + "\n" + `{"a":"x","b":"y","a":"z"}`, "1:x/y/a 2!repeated key"},
		{"absent key", one + "\n" + `{"a":1,"b":true}`, "1:x/y/a 2:1/true/"},
		{"key in no row", `{"a":1,"b":2,"winer":3}`, `error: f has no column "winner"; did you mean "winer"?`},
		{"Python's repr", "{'a': 1}\n{'a': 2}\n", "error: f: line 1: malformed JSON: expected a key in double quotes"},
		{"array", "[" + one + "," + two + "]", both},
		{"pretty array", "[\n" + pretty + ",\nnull,\n" + pretty + "\n]\n", "2:x/y/a 7!not a JSON object 8:x/y/a"},
		{"arrays after cat", "[" + one + "]\n[" + two + "]", both},
		{"cut array", "[\n" + one + ",\n" + two, "error: f: line 3: malformed JSON: expected a comma or ], but found the end of the file"},
		{"array cut after a comma", "[\n" + one + ",\n", "error: f: line 2: malformed JSON"},
		{"array without commas", "[\n" + one + "\n" + two + "]", "error: f: line 3: malformed JSON"},
		{"empty array", "[]", "error: f is empty"},
		{"array of arrays", `[["x","y","a"]]`, "error: f: line 1: not a JSON object"},
		{"pretty objects", pretty + "\n" + pretty, "1:x/y/a 6:x/y/a"},
		{"cut pretty objects", pretty + "\n" + pretty[:20], "error: f: line 8: malformed JSON"},
		{"pandas columns", `{"a":{"7":"x","3":"y"},"b":{"3":"z","7":"y"},"winner":{"7":"a","3":"tie"}}`, both},
		{"pandas columns that differ", `{"a":{"0":"x"},"b":{"1":"y"},"winner":{"0":"a"}}`, `error: f: the columns "a" and "b"`},
		{"cut pandas columns", `{"a":{"0":"x"},"b":{"0":"y"},"winner":{"0":"a"`, "error: f: line 1: malformed JSON"},
		{"lists", "{\"a\":[\"x\",\n\"y\"],\"b\":[\"y\",\"z\"],\"winner\":[\"a\",\"tie\"]}", both},
		{"lists that differ", `{"a":["x"],"b":["y","z"],"winner":["a"]}`, `error: f: the columns "a" and "b"`},
		{"pandas split", `{"columns":["a","b","winner"],"index":[0,1],"data":[["x","y","a"],["y","z","tie"]]}`, both},
		{"pandas index", `{"0":` + pretty + `,"1":` + two + `}`, both},
		{"wrapper", `{"models":[{"id":1}],"battles":[` + one + "," + two + `],"n":2}`, `[read the list "battles"] ` + both},
		{"two lists", `{"train":[` + one + `],"test":[` + two + `]}`, `error: f: the lists "train" and "test"`},
	})
}

func TestOtherFormatsAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		"PAR1\x15\x04":                     "it is a Parquet file",
		"ARROW1\x00\x00":                   "it is an Arrow file",
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1": "it is an old .xls",
		"BZh91AY&SY":                       "it is compressed with bzip2",
		"\xfd7zXZ\x00":                     "it is compressed with xz",
		"\x80\x04\x95":                     "it is a Python pickle",
		"SQLite format 3\x00":              "it is a SQLite database",
		"\n<!DOCTYPE html>":                "it is an HTML page",
		"\x7fELF\x02\x01\x01\x00\x00\x00":  "it is binary data",
		"PK\x03\x04 and no more":           "the workbook or zip archive is damaged",

		"version https://git-lfs.github.com/spec/v1\n": "it is a Git LFS pointer",
	} {
		expect(t, votefile.FromReader("f", strings.NewReader(content)), "error: f: "+want)
	}
}

func TestSemicolonsMeanDecimalCommas(t *testing.T) {
	for content, want := range map[string]bool{"a;b\nx;1,5\n": true, "a,b\nx,1;5\n": false} {
		err := rows.Each(t.Context(), votefile.FromReader("f", strings.NewReader(content)), rows.Hint{}, func(table *rows.Table) error {
			if table.DecimalComma != want || len(table.Columns) != 2 || table.Columns[0] != "a" {
				t.Errorf("%q: columns %q, DecimalComma %v", content, table.Columns, table.DecimalComma)
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	}
}

func TestMisspelledKeyIsBlamedOnlyIfNoRowHasIt(t *testing.T) {
	early := strings.Repeat(`{"topic":"x"}`+"\n", 50_000)
	for content, want := range map[string]string{early: `f has no column "topik"; did you mean "topic"?`, early + `{"topik":1}`: "f: line 1"} {
		err := rows.Each(t.Context(), votefile.FromReader("f", strings.NewReader(content)), rows.Hint{}, func(table *rows.Table) error {
			_, err := rows.Walk(t.Context(), table, rowstest.Wants("topik"), rows.Rules{}, func(row rows.Row) error {
				row.Reject(0, &cell.Fault{Cause: "empty"})
				return nil
			})
			return err
		})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSpacesSeparateQuotedNames(t *testing.T) {
	runCases(t, []textCase{
		{"write.table", `"a" "b" "winner"` + "\n" + `"1" "x 1, 2" "y" "a"` + "\n" + `"2" NA "" "tie"` + "\n",
			"[the header is one cell short, so the first cell of each row was taken as its number] 2:x 1, 2/y/a 3:NA//tie"},
		{"empty cell", `"a" "b" "winner"` + "\n" + `"x"  "a"` + "\n" + ` "y" "b"`, "2:x//a 3:/y/b"},
		{"title", `"Votes" "2024"` + "\n" + plainCSV, "[passed over 1 title row above the header on line 2] 3:x/y/a 4:y/z/tie"},
	})
}
