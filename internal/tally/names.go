package tally

import (
	"iter"
	"slices"
	"strings"
)

// Names is an [Interner] of strings for when there may be millions, as of voters. It holds no pointer for the
// collector to follow. The first name is the empty one.
type Names struct {
	text  strings.Builder
	ends  []int // by id
	slots slots
}

// NewNames returns only the empty name.
func NewNames() *Names {
	n := &Names{}
	n.ID("")
	return n
}

// Len returns the number of names.
func (n *Names) Len() int { return len(n.ends) }

// Name returns the name that has an id.
func (n *Names) Name(id int32) string {
	if id == 0 {
		return ""
	}
	return n.text.String()[n.ends[id-1]:n.ends[id]]
}

// All yields the names, by id.
func (n *Names) All() iter.Seq[string] {
	return func(yield func(string) bool) {
		for id := int32(0); int(id) < n.Len() && yield(n.Name(id)); {
			id++
		}
	}
}

// ID returns the id of a name, giving it the next one if it is new.
func (n *Names) ID(name string) int32 { return n.id(name, hashOf(name)) }

// IDs is ID for each of many names. It looks at the slots of several first, so that their cache misses overlap.
func (n *Names) IDs(names []string) []int32 {
	ids := make([]int32, 0, len(names))
	var hashes [64]uint32
	var seen [len(hashes)]slot
	for some := range slices.Chunk(names, len(hashes)) {
		for i, name := range some {
			hashes[i] = hashOf(name)
		}
		for i := range some {
			seen[i] = *n.slots.at(hashes[i])
		}
		for i, name := range some {
			if s := seen[i]; s.id != 0 && s.hash == hashes[i] && n.Name(s.id-1) == name {
				ids = append(ids, s.id-1)
			} else {
				ids = append(ids, n.id(name, hashes[i]))
			}
		}
	}
	return ids
}

func (n *Names) id(name string, hash uint32) int32 {
	n.slots = n.slots.withRoom(n.Len())
	found := n.find(name, hash)
	if found.id == 0 {
		n.text.Grow(len(name)) // which doubles
		n.text.WriteString(name)
		n.ends = append(reserve(n.ends, n.Len()+1), n.text.Len())
		*found = slot{hash, int32(n.Len())}
	}
	return found.id - 1
}

// Lookup returns the id of a name, if it has one.
func (n *Names) Lookup(name string) (int32, bool) {
	id := n.find(name, hashOf(name)).id
	return max(id-1, 0), id > 0
}

func (n *Names) find(name string, hash uint32) *slot {
	for at := hash; ; at++ {
		if s := n.slots.at(at); s.id == 0 || s.hash == hash && n.Name(s.id-1) == name {
			return s
		}
	}
}

// Clone returns an independent copy.
func (n *Names) Clone() *Names {
	clone := &Names{ends: slices.Clone(n.ends), slots: slices.Clone(n.slots)}
	clone.text.WriteString(n.text.String())
	return clone
}
