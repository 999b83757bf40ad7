package votes

import (
	"slices"
	"sync"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
)

// calendar puts the times of one read in periods, for all its workers.
//
// Where the kind of period is left open, it depends on the span of all the times, which is known only at the
// end. So the calendar keeps the kinds that are still possible, and puts a time in the days that all its
// periods of those kinds share. Those pieces grow with the span, and so stay few.
type calendar struct {
	mu          sync.Mutex
	possible    []cell.Period // shortest first
	first, last cell.Day
	starts      map[cell.Day]bool // of the pieces so far
}

// place returns a day that lies in the same period as a time, whichever kind is chosen in the end.
// If only one is possible, it is the period's first day.
func (c *calendar) place(t cell.Time) (start cell.Day, fault *cell.Fault) {
	if t.Day == cell.NoDay {
		return cell.NoDay, nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	possible := slices.DeleteFunc(slices.Clone(c.possible), func(p cell.Period) bool {
		return !slices.Contains(cell.Containers(t.Within), p)
	})
	if len(possible) == 0 {
		return cell.NoDay, badTable("period does not fit", option.Textf("the cell gives a whole %[1]s, "+
			"which cannot be put in one %[2]s; use {Every %[1]s}, or count the votes again with {Every day}",
			t.Within, c.possible[0]))
	}
	if c.first == cell.NoDay {
		c.first = t.Day
	}
	c.first, c.last = min(c.first, t.Day), max(c.last, t.Day)
	c.possible = cell.Fitting(possible, c.first, c.last)
	for _, period := range c.possible {
		start = max(start, t.Day.StartOf(period))
	}
	c.starts[start] = true
	return start, nil
}

func (c *calendar) checkSize() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return CheckPeriods(len(c.starts), c.chosen())
}

// chosen returns the shortest period that is still possible, if any was needed.
func (c *calendar) chosen() cell.Period {
	if len(c.possible) == 0 {
		return ""
	}
	return c.possible[0]
}

// CheckPeriods refuses more periods than may have a board each.
func CheckPeriods(periods int, every cell.Period) error {
	if periods <= limit.Periods {
		return nil
	}
	return limit.Errorf("the votes fall in more than %s; choose a longer period with {Every}, "+
		"or fewer votes with {Where}",
		message.Count(limit.Periods, string(every)))
}
