package jsondoc

import "reflect"

// zeroSeed is how the options, and so a result's Method.Seed, hold the seed 0. JSON has it as 0.
const zeroSeed = -1

// replaceSeed changes the Method.Seed of a document, if it has that field and the field is old.
func replaceSeed[T any](document *T, old, seed int64) {
	if method := reflect.ValueOf(document).Elem().FieldByName("Method"); method.Kind() == reflect.Struct {
		if field := method.FieldByName("Seed"); field.CanInt() && field.Int() == old {
			field.SetInt(seed)
		}
	}
}
