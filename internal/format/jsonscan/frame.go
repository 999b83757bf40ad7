package jsonscan

import (
	"bytes"
	"fmt"
	"iter"
	"slices"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
)

// item is a member of an object, or an element of a list, as it is written.
type item struct{ key, value []byte }

// items returns the items of a valid value, and none if it is no object or list.
func items(value []byte) []item { return slices.Collect(eachItem(value)) }

// firstItem returns the first item of a valid value, or else the zero item.
func firstItem(value []byte) item {
	for first := range eachItem(value) {
		return first
	}
	return item{}
}

func eachItem(value []byte) iter.Seq[item] {
	return func(yield func(item) bool) {
		if isObject(value) || isList(value) {
			p := parser{data: value}
			p.container(0, 0, func(key []byte, i int) int {
				end := p.value(i, 1)
				if !yield(item{key, value[i:end]}) {
					return failed // which stops the walk
				}
				return end
			})
		}
	}
}

func isObject(value []byte) bool { return len(value) > 0 && value[0] == '{' }
func isList(value []byte) bool   { return len(value) > 0 && value[0] == '[' }

func names(members []item) []string {
	return lists.Map(members, func(member item) string { return unquote(member.key) })
}

// frame is a table that was one JSON object. It reads as JSON Lines.
type frame struct {
	rows   int
	write  func(out *bytes.Buffer, row int)
	notes  []string
	next   int
	buffer bytes.Buffer
}

func (f *frame) Read(p []byte) (int, error) {
	for ; f.buffer.Len() < len(p) && f.next < f.rows; f.next++ {
		start := f.buffer.Len()
		f.write(&f.buffer, f.next)
		line := f.buffer.Bytes()[start:]
		for i, b := range line {
			if b == '\n' { // never inside a string
				line[i] = ' '
			}
		}
		f.buffer.WriteByte('\n')
	}
	return f.buffer.Read(p) // it gives io.EOF once it is empty
}

// findFrame returns the table that a lone object holds, or nil if the object is itself one record.
func findFrame(object []byte, hint rows.Hint) (*frame, error) {
	members := items(object)
	if len(members) == 0 {
		return nil, nil
	}
	keys := names(members)
	accepts := func(names []string) bool { return hint.IsHeader != nil && hint.IsHeader(names) }
	all := func(test func(item) bool) bool {
		return !slices.ContainsFunc(members, func(m item) bool { return !test(m) })
	}
	numbered := func(m item) bool { _, ok := keyNumber(bytes.Trim(m.key, `"`)); return ok }
	allObjects := all(func(m item) bool { return isObject(m.value) })
	allLists := all(func(m item) bool { return isList(m.value) })

	if accepts(keys) {
		if allObjects || allLists {
			return byColumn(members)
		}
		return nil, nil
	}
	if columns, data := slices.Index(keys, "columns"), slices.Index(keys, "data"); columns >= 0 && data >= 0 &&
		isList(members[columns].value) && isList(firstItem(members[data].value).value) {
		return bySplit(items(members[columns].value), items(members[data].value))
	}
	if allObjects && (accepts(names(items(members[0].value))) || all(numbered)) {
		return byRecord(members), nil
	}
	switch wrapped := wrappedLists(members, accepts); {
	case len(wrapped) > 1:
		return nil, option.Errorf("the lists %s could each be the votes; choose one with {Records}",
			message.List(names(wrapped)))
	case len(wrapped) == 1:
		f := byRecord(items(wrapped[0].value))
		f.notes = []string{"read the list " + message.Quote(unquote(wrapped[0].key))}
		return f, nil
	case allLists || allObjects && numbered(firstItem(members[0].value)):
		return byColumn(members)
	}
	return nil, nil
}

var wrapperNames = []string{"data", "rows", "records", "items", "results", "votes"}

// wrappedLists returns the members that are lists of the records that the reader needs, or else the
// lists of records that go by a wrapper's usual names.
func wrappedLists(members []item, accepts func([]string) bool) []item {
	var accepted, usual []item
	for _, member := range members {
		first := firstItem(member.value).value
		switch {
		case !isList(member.value) || first != nil && !isObject(first):
		case first != nil && accepts(names(items(first))):
			accepted = append(accepted, member)
		case len(members) == 1 || slices.Contains(wrapperNames, unquote(member.key)):
			usual = append(usual, member)
		}
	}
	if len(accepted) > 0 {
		return accepted
	}
	return usual
}

func byRecord(records []item) *frame {
	return &frame{rows: len(records), write: func(out *bytes.Buffer, row int) { out.Write(records[row].value) }}
}

// byColumn reads {"column": {"row label": cell}} and {"column": [cell]}.
func byColumn(members []item) (*frame, error) {
	columns := make([][]item, len(members))
	for i, member := range members {
		columns[i] = items(member.value)
		if !align(columns[i], columns[0]) {
			return nil, fmt.Errorf("the columns %s and %s do not have the same rows; save the table as a list of "+
				"records", message.Quote(unquote(members[0].key)), message.Quote(unquote(member.key)))
		}
	}
	return &frame{rows: len(columns[0]), write: func(out *bytes.Buffer, row int) {
		writeRecord(out, len(columns), func(i int) item { return item{members[i].key, columns[i][row].value} })
	}}, nil
}

// align puts the cells of a column in the order of the labels of model, if it has the same labels.
func align(column, model []item) bool {
	if slices.EqualFunc(column, model, func(a, b item) bool { return bytes.Equal(a.key, b.key) }) {
		return true
	}
	byLabel := make(map[string]item, len(column))
	for _, cell := range column {
		byLabel[string(cell.key)] = cell
	}
	if len(column) != len(model) {
		return false
	}
	for i, cell := range model {
		column[i] = byLabel[string(cell.key)]
		if column[i].value == nil {
			return false
		}
		delete(byLabel, string(cell.key))
	}
	return true
}

// bySplit reads {"columns": [name], "data": [[cell]]}.
func bySplit(columns, data []item) (*frame, error) {
	for _, column := range columns {
		if column.value[0] != '"' {
			return nil, fmt.Errorf("the column name %s is not a string", excerpt(column.value))
		}
	}
	for i, row := range data {
		if len(items(row.value)) != len(columns) || !isList(row.value) {
			return nil, fmt.Errorf("row %d is not a list of %s, one for each column",
				i+1, message.Count(len(columns), "cell"))
		}
	}
	return &frame{rows: len(data), write: func(out *bytes.Buffer, row int) {
		cells := items(data[row].value)
		writeRecord(out, len(cells), func(i int) item { return item{columns[i].value, cells[i].value} })
	}}, nil
}

func writeRecord(out *bytes.Buffer, n int, member func(i int) item) {
	out.WriteByte('{')
	for i := range n {
		if i > 0 {
			out.WriteByte(',')
		}
		m := member(i)
		out.Write(m.key)
		out.WriteByte(':')
		out.Write(m.value)
	}
	out.WriteByte('}')
}
