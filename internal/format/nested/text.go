package nested

import (
	"encoding/hex"
	"math"
	"math/big"
	"reflect"
	"strconv"
	"strings"
	"time"
)

// MaxScale is the most decimal places that a decimal type can have.
const MaxScale = 76

// AppendFloat appends the shortest text that reads back as value.
// NaN, which pandas writes for a missing value, is the empty text.
func AppendFloat[T float32 | float64](dst []byte, value T) []byte {
	x, bits := float64(value), reflect.TypeFor[T]().Bits()
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return dst
	case x == 0:
		return append(dst, '0')
	case size < 1e-6 || size >= 1e21:
		return strconv.AppendFloat(dst, x, 'e', -1, bits)
	}
	return strconv.AppendFloat(dst, x, 'f', -1, bits)
}

// AppendHalf appends an IEEE 754 number of 16 bits.
func AppendHalf(dst []byte, bits uint16) []byte {
	exponent, fraction := int(bits>>10&0x1f), float64(bits&0x3ff)
	var x float64
	switch {
	case exponent == 0:
		x = math.Ldexp(fraction, -24)
	case exponent < 0x1f:
		x = math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		x = math.Inf(1)
	default:
		x = math.NaN()
	}
	if bits>>15 == 1 {
		x = -x
	}
	return AppendFloat(dst, float32(x))
}

// AppendDecimal appends unscaled ÷ 10^scale with all its decimal places.
func AppendDecimal(dst []byte, unscaled *big.Int, scale int) []byte {
	digits, negative := strings.CutPrefix(unscaled.String(), "-")
	if negative {
		dst = append(dst, '-')
	}
	if scale <= 0 {
		if unscaled.Sign() != 0 {
			digits += strings.Repeat("0", -scale)
		}
		return append(dst, digits...)
	}
	digits = strings.Repeat("0", max(0, scale+1-len(digits))) + digits
	point := len(digits) - scale
	return append(append(append(dst, digits[:point]...), '.'), digits[point:]...)
}

// Digits is the [Meaning] of a plain integer.
func Digits(dst []byte, n int64) []byte { return strconv.AppendInt(dst, n, 10) }

// Day is the unit in which most dates are counted.
const Day = 24 * time.Hour

// Dates is the meaning of a date that is stored as so many units after 1970.
func Dates(unit time.Duration) Meaning { return times(unit, time.DateOnly) }

// Clocks is the meaning of a time of day that is stored as so many units after midnight.
func Clocks(unit time.Duration) Meaning { return times(unit, "15:04:05.999999999") }

// Timestamps is the meaning of a time that is stored as so many units after 1970. See [AppendTimestamp].
func Timestamps(unit time.Duration, zoned bool) Meaning {
	return func(dst []byte, n int64) []byte { return AppendTimestamp(dst, unixTime(n, unit), zoned) }
}

func times(unit time.Duration, layout string) Meaning {
	return func(dst []byte, n int64) []byte { return unixTime(n, unit).UTC().AppendFormat(dst, layout) }
}

// unixTime returns the time that is so many units after 1970.
func unixTime(count int64, unit time.Duration) time.Time {
	if unit > time.Second {
		return time.Unix(count*int64(unit/time.Second), 0)
	}
	perSecond := int64(time.Second / unit)
	return time.Unix(count/perSecond, count%perSecond*int64(unit))
}

// AppendTimestamp appends an instant in UTC, marked Z, or else a clock reading of no known zone.
func AppendTimestamp(dst []byte, t time.Time, zoned bool) []byte {
	dst = t.UTC().AppendFormat(dst, time.RFC3339Nano)
	if !zoned {
		dst = dst[:len(dst)-1]
	}
	return dst
}

// AppendUUID appends 16 bytes as a UUID.
func AppendUUID(dst, id []byte) []byte {
	for _, group := range [][]byte{id[:4], id[4:6], id[6:8], id[8:10]} {
		dst = append(hex.AppendEncode(dst, group), '-')
	}
	return hex.AppendEncode(dst, id[10:16])
}
