package cell

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Time is when a vote was cast, as nearly as its cell says.
type Time struct {
	Day    Day    // the first that it may have been, or [NoDay]
	Within Period // Daily for a date or an instant
}

var longPeriod = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d{4})(?:-(\d\d)|-?Q([1-4])|-W(\d\d))?$`)
})

// ParseTime reads a cell of a time column: what [ParseInstant] reads, or the [Period.Text] of a period.
// A missing time is no fault, and has [NoDay].
func ParseTime(text string) (Time, *Fault) {
	if IsMissing(text) {
		return Time{NoDay, Daily}, nil
	}
	if parts := longPeriod().FindStringSubmatch(Key(text)); parts != nil {
		return parseLongPeriod(parts[1], parts[2], parts[3], parts[4])
	}
	if monday, ok := pandasWeek(text); ok {
		return timeOf(monday, Weekly)
	}
	instant, fault := ParseInstant(text)
	if fault != nil {
		return Time{}, fault
	}
	return timeOf(instant, Daily)
}

// QuickTime is [ParseTime] for the forms that logs use, Unix time and ISO 8601. It is much quicker, and
// reports false for any other text.
func QuickTime(text []byte) (Time, bool) {
	instant, ok := QuickInstant(text)
	if !ok {
		return Time{}, false
	}
	day, ok := DayOf(instant)
	return Time{day, Daily}, ok
}

func timeOf(start time.Time, within Period) (Time, *Fault) {
	day, ok := DayOf(start)
	if !ok {
		return Time{}, NotADate
	}
	return Time{day, within}, nil
}

// pandasWeek reads a week from Monday to Sunday as pandas writes it: 2024-08-12/2024-08-18.
func pandasWeek(text string) (monday time.Time, ok bool) {
	first, last, _ := strings.Cut(text, "/")
	monday, err := time.Parse(time.DateOnly, first)
	sunday := monday.AddDate(0, 0, 6)
	return monday, err == nil && monday.Weekday() == time.Monday && last == sunday.Format(time.DateOnly)
}

// parseLongPeriod takes the digits of a year, and those of at most one of the others.
func parseLongPeriod(year, month, quarter, week string) (Time, *Fault) {
	y, _ := strconv.Atoi(year)
	n, _ := strconv.Atoi(month + quarter + week)
	date := func(month, day int) time.Time { return time.Date(y, time.Month(month), day, 0, 0, 0, 0, time.UTC) }
	switch {
	case month != "" && (n < 1 || n > 12):
		return Time{}, NotADate
	case month != "":
		return timeOf(date(n, 1), Monthly)
	case quarter != "":
		return timeOf(date(3*n-2, 1), Quarterly)
	case week == "":
		return timeOf(date(1, 1), Yearly)
	}
	inWeek := date(1, 4+7*(n-1)) // week 1 is the one that holds 4 January
	found, fault := timeOf(inWeek, Weekly)
	if isoYear, _ := inWeek.ISOWeek(); fault != nil || isoYear != y {
		return Time{}, NotADate
	}
	return Time{Weekly.Start(found.Day), Weekly}, nil
}

// QuickInstant is the part of [ParseInstant] that reads the usual forms, at little cost.
func QuickInstant(text []byte) (time.Time, bool) {
	if len(text) > 4 && text[4] == '-' {
		return isoInstant(text)
	}
	return unixInstant(text)
}

// unixInstant reads digits, with or without a fraction. The first 9 to 11 are the seconds, and each further
// three are a finer unit.
func unixInstant(text []byte) (time.Time, bool) {
	whole := countDigits(text)
	if whole < 9 || whole > 20 || text[0] == '0' {
		return time.Time{}, false
	}
	fraction, rest := cutFraction(text[whole:])
	end := 9 + whole%3
	return time.Unix(decimal(text[:end]), nanoseconds(text[end:whole], fraction)), len(rest) == 0
}

// isoInstant reads 2024-08-14, or that with 09:30:00 after a T or a space, any fraction, and any zone.
// It completes the text to RFC 3339, the one layout that package time reads quickly.
func isoInstant(text []byte) (time.Time, bool) {
	const date, clock = len(time.DateOnly), len(time.DateTime)
	var buffer [len(time.RFC3339Nano)]byte
	full := append(buffer[:0], text...)
	switch end := len(text); {
	case end == date:
		full = append(full, "T00:00:00Z"...)
	case end < clock || text[date] != 'T' && text[date] != ' ':
		return time.Time{}, false
	case isSign(text[end-len("+02")]):
		full = append(full, ":00"...)
	case text[end-1] != 'Z' && !isSign(text[end-len("+02:00")]):
		full = append(full, 'Z')
	}
	full[date] = 'T'
	var instant time.Time
	err := instant.UnmarshalText(full)
	return instant, err == nil
}

func isSign(b byte) bool { return b == '+' || b == '-' }

// countDigits returns how many digits text starts with.
func countDigits(text []byte) int {
	n := 0
	for n < len(text) && text[n]-'0' <= 9 {
		n++
	}
	return n
}

// cutFraction returns the digits after the point, if text starts with both, and what follows.
func cutFraction(text []byte) (digits, rest []byte) {
	if len(text) < 2 || text[0] != '.' || text[1]-'0' > 9 {
		return nil, text
	}
	end := 2 + countDigits(text[2:])
	return text[1:end], text[end:]
}

func decimal(digits []byte) (n int64) {
	for _, digit := range digits {
		n = 10*n + int64(digit-'0')
	}
	return n
}

var powersOfTen = [...]int64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9}

// nanoseconds reads the decimals of a second, which come in two parts. The first has at most nine.
func nanoseconds(first, second []byte) int64 {
	places := 9 - len(first)
	second = second[:min(len(second), places)]
	return decimal(first)*powersOfTen[places] + decimal(second)*powersOfTen[places-len(second)]
}
