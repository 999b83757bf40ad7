package votes

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message/usage"
)

// Naming applies Rename and Exclude. It is safe for concurrent use.
type Naming struct {
	exclude map[string]bool
	rename  map[string]string

	mu    sync.Mutex
	unmet map[string]bool
}

// NewNaming checks the names to exclude, and the map from old spellings to new.
func NewNaming(exclude []string, rename map[string]string) (*Naming, error) {
	n := &Naming{exclude: map[string]bool{}, rename: map[string]string{}, unmet: map[string]bool{}}
	for _, name := range exclude {
		n.exclude[cell.Clean(name)], n.unmet[cell.Clean(name)] = true, true
	}
	for old, name := range rename {
		old, name = cell.Clean(old), cell.Clean(name)
		if old == "" || name == "" {
			return nil, usage.Errorf("{Rename} needs two names, as OLD=NEW")
		}
		n.rename[old], n.unmet[old] = name, true
	}
	return n, nil
}

// Renamed returns a clean name after renaming.
func (n *Naming) Renamed(name string) string { return cmp.Or(n.rename[name], name) }

// Model is Renamed for a model that the input has. It returns false if either spelling is excluded.
func (n *Naming) Model(name string) (renamed string, kept bool) {
	renamed, isRenamed := n.rename[name]
	if !isRenamed && !n.exclude[name] {
		return name, true
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.unmet, name)
	renamed = cmp.Or(renamed, name)
	if n.exclude[renamed] {
		delete(n.unmet, renamed)
	}
	return renamed, !n.exclude[name] && !n.exclude[renamed]
}

// Unmet returns, sorted, the names to exclude or rename that Model has not been given.
func (n *Naming) Unmet() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Sorted(maps.Keys(n.unmet))
}
