package cell

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

var (
	// NotADate is the fault of a text that is no date at all.
	NotADate      = &Fault{Cause: "not a date", Advice: "write dates as 2024-08-14 or 2024-08-14T09:30:00Z"}
	ambiguousDate = &Fault{
		Cause: "ambiguous date",
		Advice: "day and month cannot be told apart; write dates year first, as 2024-08-14, " +
			"or give the order of the votes' dates with {Dates dmy} or {Dates mdy}",
		Fatal: true,
	}
	roundedTime = &Fault{
		Cause: "rounded time", Fatal: true,
		Advice: "a spreadsheet has cut it to six digits; format the column as a whole number, and save it again",
	}
	otherOrder = &Fault{
		Cause: "date in another order", Advice: "there is no such day in the order that {Dates} gives", Fatal: true,
	}
)

// DateOrder says whether the day or the month comes first in a date such as 03/04/2024.
// The zero DateOrder reads only the dates that leave no doubt.
type DateOrder string

// The orders.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

// Span is a period or an instant: from start up to, but without, end.
type Span struct{ start, end time.Time }

// Instant returns the span of one instant.
func Instant(t time.Time) Span { return Span{t, t.Add(1)} }

// Ends returns the first instant of the span and its last.
func (s Span) Ends() (first, last time.Time) { return s.start, s.end.Add(-1) }

// Compare returns 0 if t lies within the span, -1 before it and +1 after it.
func (s Span) Compare(t time.Time) int {
	switch {
	case t.Before(s.start):
		return -1
	case t.Before(s.end):
		return 0
	}
	return 1
}

var (
	dayLayouts = []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006",
		"Jan 2 2006", "2-Jan-2006", "2-Jan-06",
	}
	// The stamps that programs put in the names of files.
	stampLayouts = []string{"20060102T150405", "20060102T150405Z0700", "20060102_150405", "20060102-150405"}
	clockLayouts = []string{
		"15:04:05Z07:00", "15:04:05", "15:04:05Z07", "15:04:05Z0700", "15:04:05 Z07:00", "15:04:05 Z0700",
		"15:04:05 UTC", "15:04 UTC", "15:04", "15:04Z07:00", "3:04:05 PM", "3:04 PM",
	}
	yearLast = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\d\d?)[-/.](\d\d?)[-/.](\d\d|\d{4})$`)
	})
)

// ParseSpan reads a quarter, a month, a week, a date, or a date with a time. A time without a zone is UTC.
// It reads no number; see [NumberSpan].
func ParseSpan(s string, order DateOrder) (Span, *Fault) {
	if period, ok := parsePeriod(s); ok && period.Within != Yearly {
		return period.Span(), nil
	}
	colon := strings.IndexByte(s, ':')
	if colon < 0 {
		for _, layout := range stampLayouts {
			if stamp, err := time.Parse(layout, s); err == nil {
				return Instant(stamp), nil
			}
		}
		day, fault := parseDay(s, order)
		return Span{day, day.AddDate(0, 0, 1)}, fault
	}

	gap := strings.LastIndexAny(s[:colon], "T ")
	if gap < 0 {
		return Span{}, NotADate
	}
	day, fault := parseDay(strings.TrimRight(s[:gap], ", "), order)
	if fault != nil {
		return Span{}, fault
	}
	clockText := withoutZoneName(s[gap+1:])
	for _, layout := range clockLayouts {
		if clock, err := time.Parse(layout, clockText); err == nil {
			return Instant(day.Add(clock.Sub(time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)))), nil
		}
	}
	return Span{}, NotADate
}

// withoutZoneName shortens a clock as Go prints it, and as modernc's SQLite stores it, to the time and its
// offset: "09:30:00 +0200 CEST m=+0.019". The name may be any text, and m is the age of the process.
func withoutZoneName(clock string) string {
	clock, _, _ = strings.Cut(clock, " m=")
	if end := strings.LastIndexByte(clock, ' '); end > 6 && (clock[end-6:end-4] == " +" || clock[end-6:end-4] == " -") {
		return clock[:end]
	}
	return clock
}

func parseDay(s string, order DateOrder) (time.Time, *Fault) {
	for _, layout := range dayLayouts {
		if day, err := time.Parse(layout, s); err == nil {
			return day, nil
		}
	}
	parts := yearLast().FindStringSubmatch(s)
	if parts == nil {
		return time.Time{}, NotADate
	}
	year, shortYear := "2006", len(parts[3]) == 2
	if shortYear {
		year = "06"
	}
	dayFirst, dayErr := time.Parse("2 1 "+year, strings.Join(parts[1:], " "))
	monthFirst, monthErr := time.Parse("1 2 "+year, strings.Join(parts[1:], " "))
	switch {
	case order == "" && (shortYear || dayErr == nil && monthErr == nil && !dayFirst.Equal(monthFirst)):
		return time.Time{}, ambiguousDate
	case dayErr == nil && order != MonthFirst:
		return dayFirst, nil
	case monthErr == nil && order != DayFirst:
		return monthFirst, nil
	case dayErr == nil || monthErr == nil:
		return time.Time{}, otherOrder
	}
	return time.Time{}, NotADate
}

// NumberSpan reads digits that spell a year, a day or an instant: 2024, 20240814 or 20240814093000.
func NumberSpan(s string) (Span, bool) {
	if countDigits([]byte(s)) != len(s) {
		return Span{}, false
	}
	if year, ok := parsePeriod(s); ok && (s[0] == '1' || s[0] == '2') {
		return year.Span(), true
	}
	start, ok := compactInstant([]byte(s))
	if len(s) == len(compactDate) {
		return Span{start, start.AddDate(0, 0, 1)}, ok
	}
	return Instant(start), ok
}

// ParseInstant reads what [ParseSpan] reads, as its start, and numbers as [QuickInstant] does.
func ParseInstant(s string, order DateOrder) (time.Time, *Fault) {
	digits := s
	if strings.ContainsAny(s, ",eE") {
		if x, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64); err == nil {
			if mantissa, _, excel := strings.Cut(s, "E+"); excel && len(mantissa) <= len("1.23456") && x >= 1e11 {
				return time.Time{}, roundedTime
			}
			digits = strconv.FormatFloat(x, 'f', -1, 64)
		}
	}
	if instant, ok := QuickInstant([]byte(digits)); ok {
		return instant, nil
	}
	span, fault := ParseSpan(s, order)
	return span.start, fault
}
