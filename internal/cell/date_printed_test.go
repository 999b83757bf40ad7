package cell

import (
	"testing"
	"time"
)

func TestTimeIsReadAsGoPrintsIt(t *testing.T) {
	want := time.Date(2024, 8, 14, 9, 30, 0, 5000, time.UTC)
	for _, text := range []string{
		"2024-08-14 09:30:00.000005 +0000 UTC",
		"2024-08-14 09:30:00.000005 +0000 UTC m=+0.019000001",
		"2024-08-14 11:30:00.000005 +0200 CEST m=-3599.98",
		"2024-08-14 15:15:00.000005 +0545 +0545 m=+7.5",
		"2024-08-14 06:30:00.000005 -0300 -03",
	} {
		if got, fault := ParseInstant(text, ""); fault != nil || !got.Equal(want) {
			t.Errorf("%s: got %v, %v", text, got, fault)
		}
	}
}
