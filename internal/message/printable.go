package message

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable spells out the characters that could move a cursor, reorder a line or break an XML file.
func Printable(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, isUnprintable) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if isUnprintable(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func isUnprintable(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r == 0xfffe || r == 0xffff
}

// IsFormula reports whether a spreadsheet would run a cell of a CSV file. A signed number is no formula.
func IsFormula(cell string) bool {
	if cell == "" || !strings.ContainsRune("=+-@\t\r", rune(cell[0])) {
		return false
	}
	_, notNumber := strconv.ParseFloat(cell, 64)
	return notNumber != nil || strings.ContainsAny(cell, "xXnN") // Go also reads -0x1p2 and +Inf
}
