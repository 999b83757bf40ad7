package header

import (
	"slices"
	"sync"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/rows"
)

var anotherHeader = &cell.Fault{
	Cause:  "a second header with other columns",
	Advice: "tables were joined end to end; give them as separate files",
	Fatal:  true,
}

// Repeats recognizes a header among the data, as cat leaves one. It is safe for concurrent use.
type Repeats struct {
	names  []string
	folded []string // the header, without empty names at its end
	known  map[string]bool

	mu   sync.Mutex // a hint need not be safe for concurrent use
	hint rows.Hint
}

// NewRepeats looks for repeats of the given header.
func NewRepeats(names []string, hint rows.Hint) *Repeats {
	folded := fold(names)
	known := lists.Set(folded)
	delete(known, "")
	return &Repeats{names: names, folded: folded, known: known, hint: hint}
}

// Knows reports whether a cell is one of the header's names.
func (r *Repeats) Knows(text string) bool { return r.known[cell.Fold(text)] }

// Check reports whether a row repeats the header. A different header is a fatal fault,
// since the rows below it would be read under the wrong names.
func (r *Repeats) Check(cells []string) (repeat bool, fault *cell.Fault) {
	// Under raters called A and B, or 0, 1 and 2, a row of labels can spell the header.
	if !slices.ContainsFunc(r.folded, func(name string) bool { return len(name) > 1 }) {
		return false, nil
	}
	folded := fold(cells)
	if slices.Equal(folded, r.folded) {
		return true, nil
	}
	shared := map[string]bool{}
	for _, name := range folded {
		if r.known[name] {
			shared[name] = true
		}
	}
	if len(shared) < 2 || len(shared) == 2 && len(r.known) > 2 && !r.movesTwoNames(cells) {
		return false, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(shared) == len(r.known) || r.hint.IsHeader != nil && r.hint.IsHeader(cells) {
		return false, anotherHeader
	}
	return false, nil
}

// movesTwoNames is the test for a row with just two of the names, which proves little: labels such as
// model_a are also the names of columns, and models A and B may stand under columns a and b.
func (r *Repeats) movesTwoNames(cells []string) bool {
	if len(r.known) > 3 {
		return false
	}
	exact, moved := 0, false
	for i, cell := range cells {
		if at := slices.Index(r.names, cell); at >= 0 && cell != "" {
			exact, moved = exact+1, moved || at != i
		}
	}
	return exact == 2 && moved
}

func fold(cells []string) []string {
	folded := lists.Map(cells, cell.Fold)
	for len(folded) > 0 && folded[len(folded)-1] == "" {
		folded = folded[:len(folded)-1]
	}
	return folded
}
