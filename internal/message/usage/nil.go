package usage

import "reflect"

// IsNil reports whether an argument of an interface type is nil, or holds a nil pointer.
func IsNil(argument any) bool {
	value := reflect.ValueOf(argument)
	return !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil()
}
