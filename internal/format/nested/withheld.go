package nested

import (
	"errors"
	"strings"
)

// The Python package converts a column only once it is asked for. Until then the column has an extension type
// whose name starts in one of these ways, and the error that names that type is the asking.
const (
	withheld       = "btrank.withheld"
	withheldScalar = withheld + ".scalar"
)

// isWithheld reports whether an error is about such a column, which no caller may then choose to do without.
func isWithheld(err error) bool {
	name, _ := errors.AsType[unsupportedError](err)
	return strings.HasPrefix(string(name), withheld)
}

func (f *Field) isNested() bool {
	return f.Kind != Scalar && !strings.HasPrefix(f.Type, withheldScalar)
}
