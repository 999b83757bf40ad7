package vector

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// tournament has four in five of all pairs.
type tournament struct {
	a, b               []int32
	winsA, winsB, odds []float64
}

func newTournament(n int, spread float64) (t tournament) {
	for a, strength := range randomRows(n, spread) {
		t.odds = append(t.odds, math.Exp(strength))
		for b := a + 1; b < n; b++ {
			if (a+b*b)%5 != 0 {
				t.a, t.b = append(t.a, int32(a)), append(t.b, int32(b))
				t.winsA, t.winsB = append(t.winsA, float64(a*b%7)), append(t.winsB, float64(a+b)/2)
			}
		}
	}
	return t
}

func (t tournament) gradient() []float64 {
	table, gradient := NewCrosstable(len(t.odds), t.a, t.b), make([]float64, len(t.odds))
	table.Set(t.winsA, t.winsB)
	table.Gradient(gradient, t.odds)
	return gradient
}

func TestCrosstableGivesWinsLessExpectedWins(t *testing.T) {
	for n := range 30 {
		for _, spread := range []float64{1, 80} {
			games, want := newTournament(n, spread), make([]float64, n)
			for i, a := range games.a {
				b := games.b[i]
				expected := (games.winsA[i] + games.winsB[i]) / (1 + games.odds[b]/games.odds[a])
				want[a] += games.winsA[i] - expected
				want[b] -= games.winsA[i] - expected
			}
			if got := games.gradient(); !floats.EqualApprox(got, want, 1e-12) {
				t.Errorf("%d competitors: %v, want %v", n, got, want)
			}
		}
	}
}

func TestCrosstableRefusesPairsThatItWouldLose(t *testing.T) {
	for name, pairs := range map[string][2][]int32{
		"a repeat": {{0, 0}, {1, 1}}, "a later repeat": {{0, 1, 0}, {1, 2, 1}}, "turned": {{1}, {0}}, "a loop": {{1}, {1}},
	} {
		if NewCrosstable(3, pairs[0], pairs[1]) != nil {
			t.Errorf("%s was taken", name)
		}
	}
}

// solution solves in the Laplacian whose weights are A's wins, for the x that the odds would solve.
func (t tournament) solution() []float64 {
	dense, x := NewDense(len(t.odds)), make([]float64, Padded(len(t.odds)))
	for i, a := range t.a {
		b := t.b[i]
		dense.Add(int(b), int(a), t.winsA[i])
		dense.Add(int(a), int(a), 5)
		x[a] += t.winsA[i] * (t.odds[a] - t.odds[b])
		x[b] -= t.winsA[i] * (t.odds[a] - t.odds[b])
	}
	dense.Factor()
	dense.Solve(x)
	return x[:len(t.odds)]
}

func TestDenseSolvesWithinEachGroup(t *testing.T) {
	for n := range 30 {
		games := newTournament(n, 1)
		got := games.solution()
		for i, a := range games.a {
			b := games.b[i]
			if gap, want := got[a]-got[b], games.odds[a]-games.odds[b]; games.winsA[i] > 0 && !(math.Abs(gap-want) < 1e-12) {
				t.Errorf("size %d: the gap of %d and %d is %v, want %v", n, a, b, gap, want)
			}
		}
	}
}

// sparseTerms has one competitor meet six others n times in all.
func sparseTerms(n int) (terms []float64) {
	all, others := make([]Own, 7), make([]int32, n)
	for v, strength := range randomRows(len(all), 2) {
		all[v].Odds = math.Exp(strength)
	}
	for i := range others {
		others[i] = int32(1 + i*i/3%6)
	}
	AddOwn(all, 0, others, randomRows(n, 3), randomRows(n, 4))
	terms = make([]float64, len(all))
	AddFlows(terms, randomRows(len(all), 1), 0, others, randomRows(n, 3))
	for _, own := range all {
		terms = append(terms, own.Slope, own.Curvature)
	}
	return terms
}

func BenchmarkCrosstableGradient(b *testing.B) {
	games := newTournament(130, 1)
	table, gradient := NewCrosstable(130, games.a, games.b), make([]float64, 130)
	for b.Loop() {
		table.Gradient(gradient, games.odds)
	}
}

func BenchmarkDense(b *testing.B) {
	for _, n := range []int{10, 130} {
		dense, x := NewDense(n), make([]float64, Padded(n))
		b.Run(fmt.Sprint("factor ", n), func(b *testing.B) {
			for b.Loop() {
				for i := range dense.upper {
					dense.upper[i] = 1
				}
				dense.Factor()
			}
		})
		b.Run(fmt.Sprint("solve ", n), func(b *testing.B) {
			for b.Loop() {
				dense.Solve(x)
			}
		})
	}
}
