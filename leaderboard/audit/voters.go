package audit

import (
	"context"
	"slices"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/message"
)

const (
	// Each voter is judged by the others, which takes at least leastVoters, and is weak under fewVoters.
	leastVoters = 3
	fewVoters   = 10
	heavyShare  = 0.25
)

// voters examines the voters, or returns nil if no vote of the board has one.
func (a *auditor) voters(ctx context.Context) (*Voters, error) {
	c := a.crowd()
	found := &Voters{Column: a.counted.Report.VoterColumn, Unusual: []Unusual{}, Rings: []Ring{}, Without: []Move{}}
	voterless := a.board.votes
	for _, v := range c.voters {
		if v.name != "" {
			found.Count++
			found.LargestShare = max(found.LargestShare, float64(v.size)/float64(a.board.votes))
			voterless -= v.size
		}
	}
	if found.Count > 0 || found.Column != "" {
		a.warnings.AddInput(a.counted.Report.VoterlessWarnings(voterless))
	}

	switch {
	case found.Count == 0:
		return nil, nil //nolint:nilnil // the result says null
	case found.Count < leastVoters:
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
	return found, a.screen(ctx, c, found)
}

// crowd returns the board's votes by voter.
func (a *auditor) crowd() *crowd {
	numbers := a.board.numbers(a.counted.Models.Values)
	return newCrowd(len(a.board.names), a.counted.Voters.Values, func(yield func(int32, vote) bool) {
		for voter, c := range votesIn(a.counted.Store) {
			c.a, c.b = numbers[c.a], numbers[c.b]
			if c.a != elsewhere && !yield(voter, newVote(c)) {
				return
			}
		}
	})
}

// screen fills in the unusual voters, the rings, and the board without them.
func (a *auditor) screen(ctx context.Context, c *crowd, found *Voters) error {
	boards, err := fitHeldOut(ctx, c, a.fitted.VirtualWinsAt(estimate.AutoWeight))
	if err != nil {
		return err
	}
	s := &screening{
		crowd: c, boards: boards, tieShare: a.board.tieShare(), testSides: c.sidesAreEven(),
		flagged: make([]bool, len(c.voters)),
	}
	if !s.testSides {
		a.warnings.Add(WarnUnevenSides, nil, "most voters pick the same side, as they seem to where a table "+
			"puts the winner first, so nobody is tested for keeping to a side")
	}
	unusual, tested, err := s.findUnusual(ctx, a.Workers)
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
		found.Unusual = append(found.Unusual, s.describeVoter(&unusual[i], a.board.names, &others))
	}
	if len(unusual) > 0 {
		a.warnings.Add(WarnUnusualVoters, nil, "found %s", message.Count(len(unusual), "unusual voter"))
	}
	var pushed []int32
	for i := range rings {
		found.Rings = append(found.Rings, s.describeRing(&rings[i], a.board.names, &others))
		pushed = append(pushed, int32(rings[i].model))
	}
	if len(rings) > 0 {
		a.warnings.Add(WarnVoterRing, a.board.namesOf(pushed),
			"found %s of accounts that vote on little but one model, and push it", message.Count(len(rings), "ring"))
	}
	found.Without, err = a.moves(ctx, s)
	return err
}

// moves refits the board without the flagged voters.
func (a *auditor) moves(ctx context.Context, s *screening) ([]Move, error) {
	moves := make([]Move, len(a.standings))
	for i, before := range a.standings {
		moves[i] = Move{Model: a.board.names[before.model], Rank: before.rank}
	}
	leftOut := make([]bool, len(a.counted.Voters.Values))
	for i, v := range s.voters {
		leftOut[v.id] = s.flagged[i]
	}
	numbers := a.board.numbers(a.counted.Models.Values)
	cells := slices.DeleteFunc(a.cells(leftOut), func(c cell) bool { return numbers[c.a] == elsewhere })
	if len(cells) == 0 {
		return moves, nil
	}
	rest, _, err := largestGroup(ctx, a.counted.Models.Values, cells)
	if err != nil {
		return nil, err
	}
	fitted, err := rest.fit(ctx, pointEstimate())
	if err != nil {
		return nil, err
	}
	for _, after := range rest.standings(fitted) {
		i := slices.IndexFunc(moves, func(m Move) bool { return m.Model == rest.names[after.model] })
		moves[i].RankWithout, moves[i].RatingChange = new(after.rank), new(after.rating-a.standings[i].rating)
	}
	return moves, nil
}
