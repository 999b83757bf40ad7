package jsonscan

import (
	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message/limit"
)

// survey is what the first records show.
type survey struct {
	columns     []string
	records     int
	sharesLines bool // two records start on one line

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

func takeSurvey(head []byte, whole bool, layout layout) survey {
	s := survey{spelling: map[string]*spelling{}, folds: map[string]*int{}, lastLine: -1}
	w := walker{parser: &parser{}, cutter: cutter{layout: layout, first: true}, commit: s.commit}
	w.record = func(i int) int {
		s.keys = s.keys[:0]
		return w.container(i, 0, func(key []byte, i int) int {
			if len(s.keys) <= limit.Columns {
				s.keys = append(s.keys, key)
			}
			return w.value(i, 1)
		})
	}
	w.reject = func(p place, err error) {
		s.records++
		if s.bad == nil {
			s.bad, s.badLine = err, p.line
		}
	}
	n, _ := w.cut(head, whole) // it leaves faults to the walk
	if layout == lines {
		w.walkLines(head[:n])
	} else {
		s.fatalLine, s.fatal = w.walkValues(head[:n])
	}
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
