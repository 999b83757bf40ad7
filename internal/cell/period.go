package cell

import (
	"fmt"
	"slices"
	"time"

	"github.com/btrank/btrank/leaderboard/types"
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

// Period is a way to cut the calendar.
type Period = types.Period

// The periods.
const (
	Daily     = types.EveryDay
	Weekly    = types.EveryWeek
	Monthly   = types.EveryMonth
	Quarterly = types.EveryQuarter
	Yearly    = types.EveryYear
)

// MaxDefaultPeriods is how many periods a history has at most, unless it is told which to use or they are years.
const MaxDefaultPeriods = 60

// Containers returns the periods that can be put together from whole ones of p, shortest first. The first is p.
func Containers(p Period) []Period {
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
	for len(periods) > 1 && last.Number(periods[0])-first.Number(periods[0]) >= MaxDefaultPeriods {
		periods = periods[1:]
	}
	return periods
}

// months returns how many months a period has, or 0 if it is counted in days.
func months(p Period) int {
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
func (d Day) Number(p Period) int {
	switch p {
	case Daily:
		return int(d)
	case Weekly:
		return int(d-1) / 7
	}
	year, month, _ := d.Time().Date()
	return (12*year + int(month-time.January)) / months(p)
}

// StartOf returns the first day of the period that holds a day. That of [NoDay] is NoDay.
func (d Day) StartOf(p Period) Day {
	switch {
	case d == NoDay || p == Daily:
		return d
	case p == Weekly:
		return d - (d-1)%7
	}
	month := time.January + time.Month(d.Number(p)*months(p))
	return unixDay + Day(time.Date(0, month, 1, 0, 0, 0, 0, time.UTC).Unix()/secondsPerDay)
}

// Starts reports whether a day is the first of its period, or is [NoDay].
func (d Day) Starts(p Period) bool { return d >= NoDay && d <= lastDay && d.StartOf(p) == d }

// Label names the period that holds a day, as a board does: 2024-08-14 for a day, the date of its Monday for
// a week, 2024-08, 2024-Q3 or 2024. Labels of one kind sort as their periods do.
func (d Day) Label(p Period) string {
	start := d.StartOf(p).Time()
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

// Text is [Day.Label] for a cell of a counts file, from which [ParseTime] must be able to tell the kind of
// period. So a week is written as in ISO 8601, 2024-W33. [NoDay] is the empty text.
func (d Day) Text(p Period) string {
	switch {
	case d == NoDay:
		return ""
	case p == Weekly:
		year, week := d.Time().ISOWeek()
		return fmt.Sprintf("%04d-W%02d", year, week)
	}
	return d.Label(p)
}
