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
		Cause:  "ambiguous date",
		Advice: "day and month cannot be told apart; write dates year first, as 2024-08-14",
		Fatal:  true,
	}
)

// Span is a month, a day or an instant: from start up to, but without, end.
type Span struct{ start, end time.Time }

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
	clockLayouts = []string{
		"15:04:05Z07:00", "15:04:05", "15:04:05Z07", "15:04:05Z0700", "15:04:05 Z07:00", "15:04:05 Z0700",
		"15:04:05 UTC", "15:04 UTC", "15:04", "15:04Z07:00", "3:04:05 PM", "3:04 PM",
	}
	yearLast = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\d\d?)[-/.](\d\d?)[-/.](\d\d|\d{4})$`)
	})
)

// ParseSpan reads a month, a date, or a date with a time. A time without a zone is UTC.
func ParseSpan(s string) (Span, *Fault) {
	colon := strings.IndexByte(s, ':')
	if colon < 0 {
		if month, err := time.Parse("2006-01", s); len(s) == 7 && err == nil {
			return Span{month, month.AddDate(0, 1, 0)}, nil
		}
		day, fault := parseDay(s)
		return Span{day, day.AddDate(0, 0, 1)}, fault
	}

	gap := strings.LastIndexAny(s[:colon], "T ")
	if gap < 0 {
		return Span{}, NotADate
	}
	day, fault := parseDay(strings.TrimRight(s[:gap], ", "))
	if fault != nil {
		return Span{}, fault
	}
	clockText := withoutZoneName(s[gap+1:])
	for _, layout := range clockLayouts {
		if clock, err := time.Parse(layout, clockText); err == nil {
			t := day.Add(clock.Sub(time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)))
			return Span{t, t.Add(1)}, nil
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

func parseDay(s string) (time.Time, *Fault) {
	for _, layout := range dayLayouts {
		if day, err := time.Parse(layout, s); err == nil {
			return day, nil
		}
	}
	parts := yearLast().FindStringSubmatch(s)
	if parts == nil {
		return time.Time{}, NotADate
	}
	dayFirst, dayErr := time.Parse("2 1 2006", strings.Join(parts[1:], " "))
	monthFirst, monthErr := time.Parse("1 2 2006", strings.Join(parts[1:], " "))
	switch {
	case len(parts[3]) == 2, dayErr == nil && monthErr == nil && !dayFirst.Equal(monthFirst):
		return time.Time{}, ambiguousDate
	case dayErr == nil:
		return dayFirst, nil
	case monthErr == nil:
		return monthFirst, nil
	}
	return time.Time{}, NotADate
}

// ParseInstant reads a cell that is compared with a date. Arena logs keep Unix time, and pandas writes
// it in milliseconds; between 1973 and 5138 the size of the number tells the unit.
func ParseInstant(s string) (time.Time, *Fault) {
	if instant, ok := QuickInstant([]byte(s)); ok {
		return instant, nil
	}
	return writtenInstant(s)
}

// writtenInstant reads every form, at some cost.
func writtenInstant(s string) (time.Time, *Fault) {
	if x, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64); err == nil {
		for perSecond := 1.0; perSecond <= 1e9; perSecond *= 1000 {
			if seconds := x / perSecond; seconds >= 1e8 && seconds < 1e11 {
				return time.UnixMicro(int64(seconds * 1e6)), nil
			}
		}
		if day, err := time.Parse("20060102", s); err == nil {
			return day, nil
		}
	}
	span, fault := ParseSpan(s)
	return span.start, fault
}
