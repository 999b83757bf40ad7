package tally

import (
	"maps"
	"math/bits"
	"slices"
)

// nearModels is how many models, at most, find their pairs in a table rather than a map.
const nearModels = 512

// pairIndex numbers the ordered pairs of models that have met. The zero pairIndex is empty.
type pairIndex struct {
	list [][2]int32 // by id

	side uint32  // a power of two
	near []int32 // side × side: id + 1, or 0
	far  map[[2]int32]int32
}

// nearID is the part of lookup that is small enough to inline. It returns -1 if the table lacks the pair.
func (p *pairIndex) nearID(a, b int32) int32 {
	if uint32(a|b) < p.side {
		return p.near[uint32(a)*p.side+uint32(b)] - 1
	}
	return -1
}

func (p *pairIndex) lookup(a, b int32) (int32, bool) {
	if a|b < nearModels {
		id := p.nearID(a, b)
		return id, id >= 0
	}
	id, ok := p.far[[2]int32{a, b}]
	return id, ok
}

// id returns the id of a pair, giving it the next one if it is new.
func (p *pairIndex) id(a, b int32) int32 {
	id, ok := p.lookup(a, b)
	if ok {
		return id
	}
	id, p.list = int32(len(p.list)), append(roomy(p.list, len(p.list)+1), [2]int32{a, b})
	switch {
	case a|b >= nearModels:
		if p.far == nil {
			p.far = map[[2]int32]int32{}
		}
		p.far[[2]int32{a, b}] = id
	case uint32(a|b) < p.side:
		p.near[uint32(a)*p.side+uint32(b)] = id + 1
	default:
		p.widen(1 << bits.Len32(uint32(a|b|15)))
	}
	return id
}

func (p *pairIndex) widen(side uint32) {
	p.side, p.near = side, make([]int32, side*side)
	for id, pair := range p.list {
		if uint32(pair[0]|pair[1]) < side {
			p.near[uint32(pair[0])*side+uint32(pair[1])] = int32(id) + 1
		}
	}
}

func (p *pairIndex) clone() pairIndex {
	return pairIndex{slices.Clone(p.list), p.side, slices.Clone(p.near), maps.Clone(p.far)}
}
