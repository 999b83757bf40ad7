package bt_test

import (
	"errors"
	"math"
	"testing"

	"github.com/btrank/btrank/bt"
)

func TestStrengthsCountsATieAsHalfAWin(t *testing.T) {
	records := []bt.Record{{A: 0, B: 1, WinsA: 2, Ties: 1}, {A: 1, B: 0, Ties: 1}}
	got, err := bt.Strengths(t.Context(), 2, records)
	if err != nil || math.Abs(got[0]-math.Log(3)/2) > 1e-12 || math.Abs(got[0]+got[1]) > 1e-12 {
		t.Errorf("%v, %v; want a gap of log 3 about 0", got, err)
	}
}

func TestStrengthsRefusesWhatHasNoAnswer(t *testing.T) {
	even := bt.Record{A: 0, B: 1, WinsA: 1, WinsB: 1}
	for name, c := range map[string]struct {
		third bt.Record
		want  error // nil for any error
	}{
		"no meeting":         {bt.Record{A: 1, B: 2}, bt.ErrDisconnected},
		"no loss":            {bt.Record{A: 1, B: 2, WinsB: 3}, bt.ErrNoMaximum},
		"a negative count":   {bt.Record{A: 1, B: 2, WinsA: -1, WinsB: 1}, nil},
		"an unknown number":  {bt.Record{A: 1, B: 3, Ties: 1}, nil},
		"a count that's NaN": {bt.Record{A: 1, B: 2, Ties: math.NaN()}, nil},
	} {
		_, err := bt.Strengths(t.Context(), 3, []bt.Record{even, c.third})
		if err == nil || c.want != nil && !errors.Is(err, c.want) {
			t.Errorf("%s: %v, want %v", name, err, c.want)
		}
	}
	if got, err := bt.Strengths(t.Context(), 0, nil); len(got) != 0 || err != nil {
		t.Errorf("no competitors: %v, %v", got, err)
	}
}
