package main

import (
	"bytes"
	"context"
	"crypto/rand"
	_ "embed" // for the empty page
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io"
	"log"
	"net/http"
	"time"
	"unicode/utf8"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/report"
)

const (
	maxRequestBytes = 16 << 10
	// Weights change slowly, so drawing a pair need not wait for the latest vote to be ranked.
	pairsMaxAge = 2 * time.Second
)

//go:embed empty.html
var emptyHTML string

var emptyPage = template.Must(template.New("empty").Parse(emptyHTML))

func routes(a *arena) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /pair", a.servePair)
	mux.HandleFunc("POST /votes", a.takeVote)
	mux.HandleFunc("GET /leaderboard", serveJSON(a.boards))
	mux.HandleFunc("GET /{$}", servePage(a.boards, "Arena", "There are no votes yet."))
	mux.HandleFunc("GET /history", serveJSON(a.history))
	mux.HandleFunc("GET /history.html", servePage(a.history, "Arena over time", "There are no votes with a time yet."))
	// Otherwise any web page could vote through the browser of someone who can reach the service.
	return http.NewCrossOriginProtection().Handler(mux)
}

func (a *arena) servePair(w http.ResponseWriter, r *http.Request) {
	standings, err := a.standings(r.Context(), pairsMaxAge)
	if err != nil {
		fail(w, err)
		return
	}
	pair := standings.sampler.Draw(nil)
	reply(w, http.StatusOK, map[string]string{"id": rand.Text(), "a": pair.A, "b": pair.B})
}

func (a *arena) takeVote(w http.ResponseWriter, r *http.Request) {
	b, err := readBallot(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	if err != nil {
		fail(w, err)
		return
	}
	switch fresh, err := a.record(b); {
	case err != nil:
		fail(w, err)
	case fresh:
		reply(w, http.StatusCreated, map[string]string{"status": "counted"})
	default:
		reply(w, http.StatusOK, map[string]string{"status": "already counted"})
	}
}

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
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return b, badVote("%q must be a string, in quotes", mistyped.Field)
	}
	if err != nil && !errors.Is(err, leaderboard.ErrBadVote) {
		err = badVote("%w", err)
	}
	return b, err
}

// ranker returns a result to serve.
type ranker func(context.Context) (*leaderboard.Result, error)

func serveJSON(rank ranker) http.HandlerFunc {
	return serve("application/json", rank, func(w io.Writer, _ *http.Request, result *leaderboard.Result) error {
		return result.WriteJSON(w)
	})
}

// servePage shows a result. If that has no votes, it says what is lacking, and how to vote.
func servePage(rank ranker, title, lack string) http.HandlerFunc {
	const html = "text/html; charset=utf-8"
	return serve(html, rank, func(w io.Writer, r *http.Request, result *leaderboard.Result) error {
		if result.Input.Votes == 0 {
			return emptyPage.Execute(w, map[string]string{"Title": title, "Lack": lack, "Host": r.Host})
		}
		return report.Leaderboard(result).Write(w, report.FormatHTML, report.Options{Title: title})
	})
}

func serve(
	contentType string, rank ranker, write func(io.Writer, *http.Request, *leaderboard.Result) error,
) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var body bytes.Buffer
		result, err := rank(r.Context())
		if err == nil {
			err = write(&body, r, result)
		}
		if err != nil {
			fail(w, err)
			return
		}
		begin(w, http.StatusOK, contentType)
		_, _ = body.WriteTo(w) // it fails only if the client has gone
	}
}

// fail tells the client why, where the fault is the client's.
func fail(w http.ResponseWriter, err error) {
	status, why := http.StatusBadRequest, err.Error()
	switch _, tooLarge := errors.AsType[*http.MaxBytesError](err); {
	case tooLarge:
		status, why = http.StatusRequestEntityTooLarge, fmt.Sprintf("a vote has at most %d bytes", maxRequestBytes)
	case errors.Is(err, errIDTaken):
		status = http.StatusConflict
	case !errors.Is(err, leaderboard.ErrBadVote):
		log.Print(err)
		status, why = http.StatusInternalServerError, "the service failed; it is safe to retry"
	}
	reply(w, status, map[string]string{"error": why})
}

func reply(w http.ResponseWriter, status int, fields map[string]string) {
	begin(w, status, "application/json")
	_ = json.NewEncoder(w).Encode(fields) // it fails only if the client has gone
}

func begin(w http.ResponseWriter, status int, contentType string) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
}
