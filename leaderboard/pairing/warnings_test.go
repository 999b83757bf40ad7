package pairing_test

import (
	"slices"
	"testing"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/pairing"
)

func TestEveryWarningAboutTheVotesIsKept(t *testing.T) {
	soFar := board(entry("ash", 1000, 50), entry("birch", 1000, 50))
	for _, code := range leaderboard.WarningCodes() {
		soFar.Warnings = append(soFar.Warnings, leaderboard.Warning{Code: code})
	}
	sampler, err := pairing.New(soFar, pairing.Options{})
	if err != nil {
		t.Fatal(err)
	}
	result, err := sampler.Result(t.Context(), pairing.ResultOptions{})
	if err != nil || len(result.Warnings) != len(soFar.Warnings) {
		t.Fatalf("got %+v, with %v", result, err)
	}
	for _, warning := range result.Warnings {
		if !slices.Contains(pairing.WarningCodes(), warning.Code) {
			t.Errorf("WarningCodes lacks %s", warning.Code)
		}
	}
}
