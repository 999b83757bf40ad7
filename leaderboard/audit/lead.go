package audit

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/evalue"
)

var errNoSpread = errors.New("the votes show no spread, as a single ballot does not, so the lead cannot be examined")

// lead judges each model above the line against each other model, by the rule of package decide.
func (a *auditor) lead(ctx context.Context) (Lead, error) {
	leaders, rivals := namesOf(a.standings[:a.Places]), a.rivals()
	gaps, err := a.fit.Gaps(ctx, leaders, rivals)
	if err != nil {
		return Lead{}, err
	}

	lead := Lead{Places: a.Places, Above: leaders[a.Places-1], Below: rivals[0]}
	threshold := evalue.ForPlaces(a.Places, a.Places+len(rivals), a.Level)
	lead.Contenders = lists.Filter(rivals, func(rival string) bool {
		return slices.ContainsFunc(leaders, func(leader string) bool {
			gap := gaps[[2]string{leader, rival}]
			return gap == nil || !threshold.Clears(*gap, 0)
		})
	})
	lead.Settled = len(lead.Contenders) == 0

	across := gaps[[2]string{lead.Above, lead.Below}]
	if across == nil {
		return Lead{}, errNoSpread
	}
	a.describeGap(&lead, *across, threshold)
	lead.Fragility, err = a.fragility(ctx, gaps)
	return lead, err
}

func namesOf(standings []standing) []string {
	return lists.Map(standings, func(s standing) string { return s.name })
}

// rivals returns the models below the line, by rank, and then those of the other groups.
func (a *auditor) rivals() []string {
	names := namesOf(a.standings[a.Places:])
	for _, entry := range a.board.Entries {
		if entry.Group > 1 && !slices.Contains(a.Retired, entry.Model) {
			names = append(names, entry.Model)
		}
	}
	return names
}

// describeGap fills in what is known of the two models beside the line.
func (a *auditor) describeGap(lead *Lead, gap evalue.Gap, threshold evalue.Threshold) {
	lead.Gap, lead.GapStdError = gap.Points, gap.StdError
	cleared := threshold.Clears(gap, 0)
	lead.Ahead = cleared // stands only on a board so large that its table lacks the pair
	for _, pair := range a.board.HeadToHead {
		if pair.A == lead.Above && pair.B == lead.Below {
			lead.Ahead, lead.GapLower, lead.GapUpper = pair.Ahead == leaderboard.AheadA, pair.GapLower, pair.GapUpper
		}
	}
	if cleared && a.Gap == 0 {
		return
	}
	gap.Points = cmp.Or(a.Gap, gap.Points)
	lead.MoreVotes = threshold.MoreVotes(gap, 0, a.fit.TieShare())
}
