package rows

import (
	"strconv"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/cell"
)

func FuzzQuickFilterAgreesWithSlow(f *testing.F) {
	texts := strings.Split("|7|007|7.0|-7|7,0|1.234|1,234|7 |0|-0|1|true|1e3|50%|-|-inf|9007199254740993|"+
		"9007199254740992|1709251199.999|1709251200|1709251200000|2024-03-01|2024-02-29T23:30:00-01:00|20240301", "|")
	for _, value := range []string{"7", "1", "0.5", "1234", "9007199254740992", "2024-03", "2024-03-01 00:30"} {
		for _, text := range texts {
			f.Add(value, text)
		}
	}
	f.Fuzz(func(t *testing.T, value, text string) {
		for operator := range kept {
			c, err := Times{}.ParseCondition("x" + operator + value)
			if err != nil {
				continue
			}
			for _, comma := range []bool{false, true} {
				if got, want := c.testRaw([]byte(text), comma), c.test(cell.Clean(text), comma); got != want {
					t.Errorf("%q %s %q, decimal comma %t: %+v, want %+v", text, operator, value, comma, got, want)
				}
			}
		}
	})
}

func TestQuickFilterAllocatesNothing(t *testing.T) {
	for spec, text := range map[string]string{
		"t>=2024-03": "1709251200.123", "t<2025-01-01": "2024-03-01T09:30:00.5+02:00", "x>0.5": "0.61234567890123456",
	} {
		c, err := Times{}.ParseCondition(spec)
		raw, holds := []byte(text), false
		if n := testing.AllocsPerRun(10, func() { holds = c.testRaw(raw, false).holds }); err != nil || n > 0 || !holds {
			t.Errorf("%s on %s: holds %t, %v allocations, error %v", spec, text, holds, n, err)
		}
	}
}

func TestDictionaryOnTrialEndsOnlyIfValuesHardlyRepeat(t *testing.T) {
	for values, ends := range map[int]bool{5000: false, 1_000_000: true} {
		batch := NewBatch([]Want{{MayBeDistinct: true}})
		column := &batch.Columns[0]
		var memo Memo[string]
		for first := 0; first < 20_000; first += 1000 {
			batch.Reset(1)
			for row := range 1000 {
				column.Append([]byte(strconv.Itoa((first + row) % values)))
			}
			texts := memo.Update(column, CleanCell)
			if got, want := texts[column.Codes[999]], strconv.Itoa((first+999)%values); got != want {
				t.Fatalf("a cell reads %s, want %s", got, want)
			}
		}
		if ended := column.Size() == 1000; ended != ends {
			t.Errorf("with %d values the dictionary has %d entries", values, column.Size())
		}
	}
}
