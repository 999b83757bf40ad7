package vector

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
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

type factored struct{ upper, inverses, x []float64 }

func newFactored(n int) factored {
	f := factored{randomRows(n*Padded(n), 0.1), randomRows(n, 1), randomRows(Padded(n), 2)}
	for k := range n {
		row := f.upper[k*Padded(n):][:Padded(n)]
		clear(row[:k+1])
		clear(row[n:])
	}
	return f
}

func (f factored) solution() []float64 {
	x := append([]float64{}, f.x...)
	Substitute(x, f.upper, f.inverses)
	return x[:len(f.inverses)]
}

func TestSubstituteSolvesItsSystem(t *testing.T) {
	for n := 1; n < 30; n++ {
		f, unit, pivots := newFactored(n), mat.NewDense(n, n, nil), mat.NewDiagDense(n, nil)
		unit.Scale(-1, mat.NewDense(n, Padded(n), f.upper).Slice(0, n, 0, n))
		for k, inverse := range f.inverses {
			unit.Set(k, k, 1)
			pivots.SetDiag(k, 1/inverse)
		}
		var got mat.Dense
		got.Product(unit.T(), pivots, unit, mat.NewDense(n, 1, f.solution()))
		if !floats.EqualApprox(got.RawMatrix().Data, f.x[:n], 1e-10) {
			t.Errorf("size %d: %v, want %v", n, got.RawMatrix().Data, f.x[:n])
		}
	}
}

// ownTerms has one competitor meet six others n times in all.
func ownTerms(n int) (terms []float64) {
	all, others := make([]Own, 7), make([]int32, n)
	for v, strength := range randomRows(len(all), 2) {
		all[v].Odds = math.Exp(strength)
	}
	for i := range others {
		others[i] = int32(1 + i*i/3%6)
	}
	AddOwn(all, 0, others, randomRows(n, 3), randomRows(n, 4))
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

func BenchmarkSubstitute(b *testing.B) {
	f, x := newFactored(130), make([]float64, Padded(130))
	for b.Loop() {
		copy(x, f.x)
		Substitute(x, f.upper, f.inverses)
	}
}
