package ipc

import (
	"math"
	"strconv"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/btrank/btrank/internal/format/nested"
)

// formatter appends the text of value i.
type formatter func(dst []byte, i int) []byte

// formatterOf returns the formatter of an array of scalars, or else nil.
func formatterOf(values arrow.Array, field *nested.Field) formatter {
	if a, ok := values.(*array.FixedSizeBinary); ok && field.Extension.Name == "arrow.uuid" {
		return func(dst []byte, i int) []byte { return nested.AppendUUID(dst, a.Value(i)) }
	}
	meaning := field.Meaning
	if meaning == nil {
		meaning = nested.Digits
	}
	switch a := values.(type) {
	case interface{ Value(int) string }:
		return func(dst []byte, i int) []byte { return append(dst, a.Value(i)...) }
	case interface{ Value(int) []byte }:
		return func(dst []byte, i int) []byte { return append(dst, a.Value(i)...) }
	case *array.Boolean:
		return func(dst []byte, i int) []byte { return strconv.AppendBool(dst, a.Value(i)) }
	case *array.Int8:
		return integers(a.Value, meaning)
	case *array.Int16:
		return integers(a.Value, meaning)
	case *array.Int32:
		return integers(a.Value, meaning)
	case *array.Int64:
		return integers(a.Value, meaning)
	case *array.Duration: // a count of its unit, as in Parquet
		return integers(a.Value, meaning)
	case *array.Uint8:
		return integers(a.Value, meaning)
	case *array.Uint16:
		return integers(a.Value, meaning)
	case *array.Uint32:
		return integers(a.Value, meaning)
	case *array.Uint64:
		if field.Meaning != nil {
			return integers(func(i int) int64 { return int64(min(a.Value(i), math.MaxInt64)) }, meaning)
		}
		return func(dst []byte, i int) []byte { return strconv.AppendUint(dst, a.Value(i), 10) }
	case *array.Float16:
		return func(dst []byte, i int) []byte { return nested.AppendHalf(dst, a.Value(i).Uint16()) }
	case *array.Float32:
		return func(dst []byte, i int) []byte { return nested.AppendFloat(dst, a.Value(i)) }
	case *array.Float64:
		return func(dst []byte, i int) []byte { return nested.AppendFloat(dst, a.Value(i)) }
	case *array.Decimal128:
		return func(dst []byte, i int) []byte { return nested.AppendDecimal(dst, a.Value(i).BigInt(), scaleOf(a)) }
	case *array.Decimal256:
		return func(dst []byte, i int) []byte { return nested.AppendDecimal(dst, a.Value(i).BigInt(), scaleOf(a)) }
	case *array.Date32:
		return integers(a.Value, nested.Dates(nested.Day))
	case *array.Date64:
		return integers(a.Value, nested.Dates(time.Millisecond))
	case *array.Time32:
		return integers(a.Value, nested.Clocks(unitOf(a)))
	case *array.Time64:
		return integers(a.Value, nested.Clocks(unitOf(a)))
	case *array.Timestamp:
		return integers(a.Value, nested.Timestamps(unitOf(a), a.DataType().(*arrow.TimestampType).TimeZone != ""))
	}
	return nil
}

// integer is a type of which int64 holds every value.
type integer interface {
	int8 | int16 | ~int32 | ~int64 | uint8 | uint16 | uint32
}

func integers[T integer](value func(int) T, meaning nested.Meaning) formatter {
	return func(dst []byte, i int) []byte { return meaning(dst, int64(value(i))) }
}

func scaleOf(decimals arrow.Array) int {
	return int(decimals.DataType().(arrow.DecimalType).GetScale())
}

func unitOf(times arrow.Array) time.Duration {
	return times.DataType().(arrow.TemporalWithUnit).TimeUnit().Multiplier()
}
