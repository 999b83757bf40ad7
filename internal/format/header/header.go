// Package header finds the header of a grid of cells, be it delimited text or a worksheet.
//
// The header is the first row of a sample that the reader's hint accepts. Rows above it are titles or
// comments, which are passed over. Below it a header may come again where files were joined: see [Repeats].
package header

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
)

// SampleRows is how far down a header is looked for.
const SampleRows = 200

// Row is one of the first rows of a grid. A sample of them holds no blank row.
type Row struct {
	Line  int64
	Cells []string // after [cell.Clean]
}

// Filled counts the cells that are not empty.
func Filled(cells []string) int {
	return lists.Count(cells, func(cell string) bool { return cell != "" })
}

// Find returns the index of the first row that hint accepts, or else of the likeliest header.
func Find(sample []Row, hint rows.Hint) (at int, accepted bool) {
	if hint.IsHeader != nil {
		if at := slices.IndexFunc(sample, func(row Row) bool { return hint.IsHeader(row.Cells) }); at >= 0 {
			return at, true
		}
	}
	for i, row := range sample {
		isTitle := Filled(row.Cells) == 1 && (len(row.Cells) != 2 || row.Cells[0] != "")
		if !isTitle && (!isComment(row) || len(row.Cells) == len(sample[len(sample)-1].Cells)) {
			return i, false
		}
	}
	return 0, false
}

func isComment(row Row) bool {
	return strings.HasPrefix(row.Cells[0], "#") || strings.HasPrefix(row.Cells[0], "//")
}

// Adopt makes row at of the sample the header of table, and notes the rows above it.
// It refuses to pass over a row that looks like data.
func Adopt(table *rows.Table, sample []Row, at int) error {
	table.Columns = sample[at].Cells
	for _, row := range sample[:at] {
		if !isComment(row) && looksLikeData(row.Cells, table.Columns, sample[at+1:]) {
			return &rows.Error{File: table.Name, Line: row.Line, Unit: table.Unit, Err: &cell.Fault{
				Cause: "data above the header",
				Advice: option.Textf("%s %d looks like the header; move this row below it, or delete the row if it is "+
					"a title. If this row is the header, name its columns with {Columns}", table.Unit, sample[at].Line),
				Fatal: true,
			}}
		}
	}
	if at > 0 {
		table.Notes = append(table.Notes, fmt.Sprintf("passed over %s above the header on %s %d",
			message.Count(at, "title row"), table.Unit, sample[at].Line))
	}
	return nil
}

// AdoptNone names the columns of a table that has no header by their positions, as #1. Its data starts at
// row at of the sample.
func AdoptNone(table *rows.Table, sample []Row, at int) {
	width := 0
	for _, row := range sample[at:] {
		width = max(width, len(row.Cells))
	}
	for position := range width {
		table.Columns = append(table.Columns, "#"+strconv.Itoa(position+1))
	}
	table.FirstRow = sample[at].Cells
	table.Notes = append(table.Notes, fmt.Sprintf("taking it to have no header, and to start on %s %d",
		table.Unit, sample[at].Line))
}

// looksLikeData reports whether a row fills every column, or shares a value with the rows below.
func looksLikeData(cells, names []string, below []Row) bool {
	sharesValue := func(row Row) bool {
		for i := range min(len(cells), len(row.Cells)) {
			if cells[i] != "" && cells[i] == row.Cells[i] && (i >= len(names) || cells[i] != names[i]) {
				return true
			}
		}
		return false
	}
	return Filled(cells) >= 2 && (Filled(cells) >= Filled(names) || slices.ContainsFunc(below, sharesValue))
}
