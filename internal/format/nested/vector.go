package nested

import (
	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/rows"
)

// Vector holds the values of one [Field] in a run of rows. The root has one value for each row.
type Vector interface {
	IsNull(i int) bool
	// Child returns the values of a child field. Those of a struct's children line up with its own.
	Child(child int) Vector
	// Span returns where the elements of list or map i stand in its children.
	Span(i int) (start, end int)
	// Text returns a scalar that is not null, valid until the next call.
	Text(i int) []byte
}

// Fill appends to column the cells that the path picks from rows start up to end.
func (p *Path) Fill(column *rows.Column, root Vector, start, end int) {
	confirmed := false
	for row := start; row < end; row++ {
		cell, found := p.Root.follow(root, row)
		confirmed = confirmed || found
		column.Append(cell)
	}
	if confirmed {
		p.unconfirmed.Store(false)
	}
}

// follow returns the cell that lies below value i, and whether the row has it, if only as a null.
func (s *Step) follow(values Vector, i int) (cell []byte, found bool) {
	for s != nil && !s.deadEnd {
		if values.IsNull(i) {
			return nil, s.Field.Kind == Scalar
		}
		if s.Field.Kind == Scalar {
			return values.Text(i), true
		}
		if s.whole {
			return s.appendJSON(nil, values, i), true
		}
		next := s.Next[0]
		switch {
		case s.Field.Kind == List:
			i = s.element(values, i)
		case s.Field.Kind == Map:
			i = s.entry(values, i)
		case s.last:
			next = s.lastField(values, i)
		}
		if i < 0 || next == nil {
			break
		}
		s, values = next, values.Child(next.Child)
	}
	return nil, false
}

func (s *Step) lastField(values Vector, i int) *Step {
	for _, next := range s.Next {
		if !values.Child(next.Child).IsNull(i) {
			return next
		}
	}
	return nil
}

// element returns the place of the wanted element of list i, or -1.
func (s *Step) element(lists Vector, i int) int {
	start, end := lists.Span(i)
	switch {
	case s.index >= end-start:
		return -1
	case s.last:
		return end - 1
	}
	return start + s.index
}

// entry returns the place of the wanted entry of map i, or -1. Of equal keys the later counts.
func (s *Step) entry(maps Vector, i int) int {
	start, end := maps.Span(i)
	keys := maps.Child(0)
	best, highest := -1, -1
	for j := end - 1; j >= start; j-- {
		if keys.IsNull(j) {
			continue
		}
		switch key := keys.Text(j); {
		case s.last:
			if n, numbered := number(string(key)); numbered && n > highest {
				best, highest = j, n
			}
		case string(key) == s.key:
			return j
		case best < 0 && s.folded != "" && cell.Fold(string(key)) == s.folded:
			best = j
		}
	}
	return best
}

// Recoder gives the entries of a file's dictionary their codes in a column, so that each text is hashed
// once and not once for each row. The zero Recoder has no entries.
type Recoder struct {
	codes []uint32 // code + 1, or 0 for an entry that no row has used
	epoch int
}

// Reset starts on a dictionary of the given size.
func (r *Recoder) Reset(size int) { r.codes = append(r.codes[:0], make([]uint32, size)...) }

// Recode replaces each entry's number by its code in column.
func (r *Recoder) Recode(entries []uint32, column *rows.Column, text func(entry int) []byte) error {
	if r.epoch != column.Epoch() {
		clear(r.codes)
		r.epoch = column.Epoch()
	}
	codes := r.codes
	for i, entry := range entries {
		if uint(entry) >= uint(len(codes)) {
			return ErrIndex
		}
		if codes[entry] == 0 {
			codes[entry] = column.Intern(text(int(entry))) + 1
		}
		entries[i] = codes[entry] - 1
	}
	return nil
}
