package cell

import "github.com/btrank/btrank/internal/cell/normal"

// Clean returns a cell as a name. See [normal.Clean].
func Clean(text string) string { return normal.Clean(text) }

// Fold returns the form in which headers and labels are compared. See [normal.Fold].
func Fold(text string) string { return normal.Fold(text) }
