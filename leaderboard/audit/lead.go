package audit

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/evalue"
)

var errNoSpread = errors.New("the votes show no spread, as a single ballot does not, so the lead cannot be examined")

// lead judges each model above the line against each other model, by the rule of package decide.
func (a *auditor) lead(ctx context.Context) (Lead, error) {
	rivals := a.rivals()
	var pairs [][2]string
	for _, above := range a.standings[:a.Places] {
		for _, rival := range rivals {
			pairs = append(pairs, [2]string{above.name, rival})
		}
	}
	found, err := a.fit.Gaps(ctx, pairs)
	if err != nil {
		return Lead{}, err
	}
	gaps := map[[2]string]*evalue.Gap{}
	for i, pair := range pairs {
		gaps[pair] = found[i]
	}

	lead := Lead{Places: a.Places, Above: a.standings[a.Places-1].name, Below: rivals[0], Contenders: []string{}}
	threshold := evalue.ForPlaces(a.Places, a.Places+len(rivals), a.Level)
	for _, rival := range rivals {
		contends := slices.ContainsFunc(a.standings[:a.Places], func(above standing) bool {
			gap := gaps[[2]string{above.name, rival}]
			return gap == nil || !threshold.Clears(*gap, 0)
		})
		if contends {
			lead.Contenders = append(lead.Contenders, rival)
		}
	}
	lead.Settled = len(lead.Contenders) == 0

	across := gaps[[2]string{lead.Above, lead.Below}]
	if across == nil {
		return Lead{}, errNoSpread
	}
	a.describeGap(&lead, *across, threshold)
	lead.Fragility, err = a.fragility(ctx, gaps)
	return lead, err
}

// rivals returns the models below the line, by rank, and then those of the other groups.
func (a *auditor) rivals() []string {
	var names []string
	for _, below := range a.standings[a.Places:] {
		names = append(names, below.name)
	}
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
	if more, ok := threshold.MoreVotes(gap, 0, a.fit.TieShare()); ok {
		lead.MoreVotes = &more
	}
}
