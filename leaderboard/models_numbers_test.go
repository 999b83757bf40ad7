package leaderboard_test

import (
	"slices"
	"strings"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/votefile"
)

func TestOnlyReadsPricesAsPeopleWriteThem(t *testing.T) {
	const (
		english = "model,price,context\nA,$15,\"200,000\"\nB,free,8k\nC,0.25,1M\n"
		german  = "model;price;context\nA;15 €;200.000\nB;free;8000\nC;0,25 €;1M\n"
	)
	all := rankVotes(t, lb.Options{Resamples: lb.NoResamples}, stepVotes())
	for _, text := range []string{english, german} {
		models, err := lb.ReadModels(t.Context(), votefile.FromReader("models.csv", strings.NewReader(text)))
		if err != nil {
			t.Fatal(err)
		}
		described, err := all.WithModels(models)
		if err != nil {
			t.Fatal(err)
		}
		if w := warning(described.Warnings, lb.WarnNotANumber); w == nil || !slices.Equal(w.Models, []string{"B"}) {
			t.Errorf("the warning is %+v", w)
		}
		for only, want := range map[string]string{
			"price<1": "C", "price>=15": "A", "price=free": "B", "price!=15.0": "BC", "price~5": "AC",
			"context>100k": "AC", "context=200,000": "A", "context<=8000": "B",
		} {
			for _, table := range []*lb.ModelTable{models, nil} { // the file's, and the one that the result holds
				result, err := described.WithModels(table, only)
				if err != nil {
					t.Fatal(only, err)
				}
				got := ""
				for _, m := range result.Models {
					got += m.Model
				}
				if got != want {
					t.Errorf("%s lists %s, want %s, of\n%s", only, got, want, text)
				}
			}
		}
		for _, only := range []string{"price<£1", "price<cheap"} {
			if _, err := all.WithModels(models, only); err == nil || !strings.Contains(err.Error(), "does not compare") {
				t.Errorf("%s: got %v", only, err)
			}
		}
	}
}
