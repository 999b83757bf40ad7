package xlsx

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/btrank/btrank/internal/format/nested"
)

// style is what a cell's number format makes of a number.
type style uint8

const (
	plain style = iota
	date        // with or without a time
	clock       // a time of day
)

func builtInStyle(id string) style {
	switch n, _ := strconv.Atoi(id); { // an absent id means 0
	case n >= 18 && n <= 21, n == 45, n == 47:
		return clock
	case n >= 14 && n <= 22, n >= 27 && n <= 36, n >= 50 && n <= 58: // the last two are East Asian
		return date
	}
	return plain
}

var (
	// literal matches what a format shows as it is: an escaped character, padding, and text in quotes or brackets.
	literal = regexp.MustCompile(`(?s)[\\_*].?|"[^"]*"?|\[[^\]]*\]?`)
	elapsed = regexp.MustCompile(`^\[[hms]+\]?$`)
)

// customStyle looks for the letters of a date or time outside the literal parts of a format.
func customStyle(code string) style {
	code = strings.ReplaceAll(strings.ToLower(code), "general", "")
	switch letters := literal.ReplaceAllString(code, ""); {
	case slices.ContainsFunc(literal.FindAllString(code, -1), elapsed.MatchString): // a duration
		return plain
	case strings.ContainsAny(letters, "yd"):
		return date
	case strings.ContainsAny(letters, "hs"):
		return clock
	case strings.Contains(letters, "m"):
		return date
	}
	return plain
}

// number returns the text of a numeric cell: the shortest that gives the same number, or an ISO date.
func (w *workbook) number(value string, s style) string {
	x, err := strconv.ParseFloat(value, 64)
	const lastDay = 2958465 // 9999-12-31
	switch {
	case err != nil, s == plain && !strings.ContainsAny(value, ".eE"):
		return value // long integers, such as ids, keep every digit
	case s == plain || !(x >= 0 && x < lastDay+1):
		return string(nested.AppendFloat(nil, x))
	}
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if w.is1904 {
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	} else if x < 60 { // Excel takes 1900 for a leap year
		epoch = epoch.AddDate(0, 0, 1)
	}
	const dayMillis = 86_400_000
	millis := int64(math.Round(x * dayMillis))
	t := time.UnixMilli(epoch.UnixMilli() + millis).UTC()
	switch {
	case s == clock && x < 1:
		return t.Format("15:04:05.999")
	case millis%dayMillis == 0:
		return t.Format(time.DateOnly)
	}
	return t.Format("2006-01-02T15:04:05.999")
}

var escape = regexp.MustCompile(`_x[[:xdigit:]]{4}_`)

// unescape decodes _x000D_ and its like, which stand for characters that XML cannot hold.
func unescape(s string) string {
	return escape.ReplaceAllStringFunc(s, func(escaped string) string {
		code, _ := strconv.ParseUint(strings.Trim(escaped, "_x"), 16, 16) // the pattern has checked the digits
		return string(rune(code))
	})
}
