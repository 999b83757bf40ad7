package nested

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"
)

// periodMeaning writes a pandas Period as pandas does in a CSV file. It is stored as the number of periods
// since 1970. The result is nil for a frequency that it does not know, such as business days.
func periodMeaning(metadata string) Meaning {
	var period struct{ Freq string }
	if json.Unmarshal([]byte(metadata), &period) != nil {
		return nil
	}
	// A multiple, as in 2M, leaves the count as it is. The anchor is the month or weekday on which a period ends.
	unit, anchor, _ := strings.Cut(strings.TrimLeft(period.Freq, "0123456789"), "-")
	switch unit { // where there are two names, the second is that of pandas before 2.2
	case "Y", "A":
		return months(12, "2006")
	case "Q":
		return func(dst []byte, n int64) []byte { return fmt.Appendf(dst, "%dQ%d", 1970+n>>2, 1+n&3) }
	case "M":
		return months(1, "2006-01")
	case "W":
		return weeks(anchor)
	case "D":
		return Dates(Day)
	case "h", "H":
		return times(time.Hour, "2006-01-02 15:04")
	case "min", "T":
		return times(time.Minute, "2006-01-02 15:04")
	case "s", "S":
		return times(time.Second, time.DateTime)
	case "ms", "L":
		return times(time.Millisecond, time.DateTime+".000")
	case "us", "U":
		return times(time.Microsecond, time.DateTime+".000000")
	case "ns", "N":
		return times(time.Nanosecond, time.DateTime+".000000000")
	}
	return nil
}

func months(length int, layout string) Meaning {
	return func(dst []byte, n int64) []byte {
		return time.Unix(0, 0).UTC().AddDate(0, length*int(n), 0).AppendFormat(dst, layout)
	}
}

func weeks(lastDay string) Meaning {
	weekday := slices.Index([]string{"SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"}, lastDay)
	if weekday < 0 {
		return nil
	}
	date := Dates(Day)
	return func(dst []byte, n int64) []byte {
		end := 7*n + int64(weekday) - int64(time.Thursday) // 1970 began on a Thursday
		return date(append(date(dst, end-6), '/'), end)
	}
}
