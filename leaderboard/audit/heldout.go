package audit

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/btrank/btrank/internal/estimate"
)

const (
	folds = 10
	// maxVotesPerModel is how many of a voter's votes on one model count in full towards the held-out boards.
	// Without it, one booster would raise the board that the next is judged against.
	maxVotesPerModel = 10
	bisections       = 30
)

// heldOut holds, for each fold, the strengths that the other folds' outright votes give.
type heldOut [][]float64

// of returns the board that a voter is judged against. Voters are dealt into the folds in turn.
func (h heldOut) of(voter int) []float64 { return h[voter%folds] }

// fitHeldOut cross-fits the folds. virtual is a prior over every pair that met, which keeps each fit whole.
func fitHeldOut(ctx context.Context, c *crowd, virtual estimate.Wins) (heldOut, error) {
	wins := c.winsByFold(virtual)
	boards := make(heldOut, len(wins))
	for fold := range wins {
		others := estimate.Wins{Models: c.models, Pairs: slices.Clone(virtual.Pairs)}
		for _, other := range slices.Concat(wins[:fold], wins[fold+1:]) {
			for i, pair := range other.Pairs {
				others.Pairs[i].WinsA += pair.WinsA
				others.Pairs[i].WinsB += pair.WinsB
			}
		}
		strengths, err := others.Fit(ctx)
		if err != nil {
			return nil, err
		}
		boards[fold] = strengths
	}
	slope := boards.bestSlope(wins)
	for _, strengths := range boards {
		floats.Scale(slope, strengths)
	}
	return boards, nil
}

// winsByFold sums each fold's outright votes, each weighted by min(1, 10/n) for its voter's n votes on the
// more frequent of its models. Each fold lists the pairs that met in the given order.
func (c *crowd) winsByFold(met estimate.Wins) []estimate.Wins {
	wins := make([]estimate.Wins, min(folds, len(c.voters)))
	place := make([]int32, c.models*c.models) // of each pair, either way round
	for i, pair := range met.Pairs {
		place[int(pair.A)*c.models+int(pair.B)] = int32(i)
		place[int(pair.B)*c.models+int(pair.A)] = int32(i)
		for fold := range wins {
			wins[fold].Models = c.models
			wins[fold].Add(pair.A, pair.B, 0, 0)
		}
	}

	records := newVoterRecords(c.models)
	for i := range c.voters {
		records.load(&c.voters[i])
		for _, v := range c.voters[i].votes {
			if v.result == tied {
				continue
			}
			cast := max(records.byModel[v.a].votes, records.byModel[v.b].votes, maxVotesPerModel)
			weight := float64(v.count) * maxVotesPerModel / float64(cast)
			pair := &wins[i%folds].Pairs[place[int(v.a)*c.models+int(v.b)]]
			if (v.result == won) == (int32(v.a) == pair.A) {
				pair.WinsA += weight
			} else {
				pair.WinsB += weight
			}
		}
	}
	return wins
}

// bestSlope returns the factor, from 0 to 1, under which the boards best predict the votes that they did
// not see: the calibration slope, found by bisecting its score. Thin boards overstate their gaps, which would
// make honest voters look careless.
func (h heldOut) bestSlope(wins []estimate.Wins) (slope float64) {
	scaled := make([]float64, len(h[0]))
	low, high := 0.0, 1.0
	for range bisections {
		slope = (low + high) / 2
		var derivative float64
		for fold, strengths := range h {
			derivative += floats.Dot(strengths, wins[fold].Score(floats.ScaleTo(scaled, slope, strengths)))
		}
		if derivative > 0 {
			low = slope
		} else {
			high = slope
		}
	}
	return slope
}
