package jsonscan

import (
	"maps"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/rows"
)

// survey is what the first records show.
type survey struct {
	columns     []string
	records     int
	sharesLines bool // two records start on one line

	elements *survey // of the lists in the records, where those hold the rows
	hasList  bool    // some record has such a list

	bad, fatal         error // the first of each
	badLine, fatalLine int

	keys     [][]byte             // of the record in hand, in quotes
	spelling map[string]*spelling // by key in quotes
	folds    map[string]*int      // by folded key: the last record that had it
	lastLine int
}

// spelling is one way to write a key.
type spelling struct {
	name   string
	listed bool
	record *int // shared by the spellings that fold alike
}

func newSurvey() survey {
	return survey{spelling: map[string]*spelling{}, folds: map[string]*int{}, lastLine: -1}
}

func (s *survey) rows() int {
	if s.hasList {
		return s.elements.records
	}
	return s.records
}

// readKeys passes over the object at position i, and keeps its keys for [survey.commit].
func (s *survey) readKeys(p *parser, i int) int {
	s.keys = s.keys[:0]
	return p.container(i, 0, func(key []byte, i int) int {
		if len(s.keys) <= limit.Columns {
			s.keys = append(s.keys, key)
		}
		return p.value(i, 1)
	})
}

func takeSurvey(head []byte, whole bool, layout layout, list *list) survey {
	s := newSurvey()
	w := walker{parser: &parser{}, cutter: cutter{layout: layout, first: true}, commit: s.commit}
	w.record = func(i int) int { return s.readKeys(w.parser, i) }
	if list != nil {
		list.survey(&s, &w)
	}
	w.reject = func(p place, err error) {
		s.records++
		if s.bad == nil {
			s.bad, s.badLine = err, p.line
		}
	}
	s.fatalLine, s.fatal = w.walkSample(head, whole)
	return s
}

// commit lists the new keys of a record. Keys that differ only as "Winner" and "winner" do
// are one column, unless a record has both.
func (s *survey) commit(p place) {
	s.records++
	s.sharesLines, s.lastLine = s.sharesLines || p.line == s.lastLine, p.line
	for _, key := range s.keys {
		if len(s.columns) > limit.Columns {
			return
		}
		k := s.spelling[string(key)]
		if k == nil {
			k = &spelling{name: unquote(key)}
			folded := cell.Fold(k.name)
			if s.folds[folded] == nil {
				s.folds[folded] = new(int)
			}
			k.record, s.spelling[string(key)] = s.folds[folded], k
		}
		if !k.listed && (*k.record == 0 || *k.record == s.records) {
			k.listed, s.columns = true, append(s.columns, k.name)
		}
		*k.record = s.records
	}
}

// fields returns the keys of the objects at a path in the sample, sorted.
func (f *file) fields(path string) []string {
	head, whole, err := f.input.Peek(f.sampleSize)
	if err != nil || f.list != nil {
		return nil
	}
	keys := map[string]bool{}
	finder := newPicker([]rows.Want{{Name: path}})
	w := walker{parser: &finder.parser, cutter: cutter{layout: f.layout, first: true}, record: finder.record}
	w.reject = func(place, error) {}
	w.commit = func(place) {
		if value := w.data[finder.picks[0].start:finder.picks[0].end]; isObject(value) {
			for member := range eachItem(value) {
				keys[unquote(member.key)] = true
			}
		}
	}
	_, _ = w.walkSample(head, whole) // the scan reports any fault
	return slices.Sorted(maps.Keys(keys))
}

// walkSample walks the whole records at the start of a text.
func (w *walker) walkSample(head []byte, whole bool) (line int, err error) {
	n, _ := w.cut(head, whole) // it leaves faults to the walk
	return w.walk(head[:n])
}
