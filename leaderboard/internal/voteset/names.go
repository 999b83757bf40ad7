package voteset

// names numbers the values that some vote has. It forgets a value when its last vote goes, and reuses the number.
type names[T comparable] struct {
	ids    map[T]int32
	values column[T] // by id; the zero value where the id is free
	uses   []int     // by id
	free   []int32
}

// acquire returns the id of a value, for one more use.
func (n *names[T]) acquire(value T) int32 {
	id, ok := n.ids[value]
	if !ok {
		id = n.add(value)
	}
	n.uses[id]++
	return id
}

func (n *names[T]) add(value T) int32 {
	id := int32(len(n.uses))
	if last := len(n.free) - 1; last >= 0 {
		id, n.free = n.free[last], n.free[:last]
	} else {
		n.uses = append(n.uses, 0)
	}
	if n.ids == nil {
		n.ids = map[T]int32{}
	}
	n.ids[value] = id
	n.values.set(int(id), value)
	return id
}

// release ends one use of an id.
func (n *names[T]) release(id int32) {
	n.uses[id]--
	if n.uses[id] == 0 {
		var none T
		delete(n.ids, n.value(id))
		n.values.set(int(id), none)
		n.free = append(n.free, id)
	}
}

func (n *names[T]) value(id int32) T { return *n.values.at(int(id)) }

// fit reports whether some distinct values would leave at most limit in all, or add none. The zero value takes no room.
func (n *names[T]) fit(limit int, values ...T) bool {
	var none T
	room := limit - len(n.ids)
	if room >= len(values) {
		return true
	}
	if _, ok := n.ids[none]; ok {
		room++
	}
	for _, value := range values {
		if _, ok := n.ids[value]; !ok && value != none {
			if room <= 0 {
				return false
			}
			room--
		}
	}
	return true
}
