package votes

import (
	"cmp"
	"encoding/binary"
	"strings"

	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/tally"
)

// Slice is all the rows, or those with one value in one dimension.
type Slice struct {
	order            int // of the dimension, from 1; 0 is overall
	Dimension, Value string
}

// Compare orders slices as results list them: overall, then by dimension as given, then by value.
func (s Slice) Compare(other Slice) int {
	return cmp.Or(s.order-other.order, strings.Compare(s.Value, other.Value))
}

// Place stands for the set of slices that a row is in.
type Place int32

// Slicer sorts rows into slices, for a payload that keeps them in no tally. It is not safe for concurrent use.
type Slicer struct {
	needs   Needs
	slices  tally.Interner[Slice]
	places  map[string]Place
	members [][]Slice // by place
	lacks   [][]int   // by place, the dimensions in which it has no value
	key     []byte
}

// NewSlicer returns a slicer for the reader's dimensions.
func (r *Reader) NewSlicer() *Slicer { return &Slicer{needs: r.needs, places: map[string]Place{}} }

// Place returns the place of a row that is being delivered. It is in a slice if both sides have its value.
func (s *Slicer) Place(p *Part, row int) (Place, error) {
	const noValue, sidesDiffer = -1, -2
	s.key = s.key[:0]
	for i, dimension := range s.needs.By {
		var tag tally.Tag
		if tags := p.Votes.Tags[i]; tags != nil {
			tag = p.Tags[i].Values[tags[row]]
		}
		var id int32
		switch {
		case !tag.A.Complete() || !tag.B.Complete():
			id = noValue
		case tag.A != tag.B:
			id = sidesDiffer
		default:
			id = s.slices.ID(Slice{i + 1, tally.DimensionName(dimension), tag.A.String()})
		}
		if id >= limit.Boards {
			return 0, tally.ErrTooManyBoards(dimension)
		}
		s.key = binary.LittleEndian.AppendUint32(s.key, uint32(id))
	}
	if place, ok := s.places[string(s.key)]; ok {
		return place, nil
	}

	members, lacks := []Slice{{0, "overall", "all"}}, []int{}
	for i := range s.needs.By {
		if id := int32(binary.LittleEndian.Uint32(s.key[4*i:])); id >= 0 {
			members = append(members, s.slices.Values[id])
		} else if id == noValue {
			lacks = append(lacks, i)
		}
	}
	place := Place(len(s.members))
	s.places[string(s.key)] = place
	s.members, s.lacks = append(s.members, members), append(s.lacks, lacks)
	return place, nil
}

// Slices returns the slices of a place, overall first.
func (s *Slicer) Slices(place Place) []Slice { return s.members[place] }

// Warnings returns the warnings of every dimension, given how many of noun each place holds.
func (s *Slicer) Warnings(counts map[Place]int64, noun string) []Warning {
	found := make([]Coverage, len(s.needs.By))
	for place, count := range counts {
		for _, i := range s.lacks[place] {
			found[i].Missing += count
		}
	}
	for _, slice := range s.slices.Values {
		found[slice.order-1].Values = append(found[slice.order-1].Values, slice.Value)
	}
	var warnings []Warning
	for i, dimension := range s.needs.By {
		warnings = append(warnings, found[i].Warnings(tally.DimensionName(dimension), noun, !s.needs.Optional)...)
	}
	return warnings
}
