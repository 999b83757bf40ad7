// Package conceal keeps the names of some models out of a result.
//
// A name is found in a text as a run of whole words, whatever their letter case and whatever parts them:
// "zebra-9" is in "birch vs ZEBRA 9" and in "zebra9.csv", but "ash" is not in "Washington".
package conceal

import (
	"slices"
	"strings"
	"unicode"

	"github.com/btrank/btrank/internal/cell"
)

// Mask stands in for what is concealed.
const Mask = "(hidden)"

// Names finds secret names in texts. A nil Names finds none.
type Names struct {
	isSecret map[string]bool // by [skeleton]; false for a name that may be shown
	longest  int             // of those skeletons
}

// New returns the finder of the secret names, or nil if there are none. It passes over the public ones, so that
// "gpt-4-turbo" outlasts a secret "gpt-4".
func New(secret, public []string) *Names {
	if len(secret) == 0 {
		return nil
	}
	n := &Names{isSecret: map[string]bool{}}
	for i, name := range slices.Concat(secret, public) {
		key := skeleton(name)
		n.isSecret[key], n.longest = i < len(secret), max(n.longest, len(key))
	}
	return n
}

// Text returns a text with [Mask] in the place of each secret name.
func (n *Names) Text(text string) string {
	if n == nil {
		return text
	}
	clean := cell.Clean(text)
	if n.isSecret[skeleton(clean)] && clean != "" {
		return Mask
	}
	var out strings.Builder
	copied := 0
	for rest := words(clean); len(rest) > 0; {
		length, isSecret := n.maxName(rest)
		if isSecret {
			out.WriteString(clean[copied:rest[0].start] + Mask)
			copied = rest[length-1].end
		}
		rest = rest[max(length, 1):]
	}
	if copied == 0 {
		return text
	}
	return out.String() + clean[copied:]
}

// Texts is [Names.Text] for a list, which it copies.
func (n *Names) Texts(texts []string) []string {
	texts = slices.Clone(texts)
	for i, text := range texts {
		texts[i] = n.Text(text)
	}
	return texts
}

// In reports whether a text holds a secret name.
func (n *Names) In(text string) bool { return n.Text(text) != text }

// maxName returns how many of the first words make the longest known name, or 0.
func (n *Names) maxName(words []word) (length int, isSecret bool) {
	key := ""
	for i, w := range words {
		key += w.folded
		if len(key) > n.longest {
			break
		}
		if secret, known := n.isSecret[key]; known {
			length, isSecret = i+1, secret
		}
	}
	return length, isSecret
}

// word is a run of letters, a run of digits, or any other character but a separator.
type word struct {
	start, end int // in the text
	folded     string
}

type class int

const (
	separator class = iota
	letter
	digit
	single // a sign, or a letter of a script that has no spaces between words
)

func classOf(r rune) class {
	switch {
	case unicode.IsSpace(r), unicode.Is(unicode.Pd, r), strings.ContainsRune("_./:", r):
		return separator
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai):
		return single
	case unicode.IsLetter(r), unicode.IsMark(r):
		return letter
	case unicode.IsDigit(r):
		return digit
	}
	return single
}

func words(text string) []word {
	var all []word
	last := separator
	for at, r := range text {
		class := classOf(r)
		if last != separator {
			all[len(all)-1].end = at
		}
		if class != separator && (class != last || class == single) {
			all = append(all, word{start: at})
		}
		last = class
	}
	if last != separator {
		all[len(all)-1].end = len(text)
	}
	for i, w := range all {
		all[i].folded = strings.ToLower(strings.ToUpper(text[w.start:w.end]))
	}
	return all
}

// skeleton is the same for all spellings of a name.
func skeleton(name string) string {
	var key strings.Builder
	for _, w := range words(cell.Clean(name)) {
		key.WriteString(w.folded)
	}
	return key.String()
}
