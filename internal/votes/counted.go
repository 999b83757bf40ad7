package votes

import (
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/leaderboard/reading"
)

// Counted is all that a leaderboard.Tally held at one moment. It is only to be read.
type Counted struct {
	*tally.Store
	Report *Report
	Record reading.Record
}

// Snapshot opens a *leaderboard.Tally to the packages beside it, without making its insides public.
// Package leaderboard sets it. Its errors are for invalid options and for a tally with no votes.
var Snapshot func(tally interface{ Votes() int64 }) (Counted, error)
