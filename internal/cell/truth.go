package cell

import "strings"

// truths holds the ways in which programs and spreadsheets write true and false.
var truths = map[string]struct {
	value bool
	short bool // it has other meanings too: "no" is a language, and "f" a grade
}{
	"true": {true, false}, "wahr": {true, false}, "vrai": {true, false}, "verdadero": {true, false},
	"false": {false, false}, "falsch": {false, false}, "faux": {false, false}, "falso": {false, false},
	"yes": {true, true}, "y": {true, true}, "t": {true, true}, "1": {true, true}, "1.0": {true, true},
	"no": {false, true}, "n": {false, true}, "f": {false, true}, "0": {false, true}, "0.0": {false, true},
}

// Truth reads a clean text that can only mean true or false.
func Truth(text string) (value, ok bool) {
	truth, ok := truths[strings.ToLower(text)]
	return truth.value && !truth.short, ok && !truth.short
}

// Flag reads a clean text where true or false is expected, so it takes the likes of yes, t and 0 too.
func Flag(text string) (value, ok bool) {
	truth, ok := truths[strings.ToLower(text)]
	return truth.value, ok
}
