package leaderboard

import (
	"cmp"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/tally"
)

// maxUnreadTags bounds the keys that a tally remembers to warn of, as a caller may put ids in them.
const maxUnreadTags = 12

// tagKeys is the keys of [Vote.Tags] that a tally reads.
type tagKeys struct {
	dimensions [][]partKeys
	spelling   map[string]string // of each key, by itself and by its folded form
}

// partKeys is the keys for one part of a dimension.
type partKeys struct{ both, a, b string }

func (o *TallyOptions) tagKeys() *tagKeys {
	keys := &tagKeys{spelling: map[string]string{}}
	part := func(name string) partKeys {
		for _, key := range []string{name, name + "_a", name + "_b"} {
			keys.spelling[key] = key
			keys.spelling[cell.Fold(key)] = cmp.Or(keys.spelling[cell.Fold(key)], key)
		}
		return partKeys{name, name + "_a", name + "_b"}
	}
	for _, dimension := range o.dimensionNames() {
		keys.dimensions = append(keys.dimensions, columnOf(tally.Crossed(dimension), part))
	}
	return keys
}

// respell returns the tags under the tally's own keys, and notes those for which it has none.
func (c *checkedVote) respell(keys *tagKeys, given map[string]string) (map[string]string, error) {
	tags := given
	for key, value := range given {
		if keys.spelling[key] == key || value == "" {
			continue
		}
		own := keys.spelling[cell.Fold(key)]
		switch {
		case own == "":
			c.unread = append(c.unread, key)
		case tags[own] != "" && tags[own] != value:
			return nil, badVote("its tags give %s two values", message.Quote(own))
		default:
			tags = maps.Clone(tags)
			tags[own] = value
		}
	}
	return tags, nil
}

func (c *checkedVote) setTags(keys *tagKeys, given map[string]string) error {
	given, err := c.respell(keys, given)
	if err != nil {
		return err
	}
	c.tags = make([]tally.Tag, len(keys.dimensions))
	a, b := make([]string, 0, 4), make([]string, 0, 4)
	for i, parts := range keys.dimensions {
		a, b = a[:0], b[:0]
		for _, names := range parts {
			valueA, hasA := given[names.a]
			valueB, hasB := given[names.b]
			if hasA || hasB {
				c.perSide = append(c.perSide, names.both)
			} else {
				valueA = given[names.both]
				valueB = valueA
			}
			valueA, valueB = cell.Clean(valueA), cell.Clean(valueB)
			if max(len(valueA), len(valueB)) > limit.NameBytes {
				return badVote("its %s is longer than %d bytes", message.Quote(names.both), limit.NameBytes)
			}
			if !utf8.ValidString(valueA) || !utf8.ValidString(valueB) {
				return badVote("its %s is not UTF-8", message.Quote(names.both))
			}
			a, b = append(a, valueA), append(b, valueB)
		}
		c.tags[i] = tally.Tag{A: tally.NewValue(a), B: tally.NewValue(b)}
	}
	return nil
}

// noteUnreadTags warns of the tags of a vote that no dimension takes, unless the caller chose the dimensions.
func (t *Tally) noteUnreadTags(c *contents, v *checkedVote) {
	if len(t.options.By) > 0 || t.options.OverallOnly {
		return
	}
	for _, key := range v.unread {
		if len(t.unreadTags) < maxUnreadTags && !slices.Contains(t.unreadTags, key) {
			t.unreadTags = append(t.unreadTags, key)
			c.report.Warn(newWarning(WarnUnreadColumn, nil, "the tag "+message.Quote(key)+" was not read").
				WithAdvice("to slice by it, list it in {By}"))
		}
	}
}
