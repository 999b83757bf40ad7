package cell

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func TestReadAmounts(t *testing.T) {
	for column, want := range map[string]string{
		"0.9|free|0.25|":                "[0.9 NaN 0.25 NaN]",
		"$15|$ 0.5|3|2$|€4":             "[15 0.5 3 2 NaN]",
		"200,000|8k|1.1K|1M|70b|1 000":  "[200000 8000 1100 1e+06 7e+10 1000]",
		"0,25 €|1,250 €|200.000":        "[0.25 1.25 200000]",
		"1.000.000|32.768":              "[1e+06 32768]",
		"0.5|1.250|1,250|-2|50%":        "[0.5 1.25 1250 -2 0.5]",
		"0.5|0,5|1,250":                 "[0.5 0.5 NaN]",
		"1|2|3|8kg|1e308T|n/a|null":     "[1 2 3 NaN NaN NaN NaN]",
		"1|free":                        "text",
		"2024-03-01|2024-04|v1.2|1.2.3": "text",
		"|NA":                           "text",
	} {
		got := "text"
		if amounts := ReadAmounts(strings.Split(column, "|")); amounts != nil {
			got = fmt.Sprint(amounts.Values)
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", column, got, want)
		}
	}
}

func FuzzAmount(f *testing.F) {
	for _, text := range []string{"$1,250.5", "8k", "1.234,5 €", "−3%"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		amounts := ReadAmounts([]string{text})
		if amounts == nil {
			return
		}
		if x := amounts.Values[0]; math.IsNaN(x) || math.IsInf(x, 0) {
			t.Errorf("%q is %v", text, x)
		}
	})
}
