package main

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/btrank/btrank/leaderboard"
)

func openArena(t *testing.T, path string, models ...string) *service {
	t.Helper()
	store, err := openStore(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.close() })
	a, err := newService(t.Context(), store, models)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func emptyArena(t *testing.T) *service {
	return openArena(t, filepath.Join(t.TempDir(), "votes.db"))
}

var local = access{listener: &net.TCPAddr{IP: net.IPv6loopback, Port: 8080}}

// expect makes a request, and returns the reply. Unless its path starts with a method, it is a POST if it has a body.
func expect(t *testing.T, a *service, path, body string, status int, words string) string {
	t.Helper()
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	if given, rest, ok := strings.Cut(path, " "); ok {
		method, path = given, rest
	}
	w := httptest.NewRecorder()
	routes(a, local).ServeHTTP(w, httptest.NewRequest(method, "http://localhost"+path, strings.NewReader(body)))
	if w.Code != status || !strings.Contains(w.Body.String(), words) {
		t.Errorf("%s %.80s: got %d %.300s, want %d with %q", path, body, w.Code, w.Body, status, words)
	}
	return w.Body.String()
}

func boards(t *testing.T, a *service) *leaderboard.Result {
	t.Helper()
	result, err := leaderboard.ReadResult(strings.NewReader(expect(t, a, "/leaderboard", "", http.StatusOK, "")))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func voteBody(id, a, b, outcome string) string {
	return fmt.Sprintf(`{"id": %q, "a": %q, "b": %q, "outcome": %q}`, id, a, b, outcome)
}

func TestFromAnEmptyArena(t *testing.T) {
	a := emptyArena(t)
	expect(t, a, "/", "", http.StatusOK, "<title>Arena")
	if board := boards(t, a).Overall(); board.Votes != 0 || board.Entries == nil {
		t.Errorf("the empty board is %+v", board)
	}
	var pair ballot
	if err := json.Unmarshal([]byte(expect(t, a, "/pair", "", http.StatusOK, "")), &pair); err != nil {
		t.Fatal(err)
	}
	expect(t, a, "/votes", voteBody(pair.ID, pair.A, pair.B, "b"), http.StatusCreated, "counted")
	if first := boards(t, a).Overall().Entries[0]; first.Model != pair.B || first.Wins != 1 {
		t.Errorf("after %s won, the first entry is %+v", pair.B, first)
	}

	expect(t, a, "/votes", `{"id": "2", "a": "<script>alert(1)</script>", "b": "x", "outcome": "tie", "topic": "Games"}`, http.StatusCreated, "")
	if page := expect(t, a, "/", "", http.StatusOK, "alert(1)"); strings.Contains(page, "<script>alert") || boards(t, a).Overall().Votes != 2 {
		t.Error("the page runs a name as a script, or lacks a vote")
	}
}

func TestARetryCountsOnce(t *testing.T) {
	a := emptyArena(t)
	expect(t, a, "/votes", voteBody("1", "x", "y", "a"), http.StatusCreated, "counted")
	expect(t, a, "/votes", voteBody("1", "x", "y", "model_a"), http.StatusOK, "already counted")
	expect(t, a, "/votes", voteBody("1", "x", "y", "b"), http.StatusConflict, "another vote")
	if x := boards(t, a).Overall().Entry("x"); x.Votes != 1 || x.Wins != 1 {
		t.Errorf("x = %+v", x)
	}
}

func TestBadVotesAreRefusedWithTheReason(t *testing.T) {
	a := emptyArena(t)
	for body, why := range map[string]string{
		voteBody("", "x", "y", "a"):                       "id",
		voteBody("1", "x", "", "a"):                       "two models",
		voteBody("1", "x", " x", "a"):                     "itself",
		voteBody("1", "x", "y", "win"):                    "unknown outcome",
		voteBody("1", "x", "y", "scored"):                 "a, b, tie or both_bad",
		voteBody("1", "x", strings.Repeat("y", 201), "a"): "longer than 200",
		voteBody("1", "x", "y", "a") + "{}":               "one JSON object",
		"a=x&b=y":                                         "one JSON object",
		`{"id": "1", "a": "x", "b": "y"}`:                 "needs an outcome",
		`{"id": "1", "a": "x", "b": "y", "outcome": 1}`:   `outcome\" must be a string`,
		`{"id": 1, "a": "x", "b": "y", "outcome": "a"}`:   `id\" must be a string`,
		"[]": "one JSON object",
		`{"id": "1", "a": "x", "b": "y", "count": 9}`: "unknown field",
	} {
		expect(t, a, "/votes", body, http.StatusBadRequest, why)
	}
	expect(t, a, "/votes", strings.Repeat(" ", maxRequestBytes+1), http.StatusRequestEntityTooLarge, "at most")

	foreign := httptest.NewRequest(http.MethodPost, "/votes", strings.NewReader(voteBody("1", "x", "y", "a")))
	foreign.Header.Set("Sec-Fetch-Site", "cross-site")
	w := httptest.NewRecorder()
	if routes(a, local).ServeHTTP(w, foreign); w.Code != http.StatusForbidden {
		t.Errorf("a vote from another site got %d", w.Code)
	}
	// Nothing was kept, not even the id.
	expect(t, a, "/votes", voteBody("1", "x", "y", "a"), http.StatusCreated, "")
	if votes := boards(t, a).Input.Votes; votes != 1 {
		t.Errorf("%d votes", votes)
	}
}

func TestModelsAreBounded(t *testing.T) {
	a := emptyArena(t)
	for i := range maxNames / 2 {
		expect(t, a, "/votes", voteBody(fmt.Sprint(i), fmt.Sprint("a", i), fmt.Sprint("b", i), "a"), http.StatusCreated, "")
	}
	expect(t, a, "/votes", voteBody("new", "a0", "new", "a"), http.StatusBadRequest, "no room")
	expect(t, a, "/votes", voteBody("old", "a0", "b1", "a"), http.StatusCreated, "")
}

func TestEveryDrawnPairCanBeVotedOn(t *testing.T) {
	const decomposed, unbroken = "e\u0301", "big\u00a0one"
	a := openArena(t, filepath.Join(t.TempDir(), "votes.db"), decomposed, unbroken)
	var pair ballot
	if err := json.Unmarshal([]byte(expect(t, a, "/pair", "", http.StatusOK, "")), &pair); err != nil {
		t.Fatal(err)
	}
	expect(t, a, "/votes", voteBody(pair.ID, pair.A, pair.B, "a"), http.StatusCreated, "")
	expect(t, a, "/votes", voteBody("as given", decomposed, unbroken, "a"), http.StatusCreated, "")
	if board := boards(t, a).Overall(); board.Votes != 2 || len(board.Entries) != 2 {
		t.Errorf("the board is %+v", board)
	}
}

func TestStandInsStopAtTheFirstVote(t *testing.T) {
	a := emptyArena(t)
	expect(t, a, "/pair", "", http.StatusOK, "model-1")
	expect(t, a, "/votes", voteBody("1", "ash", "elm", "a"), http.StatusCreated, "")
	expect(t, a, "/pair", "", http.StatusOK, "ash")
}

func TestARetiredModelIsRankedButNotDrawn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "votes.db")
	before := openArena(t, path)
	expect(t, before, "/votes", voteBody("1", "x", "retired", "a"), http.StatusCreated, "")
	if err := before.store.close(); err != nil {
		t.Fatal(err)
	}
	// A vote that cannot be stored is neither acknowledged nor counted.
	expect(t, before, "/votes", voteBody("2", "x", "retired", "a"), http.StatusInternalServerError, "retry")

	a := openArena(t, path, "x", " entrant")
	expect(t, a, "/votes", voteBody("2", "x", "retired", "a"), http.StatusBadRequest, "not a model of this arena")
	for range 20 {
		if pair := expect(t, a, "/pair", "", http.StatusOK, `"entrant"`); strings.Contains(pair, "retired") {
			t.Errorf("drew %s", pair)
		}
	}
	if boards(t, a).Overall().Entry("retired") == nil || before.arena.Votes() != 1 {
		t.Error("the retired model is off the board, or the failed vote was counted")
	}
}
