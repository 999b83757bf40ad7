package leaderboard_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat/distuv"

	lb "github.com/btrank/btrank/leaderboard"
)

// crowd simulates votes that share prompts and voters. A vote's luck is normal, and the tastes of its prompt and its
// voter are part of that luck. So over endless prompts and voters the models have exactly their planted strengths.
type crowd struct {
	models, votes   int // 8 and 2,000 unless given
	prompts, voters int
	noTastes        bool
	heavyVoter      bool // one casts half the votes
	ballot          int  // if not 0, the models on each of them
	weights         bool
	length, side    float64 // planted effects, which vary with the prompt and the voter too
	options         lb.HistoryOptions
}

// tasteShare is the share of luck's variance in each taste. It makes those of a model about 70 points.
const tasteShare = 0.11

// taste is how one prompt or voter departs from the rest.
type taste struct {
	models       []float64
	length, side float64
}

func normals(rng *rand.Rand, n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = rng.NormFloat64()
	}
	return values
}

// luck returns a number that is even between 0 and 1, of which each part takes tasteShare.
func (c crowd) luck(rng *rand.Rand, parts []float64) float64 {
	if c.noTastes {
		return rng.Float64()
	}
	z := math.Sqrt(1-tasteShare*float64(len(parts))) * rng.NormFloat64()
	for _, part := range parts {
		z += math.Sqrt(tasteShare) * part
	}
	return distuv.UnitNormal.CDF(z)
}

func (c crowd) tally(t *testing.T, rng *rand.Rand, strengths []float64) *lb.Tally {
	options := lb.TallyOptions{OverallOnly: true, KeepOrder: c.options.Method == lb.OnlineElo}
	if c.length != 0 {
		options.Controls = []string{"length"}
	}
	if c.options.HalfLife > 0 {
		options.Every = lb.Period("year")
	}
	tastes := make([]taste, c.prompts+c.voters)
	for i := range tastes {
		tastes[i] = taste{normals(rng, len(strengths)), rng.NormFloat64(), rng.NormFloat64()}
	}
	tally := lb.NewTally(options)
	for range cmp.Or(c.votes, 2000) {
		vote, own := lb.Vote{Time: time.Date(2020+rng.IntN(3), 1, 1, 0, 0, 0, 0, time.UTC)}, []taste{}
		if c.prompts > 0 {
			prompt := rng.IntN(c.prompts)
			vote.Prompt, own = fmt.Sprint(prompt), append(own, tastes[prompt])
		}
		if c.voters > 0 {
			voter := rng.IntN(c.voters)
			if c.heavyVoter {
				voter *= rng.IntN(2)
			}
			vote.Voter, own = fmt.Sprint(voter), append(own, tastes[c.prompts+voter])
		}
		var err error
		if c.ballot > 0 {
			err = tally.AddRanking(c.ranking(rng, strengths, own), vote)
		} else {
			err = tally.Add(c.pair(rng, strengths, own, vote))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return tally
}

// ranking orders some models by strength plus Gumbel noise, which makes each of their pairs Bradley–Terry.
func (c crowd) ranking(rng *rand.Rand, strengths []float64, tastes []taste) (places [][]string) {
	models, merits := rng.Perm(len(strengths))[:c.ballot], map[int]float64{}
	for _, model := range models {
		var parts []float64
		for _, taste := range tastes {
			parts = append(parts, taste.models[model])
		}
		merits[model] = strengths[model] - math.Log(-math.Log(c.luck(rng, parts)))
	}
	slices.SortFunc(models, func(x, y int) int { return cmp.Compare(merits[y], merits[x]) })
	for _, model := range models {
		places = append(places, []string{modelName(model)})
	}
	return places
}

func (c crowd) pair(rng *rand.Rand, strengths []float64, tastes []taste, vote lb.Vote) lb.Vote {
	a, b := drawPair(rng, len(strengths))
	length := rng.NormFloat64() + 0.2*float64(a-b)
	var parts []float64
	for _, taste := range tastes {
		parts = append(parts, (taste.models[a]-taste.models[b])/math.Sqrt2)
		if c.length != 0 {
			parts = append(parts, taste.length*math.Copysign(1, length))
		}
		if c.side != 0 {
			parts = append(parts, taste.side)
		}
	}
	if c.length != 0 {
		vote.Controls = map[string]float64{"length": length}
	}
	if c.weights {
		vote.Weight = new(math.Exp(rng.NormFloat64()))
	}
	win, loss := chances(strengths[a]-strengths[b]+c.length*length+c.side, c.options.Ties)
	vote.A, vote.B, vote.Outcome = modelName(a), modelName(b), lb.Tie
	if luck := c.luck(rng, parts); luck < loss {
		vote.Outcome = lb.WinB
	} else if luck > 1-win {
		vote.Outcome = lb.WinA
	}
	return vote
}

// plantedTie is ν in Davidson's model, and η in Rao and Kupper's.
const plantedTie = 0.5

func chances(logit float64, ties lb.Ties) (win, loss float64) {
	logistic := func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
	switch ties {
	case lb.TiesDavidson:
		a, b := math.Exp(logit/2), math.Exp(-logit/2)
		return a / (a + b + plantedTie), b / (a + b + plantedTie)
	case lb.TiesRaoKupper:
		return logistic(logit - plantedTie), logistic(-logit - plantedTie)
	}
	p := logistic(logit)
	tie := 0.5 * min(p, 1-p)
	return p - tie/2, 1 - p - tie/2
}

// board returns the overall board, or the last of a history, and the planted strengths.
func (c crowd) board(t *testing.T, rng *rand.Rand, spread float64) (*lb.Board, []float64) {
	strengths := normals(rng, cmp.Or(c.models, 8))
	for i := range strengths {
		strengths[i] *= spread / pointsPerLogit
	}
	tally, options := c.tally(t, rng, strengths), c.options
	options.Seed, options.Workers, options.PositionBias, options.HeadToHead = 1+rng.Int64N(1e9), 1, c.side != 0, spread == 0
	if options.HalfLife == 0 {
		return rank(t, tally, options.Options).Overall(), strengths
	}
	history, err := lb.History(t.Context(), tally, options)
	if err != nil {
		t.Fatal(err)
	}
	return &history.Boards[len(history.Boards)-1], strengths
}

// Run with -full -v for the figures of docs/methods.md. The usual size tells only a gross fault.
func TestDefaultIntervalsAllowForPromptsAndVoters(t *testing.T) {
	skipIfShort(t)
	with := func(options lb.Options) lb.HistoryOptions { return lb.HistoryOptions{Options: options} }
	for name, c := range map[string]crowd{
		"5 prompts":               {prompts: 5},
		"13 prompts":              {prompts: 13},
		"50 prompts":              {prompts: 50},
		"13 prompts by 13 voters": {prompts: 13, voters: 13},
		"one voter casts half":    {voters: 100, heavyVoter: true},
		"ballots":                 {ballot: 4, votes: 200},
		"ballots, 13 by 30":       {ballot: 4, votes: 300, prompts: 13, voters: 30},
		"a control":               {prompts: 13, voters: 30, length: 0.5},
		"position bias":           {prompts: 13, voters: 30, side: 0.3},
		"Davidson":                {prompts: 13, voters: 30, options: with(lb.Options{Ties: lb.TiesDavidson})},
		"Rao and Kupper":          {prompts: 13, voters: 30, options: with(lb.Options{Ties: lb.TiesRaoKupper})},
		"weights":                 {prompts: 13, voters: 30, weights: true},
		"a half-life":             {prompts: 13, voters: 30, options: lb.HistoryOptions{HalfLife: 1}},
		"Elo":                     {prompts: 13, voters: 30, options: with(lb.Options{Method: lb.OnlineElo})},
		"520 models":              {prompts: 13, voters: 30, models: 520, votes: 40_000},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			boards, slack := trials(15, 600), float64(trials(10, 0))
			if c.models > 0 {
				boards = trials(1, 40)
			} else if c.length != 0 || c.options.Method == lb.OnlineElo {
				boards = trials(8, 600)
			}
			rng := rand.New(rand.NewPCG(20, 20))
			var ratings, coefficients coverage
			var verdicts float64
			for range boards {
				board, strengths := c.board(t, rng, 120)
				ratings.addRatings(board, strengths)
				for _, k := range board.Coefficients {
					coefficients.add(cmp.Or(c.length, c.side, plantedTie), k.Lower, k.Upper)
				}
				board, _ = c.board(t, rng, 0)
				if slices.ContainsFunc(board.HeadToHead, func(h lb.HeadToHead) bool { return h.Ahead != lb.AheadNeither }) {
					verdicts++
				}
			}
			ratings.check(t, "ratings", 93-slack, 100)
			if coefficients.all > 0 {
				coefficients.check(t, "coefficients", 89-2*slack, 100)
			}
			share := 100 * verdicts / float64(boards)
			if t.Logf("equal models: a verdict on %.1f%% of %d boards", share, boards); share > 7+2*slack {
				t.Error("too many false verdicts")
			}
		})
	}
}

func TestIndependentVotesAreHardlyWidened(t *testing.T) {
	skipIfShort(t)
	rng, boards, mean := rand.New(rand.NewPCG(21, 21)), trials(20, 300), 0.0
	for range boards {
		board, _ := crowd{prompts: 50, noTastes: true}.board(t, rng, 120)
		mean += board.Widening / float64(boards)
	}
	if t.Logf("50 prompts without tastes: %.3f times as wide", mean); mean < 1 || mean >= 1.1 {
		t.Error("want under 10% wider")
	}
}
