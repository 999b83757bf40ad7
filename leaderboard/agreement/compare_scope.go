package agreement

import (
	"slices"

	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/conceal"
)

// scope is which of the votes so far a board holds: its slice, and then its filters. Two boards of one scope
// differ only in when they were made. It is nil if it is not known.
type scope []string

func (s scope) differs(other scope) bool { return s != nil && other != nil && !slices.Equal(s, other) }

// takeFilters adds a result's filters to the scope, but for those that only end its votes at a date.
// It takes every cut-off by date out of the reading, as that is no change of method.
func (s scope) takeFilters(reading *leaderboard.Reading) scope {
	*reading = conceal.Reading(*reading) // an earlier version recorded more
	var kept, narrowing []string
	for _, filter := range reading.Where {
		cuts, upper := votes.CutOff(filter, reading.Time)
		if !cuts {
			kept = append(kept, filter)
		}
		if !upper {
			narrowing = append(narrowing, filter)
		}
	}
	reading.Where = kept
	slices.Sort(narrowing)
	return slices.Concat(s, narrowing, reading.Match)
}
