package audit

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/estimate"
)

const (
	// searchedPairs is how many pairs across the line are tried, the easiest to swap first.
	searchedPairs = 5
	// A step drops this share of the votes that seem to be needed, as pulls hold only for small changes.
	stepShare = 0.25
	// mostSteps ends a search that makes no headway. One that needs 10^15 votes takes about 120.
	mostSteps = 300
	// leastSlack bounds the pull of a vote that alone holds up a model's rating.
	leastSlack = 0.1
	// overshoot is how far past level a search aims, in log-odds, as level models share a rank.
	overshoot = 2 * estimate.SameRating / estimate.PointsPerLogit
)

// influence tells how single votes bear on a fit.
type influence struct {
	strengths []float64
	inverse   *mat.SymDense // K, the inverse of the information
}

func newInfluence(fitted *estimate.Fitted) (*influence, error) {
	strengths := fitted.Strengths()
	inverse, err := estimate.Inverse(fitted.Wins().Plus(fitted.VirtualWins()).Information(strengths))
	return &influence{strengths, inverse}, err
}

func (f *influence) gap(i, j int32) float64 { return f.strengths[i] - f.strengths[j] }

// response is how far one more win of a over b would widen the gap of i over j, for each unit of surprise:
// (ei − ej)ᵀ K (ea − eb).
func (f *influence) response(i, j, a, b int32) float64 {
	k := func(x, y int32) float64 { return f.inverse.At(int(x), int(y)) }
	return k(i, a) - k(i, b) - k(j, a) + k(j, b)
}

// pull is about how far the gap of i over j would narrow without one vote of a cell.
func (f *influence) pull(c cell, i, j int32) float64 {
	p := estimate.Logistic(f.gap(c.a, c.b))
	leverage := p * (1 - p) * f.response(c.a, c.b, c.a, c.b)
	return f.response(i, j, c.a, c.b) * (c.score - p) / max(1-leverage, leastSlack)
}

// swap is a set of votes without which one model passes another.
type swap struct {
	above, below int32
	left         []cell // the board's cells, less those votes
	votes        int64
}

// findSwap returns the smallest swap across the line that it finds, or nil.
func (b *board) findSwap(ctx context.Context, fitted *estimate.Fitted, places int) (*swap, error) {
	start, err := newInfluence(fitted)
	if err != nil {
		return nil, err
	}
	var best *swap
	toBeat := b.votes
	for _, pair := range easiestPairs(start, b.standings(fitted), places) {
		s := search{board: b, swap: swap{above: pair[0], below: pair[1], left: b.cells}}
		found, err := s.run(ctx, start, toBeat)
		if err != nil {
			return nil, err
		}
		if found {
			best, toBeat = &s.swap, s.votes
		}
	}
	return best, nil
}

// pairsAcross lists each model above the line with each below it, by rank.
func pairsAcross(standings []standing, places int) [][2]int32 {
	var pairs [][2]int32
	for _, above := range standings[:places] {
		for _, below := range standings[places:] {
			pairs = append(pairs, [2]int32{above.model, below.model})
		}
	}
	return pairs
}

// easiestPairs returns the pairs across the line whose gaps the fewest votes between them would close.
func easiestPairs(f *influence, standings []standing, places int) [][2]int32 {
	cost := func(p [2]int32) float64 { return rounded(f.gap(p[0], p[1])/f.response(p[0], p[1], p[0], p[1]), 1e9) }
	pairs := pairsAcross(standings, places)
	slices.SortStableFunc(pairs, func(x, y [2]int32) int { return cmp.Compare(cost(x), cost(y)) })
	return pairs[:min(len(pairs), searchedPairs)]
}

// rounded keeps the noise of arithmetic from deciding between equals.
func rounded(x, scale float64) float64 { return math.Round(x*scale) / scale }

// search drops the votes that pull hardest on one gap, a few at a time, and refits after each step.
type search struct {
	board *board
	swap
	barred []bool // the cells whose last vote holds the group together
}

// candidate is a cell whose votes widen the gap.
type candidate struct {
	cell int
	pull float64
}

// run reports whether it swapped the two models with fewer votes than toBeat. The last refit is the proof.
func (s *search) run(ctx context.Context, f *influence, toBeat int64) (bool, error) {
	s.barred = make([]bool, len(s.left))
	for range mostSteps {
		if !s.step(f) || s.votes >= toBeat {
			return false, nil
		}
		rest := board{names: s.board.names, cells: s.left}
		fitted, err := rest.fit(ctx, pointEstimate())
		if err != nil {
			return false, err
		}
		if fitted.Values[s.below]-fitted.Values[s.above] > estimate.SameRating {
			return true, nil
		}
		f, err = newInfluence(fitted)
		if err != nil {
			return false, err
		}
	}
	return false, nil
}

// step drops some votes, and reports whether there were any to drop.
func (s *search) step(f *influence) bool {
	for candidates := s.candidates(f); len(candidates) > 0; candidates = candidates[1:] {
		needed := s.needed(candidates, f.gap(s.above, s.below)+overshoot)
		for votes := max(1, int64(stepShare*needed)); votes > 0; votes /= 2 {
			if left := s.without(candidates, votes); linked(len(s.board.names), left) {
				s.left = left
				s.votes += votes
				return true
			}
		}
		s.barred[candidates[0].cell] = true
	}
	return false
}

// candidates returns the cells that widen the gap, the hardest pull first.
func (s *search) candidates(f *influence) []candidate {
	var candidates []candidate
	for i, c := range s.left {
		if c.count == 0 || s.barred[i] {
			continue
		}
		// Pulls shrink as votes grow, so they are rounded on the scale of the board.
		if pull := rounded(f.pull(c, s.above, s.below), 1e9*float64(s.board.votes)); pull > 0 {
			candidates = append(candidates, candidate{i, pull})
		}
	}
	slices.SortFunc(candidates, func(x, y candidate) int { return cmp.Or(cmp.Compare(y.pull, x.pull), x.cell-y.cell) })
	return candidates
}

// needed returns how many votes, taken in order, have pulls that add up to the gap; or else all of them.
func (s *search) needed(candidates []candidate, gap float64) (votes float64) {
	for _, c := range candidates {
		count := float64(s.left[c.cell].count)
		if count*c.pull >= gap {
			return votes + gap/c.pull
		}
		votes += count
		gap -= count * c.pull
	}
	return votes
}

// without returns the cells that are left, less the first votes of the candidates.
func (s *search) without(candidates []candidate, votes int64) []cell {
	left := slices.Clone(s.left)
	for _, c := range candidates {
		taken := min(votes, left[c.cell].count)
		left[c.cell].count -= taken
		votes -= taken
	}
	return left
}

// linked reports whether the votes of some cells still make one group of all the models.
func linked(models int, cells []cell) bool {
	var a, b []int32
	for _, c := range cells {
		if c.count > 0 {
			a, b = append(a, c.a), append(b, c.b)
		}
	}
	groupOf, _ := bt.Groups(models, a, b) // the numbers are in range by construction
	return slices.Max(groupOf) == 0
}

// dropped lists the votes of a swap, the largest cell first.
func (b *board) dropped(s *swap) []Dropped {
	var dropped []Dropped
	for i, c := range b.cells {
		if count := c.count - s.left[i].count; count > 0 {
			dropped = append(dropped, Dropped{A: b.names[c.a], B: b.names[c.b], Score: c.score, Count: count})
		}
	}
	slices.SortStableFunc(dropped, func(x, y Dropped) int { return cmp.Compare(y.Count, x.Count) })
	return dropped
}
