package cell

import "testing"

func TestATimeThatASpreadsheetRoundedIsRefused(t *testing.T) {
	for text, want := range map[string]*Fault{
		"2.02408E+11": roundedTime, "1,72359E+12": roundedTime, "1.7235936E+12": nil, "1.7e+09": nil,
	} {
		if _, fault := ParseInstant(text, ""); fault != want {
			t.Errorf("%s gives %v, want %v", text, fault, want)
		}
	}
}
