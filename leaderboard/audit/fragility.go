package audit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/leaderboard/internal/overall"
)

const (
	// searchedPairs is how many pairs across the line are tried, the easiest to swap first.
	searchedPairs = 5
	// A step drops this share of the votes that seem to be needed, as pulls hold only for small changes.
	stepShare = 0.25
	// maxSteps ends a search that makes no headway. One that needs 10^15 votes takes about 120.
	maxSteps = 300
	// overshoot is how far past level a search aims, in log-odds, as level models share a rank.
	overshoot = 2 * estimate.SameRating / estimate.PointsPerLogit
)

// fragility returns the smallest set of votes that it finds to swap two models across the line, or nil.
// It is a greedy search for the most influential set: see [estimate.Influence.Pull].
func (a *auditor) fragility(ctx context.Context, gaps overall.Gaps) (*Fragility, error) {
	start, err := a.fit.Fits[0].Influence()
	if err != nil {
		return nil, err
	}
	var best *search
	toBeat := a.group.Votes
	for _, pair := range a.easiestPairs(start) {
		s := &search{fitted: a.fit.Fits[0], cells: a.fit.Sample.CellsOf(a.group), above: pair[0], below: pair[1]}
		if s.run(ctx, start, toBeat) {
			best, toBeat = s, s.dropped
		}
	}
	if best == nil || ctx.Err() != nil {
		return nil, ctx.Err()
	}
	above, below := a.fit.Name(best.above), a.fit.Name(best.below)
	gap := gaps[[2]string{above, below}]
	return &Fragility{
		Above: above, Below: below, Gap: gap.Points, GapStdError: gap.StdError,
		Votes: best.dropped, Share: float64(best.dropped) / float64(a.group.Votes), Dropped: a.dropped(best),
	}, nil
}

// easiestPairs returns the pairs across the line whose gaps the fewest votes between them would close.
func (a *auditor) easiestPairs(f *estimate.Influence) [][2]int32 {
	var pairs [][2]int32
	for _, above := range a.standings[:a.Places] {
		for _, below := range a.standings[a.Places:] {
			pairs = append(pairs, [2]int32{above.model, below.model})
		}
	}
	cost := func(p [2]int32) float64 { return rounded(f.Gap(p[0], p[1])/f.Response(p[0], p[1], p[0], p[1]), 1e9) }
	slices.SortStableFunc(pairs, func(x, y [2]int32) int { return cmp.Compare(cost(x), cost(y)) })
	return pairs[:min(len(pairs), searchedPairs)]
}

// rounded keeps the noise of arithmetic from deciding between equals.
func rounded(x, scale float64) float64 { return math.Round(x*scale) / scale }

// search drops the votes that pull hardest on one gap, a few at a time, and refits after each step.
type search struct {
	fitted       *estimate.Fitted
	cells        []estimate.Cell
	above, below int32

	votes, dropped int64   // before the search, and by it
	left           []int64 // the votes in each cell
	barred         []bool  // the cells whose last vote holds the group together
}

// candidate is a cell whose votes widen the gap.
type candidate struct {
	cell int
	pull float64
}

// run reports whether it swapped the two models with fewer votes than toBeat. The last refit is the proof.
// A refit that fails proves nothing, as where the votes that are left cannot tell a control from the models.
func (s *search) run(ctx context.Context, f *estimate.Influence, toBeat int64) bool {
	s.barred = make([]bool, len(s.cells))
	for _, cell := range s.cells {
		s.left = append(s.left, cell.Count)
		s.votes += cell.Count
	}
	for range maxSteps {
		if !s.step(f) || s.dropped >= toBeat {
			return false
		}
		refitted, err := s.fitted.Refit(ctx, s.left)
		if err != nil {
			return false
		}
		if refitted.Values[s.below]-refitted.Values[s.above] > estimate.SameRating {
			return true
		}
		f, err = refitted.Influence()
		if err != nil {
			return false
		}
	}
	return false
}

// step drops some votes, and reports whether there were any to drop.
func (s *search) step(f *estimate.Influence) bool {
	for candidates := s.candidates(f); len(candidates) > 0; candidates = candidates[1:] {
		needed := s.needed(candidates, f.Gap(s.above, s.below)+overshoot)
		for votes := max(1, int64(stepShare*needed)); votes > 0; votes /= 2 {
			if left := s.without(candidates, votes); s.isLinked(left) {
				s.left = left
				s.dropped += votes
				return true
			}
		}
		s.barred[candidates[0].cell] = true
	}
	return false
}

// candidates returns the cells that widen the gap, the hardest pull first.
func (s *search) candidates(f *estimate.Influence) []candidate {
	var candidates []candidate
	for i, cell := range s.cells {
		if s.left[i] == 0 || s.barred[i] {
			continue
		}
		// Pulls shrink as votes grow, so they are rounded on the scale of the board.
		if pull := rounded(f.Pull(cell, s.above, s.below), 1e9*float64(s.votes)); pull > 0 {
			candidates = append(candidates, candidate{i, pull})
		}
	}
	slices.SortFunc(candidates, func(x, y candidate) int { return cmp.Or(cmp.Compare(y.pull, x.pull), x.cell-y.cell) })
	return candidates
}

// needed returns how many votes, taken in order, have pulls that add up to the gap; or else all of them.
func (s *search) needed(candidates []candidate, gap float64) (votes float64) {
	for _, c := range candidates {
		count := float64(s.left[c.cell])
		if count*c.pull >= gap {
			return votes + gap/c.pull
		}
		votes += count
		gap -= count * c.pull
	}
	return votes
}

// without returns the counts that are left, less the first votes of the candidates.
func (s *search) without(candidates []candidate, votes int64) []int64 {
	left := slices.Clone(s.left)
	for _, c := range candidates {
		taken := min(votes, left[c.cell])
		left[c.cell] -= taken
		votes -= taken
	}
	return left
}

// isLinked reports whether the cells, with the given counts, still make one group of all their models.
func (s *search) isLinked(counts []int64) bool {
	var a, b []int32
	var last int32
	for i, cell := range s.cells {
		last = max(last, cell.B)
		if counts[i] > 0 {
			a, b = append(a, cell.A), append(b, cell.B)
		}
	}
	groupOf, _ := bt.Groups(int(last)+1, a, b) // the numbers are in range by construction
	return slices.Max(groupOf) == 0
}

// dropped lists the votes that a search dropped, by pair and score, the largest count first.
func (a *auditor) dropped(s *search) []Dropped {
	counts := map[Dropped]int64{}
	for i, cell := range s.cells {
		if count := cell.Count - s.left[i]; count > 0 {
			counts[Dropped{A: a.fit.Name(cell.A), B: a.fit.Name(cell.B), Score: a.fit.Sample.Score(cell)}] += count
		}
	}
	var all []Dropped
	for dropped, count := range counts {
		dropped.Count = count
		all = append(all, dropped)
	}
	slices.SortFunc(all, func(x, y Dropped) int {
		return cmp.Or(
			cmp.Compare(y.Count, x.Count), cmp.Compare(x.A, y.A), cmp.Compare(x.B, y.B), cmp.Compare(y.Score, x.Score))
	})
	return all
}
