package csvscan

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/format/header"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/rows"
)

// sample is the first rows of a text, as one delimiter would have them.
type sample struct {
	delimiter byte
	rows      []header.Row
	ends      []rowEnd // by row
	err       error    // what cut the rows short

	header   int  // an index into rows
	accepted bool // by the hint
	agreeing int  // the rows, header included, that have about the header's width
}

// rowEnd is the place after a row.
type rowEnd struct {
	offset, lines int
	loneCR        bool
}

func takeSample(head []byte, whole bool, delimiter byte, line int64, hint rows.Hint) *sample {
	s := &sample{delimiter: delimiter}
	s.read(head, whole, line)
	if len(s.rows) == 0 {
		return s
	}
	s.header, s.accepted = header.Find(s.rows, hint)
	if !s.accepted && hint.IsHeader != nil {
		s.uncomment(hint)
	}
	if width := len(s.rows[s.header].Cells); width > 1 {
		for _, row := range s.rows[s.header:] {
			if len(row.Cells) == width || len(row.Cells) == width+1 {
				s.agreeing++
			}
		}
	}
	return s
}

func (s *sample) read(head []byte, whole bool, line int64) {
	if len(head) == 0 {
		return
	}
	b := block{index: index{delimiter: s.delimiter, macLines: !bytes.Contains(head, []byte("\n"))}}
	n, err := b.cut(head, whole)
	s.err = err
	if n == 0 {
		return
	}
	b.data = head[:n]
	b.locate()
	var r record
	lines, cells := 0, 0
	for _, end := range b.recordEnds {
		width := b.width(r, end)
		if width > limit.Columns {
			s.err = &misquote{lines, errTooManyColumns}
			return
		}
		next, start := lineAfter(b.data, int(end)), lines
		lines += 1 + countBetween(b.breaks, int(r.start), int(end))
		if !b.isBlank(r, width) {
			s.rows = append(s.rows, header.Row{Line: line + int64(start), Cells: b.texts(r, width)})
			s.ends = append(s.ends, rowEnd{next, lines, b.data[next-1] == '\r'})
			cells += width
			if len(s.rows) == header.SampleRows || cells > 4*limit.Columns {
				return
			}
		}
		r = record{uint32(next), r.first + uint32(width)}
	}
	if len(s.rows) == 0 && n < len(head) { // only blank lines come before whatever stopped the index
		_, s.err = b.cut(head[n:], whole)
		if m, ok := errors.AsType[*misquote](s.err); ok {
			m.lines += lines
		}
	}
}

// uncomment accepts a header written as a comment, "# a,b,c", as NumPy writes it.
func (s *sample) uncomment(hint rows.Hint) {
	for i, row := range s.rows {
		name, ok := strings.CutPrefix(row.Cells[0], "#")
		if !ok {
			return
		}
		cells := slices.Concat([]string{strings.TrimSpace(name)}, row.Cells[1:])
		if hint.IsHeader(cells) {
			s.rows[i].Cells, s.header, s.accepted = cells, i, true
			return
		}
	}
}

// beats reports whether s makes more sense of the text than other does.
func (s *sample) beats(other *sample) bool {
	switch {
	case len(s.rows) == 0 || len(other.rows) == 0:
		return len(s.rows) > 0 && (other.err == nil || s.accepted || s.agreeing > 0)
	case s.accepted != other.accepted:
		return s.accepted
	}
	mine, theirs := s.rows[s.header], other.rows[other.header]
	wider := cmp.Compare(len(mine.Cells), len(theirs.Cells))
	earlier := cmp.Compare(theirs.Line, mine.Line)
	if s.accepted {
		return cmp.Or(earlier, wider) > 0
	}
	if s.agreeing > 0 && other.agreeing > 0 && earlier != 0 && wider != -earlier {
		return earlier > 0
	}
	return cmp.Or(cmp.Compare(s.agreeing, other.agreeing), wider) > 0
}
