package tally

import (
	"hash/maphash"
	"slices"
)

// Interner numbers distinct values from 0, in the order of their arrival. The zero Interner is empty.
//
// It has a hash table of its own because a map would hold each value twice, and there may be millions of pairs.
type Interner[T comparable] struct {
	Values []T // by id
	slots  slots
}

// slots is a hash table with open addressing. Their number is a power of two.
type slots []slot

// slot holds the hash of a value and its id + 1, or zeros.
type slot struct {
	hash uint32
	id   int32
}

// hashSeed is random, so that no file can be made to collide.
var hashSeed = maphash.MakeSeed()

func hashOf[T comparable](value T) uint32 { return uint32(maphash.Comparable(hashSeed, value)) }

// ID returns the id of value, giving it the next one if it is new.
func (n *Interner[T]) ID(value T) int32 {
	n.slots = n.slots.withRoom(len(n.Values))
	hash := hashOf(value)
	found := n.find(value, hash)
	if found.id == 0 {
		n.Values = append(reserve(n.Values, len(n.Values)+1), value)
		*found = slot{hash, int32(len(n.Values))}
	}
	return found.id - 1
}

// Lookup returns the id of value, if it has one.
func (n *Interner[T]) Lookup(value T) (int32, bool) {
	if len(n.slots) == 0 {
		return 0, false
	}
	id := n.find(value, hashOf(value)).id
	return max(id-1, 0), id > 0
}

// find returns the slot of a value, or the free one that it would take.
func (n *Interner[T]) find(value T, hash uint32) *slot {
	for at := hash; ; at++ {
		s := n.slots.at(at)
		if s.id == 0 || s.hash == hash && n.Values[s.id-1] == value {
			return s
		}
	}
}

func (s slots) at(hash uint32) *slot { return &s[hash&uint32(len(s)-1)] }

// withRoom returns slots that are under two thirds full, given how many are taken.
func (s slots) withRoom(taken int) slots {
	if 3*taken < 2*len(s) {
		return s
	}
	return s.doubled()
}

func (s slots) doubled() slots {
	grown := make(slots, max(2*len(s), 8))
	clear(grown) // a fresh page that is read before it is written faults twice, and then interrupts every core
	for _, old := range s {
		if old.id != 0 {
			at := old.hash
			for grown.at(at).id != 0 {
				at++
			}
			*grown.at(at) = old
		}
	}
	return grown
}

// HasRoom reports whether the new ones among some distinct values fit under a limit on their number.
func (n *Interner[T]) HasRoom(most int, values ...T) bool {
	room := max(most-len(n.Values), 0)
	for i := 0; room >= 0 && len(values)-i > room; i++ {
		if _, known := n.Lookup(values[i]); !known {
			room--
		}
	}
	return room >= 0
}

// Clone returns an independent copy.
func (n *Interner[T]) Clone() Interner[T] {
	return Interner[T]{slices.Clone(n.Values), slices.Clone(n.slots)}
}
