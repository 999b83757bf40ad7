package estimate

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/btrank/btrank/bootstrap"
)

// game is one vote, as online Elo needs it.
type game struct {
	a, b     int32
	share, k float64
}

// elo estimates a unit by online Elo: the estimate follows the order of the rows, and each resample
// plays as many votes, drawn with replacement, in the order of their drawing.
func (u *unit) elo(ctx context.Context, result *Result) error {
	games := make([]game, len(u.cells))
	for i, cell := range u.cells {
		games[i] = game{cell.A - u.offset, cell.B - u.offset, u.sample.share(cell), u.K * u.pull(i)}
	}
	inOrder := identity(len(games))
	slices.SortFunc(inOrder, func(x, y int32) int { return int(u.cells[x].Row - u.cells[y].Row) })
	ratings := make([]float64, u.models)
	if err := play(ctx, ratings, games, inOrder); err != nil {
		return err
	}
	if u.Plan.Resamples == 0 || u.clusters == 1 {
		u.report(result, ratings, nil)
		return nil
	}

	members := make([][]int32, u.clusters)
	for i, cluster := range u.clusterOf {
		members[cluster] = append(members[cluster], int32(i))
	}
	all := newDraws(u.models, u.Plan.Resamples)
	err := u.Plan.Run(ctx, func() bootstrap.Resampler {
		ratings, order := make([]float64, u.models), make([]int32, 0, len(games))
		return func(number int, rng *rand.Rand) error {
			order = drawOrder(order[:0], len(games), members, rng)
			err := play(ctx, ratings, games, order)
			all.set(number, ratings)
			u.tick()
			return err
		}
	})
	if err == nil {
		u.report(result, ratings, all.summarize(u.Plan.Level, u.gaps))
	}
	return err
}

func drawOrder(order []int32, games int, clusters [][]int32, rng *rand.Rand) []int32 {
	if len(clusters) == 0 {
		for range games {
			order = append(order, rng.Int32N(int32(games)))
		}
		return order
	}
	for range clusters {
		order = append(order, clusters[rng.IntN(len(clusters))]...)
	}
	rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	return order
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
			expected := 1 / (1 + math.Exp((ratings[g.b]-ratings[g.a])/PointsPerLogit))
			change := g.k * (g.share - expected)
			ratings[g.a] += change
			ratings[g.b] -= change
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}
