package rows

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
)

// Matches returns the columns that name could mean: those spelled exactly so, or else those that
// differ from it only in letter case, padding, spaces, hyphens and underscores.
func Matches(columns []string, name string) []string {
	matches := alike(columns, name)
	if slices.Contains(matches, name) {
		return slices.DeleteFunc(matches, func(column string) bool { return column != name })
	}
	return matches
}

func alike(columns []string, name string) []string {
	var matches []string
	folded := cell.Fold(name)
	for _, column := range columns {
		if column == name || folded != "" && cell.Fold(column) == folded {
			matches = append(matches, column)
		}
	}
	return matches
}

// Detect is [Table.Find] for a name that is guessed, not given: there, spelling "winner" exactly
// is no reason to prefer it to "Winner".
func (t *Table) Detect(name string) (string, error) {
	if matches := alike(t.Columns, name); len(matches) > 1 {
		return "", t.repeated(name, len(matches))
	}
	return t.Find(name)
}

func (t *Table) repeated(name string, columns int) error {
	return fmt.Errorf("%s: %d columns are called %s; rename or remove all but one",
		message.Printable(t.Name), columns, message.Quote(name))
}

// Has reports whether the header has a column that name could mean.
func (t *Table) Has(name string) bool { return len(Matches(t.Columns, name)) > 0 }

// Find returns the name under which to want the column that the user called name.
// A path that only the scan can confirm comes back as it is.
func (t *Table) Find(name string) (string, error) {
	matches := Matches(t.Columns, name)
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return "", t.repeated(name, len(matches))
	case t.Sparse || t.Nested && strings.Contains(name, "."):
		return name, nil
	}
	return "", t.Missing(name)
}

// Indexes returns the place in the header of each wanted column, or -1 for an optional one that is absent.
func (t *Table) Indexes(wants []Want) ([]int, error) {
	indexes := make([]int, len(wants))
	for i, want := range wants {
		indexes[i] = slices.Index(t.Columns, want.Name)
		if indexes[i] < 0 && !want.Optional {
			return nil, t.Missing(want.Name)
		}
	}
	return indexes, nil
}

// Missing returns the error for a column that the table lacks.
func (t *Table) Missing(name string) error {
	if err := t.CheckDecoded(t.Columns...); err != nil {
		return fmt.Errorf("no column is called %s, and in %w", message.Quote(name), err)
	}
	advice := cmp.Or(message.Suggest(name, t.Columns), "; it has "+message.List(t.Columns))
	return fmt.Errorf("%s has no column %s%s", message.Printable(t.Name), message.Quote(name), advice)
}
