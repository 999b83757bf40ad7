package jsonscan

import (
	"bytes"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/format/chunk"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
)

var newline = []byte("\n")

// walker steps through the records of one chunk.
type walker struct {
	*parser
	cutter

	// record parses the object at position i, and commit takes it as a row.
	record func(i int) int
	commit func(place place)
	reject func(place place, err error)
}

// place is where a record stands in its chunk: how many lines and records come before it.
type place struct{ line, record int }

// walk reads the records of a chunk. It returns a fault that ends the reading, with the number of lines before it.
func (w *walker) walk(data []byte) (line int, err error) {
	if w.layout != lines {
		return w.walkValues(data)
	}
	w.walkLines(data)
	return 0, nil
}

// walkLines reads one record from each line. A line that holds anything else is a bad row.
func (w *walker) walkLines(data []byte) {
	for start, line := 0, 0; start < len(data); line++ {
		end := start + bytes.IndexByte(data[start:], '\n')
		w.data = data[:end]
		for i := w.gap(start); i < end; {
			first := i
			i = w.object(i)
			if i != failed {
				i = w.gap(i)
				if w.at(i) == ',' {
					i = w.gap(i + 1)
				}
				if i < end && data[i] != '{' {
					i = w.fail(i, "the end of the line")
				}
			}
			if i == failed {
				w.reject(place{line, line}, w.fault(first, "the end of the line"))
				break
			}
			w.commit(place{line, line})
		}
		start = end + 1
	}
}

// walkValues reads a stream or an array. After a fault no later record can be found, so it stops.
func (w *walker) walkValues(data []byte) (int, error) {
	w.data = data
	var here place
	counted := 0 // lines are counted up to here
	inList, needsComma := w.layout == array && !w.first, !w.first
	for i := w.gap(0); i < len(data) || inList && w.last; i = w.gap(i) {
		start := i
		switch b := w.at(i); {
		case w.layout == array && !inList && b != '[':
			i = w.fail(i, "nothing after the list")
		case w.layout == array && !inList:
			i, inList, needsComma = i+1, true, false
		case inList && b == ']':
			i, inList = i+1, false
		case needsComma && b == ',':
			i, needsComma = i+1, false
		case needsComma && inList:
			i = w.fail(i, "a comma or ]")
		default:
			here.line += bytes.Count(data[counted:i], newline)
			counted, needsComma = i, true
			if inList && b != '{' {
				i = w.value(i, 0)
				if i != failed {
					w.reject(here, notAnObject(data[start:i]))
				}
			} else {
				i = w.object(i)
				if i != failed {
					w.commit(here)
				}
			}
			if b == '{' || b == '[' { // as the cutter counts them
				here.record++
			}
		}
		if i == failed {
			fault := w.fault(start, "the end of the file; is it cut short?")
			fault.Fatal = true
			return bytes.Count(data[:min(w.faultAt, len(data)-1)], newline), fault
		}
	}
	return 0, nil
}

func (w *walker) object(i int) int {
	if w.at(i) != '{' {
		return w.fail(i, "a record that starts with {")
	}
	return w.record(i)
}

// gap passes over white space, and over what cat leaves between files.
func (p *parser) gap(i int) int {
	for {
		i = p.space(i)
		switch {
		case p.at(i) == 0x1a:
			i++
		case p.at(i) == chunk.BOM[0] && bytes.HasPrefix(p.data[i:], []byte(chunk.BOM)):
			i += len(chunk.BOM)
		default:
			return i
		}
	}
}

// fault describes the failure in the record that starts at position start. end names the end of data.
func (p *parser) fault(start int, end string) *cell.Fault {
	if p.expected == "" {
		err := limit.Errorf("JSON may nest %s levels", message.Integer(limit.Nesting))
		return &cell.Fault{Cause: "nested too deeply", Advice: option.TextOf(err), Fatal: true, Kind: err}
	}
	at := min(p.faultAt, len(p.data))
	found := end
	if p.space(at) < len(p.data) {
		found = excerpt(p.data[at:])
	}
	after := ""
	if at > start {
		before := bytes.TrimSpace(p.data[max(start, at-30):at])
		after = " after " + message.Quote(string(bytes.TrimSpace(before[bytes.LastIndexByte(before, '\n')+1:])))
	}
	return &cell.Fault{
		Cause: "malformed JSON", Advice: option.Textf("expected %s%s, but found %s", p.expected, after, found),
	}
}

func notAnObject(value []byte) *cell.Fault {
	return &cell.Fault{Cause: "not a JSON object", Advice: option.Plain("found " + excerpt(value))}
}

func excerpt(data []byte) string {
	line, _, _ := bytes.Cut(data[:min(len(data), 30)], newline)
	line = bytes.TrimSuffix(line, []byte("\r"))
	if len(line) == 0 {
		return "a line break"
	}
	return message.Quote(string(line))
}
