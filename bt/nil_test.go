package bt_test

import (
	"math"
	"slices"
	"testing"

	"github.com/btrank/btrank/bt"
)

func failed[T any](_ T, err error) bool { return err != nil }

func TestNilAndZeroValuesGiveErrors(t *testing.T) {
	ctx, none := t.Context(), slices.Values([]bt.Observation{})
	for _, model := range []*bt.Model{nil, {}} {
		if !failed(model.Fit(ctx, bt.Counts{})) || model.CheckMaximum(bt.Counts{}) == nil {
			t.Errorf("the model %v gave no error", model)
		}
	}
	for _, fit := range []*bt.Fit{nil, {}} {
		if !failed(fit.Sandwich(ctx, none, bt.SandwichOptions{})) {
			t.Errorf("the fit %v gave no error", fit)
		}
		for _, refitter := range []*bt.Refitter{nil, {}, fit.NewRefitter()} {
			if !failed(refitter.Refit(ctx, bt.Counts{})) || !failed(refitter.FirstStep(ctx)) {
				t.Errorf("the refitter %v gave no error", refitter)
			}
		}
	}

	// An empty design is no fault, and has an empty fit.
	for _, ties := range []bt.TieModel{bt.HalfWins, bt.Davidson} {
		empty, err := bt.NewModel(bt.Design{Ties: ties})
		if err != nil {
			t.Fatal(err)
		}
		fit, err := empty.Fit(ctx, bt.Counts{})
		if err != nil || failed(fit.Sandwich(ctx, none, bt.SandwichOptions{})) || failed(fit.NewRefitter().Refit(ctx, bt.Counts{})) {
			t.Errorf("an empty design failed: %v", err)
		}
	}
}

func TestSandwichRefusesBadNumbers(t *testing.T) {
	model, _ := bt.NewModel(bt.Design{Competitors: 2, A: []int32{0}, B: []int32{1}})
	fit, err := model.Fit(t.Context(), bt.Counts{WinsA: []float64{3}, WinsB: []float64{1}})
	if err != nil {
		t.Fatal(err)
	}
	if !failed(fit.Sandwich(t.Context(), nil, bt.SandwichOptions{})) {
		t.Error("nil observations gave no error")
	}
	for _, bad := range []float64{math.NaN(), math.Inf(1), -1} {
		for _, o := range []bt.Observation{{Count: bad, WinsA: 1}, {Count: 1, WinsA: bad}, {Count: 1, WinsB: bad}, {Count: 1, Ties: bad}} {
			if !failed(fit.Sandwich(t.Context(), slices.Values([]bt.Observation{o}), bt.SandwichOptions{})) {
				t.Errorf("%+v gave no error", o)
			}
		}
		good := slices.Values([]bt.Observation{{Count: 3, WinsA: 1}, {Count: 1, WinsB: 1}})
		if !failed(fit.Sandwich(t.Context(), good, bt.SandwichOptions{Centre: []float64{1, bad}})) {
			t.Errorf("a centre of %v gave no error", bad)
		}
	}
}
