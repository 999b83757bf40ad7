// Package csvscan reads delimited text as a table.
//
// [Open] finds the delimiter and the header in the first rows. A scan then runs in three steps for each
// chunk. Under the pump's lock, an index marks the separators outside quotes as bitmaps, 64 bytes at a
// time, which shows where the last whole record ends. The worker then turns the bitmaps into positions
// and sets aside the odd rows. Last, it looks up each wanted column in its dictionary in one tight loop.
//
// A record is the text of one row, and a field is the place of a cell in it. A separator is a delimiter or
// a line end. A block is a chunk with the positions of its separators. A sample is the first rows as one
// delimiter would have them, and the best sample decides the delimiter.
package csvscan

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/btrank/btrank/internal/format/chunk"
	"github.com/btrank/btrank/internal/format/header"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
)

const (
	delimiters = ",;\t|"

	firstPeek   = 32 << 10
	enoughBytes = 1 << 20 // a sample this long needs only a header
	enoughRows  = 20      // rows below the header that show the file's shape
)

// file is an open table.
type file struct {
	table     *rows.Table
	input     *chunk.Reader
	line      int64 // where the next chunk starts
	delimiter byte
	macLines  bool
	shape     shape
	repeats   *header.Repeats
	prefilter *prefilter
}

// shape says how many cells a row may have.
type shape struct {
	named   int  // up to the last named column: the fewest
	columns int  // those of the header; any beyond must be blank
	usual   int  // what most rows have
	anyTail bool // blank cells beyond the usual are harmless, since the last column is never blank
}

// Open reads the header of UTF-8 text.
func Open(name string, input *chunk.Reader, hint rows.Hint) (*rows.Table, error) {
	f := &file{table: &rows.Table{Name: name, Unit: "line"}, input: input, line: 1}
	s, err := f.sample(hint)
	if err != nil {
		return nil, f.located(err)
	}
	firstRow := s.header + 1
	if hint.MayLackHeader && !s.accepted {
		firstRow = s.header
		header.AdoptNone(f.table, s.rows, firstRow)
		f.table.Columns = f.table.Columns[:len(f.table.FirstRow)] // a longer row is a bad one
	} else if err := header.Adopt(f.table, s.rows, s.header); err != nil {
		return nil, err
	}
	f.repeats = header.NewRepeats(f.table.Columns, hint)
	f.prefilter = newPrefilter(f.table.Columns, s.delimiter)
	f.measure(s.rows[firstRow:])

	if firstRow > 0 {
		end := s.ends[firstRow-1]
		input.Discard(end.offset)
		f.line += int64(end.lines)
	}
	f.delimiter, f.macLines = s.delimiter, s.ends[s.header].loneCR
	f.table.DecimalComma = s.delimiter == ';'
	f.table.Scan = f.scan
	return f.table, nil
}

// located gives an error in the text its file and line. Those of the stream have the file already.
func (f *file) located(err error) error {
	if m, ok := errors.AsType[*misquote](err); ok {
		return &rows.Error{File: f.table.Name, Line: f.line + int64(m.lines), Err: m.err}
	}
	if errors.Is(err, chunk.ErrTooLong) {
		return &rows.Error{File: f.table.Name, Line: f.line, Err: err}
	}
	return err
}

// sample reads as much of the text as it takes to settle the delimiter and the header.
func (f *file) sample(hint rows.Hint) (*sample, error) {
	candidates, err := f.declaredDelimiter()
	if err != nil {
		return nil, err
	}
	for size := firstPeek; ; size = min(4*size, limit.RecordBytes+2) {
		head, whole, err := f.input.Peek(size)
		if err != nil {
			return nil, err
		}
		var best *sample
		for _, delimiter := range []byte(candidates) {
			s := takeSample(head, whole, delimiter, f.line, hint)
			if best == nil || s.beats(best) {
				best = s
			}
			if best.accepted && best.header == 0 && len(best.rows[0].Cells) > 1 {
				break
			}
		}
		showsShape := best.accepted && len(best.rows) > best.header+enoughRows || len(best.rows) == header.SampleRows
		switch {
		case len(best.rows) > 0 && (whole || size >= enoughBytes || showsShape):
			return best, nil
		case len(best.rows) > 0:
		case best.err != nil:
			return nil, best.err
		case whole:
			return nil, option.Errorf("%s is %w: it has no header and no votes",
				message.Printable(f.table.Name), rows.ErrEmpty)
		case size > limit.RecordBytes:
			return nil, chunk.ErrTooLong
		}
	}
}

// declaredDelimiter consumes Excel's "sep=;" line, and returns the delimiters that remain possible.
// A space is one only between quoted names, as R's write.table puts it.
func (f *file) declaredDelimiter() (string, error) {
	head, _, err := f.input.Peek(firstPeek)
	end := bytes.IndexAny(head, "\r\n")
	if err != nil || end < 0 {
		return delimiters, err
	}
	first := string(head[:end])
	if strings.HasPrefix(first, `"`) && strings.Contains(first, `" "`) && !strings.ContainsAny(first, delimiters) {
		return delimiters + " ", nil
	}
	line := strings.ReplaceAll(first, `"`, "")
	if len(line) < 5 || !strings.EqualFold(line[:4], "sep=") || strings.Trim(line[5:], line[4:5]+" ") != "" {
		return delimiters, nil
	}
	f.input.Discard(lineAfter(head, end))
	f.line++
	return line[4:5], nil
}

// measure learns from the first rows whether they are wider or narrower than the header, and why.
func (f *file) measure(below []header.Row) {
	columns := len(f.table.Columns)
	if hasRowNames(below, columns) {
		f.table.Columns = slices.Concat([]string{""}, f.table.Columns)
		f.table.Notes = append(f.table.Notes,
			"the header is one cell short, so the first cell of each row was taken as its number")
		columns++
	}
	s := shape{named: columns, columns: columns, usual: columns, anyTail: true}
	for s.named > 1 && f.table.Columns[s.named-1] == "" {
		s.named--
	}
	widths := map[int]int{}
	for _, row := range below {
		width := len(row.Cells)
		if width < s.named || header.Filled(row.Cells[min(width, columns):]) > 0 {
			continue
		}
		widths[width]++
		if 2*widths[width] > len(below) {
			s.usual = width
		}
		s.anyTail = s.anyTail && row.Cells[s.named-1] != ""
	}
	f.shape = s
}

// hasRowNames recognizes R's write.table, which numbers the rows and leaves that column out of the header.
func hasRowNames(below []header.Row, columns int) bool {
	numbered, lastFilled := map[string]bool{}, false
	for _, row := range below {
		if _, err := strconv.ParseUint(row.Cells[0], 10, 64); err == nil && len(row.Cells) == columns+1 {
			numbered[row.Cells[0]] = true
			lastFilled = lastFilled || row.Cells[columns] != ""
		}
	}
	return lastFilled && 10*len(numbered) >= 9*len(below)
}

func (f *file) scan(ctx context.Context, request rows.Request) error {
	fields, err := f.table.Indexes(request.Columns)
	if err != nil {
		return err
	}
	return rows.Pump(ctx, request.Workers, func() rows.Worker {
		w := &worker{file: f, fields: fields, batch: rows.NewBatch(request.Columns), sink: request.NewSink()}
		w.block.delimiter, w.block.macLines = f.delimiter, f.macLines
		return rows.Worker{Take: w.take, Work: w.work}
	})
}
