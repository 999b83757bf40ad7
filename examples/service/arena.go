package main

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/pairing"
)

// maxLabels bounds the models, and the values of each dimension, so that no client can make ranking slow for good.
const maxLabels = 200

var errIDTaken = errors.New("this id belongs to another vote; a new vote needs a new id")

// The median of resamples would reorder near-equal models at every refresh.
var rankOptions = leaderboard.Options{RankBy: leaderboard.RankByEstimate}

// arena counts the votes that its store keeps, and ranks them on demand.
type arena struct {
	store  *store
	tally  *leaderboard.Tally
	roster []string // the models on offer; empty for any
	now    func() time.Time

	voting sync.Mutex                 // makes checking an id and storing its vote one step
	labels map[string]map[string]bool // by field
	timed  atomic.Bool                // some vote has a time

	ranking sync.Mutex // lets the requests that wait share one ranking
	latest  atomic.Pointer[standings]
	past    pastRatings
}

// standings is all that is served of the votes at one moment. It never changes.
type standings struct {
	result  *leaderboard.Result
	sampler *pairing.Sampler
	made    time.Time
}

func newArena(store *store, models []string) (*arena, error) {
	tally := leaderboard.NewTally(leaderboard.TallyOptions{Every: leaderboard.EveryDay})
	a := &arena{store: store, tally: tally, now: time.Now, labels: map[string]map[string]bool{}}
	if len(models) > 0 {
		sampler, err := pairing.New(nil, pairing.Options{Add: models})
		if err != nil {
			return nil, errors.New("-models needs two or more different names")
		}
		// The library tidies names, and a vote may bring either spelling.
		drawn, err := sampler.Result(context.Background(), pairing.ResultOptions{})
		if err != nil {
			return nil, err
		}
		a.roster = drawn.Method.Add
		for _, model := range models {
			a.roster = append(a.roster, strings.TrimSpace(model))
		}
	}
	return a, store.each(func(b stamped) error {
		a.remember(b)
		return a.tally.Add(b.vote())
	})
}

// record counts a ballot, unless it is a retry. Once it returns no error, the vote survives a crash.
func (a *arena) record(b ballot) (fresh bool, err error) {
	if err := b.tidy(); err != nil {
		return false, err
	}
	a.voting.Lock()
	defer a.voting.Unlock()
	switch earlier, found, err := a.store.get(b.ID); {
	case err != nil:
		return false, err
	case found && earlier != b:
		return false, errIDTaken
	case found:
		return false, nil
	}
	if err := a.admit(b); err != nil {
		return false, err
	}
	s := stamped{b, a.now().UTC()}
	// The tally goes first because it checks the vote: a bad one on disk would stop every later start.
	if err := a.tally.Add(s.vote()); err != nil {
		return false, err
	}
	if err := a.store.put(s); err != nil {
		return false, errors.Join(err, a.tally.Remove(s.vote()))
	}
	a.remember(s)
	return true, nil
}

func (a *arena) admit(b ballot) error {
	for _, l := range b.labels() {
		switch known := a.labels[l.field]; {
		case l.field == "model" && len(a.roster) > 0:
			if !slices.Contains(a.roster, l.text) {
				return badVote("%q is not a model of this arena", l.text)
			}
		case !known[l.text] && len(known) >= maxLabels:
			return badVote("there is no room for the %s %q, as the limit is %d", l.field, l.text, maxLabels)
		}
	}
	return nil
}

func (a *arena) remember(b stamped) {
	if !b.Time.IsZero() {
		a.timed.Store(true)
	}
	for _, l := range b.labels() {
		if a.labels[l.field] == nil {
			a.labels[l.field] = map[string]bool{}
		}
		a.labels[l.field][l.text] = true
	}
}

// standings returns standings that hold every vote acknowledged up to maxAge ago.
func (a *arena) standings(ctx context.Context, maxAge time.Duration) (*standings, error) {
	since := time.Now().Add(-maxAge)
	if latest := a.latest.Load(); a.holdsVotes(latest, since) {
		return latest, nil
	}
	a.ranking.Lock()
	defer a.ranking.Unlock()
	if latest := a.latest.Load(); a.holdsVotes(latest, since) {
		return latest, nil
	}

	next := &standings{made: time.Now()}
	var err error
	next.result, err = leaderboard.Rank(ctx, a.tally, rankOptions)
	if errors.Is(err, leaderboard.ErrNoVotes) {
		next.result = emptyResult()
	} else if err != nil {
		return nil, err
	}
	next.sampler, err = pairing.New(next.result, a.onOffer(next.result.Overall()))
	if err != nil {
		return nil, err
	}
	a.latest.Store(next)
	return next, nil
}

// boards returns the boards of every acknowledged vote.
func (a *arena) boards(ctx context.Context) (*leaderboard.Result, error) {
	standings, err := a.standings(ctx, 0)
	if err != nil {
		return nil, err
	}
	return standings.result, nil
}

func (a *arena) holdsVotes(s *standings, since time.Time) bool {
	// Those of an empty arena may draw stand-ins, which must stop at the first vote.
	return s != nil && (s.made.After(since) && s.result.Input.Votes > 0 || s.result.Input.Votes == a.tally.Votes())
}

// onOffer returns the options that draw the roster, or without one the models on the board.
func (a *arena) onOffer(board *leaderboard.Board) pairing.Options {
	if len(a.roster) == 0 && len(board.Entries) == 0 {
		return pairing.Options{Add: []string{"model-1", "model-2"}} // something to try an empty arena with
	}
	options := pairing.Options{Add: a.roster}
	for _, entry := range board.Entries {
		if len(a.roster) > 0 && !slices.Contains(a.roster, entry.Model) {
			options.Exclude = append(options.Exclude, entry.Model) // retired, but still ranked
		}
	}
	return options
}

// emptyResult has the shape of any other, so that clients need no special case.
func emptyResult() *leaderboard.Result {
	none := []leaderboard.Warning{}
	return &leaderboard.Result{
		Schema: leaderboard.Schema,
		Method: leaderboard.Method{
			Name: leaderboard.BradleyTerry, Ties: leaderboard.TiesHalf, RankBy: leaderboard.RankByEstimate,
			Intervals: leaderboard.IntervalsNone, Level: 0.95,
		},
		Boards: []leaderboard.Board{
			{Dimension: leaderboard.DimensionOverall, Value: "all", Entries: []leaderboard.Entry{}, Warnings: none},
		},
		WinRates: []leaderboard.WinRate{}, Warnings: none,
	}
}
