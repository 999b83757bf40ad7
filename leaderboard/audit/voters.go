package audit

import (
	"context"
	"errors"

	"github.com/btrank/btrank/bt"
	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message"
)

const (
	// MinVoters is how many voters it takes to test any. Each is judged by the others, weakly under fewVoters.
	MinVoters  = 3
	fewVoters  = 10
	heavyShare = 0.25
)

const banAdvice = "to rank without them, give this audit to {Ban}"

// voters examines the voters, or returns nil if no vote of the board has one.
func (a *auditor) voters(ctx context.Context) (*Voters, error) {
	c := newCrowd(a.fit)
	found := &Voters{Column: a.fit.Report.VoterColumn, Unusual: []Unusual{}, Rings: []Ring{}, Without: []Move{}}
	voterless := a.group.Votes
	for _, v := range c.voters {
		if v.name != "" {
			found.Count++
			found.LargestShare = max(found.LargestShare, float64(v.size)/float64(a.group.Votes))
			voterless -= v.size
		}
	}
	if found.Count > 0 || found.Column != "" {
		a.warnings = append(a.warnings, a.fit.Report.VoterlessWarnings(voterless)...)
	}

	switch {
	case found.Count == 0:
		return nil, nil //nolint:nilnil // the result says null
	case found.Count < MinVoters:
		a.warnings.Add(WarnFewVoters, nil, "with only %s none is tested, as each is judged by the others",
			message.Count(found.Count, "voter"))
		return found, nil
	case found.Count < fewVoters:
		a.warnings.Add(WarnFewVoters, nil, "there are only %d voters; under %d, they say little about what is usual",
			found.Count, fewVoters)
	case found.LargestShare > heavyShare:
		a.warnings.Add(WarnHeavyVoter, nil, "one voter cast %.0f%% of the votes", 100*found.LargestShare)
		a.warnings.Advise("in ranking, {Cap} limits how much one counts")
	}
	if a.fit.Store.Rows.Links != nil {
		a.warnings.Add(WarnVotersUntested, nil,
			"no voter is tested, as the tests take each vote to stand alone, and the pairs of a ballot do not")
		return found, nil
	}
	return found, a.screen(ctx, c, found)
}

// screen fills in the unusual voters, the rings, and the board without them.
// The tests see each vote as it was cast, with no weight and no control.
func (a *auditor) screen(ctx context.Context, c *crowd, found *Voters) error {
	fitted := a.fit.Fits[0]
	boards, err := fitHeldOut(ctx, c, fitted.VirtualWins(estimate.AutoWeight))
	if err != nil {
		return err
	}
	s := &screening{
		crowd: c, boards: boards, tieShare: a.fit.TieShare(), testSides: c.sidesAreEven(),
		flagged: make([]bool, len(c.voters)),
	}
	if !s.testSides {
		a.warnings.Add(WarnUnevenSides, nil, "most voters pick the same side, as they seem to where a table "+
			"puts the winner first, so nobody is tested for keeping to a side")
	}
	a.leading.Wait() // the tests take every worker
	unusual, tested, err := s.findUnusual(ctx, fitted.Plan.Workers)
	if err != nil {
		return err
	}
	found.Tested = tested
	rings := s.findRings()
	if len(unusual)+len(rings) == 0 {
		return nil
	}

	others := s.usualHabits()
	for i := range unusual {
		found.Unusual = append(found.Unusual, s.describeVoter(&unusual[i], a.fit.Name, &others))
	}
	if len(unusual) > 0 {
		a.warnings.Add(WarnUnusualVoters, nil, "found %s", message.Count(len(unusual), "unusual voter"))
		a.warnings.Advise(banAdvice)
	}
	var pushed []string
	for i := range rings {
		found.Rings = append(found.Rings, s.describeRing(&rings[i], a.fit.Name, &others))
		pushed = append(pushed, found.Rings[i].Model)
	}
	if len(rings) > 0 {
		a.warnings.Add(WarnVoterRing, message.SortedSet(pushed),
			"found %s of accounts that vote on little but one model, and push it", message.Count(len(rings), "ring"))
		a.warnings.Advise(banAdvice)
	}
	found.Without, err = a.moves(ctx, s)
	return err
}

// moves refits the board without the flagged voters.
func (a *auditor) moves(ctx context.Context, s *screening) ([]Move, error) {
	store := a.fit.Store
	flagged := make([]bool, store.Voters.Len())
	for i, v := range s.voters {
		flagged[v.id] = s.flagged[i]
	}
	ratings, err := a.fit.RatingsWithout(ctx, func(row int32) bool { return flagged[store.Rows.VoterOf(int(row))] })
	// Where the votes that are left cannot fit a control, no model can be ranked.
	if _, isControl := errors.AsType[*bt.ControlError](err); err != nil && !isControl {
		return nil, err
	}
	after := map[string]standing{}
	for _, place := range a.rank(ratings) {
		after[place.name] = place
	}
	moves := make([]Move, len(a.standings))
	for i, before := range a.standings {
		moves[i] = Move{Model: before.name, Rank: before.rank}
		if now, ok := after[before.name]; ok {
			moves[i].RankWithout, moves[i].RatingChange = &now.rank, new(now.rating-before.rating)
		}
	}
	return moves, nil
}
