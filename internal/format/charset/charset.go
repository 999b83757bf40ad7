// Package charset turns bytes into UTF-8. A byte-order mark decides the encoding, or else the user does, and
// nothing is guessed.
//
// Bytes that the encoding has no character for come out as invalid UTF-8, as do the bad bytes of a file that is
// not decoded at all. So there is one test for a cell that did not decode, and U+FFFD in a file stays a character.
package charset

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/message/usage"
)

// Lookup returns the encoding that the WHATWG Encoding Standard calls name. The empty name is UTF-8.
func Lookup(name string) (encoding.Encoding, error) {
	if name == "" {
		return unicode.UTF8, nil
	}
	found, err := htmlindex.Get(name)
	if err != nil {
		return nil, usage.Errorf("there is no encoding called %s; the names are those that browsers know, "+
			"such as windows-1252, windows-1251, shift_jis, gbk and utf-16le", message.Quote(name))
	}
	return found, nil
}

// NewReader returns content, whose first bytes are head, as UTF-8. It may still start with a byte-order mark.
func NewReader(head []byte, content io.Reader, name string) (io.Reader, error) {
	named, err := Lookup(name)
	isUTF16 := bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff"))
	switch {
	case err != nil:
		return nil, err
	case !isUTF16 && (named == unicode.UTF8 || bytes.HasPrefix(head, []byte("\ufeff"))):
		return content, nil // copying it would slow the common case
	case !isUTF16 && provesUTF8(head):
		return nil, option.Errorf("it is UTF-8, which {Encoding %s} would garble; if other files need that, "+
			`convert them, or save this one with a byte-order mark, as Excel's "CSV UTF-8" does`, name)
	}
	decoder := strict{unicode.BOMOverride(named.NewDecoder())}
	return transform.NewReader(bufio.NewReaderSize(content, 64<<10), decoder), nil
}

// Check refuses a text that did not decode.
func Check(text string) error {
	if !utf8.ValidString(text) {
		return fmt.Errorf("%s is %w", message.Quote(text), cell.Undecoded)
	}
	return nil
}

// provesUTF8 reports whether the whole lines of head are valid UTF-8, and not all ASCII.
func provesUTF8(head []byte) bool {
	lines := head[:bytes.LastIndexAny(head, "\r\n")+1]
	return utf8.Valid(lines) && utf8.RuneCount(lines) < len(lines)
}

// strict is a decoder whose replacement characters are spoiled, as they would merge different names.
type strict struct{ transform.Transformer }

func (s strict) Transform(dst, src []byte, atEOF bool) (nDst, nSrc int, err error) {
	nDst, nSrc, err = s.Transformer.Transform(dst, src, atEOF)
	copy(dst, bytes.ReplaceAll(dst[:nDst], []byte("\ufffd"), []byte("\xff\xff\xff")))
	return nDst, nSrc, err
}
