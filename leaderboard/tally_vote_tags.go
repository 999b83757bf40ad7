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
	"github.com/btrank/btrank/leaderboard/internal/voteset"
)

// maxUnreadTags bounds the keys that a tally remembers to warn of, as a caller may put ids in them.
const maxUnreadTags = 12

// partKeys is the keys for one part of a dimension.
type partKeys struct{ both, a, b string }

// addKeys returns the keys for one part of a dimension, and notes how they are spelled.
func (k *voteChecker) addKeys(name string) partKeys {
	keys := partKeys{name, name + "_a", name + "_b"}
	for _, key := range []string{keys.both, keys.a, keys.b} {
		k.spelling[key] = key
		k.spelling[cell.Fold(key)] = cmp.Or(k.spelling[cell.Fold(key)], key)
	}
	return keys
}

// respell returns the tags under the tally's own keys, and notes those for which it has none.
func (k *voteChecker) respell(c *checkedVote, given map[string]string) (map[string]string, error) {
	tags := given
	for key, value := range given {
		if k.spelling[key] == key || value == "" {
			continue
		}
		own := k.spelling[cell.Fold(key)]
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

func (k *voteChecker) setTags(c *checkedVote, v Vote) error {
	given, err := k.respell(c, v.Tags)
	if err != nil {
		return err
	}
	c.Tags = make([]voteset.Tag, len(k.tagKeys))
	a, b := make([]string, 0, 4), make([]string, 0, 4)
	for i, parts := range k.tagKeys {
		a, b = a[:0], b[:0]
		for _, names := range parts {
			valueA, hasA := given[names.a]
			valueB, hasB := given[names.b]
			if hasA || hasB {
				c.perSide = append(c.perSide, names.both)
				c.Tags[i].PerSide = len(parts) == 1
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
		c.Tags[i].Tag = tally.Tag{A: tally.NewValue(a), B: tally.NewValue(b)}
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
