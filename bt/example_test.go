package bt_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/btrank/btrank/bt"
)

// Competitor 0 beats 1 by two to one, and 1 beats 2 by two to one.
func ExampleStrengths() {
	strengths, err := bt.Strengths(context.Background(), 3, []bt.Record{
		{A: 0, B: 1, WinsA: 2, WinsB: 1},
		{A: 1, B: 2, WinsA: 2, WinsB: 1},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("0 leads 2 by %.3f in log-odds\n", strengths[0]-strengths[2])
	// Output: 0 leads 2 by 1.386 in log-odds
}

// The same fit, from a design that can be fitted again with other counts.
func ExampleModel_Fit() {
	model, err := bt.NewModel(bt.Design{Competitors: 3, A: []int32{0, 1}, B: []int32{1, 2}})
	if err != nil {
		log.Fatal(err)
	}
	fit, err := model.Fit(context.Background(), bt.Counts{WinsA: []float64{2, 2}, WinsB: []float64{1, 1}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("0 leads 2 by %.3f in log-odds\n", fit.Strengths[0]-fit.Strengths[2])
	// Output: 0 leads 2 by 1.386 in log-odds
}

func ExampleNoMaximumError() {
	model, err := bt.NewModel(bt.Design{Competitors: 3, A: []int32{0, 2}, B: []int32{1, 0}})
	if err != nil {
		log.Fatal(err)
	}
	_, err = model.Fit(context.Background(), bt.Counts{WinsA: []float64{2, 5}, WinsB: []float64{1, 0}})
	if none, ok := errors.AsType[*bt.NoMaximumError](err); ok {
		fmt.Println("never lost:", none.Unbeaten)
	}
	// Output: never lost: [2]
}
