package csvscan

import (
	"bytes"
	"fmt"
	"math/bits"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/format/chunk"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
)

const quoteAdvice = `close it, or put the whole cell in quotes and write each quote inside it as ""`

// index is the structure of a run of whole records, as bitmaps over its bytes.
// A line ends at a line feed, at a carriage return, or at the first of the two together.
type index struct {
	delimiter byte
	macLines  bool // lines end in a lone carriage return, so one in quotes counts as a line too

	separators []uint64 // the delimiters and line ends outside quotes
	ends       []uint64 // the line ends outside quotes
	breaks     []uint64 // the line ends inside quotes
	records    int      // the bits in ends
	lines      int      // the bits in ends and breaks
	quoting    quoting
}

// quoting is how much work the cells of a chunk need.
type quoting int

const (
	noQuotes     quoting = iota
	simpleQuotes         // quotes only enclose cells
	anyQuotes            // some are doubled, padded or bare, or enclose a line break
)

// misquote is a fault that leaves the end of a record unknown.
type misquote struct {
	lines int // those before it in the chunk
	err   error
}

func (m *misquote) Error() string { return m.err.Error() }

// cut indexes the whole records that data starts with, and returns their length. It is a [chunk.Cut].
// It stops before a record that is misquoted, which is an error once it comes first.
func (x *index) cut(data []byte, last bool) (int, error) {
	q := x.mark(data)
	usable := len(data)
	switch {
	case q.stray > 0:
		usable = q.opened
	case !last && data[usable-1] == '\r':
		usable-- // a line feed may follow
	}
	end := x.lastEnd(usable)
	if end < 0 {
		return 0, x.fault(data, q, last)
	}
	words := end/wordBytes + 1
	for _, bitmap := range []*[]uint64{&x.separators, &x.ends, &x.breaks} {
		*bitmap = (*bitmap)[:words]
		(*bitmap)[words-1] &= 2<<(end%wordBytes) - 1
	}
	x.records = countBits(x.ends)
	x.lines = x.records
	if x.quoting != noQuotes {
		x.lines += countBits(x.breaks)
	}
	if x.lines > x.records {
		x.quoting = anyQuotes
	}
	return lineAfter(data, end), nil
}

// lineAfter returns where the next line starts, given the position of a line end.
func lineAfter(data []byte, end int) int {
	if data[end] == '\r' && end+1 < len(data) && data[end+1] == '\n' {
		return end + 2
	}
	return end + 1
}

// lastEnd returns the position of the last record end before stop, or -1.
func (x *index) lastEnd(stop int) int {
	for i := (stop+wordBytes-1)/wordBytes - 1; i >= 0; i-- {
		word := x.ends[i]
		if kept := stop - i*wordBytes; kept < wordBytes {
			word &= 1<<kept - 1
		}
		if word != 0 {
			return i*wordBytes + bits.Len64(word) - 1
		}
	}
	return -1
}

// fault says why data holds no whole record, or returns nil if more data may end one.
func (x *index) fault(data []byte, q quotes, last bool) error {
	fault := &cell.Fault{Cause: "unclosed quote", Advice: quoteAdvice, Fatal: true}
	switch {
	case q.stray > 0:
		fault.Cause = "stray quote"
		fault.Advice = option.Textf("it opens a cell that swallows %s and ends in the middle of a text; %s",
			message.Count(countBetween(x.breaks, q.opened, q.stray), "more line"), quoteAdvice)
	case countBits(x.separators) > limit.Columns:
		return &misquote{0, errTooManyColumns}
	case q.inside != 0 && len(data) > limit.RecordBytes:
		return &misquote{countBetween(x.breaks, 0, q.opened), fmt.Errorf("%w; is a quote unclosed?", chunk.ErrTooLong)}
	case !last:
		return nil
	}
	return &misquote{countBetween(x.breaks, 0, q.opened), fault}
}

var errTooManyColumns = limit.Errorf("a row has more than %s cells; keep only the columns that you need",
	message.Integer(limit.Columns))

// mark fills the bitmaps, up to the first stray quote.
func (x *index) mark(data []byte) quotes {
	words := (len(data) + wordBytes - 1) / wordBytes
	for _, bitmap := range []*[]uint64{&x.separators, &x.ends, &x.breaks} {
		*bitmap = slices.Grow((*bitmap)[:0], words)[:words]
	}
	clear(x.breaks)
	q := quotes{data: data, delimiter: x.delimiter}
	for _, b := range []byte{x.delimiter, '"', '\r', '\n'} {
		q.mayFollow[b] = 1
	}

	var strip [64]classes
	var afterCR uint64
	for first := 0; first < words && q.stray == 0; first += len(strip) {
		found := strip[:min(len(strip), words-first)]
		classify(found, data[first*wordBytes:cap(data)], x.delimiter)
		if first+len(found) == words {
			c, used := &found[len(found)-1], ^uint64(0)>>(words*wordBytes-len(data))
			*c = classes{c.delimiter & used, c.quote & used, c.cr & used, c.lf & used}
		}
		separators, ends := x.separators[first:][:len(found)], x.ends[first:][:len(found)]
		for i := range found {
			c := &found[i]
			lineEnds := c.cr | c.lf&^(c.cr<<1|afterCR)
			afterCR = c.cr >> 63
			separators[i], ends[i] = c.delimiter|lineEnds, lineEnds
			if c.quote|q.inside == 0 {
				continue
			}
			inside := q.enclosed(c, (first+i)*wordBytes)
			separators[i] &^= inside
			ends[i] &^= inside
			if x.macLines {
				x.breaks[first+i] = lineEnds & inside
			} else {
				x.breaks[first+i] = c.lf & inside
			}
			if q.stray > 0 {
				break
			}
		}
	}
	x.quoting = q.quoting
	return q
}

// quotes follows the quoting of a chunk from word to word.
type quotes struct {
	data      []byte
	delimiter byte
	mayFollow [256]uint8 // 1 for the bytes that may stand next to a quote that encloses a cell

	inside  uint64 // all ones if the last word ended in quotes
	opened  int    // the position of the quote that opened the last quoted cell
	closed  int    // the position after the last closing quote
	stray   int    // if not 0, the position of a quote that ends a cell of several lines too early
	quoting quoting
}

// enclosed returns the bytes in quotes of the word at position base.
func (q *quotes) enclosed(c *classes, base int) uint64 {
	// Take every quote to open or close, and then check that each stands where such a quote may.
	inside := prefixXor(c.quote) ^ q.inside
	opening, closing := c.quote&inside, c.quote&^inside
	bounds := c.delimiter | c.cr | c.lf
	afterBound, afterClosing := bounds<<1, closing<<1
	switch {
	case base == 0:
		afterBound |= 1
	case q.data[base-1] != '"':
		afterBound |= uint64(q.mayFollow[q.data[base-1]])
	case q.closed == base:
		afterClosing |= 1
	}
	beforeBound := (bounds|c.quote)>>1 | uint64(q.mayFollow[q.data[:base+wordBytes+1][base+wordBytes]])<<63
	if opening&^(afterBound|afterClosing)|closing&^beforeBound != 0 {
		inside = prefixXor(q.activeQuotes(c.quote, base)) ^ q.inside
		q.quoting = anyQuotes
	} else {
		if first := opening &^ afterClosing; first != 0 {
			q.opened = base + bits.Len64(first) - 1
		}
		if closing != 0 {
			q.closed = base + bits.Len64(closing)
		}
		if opening&afterClosing != 0 {
			q.quoting = anyQuotes
		}
		q.quoting = max(q.quoting, simpleQuotes)
	}
	q.inside = -(inside >> 63)
	return inside
}

// activeQuotes takes the quotes of a word one by one, and returns those that open or close.
func (q *quotes) activeQuotes(all uint64, base int) (kept uint64) {
	inside := q.inside != 0
	for ; all != 0; all &= all - 1 {
		at := base + bits.TrailingZeros64(all)
		switch {
		case inside:
			q.closed = at + 1
			if !q.mayClose(at) && bytes.ContainsAny(q.data[q.opened:at], "\r\n") {
				q.stray = at
				return kept
			}
		case at > 0 && at == q.closed: // the second of a doubled quote
		case q.startsCell(at):
			q.opened = at
		default:
			continue
		}
		inside = !inside
		kept |= all & -all
	}
	return kept
}

func (q *quotes) startsCell(at int) bool {
	before := bytes.TrimSuffix(bytes.TrimRight(q.data[:at], " "), []byte(chunk.BOM))
	return len(before) == 0 || q.isBound(before[len(before)-1])
}

func (q *quotes) mayClose(at int) bool {
	after := bytes.TrimLeft(q.data[at+1:], " \x1a")
	return len(after) == 0 || q.data[at+1] == '"' || q.isBound(after[0])
}

func (q *quotes) isBound(b byte) bool { return b == q.delimiter || b == '\r' || b == '\n' }
