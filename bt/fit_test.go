package bt

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func tryFit(ctx context.Context, d Design, counts Counts) (*Fit, error) {
	model, err := NewModel(d)
	if err != nil {
		return nil, err
	}
	return model.Fit(ctx, counts)
}

func mustFit(t *testing.T, d Design, counts Counts) *Fit {
	t.Helper()
	fit, err := tryFit(t.Context(), d, counts)
	if err != nil {
		t.Fatal(err)
	}
	return fit
}

func (d *Design) meet(a, b int) { d.A, d.B = append(d.A, int32(a)), append(d.B, int32(b)) }

// ladder has each competitor meet the next few.
func ladder(n, reach int) Design {
	d := Design{Competitors: n}
	for a := range n {
		for b := a + 1; b <= a+reach && b < n; b++ {
			d.meet(a, b)
		}
	}
	return d
}

// randomGraph is a chain with random rows added.
func randomGraph(n, rows int) Design {
	d, rng := ladder(n, 1), rand.New(rand.NewPCG(uint64(n), 1))
	for range rows {
		a := rng.IntN(n)
		d.meet(a, (a+1+rng.IntN(n-1))%n)
	}
	return d
}

func grid(side int) Design {
	d := Design{Competitors: side * side}
	for v := range side * side {
		if v%side > 0 {
			d.meet(v, v-1)
		}
		if v >= side {
			d.meet(v, v-side)
		}
	}
	return d
}

// tiers is a chain of sets in which everyone meets everyone. The first rows are the only ones between them.
func tiers(count, size int) Design {
	d := Design{Competitors: count * size}
	for tier := 1; tier < count; tier++ {
		d.meet(tier*size-1, tier*size)
	}
	for a := range d.Competitors {
		for b := a + 1; b%size > 0; b++ {
			d.meet(a, b)
		}
	}
	return d
}

// expectedCounts are counts whose maximum lies exactly at the given strengths.
func expectedCounts(d Design, strengths []float64, votes func() float64) Counts {
	var counts Counts
	for row := range d.A {
		odds, n := math.Exp(strengths[d.A[row]]-strengths[d.B[row]]), votes()
		counts.WinsA, counts.WinsB = append(counts.WinsA, n*odds/(1+odds)), append(counts.WinsB, n/(1+odds))
	}
	return counts
}

func TestFitAndRefitRecoverStrengthsOnEveryShapeOfGraph(t *testing.T) {
	for name, d := range map[string]Design{
		"small": randomGraph(8, 30), "arena": ladder(130, 130), "league": randomGraph(330, 6000),
		"chain": ladder(10_000, 1), "ladder": ladder(3000, 6), "wide ladder": ladder(1500, 40), "grid": grid(50),
		"sparse": randomGraph(3000, 6000), "wide": randomGraph(1500, 50_000), "tiers": tiers(20, 40),
	} {
		t.Run(name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(5, 6))
			strengths, votes := make([]float64, d.Competitors), make([]float64, len(d.A))
			for row := range votes {
				votes[row] = 1 + 20*rng.Float64()
			}
			// Each step moves the strengths and the votes, the first and the last by a lot.
			step := func(size float64) Counts {
				for v := range strengths {
					strengths[v] += size * rng.NormFloat64()
				}
				row := -1
				return expectedCounts(d, strengths, func() float64 { row++; return votes[row] * math.Exp(size*rng.NormFloat64()) })
			}
			check := func(p Parameters, tolerance float64) {
				for v := range strengths {
					near(t, "a gap", p.Strengths[v]-p.Strengths[0], strengths[v]-strengths[0], tolerance)
				}
			}
			fit := mustFit(t, d, step(1))
			check(fit.Parameters, 1e-8)

			refitter := fit.NewRefitter()
			for _, size := range []float64{0.03, 1.5} {
				counts := step(size)
				p, err := refitter.Refit(t.Context(), counts)
				if err != nil {
					t.Fatal(err)
				}
				check(p, 1e-6)
				if fresh, _ := fit.NewRefitter().Refit(t.Context(), counts); !slices.Equal(p.Strengths, fresh.Strengths) {
					t.Error("a refit depends on the one before")
				}
			}
		})
	}
}

func TestTiersLinkedByNextToNothing(t *testing.T) {
	// A resample can leave a link with only its virtual votes, of any size down to 10^-8.
	for _, count := range []int{30, 200} {
		d, rng := tiers(count, 30), rand.New(rand.NewPCG(9, 9))
		counts := Counts{WinsA: slices.Repeat([]float64{2}, len(d.A)), WinsB: slices.Repeat([]float64{1}, len(d.A))}
		refitter := mustFit(t, d, counts).NewRefitter()
		for link := range count - 1 {
			counts.WinsA[link], counts.WinsB[link] = math.Pow(1e-8, rng.Float64()), math.Pow(1e-8, rng.Float64())
		}
		p, err := refitter.Refit(t.Context(), counts)
		if err != nil {
			t.Fatal(err)
		}
		for link := range count - 1 {
			near(t, "a link", p.Strengths[d.A[link]]-p.Strengths[d.B[link]], math.Log(counts.WinsA[link]/counts.WinsB[link]), 1e-5)
		}
	}
}

func TestLopsidedCounts(t *testing.T) {
	t.Run("a long chain of 99 to 1", func(t *testing.T) {
		d := ladder(2000, 1)
		fit := mustFit(t, d, Counts{WinsA: slices.Repeat([]float64{99}, 1999), WinsB: slices.Repeat([]float64{1}, 1999)})
		near(t, "the span", fit.Strengths[0]-fit.Strengths[1999], 1999*math.Log(99), 1e-7)
	})
	t.Run("single votes beside a cycle of trillions", func(t *testing.T) {
		d := Design{Competitors: 5, A: []int32{0, 1, 2, 2, 3}, B: []int32{1, 2, 0, 3, 4}}
		fit := mustFit(t, d, Counts{WinsA: []float64{7e12, 7e12, 7e12, 3, 1e15}, WinsB: []float64{1e12, 1e12, 1e12, 1, 1}})
		near(t, "the cycle", fit.Strengths[0]-fit.Strengths[2], 0, 1e-9)
		near(t, "the light pair", fit.Strengths[2]-fit.Strengths[3], math.Log(3), 1e-9)
		near(t, "the lopsided pair", fit.Strengths[3]-fit.Strengths[4], math.Log(1e15), 1e-9)
	})
	t.Run("random counts over twelve orders", func(t *testing.T) {
		rng := rand.New(rand.NewPCG(7, 8))
		for trial := range 300 {
			d := randomGraph(3+trial%9, trial%17)
			var counts Counts
			for range d.A {
				counts.WinsA = append(counts.WinsA, math.Floor(math.Pow(10, 12*rng.Float64())))
				counts.WinsB = append(counts.WinsB, math.Floor(math.Pow(10, 12*rng.Float64())))
			}
			fit := mustFit(t, d, counts)
			// At the maximum, each competitor's unexpected wins equal its unexpected losses.
			wins, losses := make([]float64, d.Competitors), make([]float64, d.Competitors)
			for row, a := range d.A {
				b := d.B[row]
				gap := fit.Strengths[a] - fit.Strengths[b]
				forA, forB := counts.WinsA[row]/(1+math.Exp(gap)), counts.WinsB[row]/(1+math.Exp(-gap))
				wins[a], losses[a], wins[b], losses[b] = wins[a]+forA, losses[a]+forB, wins[b]+forB, losses[b]+forA
			}
			for v := range wins {
				near(t, "the balance", wins[v]/losses[v], 1, 1e-8)
			}
		}
	})
}

func TestTieModelsWithoutTies(t *testing.T) {
	for _, ties := range []TieModel{Davidson, RaoKupper} {
		d := Design{Competitors: 2, A: []int32{0}, B: []int32{1}, Ties: ties}
		none := Counts{WinsA: []float64{3}, WinsB: []float64{1}}
		fit := mustFit(t, d, none)
		near(t, "the gap", fit.Strengths[0]-fit.Strengths[1], math.Log(3), 1e-10)
		near(t, "the tie parameter", fit.Tie, 0, 0)

		some := Counts{WinsA: []float64{3}, WinsB: []float64{1}, Ties: []float64{4}}
		withTies := mustFit(t, d, some)
		gained, err1 := fit.NewRefitter().Refit(t.Context(), some)
		lost, err2 := withTies.NewRefitter().Refit(t.Context(), none)
		if err := errors.Join(err1, err2); err != nil {
			t.Fatal(err)
		}
		near(t, "the tie parameter of a refit that gains ties", gained.Tie, withTies.Tie, 1e-7)
		near(t, "the tie parameter of a refit that loses them", lost.Tie, 0, 0)

		for _, hopeless := range []Counts{{[]float64{0}, []float64{0}, []float64{4}}, {[]float64{3}, []float64{0}, []float64{2}}} {
			if _, err := tryFit(t.Context(), d, hopeless); !errors.Is(err, ErrNoMaximum) {
				t.Errorf("tie model %d on %v gave %v", ties, hopeless, err)
			}
		}
	}
}

func TestNoMaximumNamesTheSmallerSide(t *testing.T) {
	// 0 meets the most opponents and beats them all; 1, 2 and 3 beat each other; 4 never wins.
	d := Design{Competitors: 5, A: []int32{0, 0, 0, 0, 1, 2}, B: []int32{1, 2, 3, 4, 2, 3}}
	_, err := tryFit(t.Context(), d, Counts{WinsA: []float64{1, 1, 1, 1, 1, 1}, WinsB: []float64{0, 0, 0, 0, 1, 1}})
	if want := (&NoMaximumError{Unbeaten: []int{0}}); !reflect.DeepEqual(err, error(want)) {
		t.Errorf("got %#v, want %#v", err, want)
	}
	_, err = tryFit(t.Context(), d, Counts{WinsA: []float64{1, 1, 1, 1, 1, 1}, WinsB: []float64{1, 0, 0, 0, 1, 1}})
	if want := (&NoMaximumError{Winless: []int{4}}); !reflect.DeepEqual(err, error(want)) {
		t.Errorf("got %#v, want %#v", err, want)
	}
}

func TestControlsThatCannotBeFitted(t *testing.T) {
	fine := []float64{1, -1, 0.5, 2, -0.3, 0.7}
	counts := Counts{WinsA: []float64{2, 1, 3, 1, 0, 1}, WinsB: []float64{1, 2, 1, 2, 4, 0}}
	for _, c := range []struct {
		control []float64
		want    ControlProblem
	}{
		{make([]float64, 6), AllZero},
		{[]float64{3, -3, 1.5, 6, -0.9, 2.1}, Collinear},
		{[]float64{1, 1, 1, 1, 1, 1}, Collinear}, // with the gap, as 0 is always on side A
		{[]float64{0, 0, 0, 0, -1, 1}, Separating},
		{[]float64{1, 1, 1, 1, 0, 2}, Separating}, // together with the gap
	} {
		d := Design{Competitors: 2, A: make([]int32, 6), B: slices.Repeat([]int32{1}, 6), Controls: [][]float64{fine, c.control}}
		if _, err := tryFit(t.Context(), d, counts); !reflect.DeepEqual(err, error(&ControlError{1, c.want})) {
			t.Errorf("control %v gave %v, want: it %s", c.control, err, c.want)
		}
	}
}

func TestAnOutlierInAControlDoesNotStallTheFit(t *testing.T) {
	d := Design{Competitors: 2, A: make([]int32, 43), B: slices.Repeat([]int32{1}, 43)}
	d.Controls = [][]float64{append(slices.Repeat([]float64{1, -1}, 21), 1e6)}
	fit := mustFit(t, d, Counts{WinsA: append(slices.Repeat([]float64{3, 1}, 21), 1), WinsB: append(slices.Repeat([]float64{1, 3}, 21), 0)})
	near(t, "the coefficient", fit.Coefficients[0], math.Log(3), 1e-9)
}

func TestMalformedInputIsAnError(t *testing.T) {
	pair, one := Design{Competitors: 2, A: []int32{0}, B: []int32{1}}, []float64{1}
	for name, c := range map[string]struct {
		Design
		Counts
	}{
		"unknown competitor": {Design{Competitors: 1, A: []int32{0}, B: []int32{1}}, Counts{one, one, nil}},
		"ragged sides":       {Design{Competitors: 2, A: []int32{0}}, Counts{one, one, nil}},
		"NaN control":        {Design{Competitors: 2, A: pair.A, B: pair.B, Controls: [][]float64{{math.NaN()}}}, Counts{one, one, nil}},
		"short counts":       {pair, Counts{WinsA: one}},
		"negative count":     {pair, Counts{one, []float64{-1}, nil}},
		"infinite count":     {pair, Counts{one, one, []float64{math.Inf(1)}}},
	} {
		if _, err := tryFit(t.Context(), c.Design, c.Counts); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	if fit := mustFit(t, Design{Competitors: 2}, Counts{}); !slices.Equal(fit.Strengths, []float64{0, 0}) {
		t.Errorf("competitors that never met have strengths %v", fit.Strengths)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := tryFit(ctx, pair, Counts{one, one, nil}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func TestGroups(t *testing.T) {
	got, err := Groups(6, []int32{5, 3, 4}, []int32{1, 0, 5})
	if want := []int32{0, 1, 2, 0, 1, 1}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}
