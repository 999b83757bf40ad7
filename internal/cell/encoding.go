package cell

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// This file is the whole of the guess at a text's encoding. It exists because spreadsheets and shells on
// Windows save Windows-1252 and UTF-16 without saying so, and their users cannot tell. It never grows: the
// bytes of other encodings cannot be told from these, so a further guess would only misread other files.

// NeedsGuess reports whether [Clean] reads a cell as Windows-1252, for not being UTF-8.
func NeedsGuess(text []byte) bool { return !utf8.Valid(text) }

func toUTF8(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var decoded strings.Builder
	for i := range len(text) {
		decoded.WriteRune(charmap.Windows1252.DecodeByte(text[i]))
	}
	return decoded.String()
}

// WideEncoding recognizes UTF-16 and UTF-32 by the first bytes of a file, and returns the bytes in each unit.
// For any other text the encoding is nil.
func WideEncoding(head []byte) (encoding.Encoding, int) {
	// Without a mark, ASCII in UTF-16 shows as a zero in every other byte.
	var zeros [2]int
	for i, b := range head[:min(len(head), 256)] {
		if b == 0 {
			zeros[i%2]++
		}
	}
	enough := max(2, min(len(head), 256)/8)
	switch start := string(head[:min(len(head), 4)]); {
	case start == "\xff\xfe\x00\x00":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), 4
	case start == "\x00\x00\xfe\xff":
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), 4
	case strings.HasPrefix(start, "\xff\xfe"), zeros[1] >= enough && zeros[1] > 8*zeros[0]:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), 2
	case strings.HasPrefix(start, "\xfe\xff"), zeros[0] >= enough && zeros[0] > 8*zeros[1]:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), 2
	}
	return nil, 1
}
