package audit

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/btrank/btrank/internal/estimate"
)

// The expected values come from an independent implementation in numpy.

func TestEvidenceWorkedValues(t *testing.T) {
	never := math.Inf(-1)
	for _, test := range []struct {
		left, right int64
		gap         float64
		want        [tests]float64
	}{
		{20, 0, 0, [tests]float64{never, 0, 5.16803, -50.51457, 8.38434}},
		{0, 20, 1, [tests]float64{never, 16.47219, 10.42159, -50.51457, 15.42159}},
		{50, 50, 1, [tests]float64{6.87238, -5.13907, -84.61163, -252.57286, -102.16311}},
	} {
		votes := []vote{{0, 1, won, test.left}, {0, 1, lost, test.right}}
		v := newVoter("v", 1, slices.DeleteFunc(votes, func(v vote) bool { return v.count == 0 }))
		got := newVoterRecords(2).test(&v, []float64{test.gap, 0}, 0)
		if diff := cmp.Diff(test.want, got.logs, cmpopts.EquateApprox(0, 1e-5)); diff != "" {
			t.Errorf("%d–%d:\n%s", test.left, test.right, diff)
		}
	}
}

func TestHeldOutWorkedValues(t *testing.T) {
	c := &crowd{models: 2, voters: []voter{
		newVoter("x", 1, []vote{{0, 1, won, 8}, {0, 1, lost, 2}}),
		newVoter("y", 2, []vote{{1, 0, lost, 6}, {0, 1, lost, 4}}),
	}}
	virtual := estimate.Wins{Models: 2}
	virtual.Add(0, 1, 1, 1)
	boards, err := fitHeldOut(t.Context(), c, virtual)
	if err != nil {
		t.Fatal(err)
	}
	for voter, want := range []float64{0.22361, 0.73012} {
		if got := boards.of(voter)[0] - boards.of(voter)[1]; math.Abs(got-want) > 1e-5 {
			t.Errorf("voter %d is judged by a gap of %v, not %v", voter, got, want)
		}
	}
}

func TestDiscoveriesStepUp(t *testing.T) {
	// Of 10 tested, the strongest needs 200, the second 100, the third 66.7 and the fourth 50.
	findings := make([]finding, 10)
	for i, e := range []float64{49, 70, 150, 90} {
		findings[i] = finding{voter: i, logMean: math.Log(e)}
	}
	var got []int
	for _, f := range discoveries(findings) {
		got = append(got, f.voter)
	}
	if want := []int{2, 3, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
