package csvscan

import (
	"bytes"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/format/chunk"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
)

// worker turns chunks into batches.
type worker struct {
	file   *file
	fields []int // of the wanted columns; -1 for an optional one that is absent
	batch  *rows.Batch
	sink   rows.Sink

	block block
	line  int64 // where the block starts
	kept  []record
	spans []rows.Span
}

func (w *worker) take() error {
	f := w.file
	data, err := f.input.Next(w.block.data, w.block.cut)
	if err != nil {
		return f.located(err)
	}
	w.block.data, w.line = data, f.line
	f.line += int64(w.block.lines)
	return nil
}

func (w *worker) work() error {
	b := &w.block
	b.locate()
	w.batch.Reset(w.line)
	w.selectRecords()
	w.batch.Len = len(w.kept)

	padded := b.data[:len(b.data)+chunk.Padding]
	for i, field := range w.fields {
		switch {
		case slices.Index(w.fields, field) < i:
			continue // unquoting in place can be done only once
		case field < 0 || field >= w.file.shape.named:
			w.spans = w.gatherUnnamed(field)
		default:
			w.spans = b.gather(w.spans, w.kept, field)
		}
		for j := i; j < len(w.fields); j++ {
			if w.fields[j] == field {
				w.batch.Columns[j].AppendSpans(padded, w.spans)
			}
		}
	}
	return w.sink(w.batch)
}

// gatherUnnamed is [block.gather] for a field that a row may lack.
func (w *worker) gatherUnnamed(field int) []rows.Span {
	b := &w.block
	spans := slices.Grow(w.spans[:0], len(w.kept))[:len(w.kept)]
	clear(spans)
	for i, r := range w.kept {
		at, _ := slices.BinarySearch(b.recordEnds, r.start)
		if field >= 0 && field < b.width(r, b.recordEnds[at]) {
			b.gather(spans[i:i+1], w.kept[i:i+1], field)
		}
	}
	return spans
}

// selectRecords finds the records that are rows of the table, and their lines.
func (w *worker) selectRecords() {
	b, shape, prefilter := &w.block, w.file.shape, w.file.prefilter
	data, cellEnds := b.data, b.cellEnds
	kept := slices.Grow(w.kept[:0], b.records)[:b.records]
	offsets := slices.Grow(w.batch.Offsets, b.records)[:b.records]
	zeroed := cell.HoldsZeroedSector(data)
	var r record
	n, line := 0, 0
	for _, end := range b.recordEnds {
		width, breaks := shape.usual, 0
		if b.lines > b.records {
			breaks = countBetween(b.breaks, int(r.start), int(end))
		}
		last := int(r.first) + width - 1
		keep := last < len(cellEnds) && cellEnds[last] == end
		if !keep {
			width = b.width(r, end)
		}
		if !keep || zeroed || width > shape.columns || width < 2 ||
			prefilter.mayMatch(data, r.start, cellEnds[r.first]) ||
			prefilter.mayMatch(data, cellEnds[r.first]+1, cellEnds[r.first+1]) {
			keep = w.examine(r, width, line, breaks)
		}
		if keep {
			kept[n], offsets[n] = r, int32(line)
			n++
		}
		line += 1 + breaks
		r = record{uint32(lineAfter(data, int(end))), r.first + uint32(width)}
	}
	w.kept, w.batch.Offsets = kept[:n], offsets[:n]
}

// examine reports whether an unusual record is a row of the table, and records it if it is a bad one.
func (w *worker) examine(r record, width, line, breaks int) bool {
	b, f := &w.block, w.file
	reject := func(err error) bool {
		w.batch.Bad = append(w.batch.Bad, &rows.Error{File: f.table.Name, Line: w.line + int64(line), Err: err})
		return false
	}
	if cell.HoldsZeroedSector(b.data[r.start:b.span(r, width-1).End]) {
		return reject(cell.Zeroed)
	}
	if b.isBlank(r, width) {
		return false
	}
	if width > limit.Columns {
		return reject(errTooManyColumns)
	}
	if f.prefilter.holdsNames(b, r, width) {
		switch repeat, fault := f.repeats.Check(b.texts(r, width)); {
		case repeat:
			return false
		case fault != nil:
			return reject(fault)
		}
	}
	return w.fits(r, width) || reject(w.misfit(r, width, breaks))
}

func (w *worker) fits(r record, width int) bool {
	shape := w.file.shape
	for field := shape.columns; field < width; field++ {
		if len(stripCell(w.block.raw(r, field))) > 0 {
			return false
		}
	}
	return width >= shape.named && (shape.anyTail || width <= max(shape.usual, shape.columns))
}

func (w *worker) misfit(r record, width, breaks int) *cell.Fault {
	const shown = 400 // bytes, more than message.Quote keeps
	row := w.block.data[r.start:w.block.span(r, width-1).End]
	fault := &cell.Fault{Cause: "too few cells", Advice: option.Textf("the row %s has %d, and the header has %d",
		message.Quote(string(row[:min(len(row), shown)])), width, w.file.shape.columns)}
	if width > w.file.shape.columns {
		fault.Cause = "too many cells"
		fault.Advice += option.Textf("; put a cell that holds %q in quotes", w.file.delimiter)
	}
	if bytes.Contains(row, []byte(`\"`)) {
		fault.Advice += `; write a quote inside quotes as "", not as \"`
	}
	if breaks > 0 { // counting it as one bad row could hide many
		fault.Fatal = true
		fault.Advice += option.Textf("; a quote in it swallows %s, and may be stray",
			message.Count(breaks, "more line"))
	}
	return fault
}
