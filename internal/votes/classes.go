package votes

import (
	"slices"
	"strconv"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/rows"
)

// readClassesByNumber wants as numbers the class labels that are scores, or that the given labels explain by
// number. Models and slices keep their names.
func (l *Layout) readClassesByNumber(given map[string]string) {
	names := []Column{l.A, l.B, l.unique, l.cluster}
	for _, pair := range slices.Concat(l.match, slices.Concat(l.by...)) {
		names = append(names, pair.a, pair.b)
	}
	scored := l.form == byScore || l.form == byScores
	for c, want := range l.wants {
		classes := l.Table.ClassNames(want.Name)
		if classes != nil && (c == l.outcome || !slices.Contains(names, c)) {
			l.wants[c].ByNumber = want.ByNumber || scored && slices.ContainsFunc(classes, isWord)
			l.Explain(c, given)
		}
	}
}

// Explain wants a column of class labels as numbers, if that is how the given labels speak of them.
func (l *Layout) Explain(c Column, given map[string]string) {
	if labelsNumbers(given, l.Table.ClassNames(l.Header(c))) {
		l.wants[c].ByNumber = true
	}
}

func isWord(text string) bool {
	_, fault := cell.Number([]byte(text), false)
	return fault != nil
}

// labelsNumbers reports whether --labels explains class labels by their numbers. Where the names are numbers
// too, it takes one that is no name to tell.
func labelsNumbers(given map[string]string, classes []string) bool {
	for label := range given {
		label = LabelKey(label)
		number, err := strconv.Atoi(label)
		isName := slices.ContainsFunc(classes, func(name string) bool { return LabelKey(name) == label })
		if err == nil && classes != nil && number >= rows.Unlabelled && number < len(classes) && !isName {
			return true
		}
	}
	return false
}
