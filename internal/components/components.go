// Package components finds the connected components of a graph.
package components

import "github.com/btrank/btrank/internal/lists"

// Label returns the component of each vertex, given the two ends of each edge. Components are numbered from 0, in
// the order of their first vertices. The method is union–find with path halving.
func Label(vertices int, a, b []int32) []int32 {
	// A forest in which every parent is lower than its child, so that each root is its component's first vertex.
	parent := lists.Indexes[int32](vertices)
	root := func(v int32) int32 {
		for parent[v] != v {
			parent[v] = parent[parent[v]]
			v = parent[v]
		}
		return v
	}
	for edge, trees := 0, vertices; edge < len(a) && trees > 1; edge++ {
		if x, y := root(a[edge]), root(b[edge]); x != y {
			parent[max(x, y)] = min(x, y)
			trees--
		}
	}
	label, count := make([]int32, vertices), int32(0)
	for v, p := range parent {
		if int(p) == v {
			label[v] = count
			count++
		} else {
			label[v] = label[p]
		}
	}
	return label
}
