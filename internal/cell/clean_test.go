package cell

import "testing"

func TestCleanAndFold(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Clean("\ufeff Curac\u0327ao\u00a0\x00"), "Curaçao"},
		{Clean("Cura\xe7ao \x80"), "Cura\xe7ao \x80"},
		{Clean("Web\u00a0Design"), "Web Design"},
		{Clean("007  NA"), "007  NA"},
		{Fold(" Model-A "), "modela"},
		{Fold("-1"), "-1"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestShortTruthsAreOnlyFlags(t *testing.T) {
	for text, want := range map[string][3]bool{ // the value, whether it is a truth, and whether it is a flag
		"TRUE": {true, true, true}, "Falsch": {false, true, true}, "Y": {true, false, true},
		"no": {false, false, true}, "1.0": {true, false, true}, "maybe": {}, "": {},
	} {
		_, isTruth := Truth(text)
		value, isFlag := Flag(text)
		if got := [3]bool{value, isTruth, isFlag}; got != want {
			t.Errorf("%q gave %v, want %v", text, got, want)
		}
	}
}
