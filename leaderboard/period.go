package leaderboard

import (
	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
)

// Period is a way to cut time by the calendar, in UTC.
type Period string

// The periods, each with an example of the [Board.Value] that it gives.
const (
	EveryDay     Period = "day"     // 2024-08-14
	EveryWeek    Period = "week"    // 2024-08-12, its Monday
	EveryMonth   Period = "month"   // 2024-08
	EveryQuarter Period = "quarter" // 2024-Q3
	EveryYear    Period = "year"    // 2024
)

func (p Period) check() error {
	return checkChoice("{Every}", p, EveryDay, EveryWeek, EveryMonth, EveryQuarter, EveryYear)
}

// needed returns the period as a reader takes it: alone, or nothing for the zero Period.
func (p Period) needed() []cell.Period {
	if p == "" {
		return nil
	}
	return []cell.Period{cell.Period(p)}
}

func (c *contents) untimedWarnings() []Warning {
	untimed := c.Untimed()
	if untimed == 0 {
		return nil
	}
	words := "no time is given for " + message.Count(untimed, "vote") + ", counted overall but in no period"
	return []Warning{newWarning(WarnMissingSliceValue, nil, words)}
}
