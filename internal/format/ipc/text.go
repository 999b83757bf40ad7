package ipc

import (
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
	switch a := values.(type) {
	case interface{ Value(int) string }:
		return func(dst []byte, i int) []byte { return append(dst, a.Value(i)...) }
	case interface{ Value(int) []byte }:
		return func(dst []byte, i int) []byte { return append(dst, a.Value(i)...) }
	case *array.Boolean:
		return func(dst []byte, i int) []byte { return strconv.AppendBool(dst, a.Value(i)) }
	case *array.Int8:
		return signed(a.Value)
	case *array.Int16:
		return signed(a.Value)
	case *array.Int32:
		return signed(a.Value)
	case *array.Int64:
		return signed(a.Value)
	case *array.Duration: // a count of its unit, as in Parquet
		return signed(a.Value)
	case *array.Uint8:
		return unsigned(a.Value)
	case *array.Uint16:
		return unsigned(a.Value)
	case *array.Uint32:
		return unsigned(a.Value)
	case *array.Uint64:
		return unsigned(a.Value)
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
		return func(dst []byte, i int) []byte { return nested.AppendDate(dst, int64(a.Value(i))) }
	case *array.Date64:
		return func(dst []byte, i int) []byte {
			return time.UnixMilli(int64(a.Value(i))).UTC().AppendFormat(dst, time.DateOnly)
		}
	case *array.Time32:
		return func(dst []byte, i int) []byte { return nested.AppendClock(dst, timeOf(a, int64(a.Value(i)))) }
	case *array.Time64:
		return func(dst []byte, i int) []byte { return nested.AppendClock(dst, timeOf(a, int64(a.Value(i)))) }
	case *array.Timestamp:
		zoned := a.DataType().(*arrow.TimestampType).TimeZone != ""
		return func(dst []byte, i int) []byte {
			return nested.AppendTimestamp(dst, timeOf(a, int64(a.Value(i))), zoned)
		}
	}
	return nil
}

// withMeaning returns the formatter of what the integers of digits stand for.
func withMeaning(digits formatter, meaning nested.Meaning) formatter {
	return func(dst []byte, i int) []byte {
		text := digits(dst, i)
		stored, _ := strconv.ParseInt(string(text[len(dst):]), 10, 64) // too large a number gives the largest
		return meaning(text[:len(dst)], stored)
	}
}

func signed[T ~int8 | ~int16 | ~int32 | ~int64](value func(int) T) formatter {
	return func(dst []byte, i int) []byte { return strconv.AppendInt(dst, int64(value(i)), 10) }
}

func unsigned[T uint8 | uint16 | uint32 | uint64](value func(int) T) formatter {
	return func(dst []byte, i int) []byte { return strconv.AppendUint(dst, uint64(value(i)), 10) }
}

func scaleOf(decimals arrow.Array) int {
	return int(decimals.DataType().(arrow.DecimalType).GetScale())
}

func timeOf(times arrow.Array, count int64) time.Time {
	return nested.Time(count, times.DataType().(arrow.TemporalWithUnit).TimeUnit().Multiplier())
}
