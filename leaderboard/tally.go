package leaderboard

import (
	"cmp"
	"slices"
	"sync"

	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

// Tally counts votes. Its memory follows the pairs that have met, not the votes, unless its options say
// otherwise. It is safe for concurrent use, and a call that returns an error changes nothing.
// The zero Tally is empty, and has the default options.
type Tally struct {
	options TallyOptions
	invalid error // what is wrong with the options

	mu         sync.Mutex
	checker    *voteChecker // nil until first used
	contents   *contents    // likewise
	unreadTags []string     // those that it has warned of
	shared     bool         // someone is reading contents, so a change must first copy them
}

// contents is all that a tally holds.
type contents struct {
	*tally.Store
	ballots *tally.Store // apart from the single votes, with a vocabulary of their own
	report  votes.Report
	reading Reading
}

// newContents returns some single votes, with no ballots and an empty report.
func newContents(store *tally.Store) *contents {
	c := &contents{Store: store, ballots: tally.New(tally.NewVocabulary(len(store.Tags)), tally.KeepAllRows)}
	c.report.Add(&votes.Report{}) // which makes its maps
	return c
}

// NewTally returns an empty tally. If the options are invalid, its methods say so.
func NewTally(options TallyOptions) *Tally {
	return &Tally{options: options.clone(), invalid: cmp.Or(options.check(), options.checkAspectName())}
}

// Options returns the options that the tally was made with.
func (t *Tally) Options() TallyOptions {
	if t == nil {
		return TallyOptions{}
	}
	return t.options.clone()
}

// Votes returns the number of votes counted.
func (t *Tally) Votes() int64 {
	if t == nil {
		return 0
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.current().Votes + t.current().ballots.Votes
}

// Add counts a vote. It refuses, with [ErrBadVote], one that lacks a model or an outcome, pits a model
// against itself, or has a number out of range.
func (t *Tally) Add(vote Vote) error {
	return t.add(vote, func(c *contents, v *checkedVote) error {
		if c.Votes+v.Count > limit.Votes {
			return tally.ErrTooManyVotes()
		}
		if err := t.checkRoom(c.Vocabulary, v, v.A, v.B); err != nil {
			return err
		}
		block, _ := t.checker.block(v, c.Vocabulary, true)
		if err := c.Add(block); err != nil {
			return err
		}
		for _, name := range v.perSide {
			c.report.PerSide[name] = true
		}
		return nil
	})
}

// add has store keep a vote or a ballot, unless its weight is 0, and accounts for it.
func (t *Tally) add(vote Vote, store func(*contents, *checkedVote) error) error {
	return t.withVote(vote, func(c *contents, v *checkedVote) error {
		if v.Weight == 0 {
			c.countWeightless(v.Count)
			return nil
		}
		if err := store(c, v); err != nil {
			return err
		}
		c.report.Rows += v.Count
		t.noteUnreadTags(c, v)
		return nil
	})
}

func (c *contents) countWeightless(votes int64) {
	c.report.Rows += votes
	c.report.Filtered += votes
	c.report.ZeroWeights += votes
}

// Remove takes back a vote, which must equal one that was counted in every field that the tally keeps.
// Otherwise it returns [ErrNoSuchVote]. Where the tally keeps rows, it searches them from the newest.
func (t *Tally) Remove(vote Vote) error {
	return t.withVote(vote, func(c *contents, v *checkedVote) error {
		if v.Weight == 0 && c.report.ZeroWeights >= v.Count {
			c.countWeightless(-v.Count)
			return nil
		}
		if block, known := t.checker.block(v, c.Vocabulary, false); !known || !c.Remove(block) {
			return ErrNoSuchVote
		}
		c.report.Rows -= min(v.Count, c.report.Used())
		return nil
	})
}

// Merge adds the votes of another tally, which must have the same options, and leaves that one as it is.
func (t *Tally) Merge(other *Tally) error {
	if err := t.check(); err != nil {
		return err
	}
	if other == nil || !t.options.equal(&other.options) {
		return usage.Errorf("only tallies with the same options can be merged")
	}
	return t.merge(other.snapshot(), false)
}

// check returns what keeps the tally from being used.
func (t *Tally) check() error {
	if t == nil {
		return usage.Errorf("the tally is nil; make one with NewTally")
	}
	return t.invalid
}

func (t *Tally) withVote(vote Vote, change func(*contents, *checkedVote) error) error {
	if err := t.check(); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.checker == nil {
		t.checker = newVoteChecker(t.options)
	}
	checked, err := t.checker.checkVote(vote)
	if err != nil {
		return err
	}
	return change(t.writable(), checked)
}

// checkRoom refuses a vote or a ballot whose names would pass a limit, before they are given ids.
func (t *Tally) checkRoom(names *tally.Vocabulary, v *checkedVote, models ...string) error {
	if !names.Models.HasRoom(limit.Models, models...) {
		return tally.ErrTooManyModels()
	}
	if err := names.CheckVoters(1, slices.Values([]string{v.Voter})); err != nil {
		return err
	}
	for i, tag := range v.Tags {
		if !names.Tags[i].HasRoom(tally.MaxTags(len(v.perSide) > 0), tag.Tag) {
			return tally.ErrTooManyBoards(t.options.dimensions()[i])
		}
	}
	return nil
}

// merge adds contents to the tally. If nobody else holds them, an empty tally takes them over.
func (t *Tally) merge(more *contents, owned bool) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	c := t.writable()
	ballots := c.ballots
	if more.ballots.Votes > 0 {
		if more.Votes > 0 {
			ballots = ballots.Clone() // as the single votes may yet be refused
		}
		if err := ballots.Merge(more.ballots); err != nil {
			return err
		}
	}
	if owned && c.Votes == 0 {
		c.Store = more.Store
	} else if err := c.Merge(more.Store); err != nil {
		return err
	}
	c.ballots = ballots
	c.report.Add(&more.report)
	c.reading.Add(more.reading)
	return nil
}

// snapshot returns contents that will never change. It copies nothing: the next change does.
func (t *Tally) snapshot() *contents {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.shared = true
	return t.current()
}

func (t *Tally) current() *contents {
	if t.contents == nil {
		vocabulary := tally.NewVocabulary(t.options.needs().Dimensions())
		t.contents = newContents(tally.New(vocabulary, t.options.keepsAllRows()))
	}
	return t.contents
}

func (t *Tally) writable() *contents {
	if old := t.current(); t.shared {
		t.contents, t.shared = &contents{Store: old.Clone(), ballots: old.ballots.Clone(), reading: old.reading}, false
		t.contents.report.Add(&old.report)
	}
	return t.contents
}
