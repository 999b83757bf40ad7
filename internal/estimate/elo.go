package estimate

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/btrank/btrank/bootstrap"
	"github.com/btrank/btrank/internal/lists"
)

// game is one vote, as online Elo needs it.
type game struct {
	a, b     int32
	share, k float64
}

// playElo rates by online Elo: the estimate follows the order of the rows, and each resample
// plays as many votes, drawn with replacement, in the order of their drawing.
func (f *Fitted) playElo(ctx context.Context) error {
	games := make([]game, len(f.cells))
	for i, cell := range f.cells {
		games[i] = game{cell.A - f.Offset, cell.B - f.Offset, f.sample.Score(cell), f.K * f.fitWeight(i)}
	}
	inOrder := lists.Indexes[int32](len(games))
	slices.SortFunc(inOrder, func(x, y int32) int { return int(f.cells[x].Row - f.cells[y].Row) })
	f.Thin = f.thinRecords()
	f.Values = make([]float64, f.Models)
	if err := play(ctx, f.Values, games, inOrder); err != nil || !f.needsDraws() {
		return err
	}

	f.Draws = newDraws(f.Models, f.Plan.Resamples)
	err := f.Plan.Run(ctx, func() bootstrap.Resampler {
		ratings, order := make([]float64, f.Models), make([]int32, len(games))
		return func(number int, rng *rand.Rand) error {
			for i := range order {
				order[i] = rng.Int32N(int32(len(games)))
			}
			err := play(ctx, ratings, games, order)
			f.setDraw(number, ratings)
			return err
		}
	})
	// Where all the votes are alike so are all the resamples, and an interval of no width would claim certainty.
	if !slices.ContainsFunc(f.Draws, func(draws []float64) bool { return slices.Min(draws) < slices.Max(draws) }) {
		f.Draws = nil
	}
	return err
}

func play(ctx context.Context, ratings []float64, games []game, order []int32) error {
	for model := range ratings {
		ratings[model] = Centre
	}
	// Fetching a run of games first lets their cache misses overlap, which playing them one by one would not.
	var run [1024]game
	for some := range slices.Chunk(order, len(run)) {
		for i, number := range some {
			run[i] = games[number]
		}
		for _, g := range run[:len(some)] {
			change := g.k * (g.share - WinChance(ratings[g.a]-ratings[g.b]))
			ratings[g.a] += change
			ratings[g.b] -= change
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}
