package live

import (
	"maps"
	"slices"
)

// roster is what has been said of the models. It never changes once an arena holds it, so that moments can share it.
type roster struct {
	renames map[string]string // without cycles
	retired map[string]bool   // by the name that was given; false for a model that was entered
	known   map[string]bool   // the present names of those
}

func (r *roster) clone() *roster {
	clone := &roster{renames: map[string]string{}, retired: map[string]bool{}}
	maps.Copy(clone.renames, r.renames)
	maps.Copy(clone.retired, r.retired)
	return clone
}

// equal reports whether two rosters say the same.
func (r *roster) equal(other *roster) bool {
	return maps.Equal(r.renames, other.renames) && maps.Equal(r.retired, other.retired)
}

// index completes a roster after a change.
func (r *roster) index() {
	r.known = map[string]bool{}
	for name := range r.retired {
		r.known[r.present(name)] = true
	}
}

// present returns the name that a model has after every rename.
func (r *roster) present(name string) string {
	for r.renames[name] != "" {
		name = r.renames[name]
	}
	return name
}

// rename points one name at another. If that one leads back, it comes to stand for itself.
func (r *roster) rename(from, to string) {
	r.renames[from] = to
	for name := to; name != ""; name = r.renames[name] {
		if name == from {
			delete(r.renames, to)
			return
		}
	}
}

// standing says whether each model is retired, by its present name, given the names that have votes.
// What was said under the present name decides. Otherwise a model is retired if all its former names are.
func (r *roster) standing(voted []string) map[string]bool {
	retired := map[string]bool{}
	for _, name := range slices.AppendSeq(slices.Clone(voted), maps.Keys(r.retired)) {
		model := r.present(name)
		if said, ok := r.retired[model]; ok {
			retired[model] = said
		} else if others, ok := retired[model]; !ok || others {
			retired[model] = r.retired[name]
		}
	}
	return retired
}
