package estimate

import "github.com/btrank/btrank/internal/tally"

// Sample is the votes of one board. Its models are numbered by group, and by name within each.
type Sample struct {
	Models  []int32  // the id that each had in the store
	Records []Record // of each model
	Groups  []Group  // the one with the most models first
	Cells   []Cell   // sorted by pair, with A < B
	Votes   int64

	rows       *tally.Rows
	settings   *Settings
	fadedVotes []float64 // of each model; nil unless votes fade
	sides      []sides   // of each run of the sort
	members

	// A cap is scaled back to average 1, as the votes' own weights are. Fading is not.
	discounts                 discounts // the product of the two
	capped, faded, discounted *discounted
}

// Group is a set of models that are linked by votes, as ranges of a sample's models and cells.
type Group struct {
	FirstModel, EndModel int32
	firstCell, endCell   int
	Votes                int64
}

// CellsOf returns the cells of one group.
func (s *Sample) CellsOf(group Group) []Cell { return s.Cells[group.firstCell:group.endCell] }

// sumRecords also finds the cells of each group.
func (s *Sample) sumRecords() {
	s.Records = make([]Record, len(s.Models))
	group := 0
	for i, cell := range s.Cells {
		if cell.A >= s.Groups[group].EndModel {
			group++
			s.Groups[group].firstCell = i
		}
		s.Groups[group].endCell = i + 1
		share := s.Score(cell)
		s.Records[cell.A].Add(cell.Outcome, share, cell.Count)
		s.Records[cell.B].Add(cell.Outcome.Swapped(), 1-share, cell.Count)
	}
}
