// Package cell reads the text of one cell as a name, a number, a date or a truth.
package cell

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// Clean returns a cell as a name: trimmed, in Unicode form NFC, with no-break spaces as plain ones,
// and otherwise as it was.
// Bytes that are not UTF-8 are read as Windows-1252, which is what Excel saves.
func Clean(cell string) string {
	if isPlain(cell) {
		return cell
	}
	if !utf8.ValidString(cell) {
		var decoded strings.Builder
		for i := range len(cell) {
			decoded.WriteRune(charmap.Windows1252.DecodeByte(cell[i]))
		}
		cell = decoded.String()
	}
	return norm.NFC.String(strings.Map(plainSpace, strings.TrimFunc(cell, isPadding)))
}

// isPlain reports whether a cell is printable ASCII with no space at either end, as most are.
func isPlain(cell string) bool {
	for i := range len(cell) {
		if cell[i] < ' ' || cell[i] > '~' {
			return false
		}
	}
	return cell == "" || cell[0] != ' ' && cell[len(cell)-1] != ' '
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
