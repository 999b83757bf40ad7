package jsonscan

import (
	"strconv"
	"strings"

	"github.com/btrank/btrank/internal/cell"
)

const (
	lastStep = "@last"

	// Of several ways to read a path, the one of least cost wins: the one with the fewest steps, so
	// that a key with dots in it beats nesting, and then the one with the fewest keys spelled otherwise.
	stepCost = 1 << 16
	foldCost = 1

	// Objects keyed by ids would make a node's memory follow the rows.
	rememberedKeys  = 4096
	rememberedOrder = 256
	rememberedBytes = 256
)

// node is a place in a record where something is wanted. A nil node wants nothing.
// Nodes are made as keys are met, so each worker has its own.
type node struct {
	here  []target // the wants that end here
	below []target // the wants that go on
	last  *node    // where @last leads

	children map[string]*node
	order    []member // the members of the last object met here, which the next is likely to share
}

// target is a want on its way down.
type target struct {
	column int
	rest   string // the path that remains
	cost   int
}

// member is the text that leads up to a value: the comma or brace, the key and the colon.
type member struct {
	lead []byte
	node *node
}

func newNode(here, below []target) *node {
	if here == nil && below == nil {
		return nil
	}
	n := &node{here: here, below: below, children: map[string]*node{}}
	n.last = n.follow(func(step string) (int, bool) { return 0, step == lastStep })
	return n
}

// child returns the node under a key or a list index.
func (n *node) child(key []byte) *node {
	child, ok := n.children[string(key)]
	if ok {
		return child
	}
	name := string(key)
	folded := cell.Fold(name)
	child = n.follow(func(step string) (int, bool) {
		if step == name {
			return 0, true
		}
		return foldCost, folded != "" && cell.Fold(step) == folded
	})
	if len(n.children) < rememberedKeys && len(key) <= rememberedBytes {
		n.children[name] = child
	}
	return child
}

// follow returns the node of the wants whose next step, of one part or several, matches.
func (n *node) follow(match func(step string) (cost int, ok bool)) *node {
	var here, below []target
	for _, t := range n.below {
		for end := range len(t.rest) + 1 {
			if end < len(t.rest) && t.rest[end] != '.' {
				continue
			}
			cost, ok := match(t.rest[:end])
			next := target{t.column, strings.TrimPrefix(t.rest[end:], "."), t.cost + stepCost + cost}
			if ok && end == len(t.rest) {
				here = append(here, next)
			} else if ok {
				below = append(below, next)
			}
		}
	}
	return newNode(here, below)
}

func (n *node) remember(position int, lead []byte, child *node) {
	if position > len(n.order) || position >= rememberedOrder || len(lead) > rememberedBytes {
		return
	}
	if position == len(n.order) {
		n.order = append(n.order, member{})
	}
	n.order[position] = member{append(n.order[position].lead[:0], lead...), child}
}

// keyNumber returns the number that a key such as "12" spells.
func keyNumber(key []byte) (int64, bool) {
	if len(key) == 0 || !isDigit(key[len(key)-1]) {
		return 0, false
	}
	number, err := strconv.ParseInt(string(key), 10, 64)
	return number, err == nil
}
