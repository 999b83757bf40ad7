package nested

import (
	"encoding/json"
	"fmt"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
)

// orList ends the path of a column that may hold whole lists. No clean name is spelled so.
const orList = "\xfflist"

// resolveWhole returns the steps down to the first leaf of a list, which are enough to find its elements.
func resolveWhole(field *Field) (*Step, error) {
	step := &Step{Field: field, whole: field.Kind != Scalar}
	switch {
	case field.Kind == Scalar:
		return step, nil
	case field.Kind == List, field.Kind == Struct && len(field.Children) > 0:
		next, err := resolveWhole(field.Children[0])
		step.Next = []*Step{next}
		return step, err
	}
	return nil, fmt.Errorf("its lists hold %s, which is neither text nor numbers", message.Quote(field.Name))
}

// appendJSON appends value i as JSON. Every scalar is a string unless it is a number, and a struct is {}.
func (s *Step) appendJSON(out []byte, values Vector, i int) []byte {
	switch {
	case values.IsNull(i):
		return append(out, "null"...)
	case s.Field.Kind == Struct:
		return append(out, "{}"...)
	case s.Field.Kind == Scalar:
		text := values.Text(i)
		if json.Unmarshal(text, new(json.Number)) == nil && len(text) > 0 && text[0] != '"' && text[0] != 'n' {
			return append(out, text...)
		}
		quoted, _ := json.Marshal(rows.CleanCell(text)) // a string cannot fail
		return append(out, quoted...)
	}
	out = append(out, '[')
	start, end := values.Span(i)
	for element := start; element < end; element++ {
		if element > start {
			out = append(out, ',')
		}
		out = s.Next[0].appendJSON(out, values.Child(0), element)
	}
	return append(out, ']')
}
