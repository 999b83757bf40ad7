package leaderboard_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/cli/sample"
	lb "github.com/btrank/btrank/leaderboard"
)

const pointsPerLogit = 400 / math.Ln10

var exact = lb.Options{Prior: lb.NoPrior}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

// record returns the votes of one pair: A's wins, B's wins and, if given, ties and both-bad votes.
func record(a, b string, counts ...int64) []lb.Vote {
	var votes []lb.Vote
	for i, count := range counts {
		if count > 0 {
			votes = append(votes, lb.Vote{A: a, B: b, Outcome: lb.WinA + lb.Outcome(i), Count: count})
		}
	}
	return votes
}

func tallyOf(t testing.TB, options lb.TallyOptions, votes ...[]lb.Vote) *lb.Tally {
	t.Helper()
	tally := lb.NewTally(options)
	for _, vote := range slices.Concat(votes...) {
		if err := tally.Add(vote); err != nil {
			t.Fatal(err)
		}
	}
	return tally
}

func rank(t testing.TB, tally *lb.Tally, options lb.Options) *lb.Result {
	t.Helper()
	result, err := lb.Rank(t.Context(), tally, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func rankVotes(t testing.TB, options lb.Options, votes ...[]lb.Vote) *lb.Result {
	t.Helper()
	return rank(t, tallyOf(t, lb.TallyOptions{}, votes...), options)
}

// table makes a source of lines whose cells are parted by commas. Spaces part the lines.
func table(lines string) lb.Source {
	var records [][]string
	for line := range strings.FieldsSeq(lines) {
		records = append(records, strings.Split(strings.ReplaceAll(line, "·", " "), ","))
	}
	return lb.Records("votes.csv", records)
}

func read(t testing.TB, source lb.Source, tallyOptions lb.TallyOptions, options lb.ReadOptions) *lb.Tally {
	t.Helper()
	tally := lb.NewTally(tallyOptions)
	if err := tally.Read(t.Context(), source, options); err != nil {
		t.Fatal(err)
	}
	return tally
}

func gap(board *lb.Board, a, b string) float64 {
	return board.Entry(a).Estimate - board.Entry(b).Estimate
}

func warning(warnings []lb.Warning, code lb.WarningCode) *lb.Warning {
	if i := slices.IndexFunc(warnings, func(w lb.Warning) bool { return w.Code == code }); i >= 0 {
		return &warnings[i]
	}
	return nil
}

func jsonOf[T any](t testing.TB, value T) string {
	t.Helper()
	data, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// same holds two values to the same JSON, byte for byte.
func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	a, b := strings.Split(jsonOf(t, got), "\n"), strings.Split(jsonOf(t, want), "\n")
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			t.Errorf("%s: line %d of the JSON is %s, want %s", what, i+1, a[i], b[i])
			return
		}
	}
}

func restored(t *testing.T, tally *lb.Tally) *lb.Tally {
	t.Helper()
	var saved bytes.Buffer
	if err := tally.WriteJSON(&saved); err != nil {
		t.Fatal(err)
	}
	back, err := lb.ReadTally(&saved)
	if err != nil {
		t.Fatal(err)
	}
	return back
}

func modelName(i int) string { return fmt.Sprintf("m%02d", i) }

func drawOutcome(rng *rand.Rand, logit float64) lb.Outcome {
	return map[string]lb.Outcome{"model_a": lb.WinA, "model_b": lb.WinB, "tie": lb.Tie, "both_bad": lb.BothBad}[sample.Outcome(rng, logit)]
}

func drawPair(rng *rand.Rand, models int) (a, b int) {
	a = rng.IntN(models)
	return a, (a + 1 + rng.IntN(models-1)) % models
}

// messyVotes are simulated votes with every field in use: thin slices, missing tags, and a group apart.
// With rich, some have weights and fractional scores.
func messyVotes(rng *rand.Rand, n int, rich bool) []lb.Vote {
	pick := func(values ...string) string { return values[int(float64(len(values))*rng.Float64()*rng.Float64())] }
	var votes []lb.Vote
	for range n {
		a, b := drawPair(rng, 6)
		v := lb.Vote{
			A: modelName(a), B: modelName(b), Outcome: drawOutcome(rng, float64(b-a)/4), Cluster: fmt.Sprint("p", rng.IntN(40)),
			Tags:     map[string]string{"language_a": pick("Go", "C", ""), "language_b": pick("Go", "C"), "topic": pick("web", "games", "", "art")},
			Controls: map[string]float64{"length": math.Round(10*rng.NormFloat64()) / 10},
		}
		if rng.IntN(20) == 0 {
			v.A, v.B = "x"+v.A, "x"+v.B
		}
		if rich && rng.IntN(3) == 0 {
			v.Weight = new([]float64{0.3, 2, 7}[rng.IntN(3)])
		}
		if rich && rng.IntN(4) == 0 {
			v.Outcome, v.Score = lb.Scored, float64(rng.IntN(11))/10
		}
		votes = append(votes, v)
	}
	return votes
}

// recordsOf writes votes as text, with the outcome as a score if rich.
func recordsOf(votes []lb.Vote, rich bool) [][]string {
	records := [][]string{{"model_a", "model_b", "winner", "language_a", "language_b", "topic", "prompt", "length", "weight"}}
	if rich {
		records[0][2] = "score"
	}
	for _, v := range votes {
		outcome := v.Outcome.String()
		if rich {
			outcome = fmt.Sprint([]float64{0, 1, 0, 0.5, 0.5, v.Score}[v.Outcome])
		}
		if v.Weight == nil {
			v.Weight = new(1.0)
		}
		records = append(records, []string{
			v.A, v.B, outcome, v.Tags["language_a"], v.Tags["language_b"], v.Tags["topic"], v.Cluster, fmt.Sprint(v.Controls["length"]), fmt.Sprint(*v.Weight),
		})
	}
	return records
}
