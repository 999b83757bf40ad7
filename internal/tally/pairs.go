package tally

import (
	"math/bits"
	"slices"
)

// nearModels is how many models, at most, find their pairs in a table rather than by their hash.
const nearModels = 512

// pairIndex numbers the ordered pairs of models that have met. The zero pairIndex is empty.
type pairIndex struct {
	all Interner[[2]int32]

	side uint32  // a power of two
	near []int32 // side × side: id + 1, or 0 until it is asked for
}

// nearID is the part of id that is small enough to inline. It returns -1 if the table lacks the pair.
func (p *pairIndex) nearID(a, b int32) int32 {
	if uint32(a|b) < p.side {
		return p.near[uint32(a)*p.side+uint32(b)] - 1
	}
	return -1
}

func (p *pairIndex) lookup(a, b int32) (int32, bool) { return p.all.Lookup([2]int32{a, b}) }

// id returns the id of a pair, giving it the next one if it is new.
func (p *pairIndex) id(a, b int32) int32 {
	id := p.all.ID([2]int32{a, b})
	if a|b < nearModels {
		if uint32(a|b) >= p.side {
			p.side = 1 << bits.Len32(uint32(a|b|15))
			p.near = make([]int32, p.side*p.side)
		}
		p.near[uint32(a)*p.side+uint32(b)] = id + 1
	}
	return id
}

// setIDs is id for each of many pairs.
func (p *pairIndex) setIDs(ids, a, b []int32) {
	ids, b = ids[:len(a)], b[:len(a)]
	for i := range a {
		ids[i] = p.nearID(a[i], b[i])
		if ids[i] < 0 {
			ids[i] = p.id(a[i], b[i])
		}
	}
}

func (p *pairIndex) clone() pairIndex { return pairIndex{p.all.Clone(), p.side, slices.Clone(p.near)} }
