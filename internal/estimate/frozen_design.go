package estimate

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// storedControls returns the store's columns of controls that have a coefficient to fit.
func (s *subsample) storedControls() [][]float64 {
	if s.StandIn != nil {
		return s.sample.rows.Controls[1:]
	}
	return s.sample.rows.Controls
}

// addOffsets gives each row its offset. A pair's virtual votes get the mean of those of its real ones, so that
// a prior draws a newcomer towards the models that it met.
func (d *design) addOffsets() {
	if d.StandIn == nil {
		return
	}
	stored := d.sample.rows.Controls[0]
	d.Offsets = make([]float64, len(d.A)+len(d.Controls))
	for _, o := range d.origins {
		d.Offsets[o.row] = float64(o.side) * stored[o.from]
	}
	pairRows := slices.Concat(d.pairRows...)
	for pair := range Pairs(d.cells) {
		var sum, votes float64
		for _, cell := range pair {
			sum += float64(cell.Count) * cell.side() * stored[cell.Row]
			votes += float64(cell.Count)
		}
		d.Offsets[pairRows[0]], pairRows = sum/votes, pairRows[1:]
	}
}

// centreOnStandIn gives the stand-in all the weight in the centre of its group, if it is in this one.
func (s *subsample) centreOnStandIn(group Group) {
	if s.StandIn == nil {
		return
	}
	if at := slices.Index(s.sample.Models[group.FirstModel:group.EndModel], *s.StandIn); at >= 0 {
		start, end := s.span(group)
		floats.Scale(1e-100, s.CentreWeights[start:end]) // a sandwich takes no weight of 0
		s.CentreWeights[start+at] = 1
	}
}

// isStandIn reports whether one of the values is the rating of the stand-in.
func (s *subsample) isStandIn(value int) bool {
	return s.StandIn != nil && value < s.Models && s.sample.Models[int(s.Offset)+value] == *s.StandIn
}
