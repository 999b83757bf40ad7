package message

import (
	"testing"
)

func TestText(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Printable("a\x1b[2J\n\u202e模型"), `a\x1b[2J\n\u202e模型`},
		{List([]string{"a", "b\t", "c"}), `"a", "b\t" and "c"`},
		{Integer(-123456), "-123,456"},
		{Count(1, "vote") + ", " + Count(4731, "vote"), "1 vote, 4,731 votes"},
		{Suggest("brich", []string{"ash", "birch", "cedar"}), `; did you mean "birch"?`},
		{Suggest("brich", []string{"birch", "ash", "birch"}), `; did you mean "birch"?`},
		{Suggest("oak", []string{"birch", "cedar"}), ""},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
