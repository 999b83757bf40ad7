package xlsx

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
)

// row is the cells of a row that hold something. A row costs what it holds, however far right that is.
type row struct {
	number int64
	cells  []sheetCell
}

type sheetCell struct {
	column  int
	text    string
	formula formula
}

// formula says what was saved with a cell's formula.
type formula uint8

const (
	noFormula formula = iota
	withValue
	withoutValue
	withStaleZero // a 0 in a stale workbook, which XlsxWriter saves unless it is given the value
)

// texts returns every cell up to the last, after [cell.Clean].
func (r row) texts() []string {
	texts := make([]string, r.cells[len(r.cells)-1].column+1)
	for _, c := range r.cells {
		texts[c.column] = cell.Clean(c.text)
	}
	return texts
}

func (r row) cell(column int) sheetCell {
	byColumn := func(c sheetCell, column int) int { return c.column - column }
	if i, ok := slices.BinarySearchFunc(r.cells, column, byColumn); ok {
		return r.cells[i]
	}
	return sheetCell{}
}

// rowReader reads the rows of a sheet.
type rowReader struct {
	*part
	book   *workbook
	number int64 // of the last row
}

// read returns the next row that is not blank, or [io.EOF].
func (r *rowReader) read() (row, error) {
	var cells []sheetCell
	for column := -1; ; {
		token, err := r.next()
		if err != nil {
			return row{}, err
		}
		switch t := token.(type) {
		case xml.StartElement:
			switch t.Name.Local {
			case "row":
				column = -1
				r.number++
				if number, err := strconv.ParseInt(attribute(t, "r"), 10, 32); err == nil {
					r.number = max(r.number, number)
				}
			case "c":
				c, err := r.readCell(t, column)
				if err != nil {
					return row{}, err
				}
				column = c.column
				if c.formula == withoutValue || cell.Clean(c.text) != "" {
					cells = append(cells, c)
				}
			}
		case xml.EndElement:
			if t.Name.Local == "row" && len(cells) > 0 {
				return row{r.number, cells}, nil
			}
		}
	}
}

func (r *rowReader) readCell(e xml.StartElement, previous int) (sheetCell, error) {
	c := sheetCell{column: previous + 1}
	if reference := attribute(e, "r"); reference != "" {
		c.column = columnOf(reference)
	}
	if c.column >= limit.Columns {
		return c, limit.Errorf("row %d has more than %s cells", r.number, message.Integer(limit.Columns))
	} else if c.column <= previous {
		return c, damaged(r.name, fmt.Errorf("the cells of row %d are out of order", r.number))
	}

	for depth := r.depth; r.depth >= depth; {
		token, err := r.next()
		if t, ok := token.(xml.StartElement); ok {
			switch t.Name.Local {
			case "v", "is":
				c.text, err = r.content(t.Name.Local == "is")
			case "f":
				c.formula = withValue
			}
		}
		if err != nil {
			return c, err
		}
	}

	kind := attribute(e, "t")
	isNumber := kind == "n" || kind == ""
	switch {
	case c.formula == noFormula:
	case c.text == "" && kind != "str":
		c.formula = withoutValue
	case c.text == "0" && isNumber && r.book.stale:
		c.formula = withStaleZero
	}

	switch {
	case c.text == "":
	case kind == "s":
		i, err := strconv.Atoi(c.text)
		if err != nil || i < 0 || i >= len(r.book.shared) {
			return c, damaged(r.name, fmt.Errorf("row %d refers to a text that is not there", r.number))
		}
		c.text = r.book.shared[i]
	case kind == "b":
		c.text = strconv.FormatBool(c.text == "1" || c.text == "true")
	case isNumber:
		s := plain
		if i, err := strconv.Atoi(cmp.Or(attribute(e, "s"), "0")); err == nil && i >= 0 && i < len(r.book.styles) {
			s = r.book.styles[i]
		}
		c.text = r.book.number(c.text, s)
	default:
		c.text = unescape(c.text)
	}
	return c, nil
}

// columnOf returns the column of a reference such as AB12, counted from 0.
func columnOf(reference string) int {
	column := 0
	for i := 0; i < len(reference) && column <= limit.Columns; i++ {
		letter := reference[i] &^ ('a' - 'A')
		if letter < 'A' || letter > 'Z' {
			break
		}
		column = 26*column + int(letter-'A') + 1
	}
	return column - 1
}

// sample returns up to n rows.
func (r *rowReader) sample(n int) ([]row, error) {
	var found []row
	for len(found) < n {
		next, err := r.read()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a sheet cut short
			break
		} else if err != nil {
			return nil, err
		}
		found = append(found, next)
	}
	return found, nil
}
