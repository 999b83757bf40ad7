// Package xlsx reads one sheet of an Excel workbook as a table.
//
// It streams the sheet from the zip archive and holds only the shared strings in memory.
// Every part is read to its end, so that its checksum is verified.
//
// A part is one XML file of the archive, and a link leads from one part to another. The shared strings are
// the texts that cells refer to by number. A style says whether a cell's number is a date or a time.
package xlsx

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/format/header"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
)

const rowsPerBatch = 1024

// candidate is a sheet that is not empty.
type candidate struct {
	sheet
	sample   []header.Row
	header   int
	accepted bool
}

// Open returns the table on the sheet of the given name, or else on the one that hint accepts.
func Open(ctx context.Context, name string, file *io.SectionReader, sheet string, hint rows.Hint) (*rows.Table, error) {
	book, err := openWorkbook(ctx, file)
	if err != nil {
		return nil, named(name, err)
	}
	c, others, err := book.choose(ctx, name, sheet, hint)
	if err != nil {
		return nil, named(name, err)
	}
	table := &rows.Table{Name: name, Unit: "row", Keys: map[string]string{"#sheet": c.name}}
	if len(others) > 0 {
		table.Notes = []string{"read the sheet " + message.Quote(c.name) + " and passed over " + message.List(others)}
	}
	headerRow := c.sample[c.header].Line
	if hint.MayLackHeader && !c.accepted {
		headerRow--
		header.AdoptNone(table, c.sample, c.header)
	} else if err := header.Adopt(table, c.sample, c.header); err != nil {
		return nil, err
	}
	s := scanner{table: table, repeats: header.NewRepeats(table.Columns, hint), headerRow: headerRow}
	table.Scan = func(ctx context.Context, request rows.Request) error {
		merged, err := book.archive.merges(ctx, c.part, s.headerRow)
		if err != nil {
			return named(name, err)
		}
		p, err := book.archive.open(ctx, c.part)
		if err != nil {
			return named(name, err)
		}
		defer p.close()
		return s.scan(&rowReader{part: p, book: book}, merged, request)
	}
	return table, nil
}

func named(name string, err error) error { return fmt.Errorf("%s: %w", message.Printable(name), err) }

func openWorkbook(ctx context.Context, file *io.SectionReader) (*workbook, error) {
	zipped, err := zip.NewReader(file, file.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is unzipped to disk
		return nil, fmt.Errorf("the workbook or zip archive is damaged or cut short: %w", err)
	}
	if isJoined(file) {
		return nil, errors.New("it is several workbooks or zip archives joined end to end; give them as separate files")
	}
	parts := archive{}
	for _, part := range zipped.File {
		parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	return readWorkbook(ctx, parts)
}

// choose returns the sheet to read, and the names of the other sheets that it looked at and that hold something.
func (w *workbook) choose(ctx context.Context, file, sheetName string, hint rows.Hint) (candidate, []string, error) {
	var filled, accepted []string
	var chosen candidate
	all := lists.Map(w.sheets, func(s sheet) string { return s.name })
	isMeant := func(name string) bool { return sheetName == "" || strings.EqualFold(name, sheetName) }
	for _, sheet := range w.sheets {
		if !isMeant(sheet.name) {
			continue
		}
		c, err := w.look(ctx, sheet, hint)
		if err != nil {
			return chosen, nil, err
		}
		if len(c.sample) == 0 {
			continue
		}
		holdsRows := c.accepted && c.header+1 < len(c.sample)
		if holdsRows {
			accepted = append(accepted, sheet.name)
		}
		filled = append(filled, sheet.name)
		if holdsRows || len(filled) == 1 || !chosen.accepted && c.beats(chosen) {
			chosen = c
		}
	}
	if hint.IsHeader == nil {
		accepted = filled
	}
	switch {
	case sheetName != "" && !slices.ContainsFunc(all, isMeant):
		return chosen, nil, fmt.Errorf("there is no sheet %s; the workbook has %s",
			message.Quote(sheetName), message.List(all))
	case len(filled) == 0:
		return chosen, nil, errors.New("the sheet is empty: it has no header and no votes")
	case len(accepted) > 1: // reading all would count a filtered copy twice
		return chosen, nil, fmt.Errorf("the sheets %s could each be meant; give each one that you want as a path "+
			"of its own, such as %s", message.List(accepted), message.Quote(file+"#"+accepted[0]))
	}
	return chosen, slices.DeleteFunc(filled, func(name string) bool { return name == chosen.name }), nil
}

// beats prefers the sheet with the wider header where the hint accepts neither.
func (c candidate) beats(other candidate) bool {
	return c.accepted || header.Filled(c.sample[c.header].Cells) > header.Filled(other.sample[other.header].Cells)
}

func (w *workbook) look(ctx context.Context, sheet sheet, hint rows.Hint) (candidate, error) {
	c := candidate{sheet: sheet}
	p, err := w.archive.open(ctx, sheet.part)
	if err != nil {
		return c, err
	}
	defer p.close()
	first, err := (&rowReader{part: p, book: w}).sample(header.SampleRows)
	c.sample = lists.Map(first, func(r row) header.Row { return header.Row{Line: r.number, Cells: r.texts()} })
	c.header, c.accepted = header.Find(c.sample, hint)
	return c, err
}

// scanner delivers the rows below the header. XML can only be read in order, so it is one worker.
type scanner struct {
	table     *rows.Table
	repeats   *header.Repeats
	headerRow int64
	// calculated says of each wanted column that one of its formulas has a value that must have been worked out.
	// Its zeros are then believed too.
	calculated []bool
}

func (s scanner) scan(reader *rowReader, merged []merge, request rows.Request) error {
	fields, err := s.table.Indexes(request.Columns)
	if err != nil {
		return err
	}
	batch, sink := rows.NewBatch(request.Columns), request.NewSink()
	s.calculated = make([]bool, len(fields))
	columns := lists.Map(fields, func(field int) mergedColumn { return newMergedColumn(field, merged) })
	for {
		run, err := reader.sample(rowsPerBatch)
		if err != nil {
			return named(s.table.Name, err)
		}
		batch.Reset(0)
		below := lists.Filter(run, func(r row) bool { return r.number > s.headerRow })
		for i, field := range fields {
			hasValue := func(r row) bool { return r.cell(field).formula == withValue }
			s.calculated[i] = s.calculated[i] || slices.ContainsFunc(below, hasValue)
		}
		for _, r := range below {
			s.add(batch, r, columns)
		}
		if err := sink(batch); err != nil || len(run) < rowsPerBatch {
			return err
		}
	}
}

func (s scanner) add(batch *rows.Batch, r row, columns []mergedColumn) {
	var fault *cell.Fault
	if slices.ContainsFunc(r.cells[:min(2, len(r.cells))], func(c sheetCell) bool { return s.repeats.Knows(c.text) }) {
		var repeat bool
		repeat, fault = s.repeats.Check(r.texts())
		if repeat {
			return
		}
	}
	for i := range columns {
		formula := columns[i].cell(r).formula
		if fault == nil && (formula == withoutValue || formula == withStaleZero && !s.calculated[i]) {
			fault = &cell.Fault{
				Cause: "formula without a value",
				Advice: option.Textf("column %s was never calculated; open the workbook in a spreadsheet program, "+
					"recalculate it and save it", message.Quote(s.table.Columns[columns[i].index])),
				Fatal: formula == withStaleZero, // the other cells of an array formula are zeros with no sign of it
			}
		}
	}
	if fault != nil {
		batch.Bad = append(batch.Bad, &rows.Error{File: s.table.Name, Line: r.number, Unit: s.table.Unit, Err: fault})
		return
	}
	for i := range columns {
		batch.Columns[i].Append([]byte(columns[i].cell(r).text))
	}
	batch.Offsets = append(batch.Offsets, int32(r.number))
	batch.Len++
}
