package agreement

import (
	"maps"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

// class is an index into the classes of a [vocabulary], or one of the negative constants.
type class int32

// The classes of votes, and the answers that are no class.
const (
	classA class = iota
	classB
	classTie
	classBothBad

	invalid class = -1
	missing class = -2
)

// label is a cell once read, before it is known whether the labels are votes.
type label struct {
	text    string        // empty if the cell is
	outcome tally.Outcome // 0 if it is no vote
}

// vocabulary turns cells into labels, and labels into classes.
type vocabulary struct {
	given     map[string]label // by Labels
	explained bool             // the user has mapped some text to a win for a side

	votes   bool
	classes []string
	exact   map[string]class
	loose   map[string]class // in lower case, where that is unambiguous
}

func newVocabulary(given map[string]string) (vocabulary, error) {
	v := vocabulary{given: map[string]label{}}
	for _, text := range slices.Sorted(maps.Keys(given)) {
		meaning := label{cell.Key(cell.Clean(given[text])), votes.OutcomeNamed(given[text])}
		if earlier, ok := v.given[votes.LabelKey(text)]; meaning.text == "" || ok && earlier != meaning {
			return v, usage.Errorf("{Labels} must give %s one meaning, as TEXT=LABEL; "+
				"letter case, spaces and hyphens do not tell texts apart", message.Quote(text))
		}
		v.given[votes.LabelKey(text)] = meaning
		v.explained = v.explained || meaning.outcome == tally.WinA || meaning.outcome == tally.WinB
	}
	return v, nil
}

// read returns the label in a cell, and whether the user has explained it.
func (v *vocabulary) read(text string) (l label, given bool) {
	if l, ok := v.given[votes.LabelKey(text)]; ok {
		return l, true
	}
	// "none" and "n/a" are classes as often as gaps.
	if cell.IsMissing(text) && !strings.EqualFold(text, "none") && !strings.EqualFold(text, "n/a") {
		return label{}, false
	}
	return label{cell.Key(text), votes.UsualLabel(text)}, false
}

// useVotes makes the classes those of votes.
func (v *vocabulary) useVotes() { v.votes, v.classes = true, []string{"A", "B", "tie", "both_bad"} }

// useTexts makes each text a class.
func (v *vocabulary) useTexts(texts []string) {
	v.classes, v.exact, v.loose = texts, map[string]class{}, map[string]class{}
	for i, name := range texts {
		v.exact[name] = class(i)
		lower := strings.ToLower(name)
		if _, taken := v.loose[lower]; taken {
			v.loose[lower] = invalid
		} else {
			v.loose[lower] = class(i)
		}
	}
}

// class returns the class of a label. Programs differ on whether they write true or True, so letter case
// is overlooked where it tells no classes apart.
func (v *vocabulary) class(l label, bothBad BothBadRule) class {
	switch {
	case l.outcome == tally.Skip:
		return missing
	case v.votes && l.outcome == 0:
		return invalid
	case v.votes && l.outcome == tally.BothBad && bothBad == BothBadTie:
		return classTie
	case v.votes:
		return class(l.outcome - tally.WinA)
	}
	if c, ok := v.exact[l.text]; ok {
		return c
	}
	if c, ok := v.loose[strings.ToLower(l.text)]; ok {
		return c
	}
	return invalid
}

// turned returns a vote's class as seen with the sides turned round, if they are.
func (c class) turned(turn bool) class {
	if turn && (c == classA || c == classB) {
		return classA + classB - c
	}
	return c
}
