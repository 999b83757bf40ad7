// Package voteset holds votes by their ids, so that each can be replaced or withdrawn. A snapshot copies no vote, so
// neither it nor the next change takes long. It is the storage of package live.
package voteset

import (
	"crypto/sha256"
	"fmt"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

// Vote is a vote that has been checked, with its names cleaned.
type Vote struct {
	Numbers
	A, B, Voter string
	Tags        []Tag // for each dimension, and then each aspect
	Controls    []float64
}

// Numbers is the part of a vote that needs no names. Its fields are those of a [tally.Block].
type Numbers struct {
	IDs           [2]uint64
	Count         int64
	Score, Weight float64
	Period        cell.Day
	Outcome       tally.Outcome
}

// Tag is where a vote stands in one dimension.
type Tag struct {
	tally.Tag
	PerSide bool // the vote gave a value for each side
}

// Key stands for a vote's id. It is a cryptographic hash, as clients choose ids, and must not find two that collide.
type Key [16]byte

// KeyOf returns the key of an id.
func KeyOf(id string) Key {
	sum := sha256.Sum256([]byte(id))
	return Key(sum[:])
}

// record is a vote as it is held. It has no pointer, so the garbage collector never reads it.
type record struct {
	Numbers
	key         Key
	a, b, voter int32
}

// Set is a set of votes. It is not safe for concurrent use, but its snapshots are.
type Set struct {
	rows  map[Key]int32
	votes int64 // the sum of the counts

	records  column[record]
	tagIDs   []column[int32]
	controls []column[float64]

	models, voters names[string]
	tags           []names[Tag]
	dimensions     []string
}

// New returns an empty set, for votes with a tag in each of some dimensions, and a number of controls.
func New(dimensions []string, controls int) *Set {
	return &Set{
		rows: map[Key]int32{}, controls: make([]column[float64], controls), dimensions: dimensions,
		tagIDs: make([]column[int32], len(dimensions)), tags: make([]names[Tag], len(dimensions)),
	}
}

// Votes returns the number of votes.
func (s *Set) Votes() int64 { return s.votes }

// Holds reports whether the set has just this vote under a key.
func (s *Set) Holds(key Key, v *Vote) bool {
	row, ok := s.rows[key]
	if !ok {
		return false
	}
	for i, tag := range v.Tags {
		if s.tags[i].value(*s.tagIDs[i].at(int(row))) != tag {
			return false
		}
	}
	for i, x := range v.Controls {
		if *s.controls[i].at(int(row)) != x {
			return false
		}
	}
	r := s.records.at(int(row))
	return r.Numbers == v.Numbers &&
		s.models.value(r.a) == v.A && s.models.value(r.b) == v.B && s.voters.value(r.voter) == v.Voter
}

// CheckRoom refuses a vote that would make too many models, or values of a dimension, or pass a limit of a tally.
func (s *Set) CheckRoom(v *Vote, maxModels, maxValues int) error {
	maxModels = min(maxModels, limit.Models)
	switch {
	case s.votes+v.Count > limit.Votes:
		return tally.ErrTooManyVotes()
	case !s.voters.fit(limit.Voters, v.Voter):
		return tally.ErrTooManyVoters()
	case !s.models.fit(maxModels, v.A, v.B):
		return errNoRoom("model", maxModels)
	}
	for i, tag := range v.Tags {
		room := min(maxValues, tally.MaxTags(tag.PerSide)-1)
		if !s.tags[i].fit(room, tag) {
			return errNoRoom(s.dimensions[i], room)
		}
	}
	return nil
}

func errNoRoom(what string, room int) error {
	return fmt.Errorf("%w: %w", votes.ErrBadVote,
		limit.Errorf("there is no room for another %s, as the limit is %s", what, message.Integer(room)))
}

// Put adds a vote, in place of any that has its key.
func (s *Set) Put(key Key, v *Vote) {
	row, ok := s.rows[key]
	if ok {
		s.release(int(row))
	} else {
		row = int32(s.records.length)
		s.rows[key] = row
	}
	s.votes += v.Count
	s.records.set(int(row), record{
		Numbers: v.Numbers, key: key,
		a: s.models.acquire(v.A), b: s.models.acquire(v.B), voter: s.voters.acquire(v.Voter),
	})
	for i, tag := range v.Tags {
		s.tagIDs[i].set(int(row), s.tags[i].acquire(tag))
	}
	for i, x := range v.Controls {
		s.controls[i].set(int(row), x)
	}
}

// Withdraw takes out the vote that has a key, and reports whether there was one.
func (s *Set) Withdraw(key Key) bool {
	row, ok := s.rows[key]
	if ok {
		s.remove(int(row))
	}
	return ok
}

// WithdrawVoter takes out the votes of a voter, and returns under how many ids they were.
func (s *Set) WithdrawVoter(voter string) int {
	id, ok := s.voters.ids[voter]
	if !ok || voter == "" {
		return 0
	}
	found := s.voters.uses[id]
	for row := s.records.length - 1; s.voters.uses[id] > 0; row-- {
		if s.records.at(row).voter == id {
			s.remove(row)
		}
	}
	return found
}

// remove takes out a row, and moves the last one into its place.
func (s *Set) remove(row int) {
	s.release(row)
	s.rows[s.records.at(s.records.length-1).key] = int32(row)
	delete(s.rows, s.records.at(row).key)
	s.records.remove(row)
	for i := range s.tagIDs {
		s.tagIDs[i].remove(row)
	}
	for i := range s.controls {
		s.controls[i].remove(row)
	}
}

// release gives up the count and the names of a row.
func (s *Set) release(row int) {
	r := s.records.at(row)
	s.votes -= r.Count
	s.models.release(r.a)
	s.models.release(r.b)
	s.voters.release(r.voter)
	for i := range s.tags {
		s.tags[i].release(*s.tagIDs[i].at(row))
	}
}
