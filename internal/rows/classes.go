package rows

import (
	"slices"
	"strconv"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
)

// A class label is stored as a number and read as its name. Users know it by both, so an option may speak of either.

// Unlabelled is the number of a class label that is read as an empty cell.
const Unlabelled = -1

// ClassNames returns the names of a column's class labels, by number, or nil if it holds none.
func (t *Table) ClassNames(column string) []string {
	if t.Classes == nil {
		return nil
	}
	return t.Classes(column)
}

// byNumber reports whether a condition on a column of class labels speaks of their numbers.
func (c Condition) byNumber(table *Table, column string) (bool, error) {
	names := table.ClassNames(column)
	if names == nil {
		return false, nil
	}
	matches := func(text string) bool {
		v := c.test(text, false)
		return v.fault == nil && v.holds != c.negates()
	}
	var named, numbered []int // the labels that each reading matches
	for i, name := range slices.Concat([]string{""}, names) {
		if matches(CleanCell([]byte(name))) {
			named = append(named, i)
		}
		if matches(strconv.Itoa(Unlabelled + i)) {
			numbered = append(numbered, i)
		}
	}
	if c.negation.Numeric && named != nil && numbered != nil && !slices.Equal(named, numbered) {
		return false, option.Errorf("%s: {Where} %s may mean the names of the class labels, %s, or their numbers "+
			"from 0; match the names with ~ or !~", message.Printable(table.Name), message.Quote(c.spec),
			message.List(names))
	}
	return named == nil && (numbered != nil || c.negation.Numeric), nil
}

// numbering returns a sink that passes on the class labels which are wanted by number as their numbers.
func numbering(table *Table, wants []Want, sink Sink) Sink {
	numbers := map[int]map[string][]byte{} // by column, then by name
	for i, want := range wants {
		if !want.ByNumber {
			continue
		}
		numbers[i] = map[string][]byte{"": []byte(strconv.Itoa(Unlabelled))}
		for number, name := range table.ClassNames(want.Name) {
			numbers[i][name] = []byte(strconv.Itoa(number))
		}
	}
	if len(numbers) == 0 {
		return sink
	}
	own := NewBatch(wants)
	var out Batch
	return func(batch *Batch) error {
		own.Reset(0)
		out = *batch
		out.Columns = slices.Clone(batch.Columns)
		for i, byName := range numbers {
			names := &batch.Columns[i]
			for _, code := range names.Codes {
				own.Columns[i].Append(byName[string(names.Text(code))])
			}
			out.Columns[i] = own.Columns[i]
		}
		return sink(&out)
	}
}
