package jsonscan

import (
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
)

// list is the place in each record of a list whose elements are the rows. A column is a field of the elements,
// or else one of the record around them. It is never both, so a field that one element lacks stays empty.
type list struct {
	path     string
	numbered bool // the file is one record, so positions count the elements
}

// survey has a walker survey the elements of the list too.
func (l *list) survey(s *survey, w *walker) {
	s.elements = new(newSurvey())
	finder := newPicker([]rows.Want{{Name: l.path}})
	w.record = func(i int) int {
		finder.data = w.data
		finder.record(i) // a fault shows below too
		return s.readKeys(w.parser, i)
	}
	w.commit = func(p place) {
		s.commit(p)
		found := finder.picks[0]
		if !isList(w.data[found.start:found.end]) {
			return
		}
		s.hasList = true
		w.container(found.start, 0, func(_ []byte, i int) int {
			if w.at(i) != '{' {
				return w.value(i, 0)
			}
			end := s.elements.readKeys(w.parser, i)
			s.elements.commit(p)
			return end
		})
	}
}

// takeListColumns puts the keys of the elements before those of the records.
func (f *file) takeListColumns(s *survey) error {
	name, path := message.Printable(f.table.Name), message.Quote(f.list.path)
	switch {
	case !s.hasList:
		return option.Errorf("%s has no list at %s, which {Records} names; its fields are %s, and one inside "+
			"another is named by its dotted path", name, path, message.List(s.columns))
	case len(s.elements.columns) == 0:
		return option.Errorf("%s is %w: the list %s holds no objects with fields", name, rows.ErrEmpty, path)
	}
	inner := s.elements.columns
	f.table.Outer = slices.DeleteFunc(s.columns, func(key string) bool {
		return len(rows.Matches(inner, key)) > 0 || cell.Fold(key) == cell.Fold(f.list.path)
	})
	f.table.Columns, f.table.FromList = slices.Concat(inner, f.table.Outer), true
	if f.list.numbered {
		f.table.Unit, f.countsRecords = "row", true
	}
	return nil
}

// listReader is one worker's state for reading the elements.
type listReader struct {
	outer  picker      // picks the outer columns from a record, and last the list
	places []int       // by column: its place among those picks, or -1 for a field of the elements
	spans  []rows.Span // of those picks, in the worker's cells
}

// readLists has a worker's picker read elements, and another read the records around them.
func (w *worker) readLists() {
	path := w.file.list.path
	l := &listReader{}
	var outer []rows.Want
	inner := make([]rows.Want, len(w.wants))
	for i, want := range w.wants {
		field, _, _ := strings.Cut(want.Name, ".")
		rest, inList := strings.CutPrefix(want.Name, path+".")
		isOuter := len(rows.Matches(w.file.table.Outer, field))+len(rows.Matches(w.file.table.Outer, want.Name)) > 0
		if isOuter && !inList {
			l.places, outer = append(l.places, len(outer)), append(outer, want)
		} else {
			l.places, inner[i] = append(l.places, -1), rows.Want{Name: rest}
		}
	}
	l.outer, w.picker = newPicker(append(outer, rows.Want{Name: path})), newPicker(inner)
	l.spans = make([]rows.Span, len(outer))
	w.walker.parser, w.walker.record = &l.outer.parser, l.outer.record
	w.walker.commit = func(p place) { w.commitList(l, p) }
}

// commitList adds a row for each element of the list in the record that has just been read.
func (w *worker) commitList(l *listReader, p place) {
	found := l.outer.picks[len(l.spans)]
	switch value := w.chunk[found.start:found.end]; {
	case found.end == 0 || isNull(value):
		return
	case found.twice:
		w.reject(p, repeatedKey(w.file.list.path))
		return
	case !isList(value):
		w.reject(p, &cell.Fault{Cause: "not a list", Advice: option.Textf("{Records} leads to %s", excerpt(value))})
		return
	}
	for column, at := range l.places {
		if at >= 0 && l.outer.picks[at].twice {
			w.reject(p, repeatedKey(w.wants[column].Name))
			return
		} else if at >= 0 {
			l.spans[at] = w.span(column, &l.outer.picks[at])
		}
	}

	w.picker.data = l.outer.data
	w.picker.container(found.start, 0, func(_ []byte, i int) (end int) {
		before := w.batch.Len
		if w.picker.at(i) == '{' {
			end = w.picker.record(i)
			w.commit(p)
		} else {
			end = w.picker.value(i, 0)
			w.reject(p, notAnObject(w.chunk[i:end]))
		}
		for column, at := range l.places {
			if at >= 0 && w.batch.Len > before {
				w.spans[column][before] = l.spans[at]
			}
		}
		if w.file.list.numbered {
			p.record++
		}
		return end
	})
}
