package evalue

import (
	"math"
	"testing"
)

var endless = math.Inf(1)

// The values come from an independent program, with SciPy's distributions.
func TestWorkedEvidence(t *testing.T) {
	for _, c := range []struct {
		gap  Gap
		want float64
	}{
		{Gap{0, 10, endless}, 0.1533},
		{Gap{70, 35, endless}, 3.4356},
		{Gap{-70, 35, endless}, 0.1742},
		{Gap{150, 38, endless}, 233.2099},
		{Gap{150, 38, 12}, 24.4657},
	} {
		if got := math.Exp(c.gap.LogEvidence(0)); math.Abs(got-c.want) > 1e-4 {
			t.Errorf("%v has E = %v, not %v", c.gap, got, c.want)
		}
	}
}

func TestEvidenceIsFiniteAndNeverFallsAsTheGapGrows(t *testing.T) {
	for _, stdError := range []float64{0, 0.01, 30, 1e5} {
		for _, freedom := range []float64{1, 12, endless} {
			last := math.Inf(-1)
			for points := -3000.0; points <= 3000; points += 7 {
				got := Gap{points, stdError, freedom}.LogEvidence(0)
				if !(got >= last) || math.IsInf(got, 0) {
					t.Fatalf("%v ± %v with %v degrees has ln E = %v, after %v", points, stdError, freedom, got, last)
				}
				last = got
			}
		}
	}
}

// An e-value has a mean of 1 where the true gap is 0.
func TestEvidenceIsAFairBet(t *testing.T) {
	const stdError, step = 200, 0.01
	var mean float64
	for z := -40.0; z < 40; z += step {
		mean += step * math.Exp(Gap{z * stdError, stdError, endless}.LogEvidence(0)-z*z/2) / math.Sqrt(2*math.Pi)
	}
	if math.Abs(mean-1) > 1e-6 {
		t.Errorf("the mean is %v", mean)
	}
}

func TestMinMarginIsTheLeast(t *testing.T) {
	threshold, gap := ForPlaces(1, 3, 0.95), Gap{-12, 20, 9}
	margin := *threshold.MinMargin(&gap)
	if !threshold.Clears(gap, margin) || threshold.Clears(gap, margin-0.01) {
		t.Errorf("the least margin is %v", margin)
	}
	if margin := threshold.MinMargin(&Gap{0, 1e4, 1}); margin != nil {
		t.Errorf("next to no knowledge is settled within %v", *margin)
	}
}

func TestMoreVotes(t *testing.T) {
	threshold := ForPlaces(1, 2, 0.95)
	stdError := 400 / math.Ln10 / math.Sqrt(12) // of a record of 30–20
	for points, want := range map[float64]int64{400 * math.Log10(1.5): 347, 20: 5300} {
		if got := *threshold.MoreVotes(Gap{points, stdError, endless}, 0, 0); got != want {
			t.Errorf("a gap of %v needs %d votes, not %d", points, got, want)
		}
	}
	if got := threshold.MoreVotes(Gap{-30, stdError, endless}, 20, 0); got != nil {
		t.Errorf("a gap below the margin is cleared by %d votes", *got)
	}
	fewPrompts := Gap{200, 30, 2}
	if got := *threshold.MoreVotes(fewPrompts, 0, 0); threshold.Clears(fewPrompts, 0) || got < 10 {
		t.Errorf("a gap on three prompts needs only %d votes", got)
	}
}
