package jsonscan

import (
	"bytes"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/btrank/btrank/internal/message/limit"
)

// failed is the position that a step returns once it has recorded a fault.
const failed = -1

// parser checks JSON without building it. Each step takes a position in data, and returns the
// position after what it read.
type parser struct {
	data []byte

	escaped  bool   // the last string has a backslash
	faultAt  int    // where a step failed
	expected string // what should have stood there; empty if the nesting is too deep
}

func (p *parser) fail(at int, expected string) int {
	p.faultAt, p.expected = at, expected
	return failed
}

// at returns a byte of data, or 0, which no rule accepts, past its end.
func (p *parser) at(i int) byte {
	if uint(i) < uint(len(p.data)) {
		return p.data[i]
	}
	return 0
}

func isSpace(b byte) bool { return b <= ' ' && (b == ' ' || b == '\n' || b == '\r' || b == '\t') }

func (p *parser) space(i int) int {
	for i < len(p.data) && isSpace(p.data[i]) {
		i++
	}
	return i
}

// value passes over any value. depth counts the objects and lists around it.
func (p *parser) value(i, depth int) int {
	switch p.at(i) {
	case '"':
		return p.text(i)
	case '{', '[':
		return p.container(i, depth, nil)
	case 't':
		return p.word(i, "true")
	case 'f':
		return p.word(i, "false")
	case 'n':
		return p.word(i, "null")
	case 'N':
		return p.word(i, "NaN")
	case 'I':
		return p.word(i, "Infinity")
	}
	return p.number(i)
}

// container passes over an object or list. If item is not nil, it passes over each value instead,
// and is told its key, in quotes, or nil in a list.
func (p *parser) container(i, depth int, item func(key []byte, i int) int) int {
	if depth >= limit.Nesting {
		return p.fail(i, "")
	}
	closer, expected := byte(']'), "a comma or ]"
	if p.data[i] == '{' {
		closer, expected = '}', "a comma or }"
	}
	i = p.space(i + 1)
	if p.at(i) == closer {
		return i + 1
	}
	for {
		var key []byte
		if closer == '}' {
			key, i = p.key(i)
			if i == failed {
				return failed
			}
		}
		if item != nil {
			i = item(key, i)
		} else {
			i = p.value(i, depth+1)
		}
		if i == failed {
			return failed
		}
		i = p.space(i)
		switch p.at(i) {
		case ',':
			i = p.space(i + 1)
		case closer:
			return i + 1
		default:
			return p.fail(i, expected)
		}
	}
}

// key passes over a key and its colon, and returns the key with its quotes.
func (p *parser) key(i int) ([]byte, int) {
	if p.at(i) != '"' {
		return nil, p.fail(i, "a key in double quotes")
	}
	end := p.text(i)
	if end == failed {
		return nil, failed
	}
	colon := p.space(end)
	if p.at(colon) != ':' {
		return nil, p.fail(colon, "a colon")
	}
	return p.data[i:end], p.space(colon + 1)
}

// text passes over a string.
func (p *parser) text(i int) int {
	p.escaped = false
	for i++; ; {
		i = min(skipPlain(p.data[:cap(p.data)], i), len(p.data))
		switch b := p.at(i); {
		case b == '"':
			return i + 1
		case b == '\\':
			i = p.escape(i)
			if i == failed {
				return failed
			}
		case b < ' ':
			return p.fail(i, "a closing quote")
		default:
			i++
		}
	}
}

func (p *parser) escape(i int) int {
	p.escaped = true
	switch p.at(i + 1) {
	case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
		return i + 2
	case 'u':
		for j := i + 2; j < i+6; j++ {
			if b := p.at(j); !isDigit(b) && (b|0x20 < 'a' || b|0x20 > 'f') {
				return p.fail(j, `four hexadecimal digits after \u`)
			}
		}
		return i + 6
	}
	return p.fail(i+1, "an escape after the backslash")
}

func (p *parser) word(i int, word string) int {
	for j := range len(word) {
		if p.at(i+j) != word[j] {
			return p.fail(i+j, "the rest of "+word)
		}
	}
	return i + len(word)
}

func (p *parser) number(i int) int {
	if p.at(i) == '-' {
		i++
		if p.at(i) == 'I' {
			return p.word(i, "Infinity")
		}
	} else if !isDigit(p.at(i)) {
		return p.fail(i, "a value")
	}
	if p.at(i) == '0' {
		i++
	} else {
		i = p.digits(i)
	}
	if p.at(i) == '.' {
		i = p.digits(i + 1)
	}
	if p.at(i)|0x20 == 'e' {
		i++
		if p.at(i) == '+' || p.at(i) == '-' {
			i++
		}
		i = p.digits(i)
	}
	return i
}

func (p *parser) digits(i int) int {
	if !isDigit(p.at(i)) {
		return p.fail(i, "a digit")
	}
	for isDigit(p.at(i)) {
		i++
	}
	return i
}

func isDigit(b byte) bool { return b-'0' < 10 }

// isNull reports whether a valid value is null, or one of Python's NaN, Infinity and -Infinity.
func isNull(value []byte) bool {
	return value[0] == 'n' || value[0] == 'N' || value[len(value)-1] == 'y'
}

// unquote returns the text of a valid string.
func unquote(quoted []byte) string { return string(unescape(nil, quoted[1:len(quoted)-1])) }

// unescape appends the text of a valid string, given without its quotes.
func unescape(out, s []byte) []byte {
	for {
		i := bytes.IndexByte(s, '\\')
		if i < 0 {
			return append(out, s...)
		}
		out, s = append(out, s[:i]...), s[i:]
		if s[1] != 'u' {
			out, s = append(out, "\"\\/\b\f\n\r\t"[bytes.IndexByte([]byte(`"\/bfnrt`), s[1])]), s[2:]
			continue
		}
		r := codeUnit(s)
		s = s[6:]
		if utf16.IsSurrogate(r) && bytes.HasPrefix(s, []byte(`\u`)) {
			if pair := utf16.DecodeRune(r, codeUnit(s)); pair != utf8.RuneError {
				r, s = pair, s[6:]
			}
		}
		out = utf8.AppendRune(out, r)
	}
}

func codeUnit(escape []byte) rune {
	unit, _ := strconv.ParseUint(string(escape[2:6]), 16, 16) // the parser has checked the digits
	return rune(unit)
}
