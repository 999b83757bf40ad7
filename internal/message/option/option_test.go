package option

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"
)

var flags = map[string]string{"Where": "--where", "Ties": "--ties", "Columns": "--columns", "NoPrior": "--prior 0"}

func TestEachReaderHasTheirOwnWords(t *testing.T) {
	for _, c := range []struct {
		text          Text
		inGo, inFlags string
	}{
		{"use {Where}", "use Where", "use --where"},
		{"{Ties half} or {NoPrior}", `Ties "half" or NoPrior`, "--ties half or --prior 0"},
		{Textf("{Columns %[1]s_a=X,%[1]s_b=Y}", "n}"), `Columns{"n}_a": "X", "n}_b": "Y"}`, "--columns n}_a=X,n}_b=Y"},
		{Textf("%q, %.1f, %v", "{Where}", 0.25, Text("{Where}")), `"{Where}", 0.2, Where`, `"{Where}", 0.2, --where`},
		{`{"a": 1} {Width}`, `{"a": 1} Width`, `{"a": 1} Width`},
	} {
		if c.text.String() != c.inGo || c.text.In(flags) != c.inFlags {
			t.Errorf("got %s and %s, want %s and %s", c.text, c.text.In(flags), c.inGo, c.inFlags)
		}
	}
}

func TestWrappedErrorsKeepTheirOptions(t *testing.T) {
	err := Errorf("a %w; use {Where}", io.EOF)
	err = fmt.Errorf("%s: %w", "{Ties}.csv", err)
	err = fmt.Errorf("%w, or stop", err)
	err = Errorf("(%w) {NoPrior}", err)
	if got, want := err.Error(), "({Ties}.csv: a EOF; use Where, or stop) NoPrior"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := TextOf(err).In(flags), "({Ties}.csv: a EOF; use --where, or stop) --prior 0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := TextOf(err).Options(); !slices.Equal(got, []string{"Where", "NoPrior"}) || !errors.Is(err, io.EOF) {
		t.Errorf("the options are %v, and the cause is found: %v", got, errors.Is(err, io.EOF))
	}
}

func FuzzUsersTextStaysAsItIs(f *testing.F) {
	for _, seed := range []string{"{Where}", `\{Where}`, `a\`, "}{", "%d", "\xff{Ties half}\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if got, want := Textf("%s{Where %s.}%[1]s", s, s).In(flags), s+"--where "+s+"."+s; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
