package leaderboard_test

import (
	"strings"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

func TestAFilterOnAJoinByModelPointsToTheTableOfModels(t *testing.T) {
	votes := table("model_a,model_b,winner,prompt ash,oak,b,oak oak,ash,a,ash ash,oak,a,ash")
	for options, want := range map[[2]string]bool{
		{"model_a=model", "licence=open"}: true,
		{"Model B=model", "licence=open"}: true,
		{"model_a=model", "winner=a"}:     false,
		{"prompt=model", "licence=open"}:  false,
	} {
		tally := read(t, votes, lb.TallyOptions{}, lb.ReadOptions{
			Join: table("model,licence ash,open oak,closed"), JoinOn: options[0], Where: options[1:],
		})
		w := warning(rank(t, restored(t, tally), lb.Options{}).Warnings, lb.WarnFilterOneSide)
		if got := w != nil && strings.Contains(w.String(), "Models"); got != want {
			t.Errorf("%q gives the warning %+v", options, w)
		}
	}
}
