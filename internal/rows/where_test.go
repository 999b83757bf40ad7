package rows

import (
	"errors"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message/usage"
)

func TestConditions(t *testing.T) {
	// After the condition come the cells that pass, those that do not, and those that are faults.
	for spec, cells := range map[string][3]string{
		"n>=2": {"2|10|2.5|1e3", "1|-7||NA", "two|2024-01-01"},

		"tstamp>=2024":            {"1704067200|1704067200000|2024-01-01|20240101000000|2024", "1704067199.9|2023-12|2023", "x"},
		"cast<=2023":              {"1704067199|2023-12-31T23:59:59Z", "1704067200", ""},
		"created_at=2024":         {"2024-12-31|1704067200", "2025-01-01|x", ""},
		"date>=1990":              {"1990-01-01|632000000", "1989-12-31|631000000", "01/02/1990"},
		"date>=20240401":          {"20240401|20240814093000|2024-04-01", "20240331235959|1704067200", ""},
		"release>=1990":           {"1990-01-01|1990|631000000", "1989-12-31", ""},
		"release=1990":            {"1990", "1990-01-01", ""},
		"time>=2000":              {"2500|2000|12000.5", "900", ""},
		"candidate>=2024":         {"1704067199", "7", ""},
		"period<=2024-02-10":      {"2024-01|2024-W05|2024-02-10|2023|2023-Q4", "2024-03|2024-W07", "2024-02|2024-W06|2024"},
		"period<=2024-02-11":      {"2024-W06|2024-02-05/2024-02-11", "2024-W07", ""},
		"period>=2024-02-01":      {"2024-02", "2024-01", "2024-W05|2024-Q1"},
		"period=2024-W06":         {"2024-W06|2024-02-11", "2024-W07|2024-01", "2024-02"},
		"period!=2024-02-05":      {"2024-W07", "2024-02-05", "2024-W06|2024-02"},
		"period>=2025":            {"2025|2025-W02|2025-Q1", "2024|2024-12", "2025-W01"},
		"period>2024-02-05T12:00": {"2024-02-06", "2024-02-04", "2024-02-05"},
		"month<2024-02-10":        {"2024-01", "2024-03", "2024-02"},

		"n = 7":              {"7|7.0", "007|seven|", ""},
		"n=007":              {"007", "7", ""},
		"n!=7":               {"8|x|", "7.0", ""},
		"n=9007199254740993": {"9007199254740993", "9007199254740992", ""},
		"n=false":            {"FALSE|False|0|f", "true|1|", ""},
		"n=Go":               {"Go", "go|Golang|", ""},
		"n=":                 {"", "x", ""},
		"n=a=b":              {"a=b", "a", ""},
		"n<m":                {"ash", "oak", "12|2024-01-01"},
		"n~^expert_":         {"expert_1", "author_1", ""},
		"n!~^expert_":        {"author_1", "expert_1", ""},
		"n=2024-02":          {"2024-02-29|2024-02-01 10:00:00 +0000 UTC", "2024-03-01|x", "01/02/2024"},
		"n>2024-01-31T12:00:00Z": {"2024-01-31 12:00:00.5|2024-01-31T08:00:00-05:00", "2024-01-31T12:00:00Z|2024-01-31",
			""},
		"n<=2024-01-31": {
			"2024-01-31T23:59:59Z|2024/1/5|31/01/2024|1/31/2024 9:30 PM|5 Jan 2024|1706745599.5|1706745599000|20240131",
			"2024-02-01|1706745600|13.02.2024|", "01/02/2024|1/13/24|45000|soon",
		},
	} {
		conditions, err := Times{Column: "cast"}.ParseConditions([]string{spec})
		if err != nil {
			t.Fatal(err)
		}
		for want, list := range cells {
			for cell := range strings.SplitSeq(list, "|") {
				v := conditions[0].testRaw([]byte(cell), false)
				if got := [3]bool{v.holds, !v.holds && v.fault == nil, v.fault != nil}; !got[want] && (list != "" ||
					spec == "n=" && want == 0) {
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
	f.Fuzz(func(t *testing.T, value, text string) {
		conditions, err := ParseConditions([]string{"n< " + value, "n>= " + value})
		if err != nil || cell.IsMissing(text) {
			return
		}
		before, after := conditions[0].test(text, false), conditions[1].test(text, false)
		if before.fault != after.fault || before.fault == nil && before.holds == after.holds {
			t.Errorf("%q against %q: %+v and %+v", text, value, before, after)
		}
	})
}
