package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"time"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/live"
)

const (
	maxRequestBytes = 16 << 10
	// Weights change slowly, so drawing a pair need not wait for the latest vote to be ranked.
	pairsMaxAge = 2 * time.Second
)

func routes(s *service, access access) http.Handler {
	withdrawVote := func(id string) (int, error) { return s.withdraw(id) }
	mux := http.NewServeMux()
	mux.HandleFunc("GET /pair", s.servePair)
	mux.HandleFunc("POST /votes", s.takeBallot)
	mux.HandleFunc("PUT /votes/{id}", access.guard(s.takeBallot))
	mux.HandleFunc("DELETE /votes/{id}", access.guard(takeDeletion(withdrawVote)))
	mux.HandleFunc("DELETE /voters/{id}", access.guard(takeDeletion(s.withdrawVoter)))
	mux.HandleFunc("GET /leaderboard", s.serve(view{}))
	mux.HandleFunc("GET /history", s.serve(view{History: true}))
	mux.HandleFunc("GET /{$}", s.serve(boardsPage))
	mux.HandleFunc("GET /history.html", s.serve(historyPage))
	// Otherwise any web page could vote through the browser of someone who can reach the service.
	return http.MaxBytesHandler(http.NewCrossOriginProtection().Handler(mux), maxRequestBytes)
}

// nextBallot returns two models, and a fresh id for the vote on them.
func (s *service) nextBallot(ctx context.Context) (ballot, error) {
	pair, err := s.arena.NextPair(ctx, pairsMaxAge)
	if errors.Is(err, live.ErrNoPair) {
		pair.A, pair.B, err = "model-1", "model-2", nil // something to try an empty arena with
	}
	return ballot{ID: rand.Text(), A: pair.A, B: pair.B}, err
}

func (s *service) servePair(w http.ResponseWriter, r *http.Request) {
	b, err := s.nextBallot(r.Context())
	reply(w, http.StatusOK, b, err)
}

func (s *service) takeBallot(w http.ResponseWriter, r *http.Request) {
	isCorrection := r.Method == http.MethodPut
	b, err := readBallot(r.Body)
	if err == nil && isCorrection {
		b.ID, err = pathID(r, b.ID)
	}
	if err != nil {
		fail(w, err)
		return
	}
	status, err := s.take(b, isCorrection)
	code := http.StatusOK
	if status == counted {
		code = http.StatusCreated
	}
	reply(w, code, map[string]string{"status": status}, err)
}

func takeDeletion(withdraw func(id string) (int, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var votes int
		id, err := pathID(r, "")
		if err == nil {
			votes, err = withdraw(id)
		}
		reply(w, http.StatusOK, map[string]int{withdrawn: votes}, err)
	}
}

// pathID returns the id in a request's path, which must agree with the body's if that has one.
func pathID(r *http.Request, inBody string) (string, error) {
	id := r.PathValue("id")
	switch err := trim(&id); {
	case err != nil:
		return "", err
	case id == "":
		return "", badVote("the path needs an id")
	case inBody != "" && inBody != id:
		return "", badVote("the path has the id %q, and the body %q", id, inBody)
	}
	return id, nil
}

// reply sends a body as JSON, unless there is an error to send.
func reply[Body any](w http.ResponseWriter, code int, body Body, err error) {
	if err != nil {
		fail(w, err)
		return
	}
	begin(w, code, "application/json")
	_ = json.NewEncoder(w).Encode(body) // it fails only if the client has gone
}

// fail tells the client why, where the fault is the client's.
func fail(w http.ResponseWriter, err error) {
	switch _, tooLarge := errors.AsType[*http.MaxBytesError](err); {
	case tooLarge:
		refuse(w, http.StatusRequestEntityTooLarge, fmt.Sprintf("a vote has at most %d bytes", maxRequestBytes))
	case errors.Is(err, errIDTaken):
		refuse(w, http.StatusConflict, err.Error())
	case errors.Is(err, errWithdrawn):
		refuse(w, http.StatusGone, err.Error())
	case errors.Is(err, leaderboard.ErrBadVote):
		refuse(w, http.StatusBadRequest, err.Error())
	default:
		log.Print(err)
		refuse(w, http.StatusInternalServerError, "the service failed; it is safe to retry")
	}
}

func refuse(w http.ResponseWriter, code int, why string) {
	reply(w, code, map[string]string{"error": why}, nil)
}

func begin(w http.ResponseWriter, code int, contentType string) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(code)
}
