package leaderboard_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

// simulation draws boards of votes among models of known strength. Run these tests with -v to see the
// coverage that docs/methods.md reports.
type simulation struct {
	boards, models, votes int
	ladder                bool    // each model meets only its neighbours in strength
	equal                 bool    // all are equally strong
	oneByOne              bool    // no vote has a count
	prompts               int     // if not 0, each has its own view of every model
	weights               bool    // log-normal, whatever the outcome
	length, position      float64 // planted effects, in log-odds
}

func (s simulation) draw(rng *rand.Rand) (strengths []float64, votes []lb.Vote) {
	for i := range s.models {
		if strengths = append(strengths, 120/pointsPerLogit*rng.NormFloat64()); s.ladder {
			strengths[i] = -0.4 * float64(i)
		} else if s.equal {
			strengths[i] = 0
		}
	}
	tastes := make([]float64, s.prompts*s.models)
	for i := range tastes {
		tastes[i] = 2*rng.Float64() - 1
	}
	type kind struct {
		a, b    int
		outcome lb.Outcome
	}
	plain := map[kind]int64{}
	for i := range s.votes {
		a, b := drawPair(rng, s.models)
		if s.ladder {
			a = rng.IntN(s.models - 1)
			b = a + 1
		}
		logit := strengths[a] - strengths[b] + s.position
		if s.prompts == 0 && !s.weights && s.length == 0 && !s.oneByOne {
			plain[kind{a, b, drawOutcome(rng, logit)}]++
			continue
		}
		vote := lb.Vote{A: modelName(a), B: modelName(b)}
		if s.length != 0 {
			// Later models write more, so that length, left out, would be taken for strength.
			length := rng.NormFloat64() + 0.2*float64(a-b)
			logit, vote.Controls = logit+s.length*length, map[string]float64{"length": length}
		}
		if s.prompts > 0 {
			// A taste moves the chance, not the logit, so that the truth over all prompts stays as it is.
			prompt, p := i%s.prompts, 1/(1+math.Exp(-logit))
			p += min(p, 1-p) * (tastes[prompt*s.models+a] - tastes[prompt*s.models+b]) / 2
			logit, vote.Cluster = math.Log(p/(1-p)), fmt.Sprint(prompt)
		}
		if s.weights {
			vote.Weight = new(math.Exp(rng.NormFloat64()))
		}
		vote.Outcome = drawOutcome(rng, logit)
		votes = append(votes, vote)
	}
	for k, count := range plain {
		votes = append(votes, lb.Vote{A: modelName(k.a), B: modelName(k.b), Outcome: k.outcome, Count: count})
	}
	return strengths, votes
}

// coverage counts how often intervals hold the truth.
type coverage struct{ held, all float64 }

func (c *coverage) add(truth float64, lower, upper *float64) {
	if c.all++; *lower <= truth && truth <= *upper {
		c.held++
	}
}

func (c *coverage) addRatings(board *lb.Board, strengths []float64) {
	centres, says := map[int]float64{}, map[int]float64{}
	for i, strength := range strengths {
		if e := board.Entry(modelName(i)); e != nil {
			centres[e.Group] += float64(min(e.Votes, 100)) * strength
			says[e.Group] += float64(min(e.Votes, 100))
		}
	}
	for i, strength := range strengths {
		if e := board.Entry(modelName(i)); e != nil {
			c.add(1000+pointsPerLogit*(strength-centres[e.Group]/says[e.Group]), e.Lower, e.Upper)
		}
	}
}

func (c *coverage) check(t *testing.T, what string, least, most float64) {
	t.Helper()
	percent := 100 * c.held / c.all
	if t.Logf("%s: %.1f%% of %v intervals", what, percent, c.all); !(percent >= least && percent <= most) {
		t.Errorf("%s: want %v%% to %v%%", what, least, most)
	}
}

var full = flag.Bool("full", false, "run the longer simulations at the size that docs/methods.md reports")

// trials returns the usual size of a simulation, or its size under -full.
func trials(usual, inFull int) int {
	if *full {
		return inFull
	}
	return usual
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("simulates thousands of boards")
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	skipIfShort(t)
	type method struct {
		cluster     string
		intervals   lb.Intervals
		least, most float64
	}
	bootstrap, sandwich := lb.IntervalsBootstrap, lb.IntervalsSandwich
	atLeast93 := []method{{"", bootstrap, 93, 99}, {"", sandwich, 93, 99}}
	for name, c := range map[string]struct {
		simulation
		methods []method
	}{
		"the paper's shape": {simulation{boards: 1000, models: 10, votes: 4731}, []method{{"", bootstrap, 94, 96}, {"", sandwich, 94, 96}}},
		"60 votes":          {simulation{boards: 500, models: 10, votes: 60}, atLeast93},
		"a ladder":          {simulation{boards: 500, models: 20, votes: 1000, ladder: true}, atLeast93},
		"a thin ladder":     {simulation{boards: 500, models: 20, votes: 200, ladder: true}, atLeast93},
		"varying weights":   {simulation{boards: 250, models: 8, votes: 2000, weights: true}, atLeast93},
		"a prompt effect": {
			simulation{boards: 100, models: 6, votes: 4000, prompts: 50},
			[]method{{"", sandwich, 93, 97}, {lb.NoClusters, sandwich, 0, 80}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rng, found := rand.New(rand.NewPCG(2, 2)), make([]coverage, len(c.methods))
			for board := range c.boards {
				strengths, votes := c.draw(rng)
				tallies := map[string]*lb.Tally{}
				for i, m := range c.methods {
					if tallies[m.cluster] == nil {
						tallies[m.cluster] = tallyOf(t, lb.TallyOptions{OverallOnly: true, Cluster: m.cluster}, votes)
					}
					options := lb.Options{Intervals: m.intervals, Seed: int64(board + 1), Workers: 1}
					found[i].addRatings(rank(t, tallies[m.cluster], options).Overall(), strengths)
				}
			}
			for i, m := range c.methods {
				found[i].check(t, fmt.Sprintf("%s, %s, clustered by %q", name, m.intervals, m.cluster), m.least, m.most)
			}
		})
	}
}

func TestPlantedEffectsAreRecovered(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	s, rng := simulation{boards: 150, models: 6, votes: 1000, length: 0.5, position: 0.3}, rand.New(rand.NewPCG(3, 3))
	var ratings, effects, ignored coverage
	var length, position float64
	for board := range s.boards {
		strengths, votes := s.draw(rng)
		tally := tallyOf(t, lb.TallyOptions{OverallOnly: true, Controls: []string{"length"}}, votes)
		controlled := rank(t, tally, lb.Options{PositionBias: true, Seed: int64(board + 1), Workers: 1}).Overall()
		ratings.addRatings(controlled, strengths)
		c := controlled.Coefficients
		effects.add(s.length, c[0].Lower, c[0].Upper)
		effects.add(s.position, c[1].Lower, c[1].Upper)
		length, position = length+c[0].Estimate/float64(s.boards), position+c[1].Estimate/float64(s.boards)
		ignored.addRatings(rankVotes(t, lb.Options{Intervals: lb.IntervalsSandwich}, votes).Overall(), strengths)
	}
	t.Logf("mean effects: length %.3f, position %.3f", length, position)
	near(t, "the mean length effect", length, s.length, 0.02)
	near(t, "the mean position bias", position, s.position, 0.02)
	ratings.check(t, "ratings", 93, 98)
	effects.check(t, "coefficients", 92, 98)
	ignored.check(t, "ratings with no control", 0, 80)
}
