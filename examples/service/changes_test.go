package main

import (
	"fmt"
	"html"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func voteBy(id, voter, outcome string) string {
	return fmt.Sprintf(`{"id": %q, "a": "x", "b": "y", "outcome": %q, "voter": %q, "prompt": "p"}`, id, outcome, voter)
}

// recordOfX returns the wins, losses and ties of the model x.
func recordOfX(t *testing.T, a *service) string {
	t.Helper()
	x := boards(t, a).Overall().Entry("x")
	return fmt.Sprint(x.Wins, x.Losses, x.Ties)
}

func TestChangesAndDeletionsOutlastRetriesAndRestarts(t *testing.T) {
	path := filepath.Join(t.TempDir(), "votes.db")
	a := openArena(t, path)
	setDay(a, 1)
	for id, voter := range []string{"ann", "ann", "bo/b", "bo/b", ""} {
		expect(t, a, "/votes", voteBy(fmt.Sprint(id), voter, "a"), http.StatusCreated, "")
	}
	setDay(a, 2)
	expect(t, a, "PUT /votes/0", voteBy("", "ann", "b"), http.StatusOK, "changed")
	expect(t, a, "PUT /votes/0", voteBy("0", "ann", "b"), http.StatusOK, "already counted")
	expect(t, a, "PUT /votes/0", voteBy("9", "ann", "b"), http.StatusBadRequest, "the path has")
	expect(t, a, "PUT /votes/0", voteBody("0", "x", "x", "a"), http.StatusBadRequest, "itself")
	expect(t, a, "PUT /votes/new", voteBy("", "cy", "tie"), http.StatusCreated, "")
	expect(t, a, "DELETE /votes/1", "", http.StatusOK, `"withdrawn":1`)
	expect(t, a, "DELETE /votes/overtaken", "", http.StatusOK, `"withdrawn":0`)
	expect(t, a, "DELETE /voters/bo%2Fb", "", http.StatusOK, `"withdrawn":2`)
	expect(t, a, "DELETE /voters/%20", "", http.StatusBadRequest, "needs an id")

	for range 2 {
		expect(t, a, "/votes", voteBy("0", "ann", "a"), http.StatusOK, "changed")
		expect(t, a, "/votes", voteBy("1", "ann", "a"), http.StatusOK, "withdrawn")
		expect(t, a, "/votes", voteBy("2", "bo/b", "a"), http.StatusOK, "withdrawn")
		expect(t, a, "/votes", voteBy("overtaken", "ann", "a"), http.StatusOK, "withdrawn")
		expect(t, a, "PUT /votes/1", voteBy("1", "ann", "b"), http.StatusGone, "withdrawn")
		if record, periods := recordOfX(t, a), periodVotes(t, a); record != "1 1 1" || periods != "all 3, 2025-03-01 2, 2025-03-02 3" {
			t.Errorf("x has the record %s, and the history is %s", record, periods)
		}
		if err := a.store.close(); err != nil {
			t.Fatal(err)
		}
		a = openArena(t, path)
	}
	if mark, _, err := a.store.get("2"); err != nil || mark != (entry{ballot: ballot{ID: "2"}, Withdrawn: true}) {
		t.Errorf("of a withdrawn vote, the store keeps %+v, %v", mark, err)
	}
}

func TestADatabaseWithChangesStillOpens(t *testing.T) {
	saved, err := os.ReadFile("../../internal/check/compat/testdata/v2-service/arena.db")
	path := filepath.Join(t.TempDir(), "votes.db")
	if err == nil {
		err = os.WriteFile(path, saved, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	a := openArena(t, path)
	expect(t, a, "/votes", voteBy("changed", "ann", "a"), http.StatusOK, "changed")
	expect(t, a, "/votes", voteBy("withdrawn", "ann", "a"), http.StatusOK, "withdrawn")
	expect(t, a, "/votes", voteBy("kept", "bo", "tie"), http.StatusOK, "already")
	if record := recordOfX(t, a); record != "0 1 1" {
		t.Errorf("x has the record %s", record)
	}
}

// No request here leaves the process.
func TestChangingNeedsATokenBeyondLoopback(t *testing.T) {
	a, everywhere := emptyArena(t), &net.TCPAddr{IP: net.IPv6unspecified, Port: 8080}
	for _, c := range []struct {
		access       access
		host, header string
		status       int
	}{
		{local, "127.0.0.1:8080", "", http.StatusOK},
		{local, "[::1]:8080", "", http.StatusOK},
		{local, "example.com", "", http.StatusForbidden},
		{access{listener: everywhere}, "localhost", "Bearer ", http.StatusForbidden},
		{access{"secret", everywhere}, "example.com", "", http.StatusUnauthorized},
		{access{"secret", everywhere}, "example.com", "Bearer secre", http.StatusUnauthorized},
		{access{"secret", local.listener}, "localhost", "", http.StatusUnauthorized},
		{access{"secret", everywhere}, "example.com", "Bearer secret", http.StatusOK},
	} {
		for _, route := range []string{"PUT /votes/1", "DELETE /votes/2", "DELETE /voters/ann", "POST /votes"} {
			method, path, _ := strings.Cut(route, " ")
			r, w := httptest.NewRequest(method, "http://"+c.host+path, strings.NewReader(voteBy("1", "bo", "a"))), httptest.NewRecorder()
			r.Header.Set("Authorization", c.header)
			routes(a, c.access).ServeHTTP(w, r)
			if allowed := method == http.MethodPost || c.status == http.StatusOK; allowed && w.Code >= 300 || !allowed && w.Code != c.status {
				t.Errorf("%s with %+v: %d %s", route, c, w.Code, w.Body)
			}
		}
	}
}

func TestPagesLinkToEachOtherAndNameNoVoter(t *testing.T) {
	a := emptyArena(t)
	for _, votes := range []int{0, 40} {
		for i := range votes {
			expect(t, a, "/votes", voteBy(fmt.Sprint(i), fmt.Sprint("secret", i%20), "a"), http.StatusCreated, "")
		}
		expect(t, a, "/", "", http.StatusOK, `<a href="history.html">`)
		expect(t, a, "/history.html", "", http.StatusOK, `<a href="./">`)
	}
	for _, path := range []string{"/", "/history.html"} {
		if strings.Contains(expect(t, a, path, "", http.StatusOK, `"ahead"`), "No pair was tested") {
			t.Errorf("%s has no verdicts", path)
		}
	}
	for _, path := range []string{"/", "/history.html", "/leaderboard", "/history", "/pair"} {
		if strings.Contains(expect(t, a, path, "", http.StatusOK, ""), "secret") {
			t.Errorf("%s names a voter", path)
		}
	}
}

func TestTheVoteThatTheEmptyPageOffersIsTaken(t *testing.T) {
	for _, models := range [][]string{nil, {"o'brien", `<b> "7"`}} {
		a := openArena(t, filepath.Join(t.TempDir(), "votes.db"), models...)
		page := html.UnescapeString(expect(t, a, "/", "", http.StatusOK, "curl"))
		expect(t, a, "/votes", regexp.MustCompile(`-d '([^']*)'`).FindStringSubmatch(page)[1], http.StatusCreated, "")
	}
}
