package csvscan

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/check/rowstest"
	"github.com/btrank/btrank/internal/format/chunk"
	"github.com/btrank/btrank/internal/rows"
)

const testHeader = "first,second,third\n"

// scanAt reads body in chunks of the given size. It leaves out what Open learns from the first rows.
func scanAt(t *testing.T, body string, size, workers int) ([]rowstest.Row, error) {
	input := chunk.NewReader(strings.NewReader(testHeader))
	table, err := Open("f", input, rowstest.Hint("first", "second", "third"))
	if err != nil {
		t.Fatal(err)
	}
	*input = *chunk.NewReader(strings.NewReader(body))
	input.Size = size
	return rowstest.Scan(t.Context(), table, workers, rowstest.Wants(table.Columns...))
}

// reference reads body with encoding/csv, if it is within what the two readers agree to do alike.
func reference(body string) (want []rowstest.Row, ok bool) {
	if strings.Contains(strings.ReplaceAll(body, "\r\n", ""), "\r") || strings.Contains(body, "\x1a") ||
		strings.Contains(body, chunk.BOM) || strings.Contains(strings.ToLower(body), "first") {
		return nil, false
	}
	r := csv.NewReader(strings.NewReader(body))
	r.FieldsPerRecord = -1
	for {
		cells, err := r.Read()
		if err != nil {
			return want, errors.Is(err, io.EOF)
		}
		line, _ := r.FieldPos(0)
		for len(cells) > 3 && strings.Trim(cells[len(cells)-1], " \t") == "" {
			cells = cells[:len(cells)-1]
		}
		if strings.Trim(strings.Join(cells, ""), " \t") == "" {
			continue
		}
		if len(cells) != 3 {
			cells = nil
		}
		want = append(want, rowstest.Row{Position: int64(line) + 1, Cells: cells})
	}
}

// check reads body at every chunk size. Each must give the same, and what encoding/csv does if it can.
func check(t *testing.T, body string) {
	whole, wholeErr := scanAt(t, body, len(body)+1, 1)
	for size := 1; size <= min(len(body), 300); size++ {
		got, err := scanAt(t, body, size, 1+size%2)
		if fmt.Sprint(err) != fmt.Sprint(wholeErr) || !reflect.DeepEqual(got, whole) {
			t.Fatalf("%q in chunks of %d:\n%v, %v; whole:\n%v, %v", body, size, got, err, whole, wholeErr)
		}
	}
	if want, ok := reference(body); ok {
		same := func(a, b rowstest.Row) bool { return a.Position == b.Position && slices.Equal(a.Cells, b.Cells) }
		if wholeErr != nil || !slices.EqualFunc(whole, want, same) {
			t.Fatalf("%q:\n%#v, %v; encoding/csv:\n%#v", body, whole, wholeErr, want)
		}
	}
}

func FuzzAgainstEncodingCSV(f *testing.F) {
	for _, seed := range []string{
		"a,b,c\n", "a,b,c\r\n\r\nd,e,f", "\"a\",\"b\"\"\",\"c\r\nd\"\r\n,,\n1,2\n1,2,3,4\n", "a, \"b,\" ,c\"d\r1,2,3\r",
		"a,b,\"c\nd,e,\"f\n", "a,b,\"c", strings.Repeat(`"aaaaaaa","""""","b,b"`+"\n", 9),
	} {
		f.Add(seed)
	}
	f.Fuzz(check)
}

func TestRandomFilesAgainstEncodingCSV(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "bcdefghij", ",", `"`, "\n", " ", "é", ""}
	for trial := range 24 {
		var body strings.Builder
		w := csv.NewWriter(&body)
		w.UseCRLF = trial%2 == 0
		for range 6 {
			cells := make([]string, 3)
			for i := range 4 * len(cells) {
				cells[i%len(cells)] += pieces[random.IntN(len(pieces))]
			}
			if err := w.Write(cells); err != nil {
				t.Fatal(err)
			}
		}
		w.Flush()
		if _, ok := reference(body.String()); !ok {
			t.Fatalf("encoding/csv cannot read %q", body.String())
		}
		check(t, body.String())
		at := random.IntN(body.Len())
		check(t, body.String()[:at]+pieces[2+trial%4]+body.String()[at:])
	}
}

func TestVectorAndPortableAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	const words = 500
	data := make([]byte, words*wordBytes)
	for i := range data {
		data[i] = []byte{';', '"', '\r', '\n', byte(random.Uint32())}[min(4, random.IntN(1+i/wordBytes%20))]
	}
	got, portable, want := make([]classes, words), make([]classes, words), make([]classes, words)
	classify(got, data, ';')
	classifyPortable(portable, data, ';')
	var semicolons []uint32
	for i, b := range data {
		c := &want[i/wordBytes]
		if mask := map[byte]*uint64{';': &c.delimiter, '"': &c.quote, '\r': &c.cr, '\n': &c.lf}[b]; mask != nil {
			*mask |= 1 << (i % wordBytes)
		}
		if b == ';' {
			semicolons = append(semicolons, uint32(i))
		}
	}
	if !slices.Equal(got, want) || !slices.Equal(portable, want) {
		t.Error("the classes differ from those found byte by byte")
	}

	bitmap := make([]uint64, words)
	for i, c := range want {
		bitmap[i] = c.delimiter
	}
	flat := make([]uint32, len(semicolons))
	flattenPortable(flat, bitmap)
	if !slices.Equal(flat, semicolons) || !slices.Equal(positions(nil, bitmap, len(semicolons)), semicolons) {
		t.Error("the positions differ from those found byte by byte")
	}
}

func FuzzOpen(f *testing.F) {
	for _, seed := range []string{"sep=;\n# title\n\na;b\n1;2;\n", "a,b\n1,x,y\n", "\n\"a", "a,b,\r1,2\ra,b\r", "a\n\"\"\n1", "sep=;"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		for _, hint := range []rows.Hint{{}, rowstest.Hint("a")} {
			table, err := Open("name.csv", chunk.NewReader(strings.NewReader(content)), hint)
			if err == nil {
				_, err = rowstest.Scan(t.Context(), table, 1, rowstest.Wants(table.Columns...))
			}
			if err != nil && !strings.HasPrefix(err.Error(), "name.csv") {
				t.Errorf("the error does not name the file: %v", err)
			}
		}
	})
}
