package jsonscan

import (
	"math"
	"strconv"

	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/rows"
)

// picker finds the wanted values of a record in the one pass that checks it.
type picker struct {
	parser
	root  *node
	picks []pick // by column
	name  []byte // scratch for a key or an index
}

// pick is the place of a wanted value. The zero pick is a value that is absent.
type pick struct {
	start, end int
	cost       int
	escaped    bool // if it is a string, it has a backslash
	twice      bool
}

func newPicker(wants []rows.Want) picker {
	targets := make([]target, len(wants))
	for i, want := range wants {
		targets[i] = target{column: i, rest: want.Name}
	}
	root := &node{below: targets, children: map[string]*node{}}
	return picker{root: root, picks: make([]pick, len(wants))}
}

// record fills picks from the object at position i.
func (p *picker) record(i int) int {
	clear(p.picks)
	return p.object(i, 0, p.root)
}

// visit is [parser.value] at the place n.
func (p *picker) visit(i, depth int, n *node) (end int) {
	switch first := p.at(i); {
	case first == '"':
		end = p.text(i)
	case n == nil || n.below == nil || first != '{' && first != '[':
		end = p.value(i, depth)
	case first == '{' && n.last == nil:
		end = p.object(i, depth, n)
	default:
		end = p.numbered(i, depth, n)
	}
	if n != nil && end != failed {
		p.offer(n, i, end, p.escaped)
	}
	return end
}

// offer gives a value to the wants that end at n.
func (p *picker) offer(n *node, start, end int, escaped bool) {
	for i := range n.here {
		t := &n.here[i]
		switch held := &p.picks[t.column]; {
		case held.end == 0 || t.cost < held.cost:
			*held = pick{start: start, end: end, cost: t.cost, escaped: escaped}
		case t.cost == held.cost && held.start != start:
			held.twice = true
		}
	}
}

// object visits the members of an object. Records mostly have the same keys in the same order,
// so one comparison with the record before usually stands in for parsing and looking up a key.
func (p *picker) object(i, depth int, n *node) int {
	if depth >= limit.Nesting {
		return p.fail(i, "")
	}
	for position := 0; ; position++ {
		var child *node
		if position < len(n.order) && p.follows(i, n.order[position].lead) {
			child, i = n.order[position].node, i+len(n.order[position].lead)
		} else {
			start, delimiter := i, p.space(i)
			i = p.space(delimiter + 1)
			switch {
			case position > 0 && p.at(delimiter) == '}':
				return delimiter + 1
			case position == 0 && p.at(i) == '}':
				return i + 1
			case position > 0 && p.at(delimiter) != ',':
				return p.fail(delimiter, "a comma or }")
			}
			key, value := p.key(i)
			if value == failed {
				return failed
			}
			child, i = n.child(p.unquoted(key)), value
			n.remember(position, p.data[start:i], child)
		}
		// Most values are short strings, which are worth sparing the calls.
		if p.at(i) == '"' {
			if end := skipPlain(p.data[:cap(p.data)], i+1); p.at(end) == '"' {
				if child != nil {
					p.offer(child, i, end+1, false)
				}
				i = end + 1
				continue
			}
		}
		i = p.visit(p.space(i), depth+1, child)
		if i == failed {
			return failed
		}
	}
}

func (p *picker) follows(i int, lead []byte) bool {
	return len(lead) <= len(p.data)-i && string(p.data[i:i+len(lead)]) == string(lead)
}

func (p *picker) unquoted(key []byte) []byte {
	p.name = unescape(p.name[:0], key[1:len(key)-1])
	return p.name
}

// numbered visits the items of a list, or of an object whose highest-numbered key is wanted.
func (p *picker) numbered(start, depth int, n *node) int {
	index, highest := int64(-1), int64(math.MinInt64)
	return p.container(start, depth, func(key []byte, i int) int {
		index++
		number, isNumber := index, true
		if key != nil {
			// A dump that has been through a typed table has every round in every record, the absent ones as null.
			number, isNumber = keyNumber(p.unquoted(key))
			isNumber = isNumber && p.at(i) != 'n' && p.at(i) != 'N'
		} else {
			p.name = strconv.AppendInt(p.name[:0], index, 10)
		}
		child := n.child(p.name)
		if n.last == nil || !isNumber || number < highest {
			return p.visit(i, depth+1, child)
		}
		if number > highest {
			highest = number
			p.forget(n.last.here, start)
			p.forget(n.last.below, start)
		}
		if child != nil && p.visit(i, depth+1, child) == failed {
			return failed
		}
		return p.visit(i, depth+1, n.last)
	})
}

// forget drops what was picked for targets since position start, from an item that was not the last after all.
func (p *picker) forget(targets []target, start int) {
	for _, t := range targets {
		if p.picks[t.column].start > start {
			p.picks[t.column] = pick{}
		}
	}
}
