package rows

import (
	"regexp"
	"slices"
	"sync"

	"github.com/btrank/btrank/internal/cell"
)

// PeriodColumn is where a counts file keeps the period of its votes.
const PeriodColumn = "period"

// Times say how conditions read times. The zero Times go by the cells and the names of the columns alone.
type Times struct {
	Order  cell.DateOrder
	Column string // holds times, whatever it is called
}

// timeName matches the likes of tstamp, game_date, created_at and startTime, but not candidate.
var timeName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(
		`(?i:(^|[^a-z])(t?stamp|timestamp|ts|time|date|datetime|created|period)|[ _]at)$|[a-z](At|Date|Time)$`)
})

// Holds reports whether the large numbers in a column are times.
func (t Times) Holds(column string) bool {
	return cell.Fold(column) == cell.Fold(t.Column) || timeName().MatchString(column)
}

var cutPeriod = &cell.Fault{
	Cause: "period cut by a filter",
	Advice: "the filter keeps only part of this period, whose votes cannot be told apart; " +
		"filter on whole periods, written as this one is, or count the votes again with {Every day}",
	Fatal: true,
}

func (c Condition) testsPeriods() bool { return cell.Fold(c.Column) == PeriodColumn }

// compareTimes refuses a cell that stands for a period if the condition holds for only a part of it.
func (c Condition) compareTimes(when cell.Span, order cell.DateOrder) comparison {
	periods := c.testsPeriods()
	return func(text string, _ bool) (int, *cell.Fault) {
		span, fault := cellSpan(text, order, periods)
		if fault != nil {
			return 0, fault
		}
		first, last := span.Ends()
		from, to := when.Compare(first), when.Compare(last)
		if keeps := c.keeps[from+1 : to+2]; slices.Contains(keeps, !keeps[0]) {
			return 0, cutPeriod
		}
		return from, nil
	}
}

// cellSpan returns the time that a cell stands for. Only in a column of periods is a date its whole day, and
// not its midnight, and are four digits a year.
func cellSpan(text string, order cell.DateOrder, periods bool) (cell.Span, *cell.Fault) {
	if span, ok := cell.NumberSpan(cell.Key(text)); ok && periods {
		return span, nil
	}
	span, fault := cell.ParseSpan(text, order)
	first, last := span.Ends()
	if fault == nil && (periods || last.After(first.AddDate(0, 0, 1))) {
		return span, nil
	}
	if fault != nil {
		first, fault = cell.ParseInstant(text, order)
	}
	return cell.Instant(first), fault
}

func (c Condition) quickTimes(when cell.Span) func([]byte, bool) (int, bool) {
	if c.testsPeriods() {
		return nil
	}
	return func(text []byte, _ bool) (int, bool) {
		t, ok := cell.QuickInstant(text)
		return when.Compare(t), ok
	}
}

// readAsTimeToo is for a number that spells a time, as 2024 does. Cells that are times are compared with that
// time, and the others, such as durations, with the number.
func (c *Condition) readAsTimeToo(when cell.Span, times Times) {
	holdsTimes := times.Holds(c.Column)
	if !holdsTimes && !c.orders() {
		return
	}
	asNumber, asTime := c.compare, c.compareTimes(when, times.Order)
	c.compare = func(text string, decimalComma bool) (int, *cell.Fault) {
		if _, notNumber := cell.Number([]byte(text), decimalComma); holdsTimes || notNumber != nil {
			if order, fault := asTime(text, decimalComma); fault != cell.NotADate {
				return order, fault
			}
		}
		return asNumber(text, decimalComma)
	}
	if holdsTimes {
		c.quick = c.quickTimes(when)
	}
}
