// Package jsonscan reads JSON as a table: JSON Lines, a list of records, records one after another,
// or one object that holds a whole data frame.
//
// [Open] works out the layout and the columns from the first records. A scan cuts the text into chunks
// of whole records, and workers check each record in a single pass that notes where the wanted values
// stand. Nothing else is built. A data frame is rewritten as JSON Lines on its way to the same scan.
//
// A record is the object that holds one row, and the layout is how records follow each other. An item is
// a member of an object or an element of a list. A pick is where a wanted value stands in the text.
package jsonscan

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/btrank/btrank/internal/format/chunk"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
)

const (
	firstPeek = 128 << 10

	// The columns are the keys in a sample, which ends once it has reached either size.
	sampleRecords = 2000
	sampleBytes   = 8 << 20
)

// file is an open table.
type file struct {
	table         *rows.Table
	input         *chunk.Reader
	layout        layout
	countsRecords bool     // records share lines, so positions count records
	list          *list    // nil unless the rows are the elements of a list in each record
	late          []string // the keys that the scan met, and the sample did not

	sampleSize   int // in bytes
	started      bool
	line, record int64 // where the next chunk starts
}

// Recognizes reports whether a text that starts with head is meant to be JSON.
// It looks past comments and code fences, so that those are reported as what they are.
func Recognizes(head []byte) bool {
	p := parser{data: head}
	i := p.gap(0)
	for p.at(i) == '#' || p.at(i) == '/' || p.at(i) == '`' {
		i = p.gap(lineEnd(head, i))
	}
	next := p.space(i + 1)
	follows := func(set string) bool { return next >= len(head) || strings.IndexByte(set, head[next]) >= 0 }
	return p.at(i) == '{' && follows(`"'}/`) || p.at(i) == '[' && (follows(`"[]{/`) || p.word(next, "null") != failed)
}

func lineEnd(data []byte, i int) int {
	if end := bytes.IndexByte(data[i:], '\n'); end >= 0 {
		return i + end
	}
	return len(data)
}

// Open reads the first records of UTF-8 text.
func Open(name string, input *chunk.Reader, hint rows.Hint) (*rows.Table, error) {
	f := newFile(name, input)
	only, err := f.findLayout()
	if err != nil {
		return nil, err
	}
	if hint.Records != "" {
		f.list = &list{path: hint.Records, numbered: only != nil}
		only = nil
	}
	frame, err := findFrame(only, hint)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", message.Printable(name), err)
	}
	if frame != nil {
		f = newFile(name, chunk.NewReader(frame))
		f.table.Unit, f.table.Notes = "row", frame.notes
	}
	if err := f.findColumns(hint); err != nil {
		return nil, err
	}
	return f.table, nil
}

func newFile(name string, input *chunk.Reader) *file {
	f := &file{input: input, line: 1, record: 1}
	f.table = &rows.Table{Name: name, Unit: "line", Nested: true, Sparse: true, Scan: f.scan}
	f.table.Fields = f.fields
	f.table.LateColumns = func() []string { return f.late }
	return f
}

// findLayout reads as far as the start of the second value. If there is none, it returns the first.
func (f *file) findLayout() (only []byte, err error) {
	for size := firstPeek; ; size = min(4*size, limit.RecordBytes+2) {
		head, whole, err := f.input.Peek(size)
		if err != nil {
			return nil, err
		}
		p := parser{data: head}
		start := p.gap(0)
		if p.at(start) == '[' {
			f.layout = array
			return nil, nil
		}
		end := p.value(start, 0)
		switch {
		case end == failed && (whole || p.faultAt < len(head)):
			if !startsRecordLines(head, start) {
				f.layout = stream
			}
			return nil, nil
		case end != failed && (whole || p.gap(end) < len(head)):
			rest := bytes.TrimLeft(head[end:], ", \t\r")
			if lineEnd(head, start) < end || !bytes.HasPrefix(rest, newline) {
				f.layout = stream
			}
			if p.gap(end) == len(head) && head[start] == '{' {
				return head[start:end], nil
			}
			return nil, nil
		case size > limit.RecordBytes:
			return nil, option.Errorf("%s: %w; save a large table as a list of records, or as JSON Lines",
				message.Printable(f.table.Name), chunk.ErrTooLong)
		}
	}
}

// startsRecordLines tells JSON Lines with a bad first line from a broken document:
// one of the next lines is a whole record, and starts at the margin.
func startsRecordLines(head []byte, start int) bool {
	for range 10 {
		start = lineEnd(head, start) + 1
		if start >= len(head) {
			break
		}
		p := parser{data: head[:lineEnd(head, start)]}
		if p.at(start) == '{' {
			if end := p.value(start, 0); end != failed && p.gap(end) == len(p.data) {
				return true
			}
		}
	}
	return false
}

// findColumns gathers the keys of the first records.
func (f *file) findColumns(hint rows.Hint) error {
	var s survey
	for size := firstPeek; ; size = min(4*size, limit.RecordBytes+2) {
		head, whole, err := f.input.Peek(size)
		if err != nil {
			return err
		}
		f.sampleSize = size
		s = takeSurvey(head, whole, f.layout, f.list)
		if whole || s.fatal != nil || s.rows() >= sampleRecords || size >= sampleBytes && s.rows() > 0 {
			break
		}
		if size > limit.RecordBytes && s.records > 0 {
			break // every list so far is empty
		}
		if size > limit.RecordBytes {
			s.fatal, s.fatalLine = chunk.ErrTooLong, 0
			break
		}
	}
	name := message.Printable(f.table.Name)
	switch {
	case len(s.columns) > limit.Columns || s.elements != nil && len(s.elements.columns) > limit.Columns:
		return fmt.Errorf("%s: %w", name, limit.Errorf("the records have more than %s keys; keep only those that you "+
			"need", message.Integer(limit.Columns)))
	case s.fatal != nil:
		return &rows.Error{File: f.table.Name, Line: 1 + int64(s.fatalLine), Err: s.fatal}
	case len(s.columns) == 0 && s.bad != nil:
		return &rows.Error{File: f.table.Name, Line: 1 + int64(s.badLine), Unit: f.table.Unit, Err: fmt.Errorf(
			`%w; each vote must be an object with named fields, as pandas writes with orient="records"`, s.bad)}
	case len(s.columns) == 0 && s.records > 0:
		return fmt.Errorf("%s has no votes: its first records are empty", name)
	case len(s.columns) == 0:
		return option.Errorf("%s is %w: it has no votes", name, rows.ErrEmpty)
	}
	f.table.Columns = s.columns
	f.countsRecords = f.layout != lines && s.sharesLines
	if f.countsRecords {
		f.table.Unit = "row"
	}
	if !s.hasList && hint.IsHeader != nil && hint.IsHeader(s.columns) {
		f.list = nil
	}
	if f.list != nil {
		return f.takeListColumns(&s)
	}
	return nil
}
