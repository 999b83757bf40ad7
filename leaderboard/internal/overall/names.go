package overall

import (
	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
)

// CleanNames returns the distinct names of some models, sorted and spelled as a board spells them.
func CleanNames(names []string) []string {
	clean := make([]string, len(names))
	for i, name := range names {
		clean[i] = cell.Clean(name)
	}
	return message.SortedSet(clean)
}
