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

// Span returns all the instants that the time may have been.
func (t Time) Span() Span {
	start := t.Day.Time()
	switch t.Within {
	case Daily:
		return Span{start, start.AddDate(0, 0, 1)}
	case Weekly:
		return Span{start, start.AddDate(0, 0, 7)}
	}
	return Span{start, start.AddDate(0, months(t.Within), 0)}
}

var longPeriod = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d{4})(?:-(\d\d)|-?Q([1-4])|-W(\d\d))?$`)
})

// ParseTime reads a cell of a time column: what [ParseInstant] reads, or the [Period.Text] of a period.
// A missing time is no fault, and has [NoDay].
func ParseTime(text string) (Time, *Fault) { return ParseTimeIn(text, "") }

// ParseTimeIn is [ParseTime] where the order of day and month may be known.
func ParseTimeIn(text string, order DateOrder) (Time, *Fault) {
	if IsMissing(text) {
		return Time{NoDay, Daily}, nil
	}
	if period, ok := parsePeriod(text); ok {
		return period, nil
	}
	instant, fault := ParseInstant(text, order)
	if fault != nil {
		return Time{}, fault
	}
	if day, ok := timeOf(instant, Daily); ok {
		return day, nil
	}
	return Time{}, NotADate
}

// parsePeriod reads a week, a month, a quarter or a year.
func parsePeriod(text string) (Time, bool) {
	if parts := longPeriod().FindStringSubmatch(Key(text)); parts != nil {
		return parseLongPeriod(parts[1], parts[2], parts[3], parts[4])
	}
	if monday, ok := pandasWeek(text); ok {
		return timeOf(monday, Weekly)
	}
	return Time{}, false
}

// QuickTime is [ParseTime] for the forms that logs use, Unix time and ISO 8601. It is much quicker, and
// reports false for any other text.
func QuickTime(text []byte) (Time, bool) {
	instant, ok := QuickInstant(text)
	if !ok {
		return Time{}, false
	}
	return timeOf(instant, Daily)
}

func timeOf(start time.Time, within Period) (Time, bool) {
	day, ok := DayOf(start)
	return Time{day, within}, ok
}

// pandasWeek reads a week from Monday to Sunday as pandas writes it: 2024-08-12/2024-08-18.
func pandasWeek(text string) (monday time.Time, ok bool) {
	first, last, found := strings.Cut(text, "/")
	if !found {
		return monday, false
	}
	monday, err := time.Parse(time.DateOnly, first)
	sunday := monday.AddDate(0, 0, 6)
	return monday, err == nil && monday.Weekday() == time.Monday && last == sunday.Format(time.DateOnly)
}

// parseLongPeriod takes the digits of a year, and those of at most one of the others.
func parseLongPeriod(year, month, quarter, week string) (Time, bool) {
	y, _ := strconv.Atoi(year)
	n, _ := strconv.Atoi(month + quarter + week)
	date := func(month, day int) time.Time { return time.Date(y, time.Month(month), day, 0, 0, 0, 0, time.UTC) }
	switch {
	case month != "" && (n < 1 || n > 12):
		return Time{}, false
	case month != "":
		return timeOf(date(n, 1), Monthly)
	case quarter != "":
		return timeOf(date(3*n-2, 1), Quarterly)
	case week == "":
		return timeOf(date(1, 1), Yearly)
	}
	inWeek := date(1, 4+7*(n-1)) // week 1 is the one that holds 4 January
	found, ok := timeOf(inWeek, Weekly)
	if isoYear, _ := inWeek.ISOWeek(); !ok || isoYear != y {
		return Time{}, false
	}
	return Time{found.Day.StartOf(Weekly), Weekly}, true
}
