package leaderboard

import (
	"slices"
	"unicode/utf8"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/tally"
)

// AddRanking counts a ballot: the models in each place, best first. Models in one place tie.
// about gives the ballot's count, weight, tags and so on, and has no models or outcome of its own.
//
// A ballot counts as a vote for each of its pairs, and intervals allow for their being cast together.
// [Tally.Remove] does not reach the pairs of a ballot.
func (t *Tally) AddRanking(places [][]string, about Vote) error {
	if err := t.check(); err != nil {
		return err
	}
	names, merits, err := checkRanking(places)
	switch {
	case err != nil:
		return err
	case about.A != "" || about.B != "" || about.Outcome != 0:
		return badVote("a ranking takes its models and outcomes from its places alone")
	case t.options.KeepOrder || len(t.options.Controls) > 0 || len(t.options.Aspects) > 0:
		return badVote("a tally that keeps order, controls or aspects takes no rankings")
	}
	about.A, about.B, about.Outcome = names[0], names[1], Tie
	return t.add(about, func(c *contents, v *checkedVote) error {
		if len(v.perSide) > 0 {
			return badVote("a ranking has no sides, so it needs one value of %s", message.Quote(v.perSide[0]))
		}
		vocabulary := c.ballots.Vocabulary
		if err := t.checkRoom(vocabulary, v, names...); err != nil {
			return err
		}
		block, _ := t.checker.block(v, vocabulary, true)
		placed := make([]tally.Placed, len(names))
		for i, name := range names {
			placed[i] = tally.Placed{Model: vocabulary.Models.ID(name), Merit: merits[i]}
		}
		return c.ballots.AddBallot(placed, block, 0)
	})
}

// checkRanking returns the clean names on a ballot, and a merit for each.
func checkRanking(places [][]string) (names []string, merits []float64, err error) {
	for place, tied := range places {
		for _, name := range tied {
			name = cell.Clean(name)
			switch {
			case name == "" || len(name) > limit.NameBytes:
				return nil, nil, badVote("a model's name must have between 1 and %d bytes", limit.NameBytes)
			case !utf8.ValidString(name):
				return nil, nil, badVote("the name %s is not UTF-8", message.Quote(name))
			case slices.Contains(names, name):
				return nil, nil, badVote("%s is twice on the ballot", message.Quote(name))
			case len(names) == limit.BallotModels:
				return nil, nil, limit.Errorf("a ballot has more than %s", message.Count(limit.BallotModels, "model"))
			}
			names, merits = append(names, name), append(merits, -float64(place))
		}
	}
	if len(names) < 2 {
		return nil, nil, badVote("a ranking needs two models or more")
	}
	return names, merits, nil
}

// addBallots puts a tally's ballots among the ranking's rows, before the single votes.
func (r *ranking) addBallots() error {
	if r.ballots.Votes == 0 {
		return nil
	}
	if r.options.PositionBias {
		return usage.Errorf("{PositionBias} needs to know which side each model stood on, and ballots do not say")
	}
	both := *r.contents
	both.Store, both.ballots = r.ballots.Clone(), nil
	err := both.Merge(r.Store)
	r.contents = &both
	return err
}
