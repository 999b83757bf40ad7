package reading

import (
	"encoding/json"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
)

// Renamings gives the new name of each old one. It is saved as a list of OLD=NEW.
type Renamings map[string]string

// List returns each as OLD=NEW, sorted.
func (r Renamings) List() []string { return message.Assignments(r) }

// MarshalJSON writes what [Renamings.List] returns.
func (r Renamings) MarshalJSON() ([]byte, error) { return json.Marshal(r.List()) }

// UnmarshalJSON reads what [Renamings.MarshalJSON] writes.
func (r *Renamings) UnmarshalJSON(data []byte) error {
	var list []string
	err := json.Unmarshal(data, &list)
	*r = Renamings{}
	for _, renaming := range list {
		old, name, _ := strings.Cut(renaming, "=")
		(*r)[cell.Clean(old)] = cell.Clean(name)
	}
	return err
}

// With returns both sets, with clean names, in a new map. It is nil if they are empty.
func (r Renamings) With(other Renamings) Renamings {
	if len(r)+len(other) == 0 {
		return nil
	}
	both := Renamings{}
	for _, renamings := range []Renamings{r, other} {
		for old, name := range renamings {
			both[cell.Clean(old)] = cell.Clean(name)
		}
	}
	return both
}
