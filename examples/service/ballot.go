package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/btrank/btrank/leaderboard"
)

const maxTextBytes = 200

// ballot is a vote as it is posted.
type ballot struct {
	ID      string              `json:"id,omitzero"` // the client's, so that it can retry
	A       string              `json:"a,omitzero"`
	B       string              `json:"b,omitzero"`
	Outcome leaderboard.Outcome `json:"outcome,omitzero"`

	Voter       string `json:"voter,omitzero"`
	Prompt      string `json:"prompt,omitzero"`
	Language    string `json:"language,omitzero"`
	Environment string `json:"environment,omitzero"`
	Topic       string `json:"topic,omitzero"`
}

// entry is what is stored under an id. Of a withdrawn vote, only the id and that mark are left.
type entry struct {
	ballot
	Time      time.Time `json:"time,omitzero"` // when the vote first came, if that is known
	Changed   bool      `json:"changed,omitzero"`
	Withdrawn bool      `json:"withdrawn,omitzero"`
}

func (e *entry) vote() leaderboard.Vote {
	return leaderboard.Vote{
		A: e.A, B: e.B, Outcome: e.Outcome, Voter: e.Voter, Prompt: e.Prompt, Time: e.Time,
		Tags: map[string]string{"language": e.Language, "environment": e.Environment, "topic": e.Topic},
	}
}

// badVote is an error that is the client's fault.
func badVote(format string, args ...any) error {
	return fmt.Errorf("%w: %w", leaderboard.ErrBadVote, fmt.Errorf(format, args...))
}

// readBallot reads and trims a ballot. The arena checks the rest.
func readBallot(body io.Reader) (b ballot, err error) {
	data, err := io.ReadAll(body)
	if err != nil {
		return b, badVote("%w", err)
	}
	if !json.Valid(data) || !utf8.Valid(data) || bytes.TrimSpace(data)[0] != '{' {
		return b, badVote("the body must be one JSON object in UTF-8, such as " +
			`{"id": "1", "a": "x", "b": "y", "outcome": "a"}`)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields() // a misspelled "topic" would otherwise be lost unseen
	err = decoder.Decode(&b)
	switch mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err); {
	case isMistyped:
		return b, badVote("%q must be a string, in quotes", mistyped.Field)
	case errors.Is(err, leaderboard.ErrBadVote):
		return b, err
	case err != nil:
		return b, badVote("%w", err)
	case b.Outcome == leaderboard.Scored:
		return b, badVote("the outcome must be a, b, tie or both_bad")
	}
	return b, trim(&b.ID, &b.A, &b.B, &b.Voter, &b.Prompt, &b.Language, &b.Environment, &b.Topic)
}

// trim takes the spaces off some texts, and refuses one that could not be stored as it is.
func trim(texts ...*string) error {
	for _, text := range texts {
		*text = strings.TrimSpace(*text)
		if len(*text) > maxTextBytes || !utf8.ValidString(*text) {
			return badVote("%.20q… is longer than %d bytes, or not UTF-8", *text, maxTextBytes)
		}
	}
	return nil
}
