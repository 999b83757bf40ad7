package leaderboard_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	lb "github.com/btrank/btrank/leaderboard"
)

// These are the simulations of docs/history.md. Run them with -v -full to see its figures.

// arena draws a log of votes, month by month, among models of known strength.
type arena struct {
	months, votes int // votes are those of one month
	// Ten models play at a time. With turnover, twenty more enter one by one as the oldest retire, and each
	// is on average 15 points stronger than the one before.
	turnover bool
	jump     float64 // in points, of model 0, halfway
	prompts  int     // if not 0, so many each month, each with its own view of every model
	cluster  string
}

const activeModels = 10

func (a arena) draw(t *testing.T, rng *rand.Rand) (ratings map[string]float64, tally *lb.Tally) {
	t.Helper()
	ratings, newcomers := map[string]float64{}, 0
	if a.turnover {
		newcomers = 20
	}
	strengths := make([]float64, activeModels+newcomers)
	for i := range strengths {
		rating := 120 * rng.NormFloat64()
		if a.turnover {
			rating += 15 * float64(i)
		}
		ratings[modelName(i)], strengths[i] = rating, rating/pointsPerLogit
	}

	type kind struct {
		a, b, prompt int
		outcome      lb.Outcome
	}
	tally = lb.NewTally(lb.TallyOptions{OverallOnly: true, Every: lb.EveryMonth, Cluster: a.cluster})
	for month := range a.months {
		if month == a.months/2 {
			strengths[0] += a.jump / pointsPerLogit
		}
		tastes := make([]float64, max(a.prompts, 1)*len(strengths))
		for i := range a.prompts * len(strengths) {
			tastes[i] = 2*rng.Float64() - 1
		}
		counts, oldest := map[kind]int64{}, month*newcomers/(a.months-1)
		for vote := range a.votes {
			x, y := drawPair(rng, activeModels)
			x, y = oldest+x, oldest+y
			prompt, p := vote%max(a.prompts, 1), 1/(1+math.Exp(strengths[y]-strengths[x]))
			p += min(p, 1-p) * (tastes[prompt*len(strengths)+x] - tastes[prompt*len(strengths)+y]) / 2
			counts[kind{x, y, prompt, drawOutcome(rng, math.Log(p/(1-p)))}]++
		}
		for k, count := range counts {
			vote := lb.Vote{
				A: simulatedNames[k.a], B: simulatedNames[k.b], Outcome: k.outcome, Count: count,
				Time: time.Date(2024, time.Month(1+month), 1, 0, 0, 0, 0, time.UTC), Cluster: strconv.Itoa(month*a.prompts + k.prompt),
			}
			if err := tally.Add(vote); err != nil {
				t.Fatal(err)
			}
		}
	}
	return ratings, tally
}

var simulatedNames = func() (names [30]string) {
	for i := range names {
		names[i] = modelName(i)
	}
	return names
}()

// meanOver returns the mean of a value over a board's models, each weighed by its votes up to 100.
func meanOver(board *lb.Board, value func(lb.Entry) float64) float64 {
	var sum, total float64
	for _, e := range board.Entries {
		weight := float64(min(e.Votes, 100))
		sum, total = sum+weight*value(e), total+weight
	}
	return sum / total
}

func typicalError(errors []float64) float64 {
	var squares float64
	for _, e := range errors {
		squares += e * e
	}
	return math.Sqrt(squares / float64(len(errors)))
}

// The truth is put on the scale of the overall board.
func TestHistoryStaysOnOneScale(t *testing.T) {
	skipIfShort(t)
	runs := trials(8, 200)
	for _, window := range []int{0, 3} {
		var shared, alone float64
		for run := range runs {
			truth, tally := arena{months: 24, votes: 400, turnover: true}.draw(t, rand.New(rand.NewPCG(21, uint64(run))))
			options := estimatesAlone
			options.Window = window
			var sharedErrors, aloneErrors []float64
			result := history(t, tally, options)
			offset := meanOver(result.Overall(), func(e lb.Entry) float64 { return e.Estimate - truth[e.Model] })
			for _, board := range result.Boards[1:] {
				centre := meanOver(&board, func(e lb.Entry) float64 { return e.Estimate })
				for _, e := range board.Entries {
					sharedErrors = append(sharedErrors, e.Estimate-offset-truth[e.Model])
					aloneErrors = append(aloneErrors, e.Estimate-centre+1000-offset-truth[e.Model])
				}
			}
			shared, alone = shared+typicalError(sharedErrors)/float64(runs), alone+typicalError(aloneErrors)/float64(runs)
		}
		t.Logf("window %d: the error is %.1f points, and %.1f with each board centred alone", window, shared, alone)
		if shared > alone/3 {
			t.Errorf("with a window of %d, one scale gains too little", window)
		}
	}
}

// shareOfRuns returns how often the changes that are found satisfy a test, and the standard error of that.
func (a arena) shareOfRuns(t *testing.T, runs int, holds func([]lb.Change) bool) (share, noise float64) {
	t.Helper()
	options := estimatesAlone
	options.Window, options.Workers = 1, 1
	for run := range runs {
		_, tally := a.draw(t, rand.New(rand.NewPCG(22, uint64(run))))
		if holds(history(t, tally, options).Changes) {
			share += 1 / float64(runs)
		}
	}
	if *full {
		return share, 0
	}
	return share, math.Sqrt(share * (1 - share) / float64(runs))
}

func TestChangesRaiseFewFalseAlarms(t *testing.T) {
	skipIfShort(t)
	for _, a := range []arena{
		{months: 12, votes: 400},
		{months: 12, votes: 25},
		{months: 90, votes: 50},
		{months: 24, votes: 400, turnover: true},
		{months: 12, votes: 400, prompts: 20},
		{months: 12, votes: 400, prompts: 20, cluster: lb.NoClusters},
	} {
		unclustered := a.cluster == lb.NoClusters // measured for the docs, and promised nothing
		if unclustered && !*full {
			continue
		}
		share, noise := a.shareOfRuns(t, trials(15, 2000), func(changes []lb.Change) bool { return len(changes) > 0 })
		t.Logf("%+v: %.1f%% of runs report a change", a, 100*share)
		if share > 0.07+2*noise && !unclustered {
			t.Errorf("%+v raises too many false alarms", a)
		}
	}
}

func TestChangesAreFound(t *testing.T) {
	skipIfShort(t)
	// The model that jumps has 480 votes on each side, on average.
	for jump, least := range map[float64]float64{50: 0, 75: 0, 100: 0.8, 200: 0.99} {
		if least == 0 && !*full {
			continue
		}
		share, noise := arena{months: 12, votes: 400, jump: jump}.shareOfRuns(t, trials(30, 2000), func(changes []lb.Change) bool {
			return slices.ContainsFunc(changes, func(c lb.Change) bool { return c.Model == modelName(0) && c.Gap > 0 })
		})
		t.Logf("a jump of %v points is found in %.1f%% of runs", jump, 100*share)
		if share < least-2*noise {
			t.Errorf("a jump of %v points is missed too often", jump)
		}
	}
}

// An interval is about a model's place within its board, so the truth is moved to the board's centre.
func TestHalfLifeIntervalsCover(t *testing.T) {
	skipIfShort(t)
	for _, c := range []struct {
		arena
		halfLife float64
	}{
		{arena{months: 12, votes: 400}, 1},
		{arena{months: 12, votes: 400}, 4},
		{arena{months: 12, votes: 50}, 2},
		{arena{months: 24, votes: 400, turnover: true}, 2},
		{arena{months: 12, votes: 400, prompts: 20, cluster: "prompt"}, 2},
	} {
		for _, intervals := range []lb.Intervals{lb.IntervalsBootstrap, lb.IntervalsSandwich} {
			var all, playing coverage
			for run := range trials(1, 200) {
				truth, tally := c.draw(t, rand.New(rand.NewPCG(23, uint64(run))))
				options := lb.HistoryOptions{Options: lb.Options{Intervals: intervals, Seed: int64(run + 1), Workers: 1}, HalfLife: c.halfLife}
				boards := history(t, tally, options).Boards[1:]
				alone := history(t, tally, lb.HistoryOptions{Options: estimatesAlone.Options, Window: 1}).Boards[1:]
				faded := map[string]float64{}
				for i, board := range boards {
					var offset, total float64
					for model := range faded {
						faded[model] *= math.Exp2(-1 / c.halfLife)
					}
					for _, e := range alone[i].Entries {
						faded[e.Model] += float64(e.Votes)
					}
					for _, e := range board.Entries {
						offset += min(faded[e.Model], 100) * (e.Estimate - truth[e.Model])
						total += min(faded[e.Model], 100)
					}
					for _, e := range board.Entries {
						all.add(truth[e.Model]+offset/total, e.Lower, e.Upper)
						if alone[i].Entry(e.Model) != nil {
							playing.add(truth[e.Model]+offset/total, e.Lower, e.Upper)
						}
					}
				}
			}
			name := fmt.Sprintf("%+v, %s", c, intervals)
			t.Logf("%s: %.1f%% of intervals hold the truth, and %.1f%% for models that played", name, 100*all.held/all.all, 100*playing.held/playing.all)
			if least := map[bool]float64{true: 0.93, false: 0.8}[*full]; min(all.held/all.all, playing.held/playing.all) < least {
				t.Errorf("%s: the intervals are too narrow", name)
			}
		}
	}
}
