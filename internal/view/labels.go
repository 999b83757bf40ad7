package view

import "slices"

// Labels numbers texts in order of first appearance. The zero value is empty.
type Labels struct {
	List    []string
	numbers map[string]int
}

func labelsOf(texts ...[]string) *Labels {
	var labels Labels
	for _, label := range slices.Concat(texts...) {
		labels.Number(label)
	}
	return &labels
}

// Number returns the place of a label in the list, and adds the label if it is new.
func (l *Labels) Number(label string) int {
	if l.numbers == nil {
		l.numbers = map[string]int{}
	}
	if _, seen := l.numbers[label]; !seen {
		l.numbers[label] = len(l.List)
		l.List = append(l.List, label)
	}
	return l.numbers[label]
}

func (l *Labels) has(label string) bool {
	_, ok := l.numbers[label]
	return ok
}

// rowsIn returns the row of each label in a list, or -1. The labels must include all of the list.
func (l *Labels) rowsIn(list []string) []int {
	rows := slices.Repeat([]int{-1}, len(l.List))
	for row, label := range list {
		rows[l.Number(label)] = row
	}
	return rows
}
