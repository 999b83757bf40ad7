package live

import (
	"context"
	"fmt"
	"iter"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/internal/voteset"
)

// Arena is a living set of votes. It is safe for concurrent use, and a call that returns an error changes nothing.
// Make one with [New] or [Load].
type Arena struct {
	options    Options
	dimensions []string // of each vote's tags: those to slice by, and then the aspects
	compact    func(leaderboard.Vote) (*voteset.Vote, error)

	mu      sync.Mutex
	votes   *voteset.Set
	roster  *roster
	version atomic.Uint64 // the number of changes so far; it is raised under mu

	caches sync.Map // from each question to its *cache
}

// New returns an arena with no votes.
func New(options Options) (*Arena, error) {
	options, err := options.resolve()
	if err != nil {
		return nil, err
	}
	a := &Arena{options: options, roster: &roster{}}
	a.dimensions, a.compact = leaderboard.VoteCompactor(options.Tally)
	a.votes = voteset.New(a.dimensions, len(options.Tally.Controls))
	for _, model := range options.Models {
		if err := a.Enter(model); err != nil {
			return nil, err
		}
	}
	return a, nil
}

// Record is a stored vote, with its id.
type Record struct {
	ID   string
	Vote leaderboard.Vote
}

// Load returns an arena with some stored votes, or the first error that they yield. Of two with one id, the later
// counts. [Options.Models] and [Options.MaxNames] do not apply to them, so that what was once taken still loads.
func Load(ctx context.Context, options Options, stored iter.Seq2[Record, error]) (*Arena, error) {
	a, err := New(options)
	if err != nil || stored == nil {
		return a, err
	}
	for record, err := range stored {
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return nil, err
		}
		v, err := a.prepare(record.ID, record.Vote)
		if err == nil {
			err = a.votes.CheckRoom(v, math.MaxInt, math.MaxInt)
		}
		if err != nil {
			return nil, fmt.Errorf("the stored vote %s: %w", message.Quote(record.ID), err)
		}
		a.votes.Put(voteset.KeyOf(record.ID), v)
	}
	return a, nil
}

// check refuses an arena that was not made.
func (a *Arena) check() error {
	if a == nil || a.votes == nil {
		return usage.Errorf("the arena is nil or zero; make one with New or Load")
	}
	return nil
}

// Votes returns the number of votes that the arena holds.
func (a *Arena) Votes() int64 {
	if a.check() != nil {
		return 0
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.votes.Votes()
}

// Check returns the error that [Arena.Put] would give now, so that a bad vote need never be stored.
func (a *Arena) Check(id string, vote leaderboard.Vote) error {
	return a.offer(id, vote, func(voteset.Key, *voteset.Vote) {})
}

// Put counts a vote in place of any that has its id. Putting the same vote again changes nothing.
// The error for a vote that the client got wrong matches [leaderboard.ErrBadVote].
func (a *Arena) Put(id string, vote leaderboard.Vote) error {
	return a.offer(id, vote, func(key voteset.Key, v *voteset.Vote) {
		a.votes.Put(key, v)
		a.version.Add(1)
	})
}

// offer calls take, under the lock, if a vote is good and would change something.
func (a *Arena) offer(id string, vote leaderboard.Vote, take func(voteset.Key, *voteset.Vote)) error {
	v, err := a.prepare(id, vote)
	if err != nil {
		return err
	}
	key := voteset.KeyOf(id)
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.votes.Holds(key, v) {
		return nil
	}
	if err := a.admit(v); err != nil {
		return err
	}
	take(key, v)
	return nil
}

func (a *Arena) prepare(id string, vote leaderboard.Vote) (*voteset.Vote, error) {
	if err := a.check(); err != nil {
		return nil, err
	}
	if id == "" {
		return nil, fmt.Errorf("%w: it needs an id, so that a retry counts once", leaderboard.ErrBadVote)
	}
	return a.compact(vote)
}

// admit holds a vote to the options.
func (a *Arena) admit(v *voteset.Vote) error {
	if len(a.options.Models) == 0 {
		return a.votes.CheckRoom(v, a.options.MaxNames, a.options.MaxNames)
	}
	for _, model := range [2]string{v.A, v.B} {
		if !a.roster.known[a.roster.present(model)] {
			return fmt.Errorf("%w: %s is not a model of this arena", leaderboard.ErrBadVote, message.Quote(model))
		}
	}
	return a.votes.CheckRoom(v, math.MaxInt, a.options.MaxNames)
}

// Withdraw takes out the vote that has an id, and reports whether there was one. The arena forgets the id, so to
// turn away a late retry of that vote, keep a mark in your storage.
func (a *Arena) Withdraw(id string) bool {
	if a.check() != nil {
		return false
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	found := a.votes.Withdraw(voteset.KeyOf(id))
	if found {
		a.version.Add(1)
	}
	return found
}

// ForgetVoter withdraws every vote of a voter, and returns how many those were.
func (a *Arena) ForgetVoter(voter string) int {
	if a.check() != nil {
		return 0
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	found := a.votes.WithdrawVoter(votes.VoterID(voter))
	if found > 0 {
		a.version.Add(1)
	}
	return found
}

// Rename counts a model's votes, later ones too, under another name. If that is another model's, the two are
// merged, and the votes between them are left out. Renaming a model to itself undoes its renaming.
func (a *Arena) Rename(from, to string) error {
	from, to = cell.Clean(from), cell.Clean(to)
	return a.changeRoster(func(r *roster) { r.rename(from, to) }, from, to)
}

// Retire takes a model off the boards, the pairs and the decision. Its votes are still fitted, so no gap moves.
// It stays retired under a new name, but not when it is merged into a model that is not.
func (a *Arena) Retire(model string) error {
	model = cell.Clean(model)
	return a.changeRoster(func(r *roster) { r.retired[model] = true }, model)
}

// Enter has a model drawn before it has a vote, or brings back one that was retired.
func (a *Arena) Enter(model string) error {
	model = cell.Clean(model)
	return a.changeRoster(func(r *roster) { r.retired[model] = false }, model)
}

func (a *Arena) changeRoster(change func(*roster), names ...string) error {
	if err := a.check(); err != nil {
		return err
	}
	for _, name := range names {
		if name == "" || len(name) > limit.NameBytes {
			return usage.Errorf("a model's name must have between 1 and %d bytes", limit.NameBytes)
		}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	next := a.roster.clone()
	change(next)
	if !next.equal(a.roster) {
		next.index()
		a.roster = next
		a.version.Add(1)
	}
	return nil
}

// now returns the arena as it stands.
func (a *Arena) now() *moment {
	a.mu.Lock()
	defer a.mu.Unlock()
	return &moment{
		options: &a.options, votes: a.votes.Snapshot(), roster: a.roster, version: a.version.Load(), taken: time.Now(),
	}
}
