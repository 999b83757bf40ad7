package rows

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/usage"
)

func TestNumber(t *testing.T) {
	const bad, ambiguous = -1, -2
	for cell, want := range map[string][2]float64{ // with a decimal point, and with a decimal comma
		"1234.5": {1234.5, 1234.5}, " 1,5 ": {1.5, 1.5}, "1,234.5": {1234.5, 1234.5}, "1.234,5": {1234.5, 1234.5},
		"1 234,5": {1234.5, 1234.5}, "1'234": {1234, 1234}, "1,234,567": {1234567, 1234567}, "1.234.567": {1234567, 1234567},
		"1,234": {ambiguous, 1.234}, "1.234": {1.234, ambiguous}, "0,125": {0.125, 0.125}, "0.125": {0.125, 0.125},
		"1,5E+03": {1500, 1500}, "50%": {0.5, 0.5}, "−3": {-3, -3}, "+3": {3, 3},
		"": {bad, bad}, "NaN": {bad, bad}, "inf": {bad, bad}, "1e999": {bad, bad}, "0x10": {bad, bad}, "1_000": {bad, bad},
		"1,2,3": {bad, bad}, "1 2": {bad, bad}, "1,,234": {bad, bad}, "1.234,567.890": {bad, bad}, "3-1": {bad, bad},
	} {
		for i, decimalComma := range []bool{false, true} {
			got, fault := Number([]byte(cell), decimalComma)
			if fault == ambiguousNumber {
				got = ambiguous
			} else if fault != nil {
				got = bad
			}
			if got != want[i] {
				t.Errorf("Number(%q, %v) = %v, want %v", cell, decimalComma, got, want[i])
			}
		}
	}
	if got, _ := WholeNumber([]byte("1,234"), false); got != 1234 {
		t.Errorf("a count of 1,234 is %v", got)
	}
	if _, fault := WholeNumber([]byte("1.000"), true); fault != ambiguousNumber {
		t.Errorf("a count of 1.000 among semicolons gave %v", fault)
	}
}

func FuzzNumber(f *testing.F) {
	for _, seed := range []string{"1", "-0.25", "1e-7", "1,5", "12345678901234567890.5", ".5", "5.", "0.1234567890123456789"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, cell string) {
		got, fault := Number([]byte(cell), false)
		if math.IsNaN(got) || math.IsInf(got, 0) {
			t.Errorf("Number(%q) = %v", cell, got)
		}
		want, err := strconv.ParseFloat(cell, 64)
		if plain := err == nil && strings.Trim(cell, "0123456789+-.eE") == ""; plain && (fault != nil || got != want) {
			t.Errorf("Number(%q) = %v, %v; want %v", cell, got, fault, want)
		}
	})
}

func TestConditions(t *testing.T) {
	// After the condition come the cells that pass, those that do not, and those that are faults.
	for spec, cells := range map[string][3]string{
		"n>=2":                   {"2|10|2.5|1e3", "1|-7||NA", "two|2024-01-01"},
		"n = 7":                  {"7|7.0", "007|seven|", ""},
		"n=007":                  {"007", "7", ""},
		"n!=7":                   {"8|x|", "7.0", ""},
		"n=9007199254740993":     {"9007199254740993", "9007199254740992", ""},
		"n=false":                {"FALSE|False|0|f", "true|1|", ""},
		"n=Go":                   {"Go", "go|Golang|", ""},
		"n=":                     {"", "x", ""},
		"n=a=b":                  {"a=b", "a", ""},
		"n<m":                    {"ash", "oak", "12|2024-01-01"},
		"n~^expert_":             {"expert_1", "author_1", ""},
		"n!~^expert_":            {"author_1", "expert_1", ""},
		"n=2024-02":              {"2024-02-29|2024-02-01 10:00:00 +0000 UTC", "2024-03-01|x", "01/02/2024"},
		"n>2024-01-31T12:00:00Z": {"2024-01-31 12:00:00.5|2024-01-31T08:00:00-05:00", "2024-01-31T12:00:00Z|2024-01-31", ""},
		"n<=2024-01-31":          {"2024-01-31T23:59:59Z|2024/1/5|31/01/2024|1/31/2024 9:30 PM|5 Jan 2024|1706745599.5|1706745599000|20240131", "2024-02-01|1706745600|13.02.2024|", "01/02/2024|1/13/24|45000|soon"},
	} {
		conditions, err := ParseConditions([]string{spec})
		if err != nil {
			t.Fatal(err)
		}
		for want, list := range cells {
			for cell := range strings.SplitSeq(list, "|") {
				v := conditions[0].test(cell, false)
				if got := [3]bool{v.holds, !v.holds && v.fault == nil, v.fault != nil}; !got[want] && (list != "" || spec == "n=" && want == 0) {
					t.Errorf("%s on %q gave %+v", spec, cell, v)
				}
			}
		}
	}
	for _, spec := range []string{"n", "=1", "n<>1", "n~(", "n>01/02/2024", "n>1,234"} {
		if _, err := ParseConditions([]string{spec}); !errors.Is(err, usage.Err) {
			t.Errorf("%s gave %v", spec, err)
		}
	}
}

// FuzzCondition holds that a cell cannot be both before and not before a value.
func FuzzCondition(f *testing.F) {
	f.Add("2024-01-31", "1/31/2024 9:30 PM")
	f.Add("1.5", "1,25")
	f.Add("m", "ash")
	f.Fuzz(func(t *testing.T, value, cell string) {
		conditions, err := ParseConditions([]string{"n< " + value, "n>= " + value})
		if err != nil || IsMissing(cell) {
			return
		}
		before, after := conditions[0].test(cell, false), conditions[1].test(cell, false)
		if before.fault != after.fault || before.fault == nil && before.holds == after.holds {
			t.Errorf("%q against %q: %+v and %+v", cell, value, before, after)
		}
	})
}
