package message

import (
	"testing"

	"github.com/btrank/btrank/internal/cell"
)

func TestText(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{cell.Clean("\ufeff Curac\u0327ao\u00a0\x00"), "Curaçao"},
		{cell.Clean("Cura\xe7ao \x80"), "Curaçao €"},
		{cell.Clean("Web\u00a0Design"), "Web Design"},
		{cell.Clean("007  NA"), "007  NA"},
		{cell.Fold(" Model-A "), "modela"},
		{cell.Fold("-1"), "-1"},
		{Printable("a\x1b[2J\n\u202e模型"), `a\x1b[2J\n\u202e模型`},
		{List([]string{"a", "b\t", "c"}), `"a", "b\t" and "c"`},
		{Integer(-123456), "-123,456"},
		{Count(1, "vote") + ", " + Count(4731, "vote"), "1 vote, 4,731 votes"},
		{Suggest("brich", []string{"ash", "birch", "cedar"}), `; did you mean "birch"?`},
		{Suggest("oak", []string{"birch", "cedar"}), ""},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
