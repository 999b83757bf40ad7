package pool

import (
	"math"
	"testing"

	"github.com/btrank/btrank/internal/estimate"
)

// The values come from a separate implementation, in numpy. Package leaderboard tests the whole method.
func TestModeAtOneTau(t *testing.T) {
	record := func(wins, losses float64) slice {
		votes := estimate.Wins{Models: 2, Pairs: []estimate.PairWins{{B: 1, WinsA: wins, WinsB: losses}}}
		return slice{divided(votes, 35.0/44), []int32{0, 1}}
	}
	p := &problem{slices: []slice{record(30, 10), record(10, 30)}, virtual: estimate.Wins{Models: 2}, workers: 1}
	start := point{[]float64{0, 0}, [][]float64{{0, 0}, {0, 0}}}
	m, err := p.findMode(t.Context(), 100/estimate.PointsPerLogit, start)
	if err != nil {
		t.Fatal(err)
	}
	if gap := estimate.PointsPerLogit * (m.strengths(0)[0] - m.strengths(0)[1]); math.Abs(gap-165.3167) > 1e-3 {
		t.Errorf("the gap is %v", gap)
	}
	evidence, _ := m.evidence(t.Context())
	atZero, _ := evidenceAtZero(p.slices[0].Plus(p.slices[1].Wins), start.mu)
	if math.Abs(evidence-atZero-10.6696) > 1e-4 {
		t.Errorf("the evidence is %v above that at 0", evidence-atZero)
	}
}
