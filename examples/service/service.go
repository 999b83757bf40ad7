package main

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/live"
)

// These keep any client from making ranking slow for good.
const (
	maxNames = 200     // models, and values of each dimension
	maxPairs = 200_000 // verdicts on a page
)

var (
	errIDTaken   = errors.New("this id belongs to another vote; a new vote needs a new id")
	errWithdrawn = errors.New("this vote was withdrawn, and stays so; a new vote needs a new id")
)

// What became of a vote.
const (
	counted        = "counted"
	alreadyCounted = "already counted"
	changed        = "changed"
	withdrawn      = "withdrawn"
)

// service keeps an arena in step with its store. Each change is on disk before the arena or the client learns of it.
type service struct {
	store *store
	arena *live.Arena
	now   func() time.Time

	writing sync.Mutex // makes looking up an id, storing its vote and counting it one step
}

func newService(ctx context.Context, store *store, models []string) (*service, error) {
	options := live.Options{
		// The median of resamples would reorder near-equal models at every refresh.
		Rank:   leaderboard.Options{RankBy: leaderboard.RankByEstimate, MaxPairs: maxPairs},
		Models: models, MaxNames: maxNames,
	}
	arena, err := live.Load(ctx, options, store.votes)
	if err != nil {
		return nil, err
	}
	if _, err := arena.NextPair(ctx, 0); errors.Is(err, live.ErrNoPair) && len(models) > 0 {
		return nil, errors.New("-models needs two or more different names")
	}
	return &service{store: store, arena: arena, now: time.Now}, nil
}

// take counts a ballot. Only a correction replaces a vote, and it keeps that one's time.
// A late retry undoes no correction or withdrawal.
func (s *service) take(b ballot, isCorrection bool) (status string, err error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	switch earlier, found, err := s.store.get(b.ID); {
	case err != nil:
		return "", err
	case !found:
		return counted, s.save(entry{ballot: b, Time: s.now().UTC(), Changed: isCorrection})
	case earlier.Withdrawn && isCorrection:
		return "", errWithdrawn
	case earlier.Withdrawn:
		return withdrawn, nil
	case earlier.ballot == b:
		return alreadyCounted, nil
	case isCorrection:
		return changed, s.save(entry{ballot: b, Time: earlier.Time, Changed: true})
	case earlier.Changed:
		return changed, nil
	}
	return "", errIDTaken
}

func (s *service) save(e entry) error {
	// A bad vote on disk would stop every later start.
	if err := s.arena.Check(e.ID, e.vote()); err != nil {
		return err
	}
	if err := s.store.put(e); err != nil {
		return err
	}
	return s.arena.Put(e.ID, e.vote())
}

// withdraw takes out some votes, and returns how many of them were counted. It also marks an id that
// has no vote, as that may still be on its way.
func (s *service) withdraw(ids ...string) (votes int, err error) {
	var marks []entry
	for _, id := range ids {
		marks = append(marks, entry{ballot: ballot{ID: id}, Withdrawn: true})
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.store.put(marks...); err != nil {
		return 0, err
	}
	for _, id := range ids {
		if s.arena.Withdraw(id) {
			votes++
		}
	}
	return votes, nil
}

// withdrawVoter takes out the votes that a voter has cast so far. Others go on voting while it looks for them.
func (s *service) withdrawVoter(voter string) (votes int, err error) {
	var ids []string
	for record, err := range s.store.votes {
		if err != nil {
			return 0, err
		}
		if record.Vote.Voter == voter {
			ids = append(ids, record.ID)
		}
	}
	return s.withdraw(ids...)
}
