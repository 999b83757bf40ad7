package cell

import (
	"fmt"
	"slices"
	"time"
)

// Day is a calendar day in UTC. Day 1 is Monday, 1 January of the year 1.
type Day int32

// NoDay stands for a time that is not given.
const NoDay Day = 0

const (
	unixDay       Day = 719_163   // 1 January 1970
	lastDay       Day = 3_652_059 // 31 December 9999
	secondsPerDay     = 24 * 60 * 60
)

// DayOf returns the day of an instant, and whether it lies in the years 1 to 9999.
// The zero time, which is how Go writes that there is none, gives [NoDay].
func DayOf(t time.Time) (Day, bool) {
	if t.IsZero() {
		return NoDay, true
	}
	seconds := t.Unix() + int64(unixDay)*secondsPerDay
	day := seconds / secondsPerDay
	return Day(day), day >= 1 && day <= int64(lastDay)
}

// Time returns the instant at which the day starts.
func (d Day) Time() time.Time { return time.Unix(int64(d-unixDay)*secondsPerDay, 0).UTC() }

// Period is a way to cut the calendar. Package leaderboard's Period has the same values.
type Period string

// The periods. A week starts on Monday.
const (
	Daily     Period = "day"
	Weekly    Period = "week"
	Monthly   Period = "month"
	Quarterly Period = "quarter"
	Yearly    Period = "year"
)

// MaxDefaultPeriods is how many periods a history has at most, unless it is told which to use or they are years.
const MaxDefaultPeriods = 60

// Containers returns the periods that can be put together from whole ones of p, shortest first. The first is p.
func (p Period) Containers() []Period {
	all := []Period{Daily, Weekly, Monthly, Quarterly, Yearly}
	if p == Weekly {
		return all[1:2] // a week may lie in two months, or two years
	}
	if i := slices.Index(all, p); i >= 0 {
		return all[i:]
	}
	return nil
}

// Fitting returns the periods without those that cut the days from first to last into more than
// [MaxDefaultPeriods]. They are listed shortest first, and the longest always stays.
func Fitting(periods []Period, first, last Day) []Period {
	for len(periods) > 1 && periods[0].Number(last)-periods[0].Number(first) >= MaxDefaultPeriods {
		periods = periods[1:]
	}
	return periods
}

// months returns how many months a period has, or 0 if it is counted in days.
func (p Period) months() int {
	switch p {
	case Monthly:
		return 1
	case Quarterly:
		return 3
	case Yearly:
		return 12
	}
	return 0
}

// Number returns the number of the period that holds a day. The next period has the next number.
func (p Period) Number(d Day) int {
	switch p {
	case Daily:
		return int(d)
	case Weekly:
		return int(d-1) / 7
	}
	year, month, _ := d.Time().Date()
	return (12*year + int(month-time.January)) / p.months()
}

// Start returns the first day of the period that holds a day. That of [NoDay] is NoDay.
func (p Period) Start(d Day) Day {
	switch {
	case d == NoDay || p == Daily:
		return d
	case p == Weekly:
		return d - (d-1)%7
	}
	month := time.January + time.Month(p.Number(d)*p.months())
	return unixDay + Day(time.Date(0, month, 1, 0, 0, 0, 0, time.UTC).Unix()/secondsPerDay)
}

// Starts reports whether a day is the first of its period, or is [NoDay].
func (p Period) Starts(d Day) bool { return d >= NoDay && d <= lastDay && p.Start(d) == d }

// Label names the period that holds a day, as a board does: 2024-08-14 for a day, the date of its Monday for
// a week, 2024-08, 2024-Q3 or 2024. Labels of one kind sort as their periods do.
func (p Period) Label(d Day) string {
	start := p.Start(d).Time()
	switch p {
	case Monthly:
		return start.Format("2006-01")
	case Quarterly:
		return fmt.Sprintf("%04d-Q%d", start.Year(), (start.Month()+2)/3)
	case Yearly:
		return start.Format("2006")
	}
	return start.Format(time.DateOnly)
}

// Text is [Period.Label] for a cell of a counts file, from which [ParseTime] must be able to tell the kind of
// period. So a week is written as in ISO 8601, 2024-W33. [NoDay] is the empty text.
func (p Period) Text(d Day) string {
	switch {
	case d == NoDay:
		return ""
	case p == Weekly:
		year, week := d.Time().ISOWeek()
		return fmt.Sprintf("%04d-W%02d", year, week)
	}
	return p.Label(d)
}
