package cell

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// NotANumber is the fault of a text that is no number at all.
var NotANumber = &Fault{Cause: "not a number", Advice: "write it as digits, such as 1234.5"}

var (
	missingNumber = &Fault{
		Cause: "missing number", Advice: "fill the cell in, or leave such rows out with {SkipBadRows}",
	}
	ambiguousNumber = &Fault{
		Cause: "ambiguous number",
		Advice: "the mark before its last three digits may stand for thousands or for decimals; " +
			"save numbers without thousands separators",
		Fatal: true,
	}
)

// IsMissing reports whether a cleaned cell is one of the ways to write that a number or date is absent.
func IsMissing(text string) bool {
	switch strings.ToLower(text) {
	case "", "na", "n/a", "#n/a", "nan", "nat", "null", "none", `\n`:
		return true
	}
	return false
}

// The values of the argument decimalComma.
const (
	DecimalComma = true
	DecimalPoint = false
)

// Number reads a finite number as people write it: 1234.5, 1,234.5, 1.234,5, 1 234,5, 1.2e3 or 50%.
// A number that could be read two ways, such as "1,234" where the comma is not known to be
// the decimal mark, is a fault.
func Number(text []byte, decimalComma bool) (float64, *Fault) {
	if !decimalComma {
		if x, ok := shortDecimal(text); ok {
			return x, nil
		}
		if x, ok := parseFinite(string(text)); ok {
			return x, nil
		}
	}
	return writtenNumber(Clean(string(text)), decimalComma, false)
}

// shortDecimal reads the likes of -0.1234 in a third of the time that strconv takes. Up to 15 digits and
// their power of ten are both exact, so one division rounds correctly.
func shortDecimal(text []byte) (x float64, ok bool) {
	sign := 1.0
	if len(text) > 0 && text[0] == '-' {
		sign, text = -1, text[1:]
	}
	if len(text) == 0 || len(text) > 15 {
		return 0, false
	}
	var digits int64
	decimals := 0
	for i, c := range text {
		switch {
		case c-'0' <= 9:
			digits = 10*digits + int64(c-'0')
		case c == '.' && decimals == 0 && i < len(text)-1:
			decimals = len(text) - 1 - i
		default:
			return 0, false
		}
	}
	return sign * float64(digits) / math.Pow10(decimals), true
}

// WholeNumber is [Number] for a count, where "1,234" can only be a number of thousands.
// The result may still be fractional or negative.
func WholeNumber(text []byte, decimalComma bool) (float64, *Fault) {
	return writtenNumber(Clean(string(text)), decimalComma, true)
}

func writtenNumber(s string, decimalComma, whole bool) (float64, *Fault) {
	if IsMissing(s) {
		return 0, missingNumber
	}
	s, percent := strings.CutSuffix(strings.ReplaceAll(s, "−", "-"), "%")
	s, fault := plainDigits(strings.TrimSpace(s), decimalComma, whole)
	if fault != nil {
		return 0, fault
	}
	x, ok := parseFinite(s)
	if !ok {
		return 0, NotANumber
	}
	if percent {
		x /= 100
	}
	return x, nil
}

// parseFinite is [strconv.ParseFloat] without the forms that are Go's own: Inf, NaN, 1_000 and 0x1p3.
func parseFinite(s string) (float64, bool) {
	x, err := strconv.ParseFloat(s, 64)
	return x, err == nil && !math.IsInf(x, 0) && !math.IsNaN(x) && !strings.ContainsAny(s, "_xX")
}

// plainDigits removes thousands separators and makes the decimal mark a point.
func plainDigits(s string, decimalComma, whole bool) (string, *Fault) {
	last := strings.LastIndexAny(s, ".,")
	integer, fraction := s, ""
	if last >= 0 && strings.Count(s, s[last:last+1]) == 1 {
		integer, fraction = s[:last], "."+s[last+1:]
		foreignMark := (s[last] == ',') != decimalComma
		_, couldBeThousands := ungroup(s)
		if couldBeThousands && foreignMark && !strings.ContainsFunc(integer, isSeparator) {
			if !whole || decimalComma {
				return "", ambiguousNumber
			}
			integer, fraction = s, ""
		}
	}
	if strings.ContainsFunc(integer, isSeparator) {
		digits, ok := ungroup(integer)
		if !ok {
			return "", NotANumber
		}
		integer = digits
	}
	return integer + fraction, nil
}

func isSeparator(r rune) bool {
	return r == '.' || r == ',' || r == '\'' || r == '’' || unicode.IsSpace(r)
}

// ungroup turns 1,234,567 into 1234567, if the groups are of the right sizes and have one kind of separator.
func ungroup(s string) (string, bool) {
	at := strings.IndexFunc(s, isSeparator)
	if at < 0 {
		return "", false
	}
	separator, _ := utf8.DecodeRuneInString(s[at:])
	groups := strings.Split(s, string(separator))
	if first := strings.TrimLeft(groups[0], "+-"); first == "" || len(first) > 3 || first[0] == '0' {
		return "", false
	}
	for _, group := range groups[1:] {
		if len(group) != 3 || strings.Trim(group, "0123456789") != "" {
			return "", false
		}
	}
	return strings.Join(groups, ""), true
}
