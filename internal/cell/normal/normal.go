// Package normal gives the forms in which names are compared. It is apart from package cell so that messages and
// the shared types, which cell imports, can use it.
package normal

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Clean returns a cell as a name: trimmed, in Unicode form NFC, with no-break spaces as plain ones,
// and otherwise as it was. A text that is not UTF-8 is only trimmed, so that such ids stay distinct.
func Clean(text string) string {
	if isPlain(text) {
		return text
	}
	text = strings.TrimFunc(text, isPadding)
	if !utf8.ValidString(text) {
		return text
	}
	return norm.NFC.String(strings.Map(plainSpace, text))
}

// isPlain reports whether a cell is printable ASCII with no space at either end, as most are.
func isPlain(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return text == "" || text[0] != ' ' && text[len(text)-1] != ' '
}

func plainSpace(r rune) rune {
	if r == '\u00a0' || r == '\u202f' {
		return ' '
	}
	return r
}

// isPadding also takes in the zero-width space and the byte-order mark, which pasting leaves behind,
// and the NULs of fixed-width exports.
func isPadding(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' || r == 0
}

// Fold returns the form in which headers and labels are compared: "Model A", "model-a",
// "modelA" and " MODEL_A" are all "modela". A leading minus sign is kept.
func Fold(s string) string {
	s = Clean(s)
	sign := ""
	if strings.HasPrefix(s, "-") {
		sign = "-"
	}
	return sign + strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || isPadding(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, s)
}
