package estimate

import (
	"context"
	"math"

	"github.com/btrank/btrank/internal/parallel"
)

// periodWins is the votes of one group in one period.
type periodWins struct {
	period int // its index in the timeline
	Wins
}

// testSteps tests each model of a fit for a step after each period in which it played. For each model that
// can be tested it returns the likeliest step, with a p that allows for its number of periods.
func testSteps(ctx context.Context, f *Fitted, periods []periodWins, dispersion float64) ([]Change, error) {
	if len(periods) < 2 {
		return nil, nil
	}
	surprises, err := surprisesSoFar(ctx, f, periods[:len(periods)-1], dispersion)
	if err != nil {
		return nil, err
	}
	strengths := f.Strengths()
	models := make([]stepTest, f.Models)
	for i := len(periods) - 1; i >= 0; i-- {
		for model, information := range periods[i].ownInformation(strengths) {
			if information == 0 {
				continue // it did not play
			}
			// One unit of information in the later votes is what V ≥ 1 asks of the earlier ones.
			m := &models[model]
			if m.laterInformation >= 1 && surprises[i][model].Testable() {
				m.consider(periods[i].period, surprises[i][model])
			}
			m.nextPeriod = periods[i].period
			m.laterInformation += information
		}
	}

	var changes []Change
	for model, m := range models {
		if m.tested > 0 {
			m.likeliest.Model = int32(model)
			m.likeliest.P *= float64(m.tested)
			changes = append(changes, m.likeliest)
		}
	}
	return changes, nil
}

// stepTest follows one model from its last period back to its first.
type stepTest struct {
	nextPeriod       int // in which it played
	laterInformation float64
	tested           int
	likeliest        Change
}

// consider takes the surprise in the model's votes up to the end of a period.
func (m *stepTest) consider(period int, s Surprise) {
	m.tested++
	if math.Abs(s.Z) >= math.Abs(m.likeliest.Z) {
		m.likeliest = Change{until: period, Since: m.nextPeriod, Z: -s.Z, P: s.P()} // worse before is a rise
	}
}

// surprisesSoFar returns, for each period, the models' surprises in all the votes up to its end.
func surprisesSoFar(ctx context.Context, f *Fitted, periods []periodWins, dispersion float64) ([][]Surprise, error) {
	strengths := f.Strengths()
	inverse, err := Inverse(f.Wins().Plus(f.VirtualWins()).Information(strengths))
	if err != nil {
		return nil, err
	}
	surprises := make([][]Surprise, len(periods))
	err = parallel.Each(ctx, len(periods), f.Plan.Workers, func() func(int) error {
		// Jobs start in order, so each worker's sum only moves forward.
		sum := runningWins{Wins{Models: f.Models}, make([]int32, f.Models*f.Models)}
		next := 0
		return func(i int) error {
			for ; next <= i; next++ {
				sum.add(periods[next].Wins)
			}
			surprises[i] = sum.Surprises(strengths, inverse, dispersion)
			return nil
		}
	})
	return surprises, err
}

// runningWins is a sum of wins that lists each pair once.
type runningWins struct {
	Wins
	places []int32 // by A × Models + B: the pair's place in the list + 1, or 0
}

func (r *runningWins) add(more Wins) {
	for _, pair := range more.Pairs {
		place := &r.places[int(pair.A)*r.Models+int(pair.B)]
		if *place == 0 {
			r.Add(pair.A, pair.B, 0, 0)
			*place = int32(len(r.Pairs))
		}
		r.Pairs[*place-1].WinsA += pair.WinsA
		r.Pairs[*place-1].WinsB += pair.WinsB
	}
}

// ownInformation returns the diagonal of [Wins.Information].
func (w Wins) ownInformation(strengths []float64) []float64 {
	diagonal := make([]float64, w.Models)
	for _, pair := range w.Pairs {
		gap := strengths[pair.A] - strengths[pair.B]
		information := (pair.WinsA + pair.WinsB) * Logistic(gap) * Logistic(-gap)
		diagonal[pair.A] += information
		diagonal[pair.B] += information
	}
	return diagonal
}
