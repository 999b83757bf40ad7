package cell

import (
	"math"
	"strconv"
	"strings"
	"testing"
)

func TestNumber(t *testing.T) {
	const bad, ambiguous = -1, -2
	for cell, want := range map[string][2]float64{ // with a decimal point, and with a decimal comma
		"1234.5": {1234.5, 1234.5}, " 1,5 ": {1.5, 1.5}, "1,234.5": {1234.5, 1234.5}, "1.234,5": {1234.5, 1234.5},
		"1 234,5": {1234.5, 1234.5}, "1'234": {1234, 1234}, "1,234,567": {1234567, 1234567},
		"1.234.567": {1234567, 1234567},
		"1,234":     {ambiguous, 1.234}, "1.234": {1.234, ambiguous}, "0,125": {0.125, 0.125}, "0.125": {0.125, 0.125},
		"1,5E+03": {1500, 1500}, "50%": {0.5, 0.5}, "−3": {-3, -3}, "+3": {3, 3},
		"": {bad, bad}, "NaN": {bad, bad}, "inf": {bad, bad}, "1e999": {bad, bad}, "0x10": {bad, bad},
		"1_000": {bad, bad},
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
	for _, seed := range []string{"1", "-0.25", "1e-7", "1,5", "12345678901234567890.5", ".5", "5.",
		"0.1234567890123456789"} {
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
