package bootstrap_test

import (
	"testing"

	"github.com/btrank/btrank/bootstrap"
)

func TestDrawingWithoutAGenerator(t *testing.T) {
	sampler, err := bootstrap.NewSampler([]int64{30, 0, 70})
	if err != nil {
		t.Fatal(err)
	}
	if got := sampler.Draw(nil, nil); got[0]+got[2] != 100 || got[1] != 0 {
		t.Errorf("got %v", got)
	}
}
