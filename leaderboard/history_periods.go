package leaderboard

import (
	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/leaderboard/types"
)

// Period is a way to cut time by the calendar, in UTC.
type Period = types.Period

// The periods, each with an example of the [Board.Value] that it gives.
const (
	EveryDay     = types.EveryDay     // 2024-08-14
	EveryWeek    = types.EveryWeek    // 2024-08-12, its Monday
	EveryMonth   = types.EveryMonth   // 2024-08
	EveryQuarter = types.EveryQuarter // 2024-Q3
	EveryYear    = types.EveryYear    // 2024
)

func checkPeriod(p Period) error {
	return checkChoice("{Every}", p, EveryDay, EveryWeek, EveryMonth, EveryQuarter, EveryYear)
}

// neededPeriods returns the period as a reader takes it: alone, or nothing for the zero Period.
func neededPeriods(p Period) []cell.Period {
	if p == "" {
		return nil
	}
	return []cell.Period{p}
}

func (c *contents) untimedWarnings() []Warning {
	untimed := c.Untimed()
	if untimed == 0 {
		return nil
	}
	words := "no time is given for " + message.Count(untimed, "vote") + ", counted overall but in no period"
	return []Warning{newWarning(WarnMissingSliceValue, nil, words)}
}
