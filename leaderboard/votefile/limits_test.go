// These inputs are hundreds of megabytes, which the race detector would take minutes over.
//go:build !race

package votefile_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/leaderboard/votefile"
)

// endless repeats a block of text for ever.
type endless struct {
	block string
	at    int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.block[e.at:])
	e.at = (e.at + n) % len(e.block)
	return n, nil
}

func repeated(piece string) io.Reader { return &endless{block: strings.Repeat(piece, 1<<14)} }

func TestHugeCells(t *testing.T) {
	const piece = "one line of the answer, "
	for _, c := range []struct{ before, piece, after string }{
		{"a,b,winner,answer\nx,y,a,\"", piece + "\"\"\n", "\"\ny,z,tie,\n"},
		{`{"a":"x","b":"y","answer":"`, piece + `\"\n`, `","winner":"a"}` + "\n" + `{"a":"y","b":"z","winner":"tie"}`},
	} {
		cell := io.LimitReader(repeated(c.piece), int64(66<<20/len(c.piece)*len(c.piece)))
		found, err := readAll(t.Context(), votefile.FromReader("f", io.MultiReader(strings.NewReader(c.before), cell, strings.NewReader(c.after))))
		if err != nil || len(found) != 2 || found[0].Cells[2] != "a" || found[1].Cells[2] != "tie" {
			t.Errorf("%s: %v, %v", c.before, found, err)
		}
	}
}

func TestLimits(t *testing.T) {
	const record = `{"a":1,"b":2,"winner":3}`
	for _, c := range []struct{ before, piece, want string }{
		{plainCSV + strings.Repeat("x,y,a\n", 30) + `x,y,"`, "open\n", "line 34: limit reached: a record is longer than 256 MB; is a quote unclosed?"},
		{strings.Repeat(record+"\n", 3000) + `{"a":"`, "long", "line 3001: limit reached: a record is longer than 256 MB"},
		{"", "a,", "more than 100,000 cells"},
		{plainCSV, ",", "more than 100,000 cells"},
		{`{"a":`, "[", "1,000 levels"},
		{"[" + record + `,{"a":`, "[", "1,000 levels"},
	} {
		_, err := readAll(t.Context(), votefile.FromReader("f", io.MultiReader(strings.NewReader(c.before), repeated(c.piece))))
		if !errors.Is(err, limit.Err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("endless %q: got %v, want %s", c.piece, err, c.want)
		}
	}
}

func TestZipBombIsRefused(t *testing.T) {
	bomb := zipped(t, workbookParts(strings.Repeat(" ", 65<<20)))
	if _, err := readAll(t.Context(), votefile.FromReader("f", strings.NewReader(bomb))); !errors.Is(err, limit.Err) {
		t.Errorf("got %v", err)
	}
}
