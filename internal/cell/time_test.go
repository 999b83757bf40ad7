package cell

import (
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestParseTime(t *testing.T) {
	for text, want := range map[string]string{
		"2024-08-14":                "day 2024-08-14",
		"2024-08-14T23:30:00-02:00": "day 2024-08-15",
		"2024-08-14 00:30:00.25+02": "day 2024-08-13",
		"Aug 14, 2024":              "day 2024-08-14",
		"20240814":                  "day 2024-08-14",
		"20240814093000":            "day 2024-08-14",
		"20240814093000.0":          "day 2024-08-14",
		"2.0240814093E13":           "day 2024-08-14",
		"202408140930":              "day 2024-08-14",
		"20240814093000123":         "day 2024-08-14",
		"20240814093000123456":      "day 2024-08-14",
		"20240814_093000":           "day 2024-08-14",
		"20240814T233000-0200":      "day 2024-08-15",
		"946684800000":              "day 2000-01-01",
		"199411200000":              "day 1976-04-27",
		"20241314093000":            "not a date",
		"5000000000":                "not a date",
		"1872-11-30":                "day 1872-11-30",
		"1969-12-31T23:59:59Z":      "day 1969-12-31",
		"1704067199.999":            "day 2023-12-31",
		"1704067200000":             "day 2024-01-01",
		"1704067199999999999":       "day 2023-12-31",
		"1.7040672e9":               "day 2024-01-01",
		"2025-W01":                  "week 2024-12-30",
		"2020-W53":                  "week 2020-12-28",
		"2024-08-12/2024-08-18":     "week 2024-08-12",
		"2024-08-11/2024-08-17":     "not a date",
		"2024-08":                   "month 2024-08-01",
		"2024-Q3":                   "quarter 2024-07-01",
		"2024Q4":                    "quarter 2024-10-01",
		"2024":                      "year 2024-01-01",
		"2024.0":                    "year 2024-01-01",
		"":                          "missing",
		"NaT":                       "missing",
		"0001-01-01T00:00:00Z":      "missing",
		"03/04/2024":                "ambiguous date",
		"2024-W53":                  "not a date",
		"2024-W00":                  "not a date",
		"2024-13":                   "not a date",
		"2023-02-29":                "not a date",
		"0000-01-01":                "not a date",
		"12.5":                      "not a date",
		"0":                         "not a date",
		"09:30:00":                  "not a date",
	} {
		read, fault := ParseTime(text)
		got := string(read.Within) + " " + read.Day.Label(Daily)
		if fault != nil {
			got = fault.Cause
		} else if read.Day == NoDay {
			got = "missing"
		}
		if got != want {
			t.Errorf("%q is read as %s, want %s", text, got, want)
		}
	}
}

func TestPeriodsFollowTheCalendar(t *testing.T) {
	newYear := func(d time.Time) bool { return d.YearDay() == 1 }
	starts := map[Period]func(time.Time) bool{
		Daily:     func(time.Time) bool { return true },
		Weekly:    func(d time.Time) bool { return d.Weekday() == time.Monday },
		Monthly:   func(d time.Time) bool { return d.Day() == 1 },
		Quarterly: func(d time.Time) bool { return d.Day() == 1 && d.Month()%3 == 1 },
		Yearly:    newYear,
	}
	for period, isStart := range starts {
		for date := time.Date(1964, 1, 1, 12, 0, 0, 0, time.UTC); date.Year() < 1977; date = date.AddDate(0, 0, 1) {
			day, _ := DayOf(date)
			steps := day.Number(period) - (day - 1).Number(period)
			if day.Starts(period) != isStart(date) || steps != 1 && isStart(date) || steps != 0 && !isStart(date) {
				t.Fatalf("%s is misplaced among the periods of a %s", date, period)
			}
			if back, fault := ParseTime(day.Text(period)); fault != nil || back != (Time{day.StartOf(period), period}) {
				t.Fatalf("the %s of %s is written %s, and read back as %v", period, date, day.Text(period), back)
			}
		}
	}
}

func TestQuickTimeAllocatesNothing(t *testing.T) {
	for _, text := range [][]byte{[]byte("1704067246.263"), []byte("2024-08-14T09:30:00.123456+02:00")} {
		allocations := testing.AllocsPerRun(10, func() {
			if _, ok := QuickTime(text); !ok {
				t.Errorf("%s is not read quickly", text)
			}
		})
		if allocations > 0 {
			t.Errorf("%s takes %v allocations", text, allocations)
		}
	}
}

func TestDateOrder(t *testing.T) {
	for text, want := range map[string][3]string{ // with no order, day first and month first
		"03/04/2024":      {"ambiguous date", "2024-04-03", "2024-03-04"},
		"3.4.24 9:30":     {"ambiguous date", "2024-04-03", "2024-03-04"},
		"13/04/2024":      {"2024-04-13", "2024-04-13", "date in another order"},
		"4/13/2024 16:00": {"2024-04-13", "date in another order", "2024-04-13"},
		"2024/03/04":      {"2024-03-04", "2024-03-04", "2024-03-04"},
		"13/13/2024":      {"not a date", "not a date", "not a date"},
	} {
		for i, order := range []DateOrder{"", DayFirst, MonthFirst} {
			read, fault := ParseTimeIn(text, order)
			got := read.Day.Label(Daily)
			if fault != nil {
				got = fault.Cause
			}
			if got != want[i] {
				t.Errorf("%q in the order %q is %s, want %s", text, order, got, want[i])
			}
		}
	}
}

// The quick reading of dates is held to the one by layouts, and that of Unix time to package strconv.
func FuzzQuickInstant(f *testing.F) {
	for _, text := range []string{
		"2024-02-29", "2023-02-29", "2024-08-14T09:30:00Z", "2024-08-14 23:59:59.999999999-11:30", "2024-08-14T24:00:00",
		"2024-08-14 09:30:00+02", "999999999", "1704067246.263", "1704067246263", "1704067246263123456", "2024-00-10",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		quick, ok := QuickInstant([]byte(text))
		if !ok || strings.HasPrefix(text, quick.Format(compactDate)) {
			return
		}
		span, fault := ParseSpan(text, "")
		want := span.start
		if seconds, err := strconv.ParseFloat(text, 64); err == nil {
			for seconds > 1e10 {
				seconds /= 1000
			}
			want, fault = time.UnixMicro(int64(seconds*1e6)), nil
		}
		if fault != nil || quick.Sub(want).Abs() > time.Millisecond {
			t.Errorf("%q is %v, and in the slow way %v, %v", text, quick, want, fault)
		}
	})
}
