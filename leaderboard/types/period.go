package types

// Period is a way to cut time by the calendar, in UTC.
type Period string

// The periods. A week starts on Monday.
const (
	EveryDay     Period = "day"
	EveryWeek    Period = "week"
	EveryMonth   Period = "month"
	EveryQuarter Period = "quarter"
	EveryYear    Period = "year"
)
