package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/btrank/btrank/leaderboard"
)

const maxText = 200 // bytes

// ballot is a vote as it is posted.
type ballot struct {
	ID      string              `json:"id"` // the client's, so that it can retry
	A       string              `json:"a"`
	B       string              `json:"b"`
	Outcome leaderboard.Outcome `json:"outcome"`

	Language    string `json:"language,omitempty"`
	Environment string `json:"environment,omitempty"`
	Topic       string `json:"topic,omitempty"`
}

// stamped is a ballot as it is stored. One from before votes were stamped has no time.
type stamped struct {
	ballot
	Time time.Time `json:"time,omitzero"`
}

// badVote is an error that is the client's fault.
func badVote(format string, args ...any) error {
	return fmt.Errorf("%w: %w", leaderboard.ErrBadVote, fmt.Errorf(format, args...))
}

// tidy trims the ballot's text, and refuses what a tally would not check.
func (b *ballot) tidy() error {
	for _, field := range []*string{&b.ID, &b.A, &b.B, &b.Language, &b.Environment, &b.Topic} {
		*field = strings.TrimSpace(*field)
		if len(*field) > maxText {
			return badVote("%.20q… is longer than %d bytes", *field, maxText)
		}
	}
	if b.ID == "" {
		return badVote(`it needs an "id", such as the one from /pair, so that a retry counts once`)
	}
	if b.Outcome == leaderboard.Scored {
		return badVote("the outcome must be a, b, tie or both_bad")
	}
	return nil
}

func (b *stamped) vote() leaderboard.Vote {
	return leaderboard.Vote{A: b.A, B: b.B, Outcome: b.Outcome, Time: b.Time, Tags: map[string]string{
		"language": b.Language, "environment": b.Environment, "topic": b.Topic,
	}}
}

// label is a name or a slice's value that a ballot brings to the boards.
type label struct{ field, text string }

func (b *ballot) labels() []label {
	all := []label{{"model", b.A}, {"model", b.B},
		{"language", b.Language}, {"environment", b.Environment}, {"topic", b.Topic}}
	return slices.DeleteFunc(all, func(l label) bool { return l.text == "" })
}
