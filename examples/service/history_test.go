package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/btrank/btrank/leaderboard"
)

// periodVotes returns the votes on each board of the history.
func periodVotes(t *testing.T, a *service) string {
	t.Helper()
	result, err := leaderboard.ReadResult(strings.NewReader(expect(t, a, "/history", "", http.StatusOK, "")))
	if err != nil {
		t.Fatal(err)
	}
	var boards []string
	for _, board := range result.Boards {
		boards = append(boards, fmt.Sprint(board.Value, " ", board.Votes))
	}
	return strings.Join(boards, ", ")
}

func setDay(a *service, day int) {
	a.now = func() time.Time { return time.Date(2025, 3, day, 23, 0, 0, 0, time.UTC) }
}

func TestVotesKeepTheTimeAtWhichTheyFirstCame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "votes.db")
	a := openArena(t, path)
	expect(t, a, "/", "", http.StatusOK, "no votes yet")
	expect(t, a, "/history.html", "", http.StatusOK, "curl http://localhost/votes")

	setDay(a, 1)
	expect(t, a, "/votes", voteBody("1", "ash", "birch", "a"), http.StatusCreated, "")
	if got := periodVotes(t, a); got != "all 1, 2025-03-01 1" {
		t.Errorf("the first history is %s", got)
	}
	setDay(a, 3)
	expect(t, a, "/votes", voteBody("1", "ash", "birch", "a"), http.StatusOK, "already")
	expect(t, a, "/votes", voteBody("2", "ash", "birch", "b"), http.StatusCreated, "")
	expect(t, a, "/votes", `{"id": "3", "a": "x", "b": "y", "outcome": "a", "time": "2020-01-01T00:00:00Z"}`,
		http.StatusBadRequest, "time")
	expect(t, a, "/history.html", "", http.StatusOK, "2025-03-01 to 2025-03-03")

	before := periodVotes(t, a)
	if err := a.store.close(); err != nil {
		t.Fatal(err)
	}
	const want = "all 2, 2025-03-01 1, 2025-03-03 2"
	if after := periodVotes(t, openArena(t, path)); before != want || after != want {
		t.Errorf("the history is %s, and after a restart %s", before, after)
	}
}

func TestADatabaseWithoutTimesStillOpens(t *testing.T) {
	released, err := os.ReadFile("../../internal/check/compat/testdata/v1-service/arena.db")
	path := filepath.Join(t.TempDir(), "votes.db")
	if err == nil {
		err = os.WriteFile(path, released, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	a := openArena(t, path)
	result := boards(t, a)
	ash := result.Overall().Entry("ash")
	if ash == nil || ash.Wins != 2 || ash.Ties != 1 || ash.BothBad != 1 || result.Board("topic", "Games") == nil {
		t.Fatalf("the boards are %+v", result.Boards)
	}
	expect(t, a, "/history.html", "", http.StatusOK, "no votes with a time yet")
	expect(t, a, "/votes", voteBody("1", "ash", "birch", "a"), http.StatusOK, "already")

	setDay(a, 1)
	expect(t, a, "/votes", voteBody("6", "ash", "birch", "a"), http.StatusCreated, "")
	if got := periodVotes(t, a); got != "all 6, 2025-03-01 1" {
		t.Errorf("the history is %s", got)
	}
}
