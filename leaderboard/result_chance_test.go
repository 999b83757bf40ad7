package leaderboard_test

import (
	"errors"
	"math"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

func TestWinChanceFollowsTheRatingsShown(t *testing.T) {
	board := rankVotes(t, lb.Options{}, record("A", "B", 9, 2), record("B", "C", 6, 5), record("X", "Y", 1, 1)).Overall()
	chance, err := board.WinChance("C", "A")
	if err != nil {
		t.Fatal(err)
	}
	a, c := board.Entry("A"), board.Entry("C")
	near(t, "the chance", chance, 1/(1+math.Pow(10, (a.Rating-c.Rating)/400)), 1e-12)
	if a.Rating-c.Rating == a.Estimate-c.Estimate {
		t.Error("the votes do not tell ratings from estimates")
	}

	for _, test := range []struct {
		board *lb.Board
		a, b  string
		want  error
	}{
		{board, "A", "X", lb.ErrDifferentGroups},
		{board, "A", "Z", lb.ErrNotListed},
		{board, "Z", "A", lb.ErrNotListed},
		{nil, "A", "B", lb.ErrNotListed},
	} {
		if _, err := test.board.WinChance(test.a, test.b); !errors.Is(err, test.want) {
			t.Errorf("%s against %s gives %v", test.a, test.b, err)
		}
	}
}
