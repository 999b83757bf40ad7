package audit

import (
	"cmp"
	"context"
	"slices"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/tally"
)

// cell is a number of equal votes, whichever sides the models stood on. Ties and both-bad votes are alike.
type cell struct {
	a, b  int32
	score float64 // a's share of the win
	count int64
}

// board is the votes of one group. Its models are numbered by name.
type board struct {
	names []string
	cells []cell // with a < b; sorted by models, then by falling score
	votes int64
}

// largestGroup returns the board of the largest group among some cells, which must not be empty, and the
// number of groups. The cells may be in any order, and their models are indices into names.
func largestGroup(ctx context.Context, names []string, cells []cell) (*board, int, error) {
	sample, err := newSample(ctx, names, cells)
	if err != nil {
		return nil, 0, err
	}
	group := sample.Groups[0]
	b := &board{votes: group.Votes}
	for _, id := range sample.Models[:group.EndModel] {
		b.names = append(b.names, names[id])
	}
	numbers := b.numbers(names)
	for _, c := range cells {
		c.a, c.b = numbers[c.a], numbers[c.b]
		if c.a > c.b {
			c.a, c.b, c.score = c.b, c.a, 1-c.score
		}
		if c.a != elsewhere && c.count > 0 {
			b.cells = append(b.cells, c)
		}
	}
	b.mergeCells()
	return b, len(sample.Groups), nil
}

// elsewhere stands for a model that is not on a board.
const elsewhere = -1

func (b *board) number(name string) int32 {
	if number, found := slices.BinarySearch(b.names, name); found {
		return int32(number)
	}
	return elsewhere
}

func (b *board) numbers(names []string) []int32 {
	numbers := make([]int32, len(names))
	for i, name := range names {
		numbers[i] = b.number(name)
	}
	return numbers
}

// namesOf returns the distinct names of some models, sorted.
func (b *board) namesOf(models []int32) []string {
	var names []string
	for _, model := range models {
		names = append(names, b.names[model])
	}
	return message.SortedSet(names)
}

func (b *board) mergeCells() {
	compare := func(x, y cell) int { return cmp.Or(int(x.a-y.a), int(x.b-y.b), cmp.Compare(y.score, x.score)) }
	slices.SortFunc(b.cells, compare)
	merged := b.cells[:1]
	for _, c := range b.cells[1:] {
		if last := &merged[len(merged)-1]; compare(*last, c) == 0 {
			last.count += c.count
		} else {
			merged = append(merged, c)
		}
	}
	b.cells = merged
}

// tieShare returns the share of the votes that are ties or both bad.
func (b *board) tieShare() float64 {
	var ties int64
	for _, c := range b.cells {
		if c.score == 0.5 {
			ties += c.count
		}
	}
	return float64(ties) / float64(b.votes)
}

// newSample hands cells to package estimate. At least one must hold a vote.
func newSample(ctx context.Context, names []string, cells []cell) (*estimate.Sample, error) {
	var scored tally.Rows
	given := make([]estimate.Cell, 0, len(cells))
	for _, c := range cells {
		if c.count == 0 {
			continue
		}
		outcome, row := tally.OutcomeOfScore(c.score), int32(estimate.Plain)
		if outcome == tally.Scored {
			row = int32(len(scored.Score))
			scored.Score = append(scored.Score, c.score)
		}
		given = append(given, estimate.Cell{A: c.a, B: c.b, Count: c.count, Row: row, Outcome: outcome})
	}
	settings := pointEstimate()
	return estimate.NewSorter(estimate.Places(names), &settings).Sample(ctx, estimate.Votes{Counts: given, Store: &scored})
}

// pointEstimate returns the settings of an ordinary run, without its intervals.
func pointEstimate() estimate.Settings {
	settings := estimate.Settings{Intervals: estimate.NoIntervals, AutoPrior: true}
	settings.Plan.Workers, settings.Plan.Level = 1, level
	return settings
}

func (b *board) fit(ctx context.Context, settings estimate.Settings) (*estimate.Fitted, error) {
	sample, err := newSample(ctx, b.names, b.cells)
	if err != nil {
		return nil, err
	}
	return estimate.Fit(ctx, sample, sample.Groups, settings)
}

// standing is a model's place on a board.
type standing struct {
	model  int32
	rank   int
	rating float64
}

// standings returns the models by falling estimate.
func (b *board) standings(fitted *estimate.Fitted) []standing {
	standings := make([]standing, len(b.names))
	for model := range standings {
		standings[model] = standing{model: int32(model), rating: fitted.Values[model]}
	}
	estimate.Rank(standings, estimate.SameRating,
		func(s standing) float64 { return s.rating },
		func(s standing) string { return b.names[s.model] },
		func(s *standing, rank int) { s.rank = rank })
	return standings
}
