package decide_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/decide"
	"github.com/btrank/btrank/leaderboard/pairing"
)

var full = flag.Bool("full", false, "run the simulations at the size that docs/decide.md reports; add -v to see them")

func sized(small, large int) int {
	if *full {
		return large
	}
	return small
}

const (
	batch     = 50
	tieChance = 0.2 // between equal models
	taste     = 70  // the deviation, in points, of a model's rating from one prompt to the next
)

// contest is a simulated one. Its models are named by their indexes.
type contest struct {
	ratings []float64
	prompts int  // how many the votes share; 0 if each has its own
	even    bool // all pairs are judged alike, in place of the draws
	options decide.Options
}

// play looks after every batch, and returns the first verdict, or the last look.
func (c contest) play(t *testing.T, seed, maxVotes int) *decide.Result {
	rng := rand.New(rand.NewPCG(uint64(seed), 24))
	options, tastes := c.options, map[[2]int]float64{}
	options.Draws, options.Seed, options.Workers = batch, int64(seed+1), 1
	for model := range c.ratings {
		options.Add = append(options.Add, strconv.Itoa(model))
		for prompt := range c.prompts {
			tastes[[2]int{model, prompt}] = taste * rng.NormFloat64()
		}
	}
	tally := leaderboard.NewTally(leaderboard.TallyOptions{OverallOnly: true})
	for {
		result := run(t, tally, options)
		if result.Verdict != decide.Undecided || tally.Votes() >= int64(maxVotes) {
			return result
		}
		for _, pair := range result.Draws {
			if c.even {
				models := rng.Perm(len(c.ratings))
				pair = pairing.Pair{A: strconv.Itoa(models[0]), B: strconv.Itoa(models[1])}
			}
			if err := tally.Add(c.judge(rng, pair, tastes)); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// judge gives a vote whose expected score, with a tie as half a win, is the Bradley–Terry chance.
func (c contest) judge(rng *rand.Rand, pair pairing.Pair, tastes map[[2]int]float64) leaderboard.Vote {
	a, _ := strconv.Atoi(pair.A)
	b, _ := strconv.Atoi(pair.B)
	vote, gap := leaderboard.Vote{A: pair.A, B: pair.B, Outcome: leaderboard.WinB}, c.ratings[a]-c.ratings[b]
	if c.prompts > 0 {
		prompt := rng.IntN(c.prompts)
		vote.Prompt = strconv.Itoa(prompt)
		gap += tastes[[2]int{a, prompt}] - tastes[[2]int{b, prompt}]
	}
	p := 1 / (1 + math.Pow(10, -gap/400))
	switch u, tie := rng.Float64(), tieChance*4*p*(1-p); {
	case u < tie:
		vote.Outcome = leaderboard.Tie
	case u < p+tie/2:
		vote.Outcome = leaderboard.WinA
	}
	return vote
}

func TestRepeatedLooksRarelyGiveAFalseVerdict(t *testing.T) {
	twoEqual, firstTwoEqual := []float64{0, 0}, []float64{0, 0, -60, -90, -120, -150, -180, -200}
	gate := decide.Options{Candidate: "1", Baseline: "0"}
	lenient := decide.Options{Candidate: "1", Baseline: "0", Margin: 20}
	for _, c := range []struct {
		name string
		contest
		wrong decide.Verdict
	}{
		{"two equal", contest{ratings: twoEqual}, decide.Settled},
		{"the first two of eight equal", contest{ratings: firstTwoEqual}, decide.Settled},
		{"eight equal", contest{ratings: make([]float64, 8)}, decide.Settled},
		{"an equal candidate passes with no margin", contest{ratings: twoEqual, options: gate}, decide.Pass},
		{"a candidate 20 worse passes with a margin of 20", contest{ratings: []float64{0, -20}, options: lenient}, decide.Pass},
		{"an equal candidate fails with a margin of 20", contest{ratings: twoEqual, options: lenient}, decide.Fail},
	} {
		for _, c.prompts = range []int{0, 50} {
			runs, wrong := sized(10, 400), 0
			for seed := range runs {
				if c.play(t, seed, sized(1000, 5000)).Verdict == c.wrong {
					wrong++
				}
			}
			t.Logf("%s, %d shared prompts: %d of %d", c.name, c.prompts, wrong, runs)
			if wrong > max(runs/20, 1) {
				t.Errorf("%s, %d shared prompts: %d of %d runs end as %s", c.name, c.prompts, wrong, runs, c.wrong)
			}
		}
	}
}

func TestDrawsSettleALeadInUnderHalfTheVotes(t *testing.T) {
	median := func(even bool) int64 {
		c := contest{ratings: []float64{0, -52, -77, -101, -126, -151, -175, -200}, even: even}
		var votes []int64
		for seed := range sized(15, 400) {
			result := c.play(t, seed, 50_000)
			if result.Verdict != decide.Settled || result.Leader != "0" {
				t.Errorf("seed %d ends as %s for %s", seed, result.Verdict, result.Leader)
			}
			votes = append(votes, result.Input.Votes)
		}
		slices.Sort(votes)
		return votes[len(votes)/2]
	}
	drawn, even := median(false), median(true)
	t.Logf("the median run takes %d drawn votes, or %d on even pairs", drawn, even)
	if 2*drawn >= even {
		t.Errorf("the draws take %d votes, and even pairs %d", drawn, even)
	}
}
