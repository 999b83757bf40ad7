package view

import "slices"

// Collect returns one value for each row.
func Collect[Row, Value any](rows []Row, get func(*Row) Value) []Value {
	values := make([]Value, len(rows))
	for i := range rows {
		values[i] = get(&rows[i])
	}
	return values
}

// GroupBy puts together the rows that have the same key. Groups are in order of first appearance.
func GroupBy[Row any, Key comparable](rows []Row, key func(*Row) Key) [][]Row {
	var groups [][]Row
	places := map[Key]int{}
	for i := range rows {
		k := key(&rows[i])
		if _, seen := places[k]; !seen {
			places[k] = len(groups)
			groups = append(groups, nil)
		}
		groups[places[k]] = append(groups[places[k]], rows[i])
	}
	return groups
}

// gather returns the values at some rows, and blank for a row of -1. Nil stays nil.
func gather[T any](values []T, rows []int, blank T) []T {
	if values == nil {
		return nil
	}
	return Collect(rows, func(row *int) T {
		if *row < 0 {
			return blank
		}
		return values[*row]
	})
}

// Labels numbers texts in order of first appearance. The zero value is empty.
type Labels struct {
	List    []string
	numbers map[string]int
}

func labelsOf(lists ...[]string) *Labels {
	var labels Labels
	for _, list := range lists {
		for _, label := range list {
			labels.Number(label)
		}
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
