package leaderboard

import (
	"slices"

	"github.com/btrank/btrank/leaderboard/internal/voteset"
)

// VoteCompactor is how package live checks votes just as [Tally.Add] does. It returns the names of a vote's tags, and
// a function that gives the vote as that package holds it. That type is internal: other programs call Add.
func VoteCompactor(options TallyOptions) (dimensions []string, compact func(Vote) (*voteset.Vote, error)) {
	checker, invalid := newVoteChecker(options), options.check()
	return slices.Concat(options.dimensionNames(), options.Aspects), func(vote Vote) (*voteset.Vote, error) {
		if invalid != nil {
			return nil, invalid
		}
		c, err := checker.checkVote(vote)
		if err != nil {
			return nil, err
		}
		return &c.Vote, nil
	}
}

// TallyOf is how package live makes a tally of its votes, which [VoteCompactor] made with the same options.
// The types are internal: other programs call [NewTally].
func TallyOf(options TallyOptions, snapshot *voteset.Snapshot, keep voteset.Keep) (*Tally, error) {
	counted, err := snapshot.Count(keep)
	if err != nil {
		return nil, err
	}
	t := NewTally(options.keeping(keep))
	t.contents = newContents(counted.Store)
	t.contents.report.Rows = counted.Store.Votes
	t.contents.countWeightless(counted.Weightless)
	for i, name := range t.options.dimensionNames() {
		if counted.PerSide[i] {
			t.contents.report.PerSide[name] = true
		}
	}
	return t, t.invalid
}

// keeping returns the options of a tally that has only so much of each vote.
func (o TallyOptions) keeping(keep voteset.Keep) TallyOptions {
	var by, aspects []string
	all := o.dimensions()
	for _, i := range keep.Dimensions {
		if i < len(all) {
			by = append(by, all[i])
		} else {
			aspects = append(aspects, o.Aspects[i-len(all)])
		}
	}
	if len(by) < len(all) {
		o.By, o.OverallOnly = by, len(by) == 0
	}
	if !keep.Periods {
		o.Every = ""
	}
	o.Aspects, o.KeepVoters = aspects, keep.Voters
	return o
}
