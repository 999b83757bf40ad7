package leaderboard_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/btrank/btrank/internal/check/sharedtest"
	"github.com/btrank/btrank/internal/rows"
	lb "github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/votefile"
)

// Run these tests with -full -v to see the figures that docs/slices.md reports.

var sliceSizes = []int{1500, 900, 500, 300, 200, 150, 100, 60, 30}

// drawSlices returns votes among 10 models, and their true strengths in each slice, which vary by tau points.
func drawSlices(rng *rand.Rand, tau float64) (strengths [][10]float64, votes []lb.Vote) {
	var shared [10]float64
	for model := range shared {
		shared[model] = 120 / pointsPerLogit * rng.NormFloat64()
	}
	for slice, size := range sliceSizes {
		own := shared
		for model := range own {
			own[model] += tau / pointsPerLogit * rng.NormFloat64()
		}
		strengths = append(strengths, own)
		var counts [10][10][4]int64
		for range size {
			a, b := drawPair(rng, 10)
			a, b = min(a, b), max(a, b)
			counts[a][b][drawOutcome(rng, own[a]-own[b])-lb.WinA]++
		}
		for a := range 10 {
			for b := range 10 {
				votes = append(votes, inTopic(fmt.Sprint(slice), record(modelName(a), modelName(b), counts[a][b][:]...))...)
			}
		}
	}
	return strengths, votes
}

// squaredErrors sums the errors of a slice's estimates, about the mean error of each group.
func squaredErrors(board *lb.Board, strengths [10]float64) (sum, count float64) {
	byGroup := make([][]float64, board.Groups+1)
	for model, strength := range strengths {
		if e := board.Entry(modelName(model)); e != nil {
			byGroup[e.Group] = append(byGroup[e.Group], e.Estimate-pointsPerLogit*strength)
		}
	}
	for _, errors := range byGroup {
		for _, e := range errors {
			sum += math.Pow(e-stat.Mean(errors, nil), 2)
			count++
		}
	}
	return sum, count
}

func TestPooledIntervalsCoverTheTruth(t *testing.T) {
	skipIfShort(t)
	for _, tau := range []float64{0, 20, 50, 100, 200} {
		t.Run(fmt.Sprint(tau), func(t *testing.T) {
			t.Parallel()
			// A short run has room for its own noise.
			boards, minCoverage, maxFalse := 40, 90.0, 15.0
			if *full {
				boards, minCoverage, maxFalse = 2000, 93, 7
			}
			rng := rand.New(rand.NewPCG(12, uint64(tau)))
			var held coverage
			var squares, counts [2]float64 // apart, and pooled
			var matters, standouts float64
			for range boards {
				strengths, votes := drawSlices(rng, tau)
				tally := tallyOf(t, lb.TallyOptions{}, votes)
				results := [2]*lb.Result{
					rank(t, tally, lb.Options{Intervals: lb.IntervalsNone, MinVotes: 1, Workers: 1}),
					rank(t, tally, lb.Options{Intervals: lb.IntervalsSandwich, MinVotes: 1, Workers: 1, Pool: true}),
				}
				for slice, truth := range strengths {
					for i, r := range results {
						sum, count := squaredErrors(&r.Boards[1+slice], truth)
						squares[i], counts[i] = squares[i]+sum, counts[i]+count
					}
					centre := stat.Mean(truth[:], nil) // every model has 100 votes overall
					for model, strength := range truth {
						if e := results[1].Boards[1+slice].Entry(modelName(model)); e != nil {
							held.add(1000+pointsPerLogit*(strength-centre), e.Lower, e.Upper)
						}
					}
				}
				d := results[1].Dimensions[0]
				if *d.Matters {
					matters += 100 / float64(boards)
				}
				standouts += 100 * float64(min(len(d.Standouts), 1)) / float64(boards)
			}
			apart, together := math.Sqrt(squares[0]/counts[0]), math.Sqrt(squares[1]/counts[1])
			t.Logf("error %.1f apart and %.1f pooled; matters on %.1f%%; a standout on %.1f%%", apart, together, matters, standouts)
			held.check(t, "pooled ratings", minCoverage, 99.9)
			switch {
			case tau == 0 && max(matters, standouts) > maxFalse:
				t.Error("there are too many false alarms")
			case tau == 20 && together >= apart/2:
				t.Error("pooling should halve the error")
			case tau >= 50 && matters < 95:
				t.Error("a dimension that matters was missed")
			}
		})
	}
}

// llmfaoVotes returns the crowd's votes, each with its prompt as its cluster and the prompt's type as a tag.
func llmfaoVotes(t *testing.T) (votes []lb.Vote) {
	each := func(name string, columns []string, use func(cells []string)) {
		var wants []rows.Want
		for _, column := range columns {
			wants = append(wants, rows.Want{Name: column})
		}
		source := votefile.Options{}.Open(sharedtest.Path(t, "data/llmfao/"+name))
		err := rows.Each(t.Context(), source, rows.Hint{}, func(table *rows.Table) error {
			_, err := rows.Walk(t.Context(), table, wants, rows.Rules{}, func(row rows.Row) error {
				use(row.Cells)
				return nil
			})
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	types := map[string]string{}
	each("prompts.jsonl", []string{"id", "type"}, func(cells []string) { types[cells[0]] = cells[1] })
	each("crowd-comparisons.csv", []string{"left", "right", "winner", "prompt"}, func(cells []string) {
		vote := lb.Vote{A: cells[0], B: cells[1], Cluster: cells[3], Tags: map[string]string{"type": types[cells[3]]}}
		if err := vote.Outcome.UnmarshalText([]byte(cells[2])); err != nil {
			t.Fatal(err)
		}
		votes = append(votes, vote)
	})
	return votes
}

// logLoss is that of one vote under the first board that lists both its models in one group.
func logLoss(vote lb.Vote, boards ...*lb.Board) float64 {
	for _, board := range boards {
		if board == nil {
			continue
		}
		if a, b := board.Entry(vote.A), board.Entry(vote.B); a != nil && b != nil && a.Group == b.Group {
			chance := 1 / (1 + math.Exp((b.Estimate-a.Estimate)/pointsPerLogit))
			share := map[lb.Outcome]float64{lb.WinA: 1, lb.Tie: 0.5}[vote.Outcome]
			return -share*math.Log(chance) - (1-share)*math.Log(1-chance)
		}
	}
	return math.Ln2
}

func TestPoolingPredictsNewPromptsBest(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	votes, byPrompt := llmfaoVotes(t), map[string][]lb.Vote{}
	for _, vote := range votes {
		byPrompt[vote.Cluster] = append(byPrompt[vote.Cluster], vote)
	}
	var apart, overall, together float64
	for prompt, heldOut := range byPrompt {
		others := slices.DeleteFunc(slices.Clone(votes), func(v lb.Vote) bool { return v.Cluster == prompt })
		tally := tallyOf(t, lb.TallyOptions{By: []string{"type"}, Cluster: "prompt"}, others)
		plain := rank(t, tally, lb.Options{Intervals: lb.IntervalsNone, MinVotes: 1})
		pooled := rank(t, tally, lb.Options{Intervals: lb.IntervalsNone, MinVotes: 1, Pool: true})
		for _, vote := range heldOut {
			apart += logLoss(vote, plain.Board("type", vote.Tags["type"]), plain.Overall())
			overall += logLoss(vote, plain.Overall())
			together += logLoss(vote, pooled.Board("type", vote.Tags["type"]), plain.Overall())
		}
	}
	n := float64(len(votes))
	t.Logf("log loss over %d prompts: %.4f apart, %.4f overall, %.4f pooled", len(byPrompt), apart/n, overall/n, together/n)
	if !(together < min(apart, overall)) {
		t.Error("pooling should predict best")
	}
}
