package tally

import (
	"slices"
	"strings"
)

// FileColumn stands, among dimensions, for the base name of the file that a vote was read from.
const FileColumn = "@file"

// IsByFile reports whether a dimension is [FileColumn], or is crossed with it.
func IsByFile(dimension string) bool { return slices.Contains(Crossed(dimension), FileColumn) }

// DimensionName returns what results call a dimension: "file" for "@file", and otherwise what the user wrote.
func DimensionName(dimension string) string {
	if !IsByFile(dimension) {
		return dimension
	}
	parts := Crossed(dimension)
	parts[slices.Index(parts, FileColumn)] = "file"
	return strings.Join(parts, "+")
}
