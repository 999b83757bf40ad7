package leaderboard

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
)

const hiddenName = "(hidden)"

// concealedWord finds a hidden name that stood as a word, and not as "ash" does in "Washington".
var concealedWord = regexp.MustCompile(`(^|[^\pL\pN])` + regexp.QuoteMeta(hiddenName) + `($|[^\pL\pN])`)

// concealer takes hidden names out of texts.
type concealer struct{ exact, lowerCase *strings.Replacer }

func newConcealer(hidden map[string]bool, models []string) concealer {
	// Longer names go first, so that a visible gpt-4o survives the hiding of gpt-4.
	names := slices.Concat(slices.Collect(maps.Keys(hidden)), models)
	slices.SortFunc(names, func(x, y string) int { return cmp.Or(len(y)-len(x), cmp.Compare(x, y)) })
	var exact, lowerCase []string
	for _, name := range names {
		shown := name
		if hidden[name] {
			shown = hiddenName
		}
		exact = append(exact, name, shown)
		lowerCase = append(lowerCase, strings.ToLower(name), strings.ToLower(shown))
	}
	return concealer{strings.NewReplacer(exact...), strings.NewReplacer(lowerCase...)}
}

// all replaces every hidden name. A text that has one as a word in another letter case comes back in lower case.
func (c concealer) all(text string) string {
	exact, lower := c.exact.Replace(text), c.lowerCase.Replace(strings.ToLower(text))
	if lower != strings.ToLower(exact) && concealedWord.MatchString(lower) {
		return lower
	}
	return exact
}

// words is like all, but leaves alone a text in which no hidden name stands as a word.
func (c concealer) words(text string) string {
	if concealed := c.all(text); concealedWord.MatchString(concealed) {
		return concealed
	}
	return text
}
