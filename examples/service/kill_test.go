package main

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/btrank/btrank/leaderboard"
)

// start runs the built service on a free loopback port, and returns its address and a function that kills it.
func start(t *testing.T, binary, path string) (address string, kill func()) {
	t.Helper()
	service := exec.Command(binary, "-addr", "127.0.0.1:0", "-db", path)
	service.Env = append(service.Environ(), tokenVariable+"=")
	stderr, err := service.StderrPipe()
	if err == nil {
		err = service.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	kill = sync.OnceFunc(func() {
		_ = service.Process.Kill() // SIGKILL, which leaves it no chance to flush
		_ = service.Wait()
	})
	t.Cleanup(kill)
	line, _ := bufio.NewReader(stderr).ReadString('\n')
	_, address, ok := strings.Cut(strings.TrimSpace(line), "listening on ")
	if !ok {
		t.Fatalf("the service did not start: %s", line)
	}
	return address, kill
}

// request is one step in the life of a vote.
type request struct {
	method, path, body string
	leaves             string // the vote's outcome after it, or "" once it is withdrawn
}

// life returns the steps of a vote: it is posted and changed, and two in three are then withdrawn, each in its own way.
func life(id string, n int) []request {
	steps := []request{
		{http.MethodPost, "/votes", voteBy(id, "voter"+id, "a"), "a"},
		{http.MethodPut, "/votes/" + id, voteBy(id, "voter"+id, "b"), "b"},
	}
	if path := []string{"", "/votes/", "/voters/voter"}[n%3]; path != "" {
		steps = append(steps, request{method: http.MethodDelete, path: path + id})
	}
	return steps
}

// send returns the reply to a request, or "" unless it is acknowledged.
func (r request) send(address string) string {
	sent, _ := http.NewRequest(r.method, address+r.path, strings.NewReader(r.body))
	reply, err := http.DefaultClient.Do(sent)
	if err != nil {
		return ""
	}
	defer reply.Body.Close() //nolint:errcheck // it was only read
	body, err := io.ReadAll(reply.Body)
	if err != nil || reply.StatusCode >= 300 {
		return ""
	}
	return string(body)
}

func recordOnBoard(t *testing.T, address string) map[string]int64 {
	t.Helper()
	reply, err := http.Get(address + "/leaderboard")
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close() //nolint:errcheck // it was only read
	result, err := leaderboard.ReadResult(reply.Body)
	if err != nil {
		t.Fatal(err)
	}
	x := result.Overall().Entry("x")
	return map[string]int64{"a": x.Wins, "b": x.Losses}
}

// lastStep is the last request that a client sent for one vote.
type lastStep struct {
	request
	post         request
	acknowledged bool
}

// voteUntilKilled takes vote after vote through its life, and returns how far each got.
func voteUntilKilled(address, name string, acknowledged func()) (votes []lastStep) {
	for n := 0; ; n++ {
		steps := life(fmt.Sprint(name, "-", n), n)
		for _, step := range steps {
			// A client may retry before the first reply.
			var retry sync.WaitGroup
			retry.Go(func() { step.send(address) })
			reply := step.send(address)
			retry.Wait()
			if reply == "" {
				return append(votes, lastStep{step, steps[0], false})
			}
			acknowledged()
		}
		votes = append(votes, lastStep{steps[len(steps)-1], steps[0], true})
	}
}

func TestKillLosesNothingAcknowledged(t *testing.T) {
	const rounds, clients, repliesBeforeKill = 3, 4, 60
	binary, path := filepath.Join(t.TempDir(), "service.exe"), filepath.Join(t.TempDir(), "votes.db")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}

	want := map[string]int64{"a": 0, "b": 0}
	address, kill := start(t, binary, path)
	for round := range rounds {
		var votes [clients][]lastStep
		var replies atomic.Int64
		var voting sync.WaitGroup
		for client := range clients {
			voting.Go(func() {
				votes[client] = voteUntilKilled(address, fmt.Sprint(round, "-", client), func() {
					if replies.Add(1) == repliesBeforeKill {
						kill()
					}
				})
			})
		}
		voting.Wait()
		if replies.Load() < repliesBeforeKill {
			t.Fatalf("the service failed after %d replies, before it was killed", replies.Load())
		}

		address, kill = start(t, binary, path)
		for _, last := range slices.Concat(votes[:]...) {
			if !last.acknowledged {
				last.send(address)
			}
			// A late retry of the first request tells what the service holds, and must change nothing.
			status := map[string]string{"a": alreadyCounted, "b": changed, "": withdrawn}[last.leaves]
			if reply := last.post.send(address); !strings.Contains(reply, status) {
				t.Errorf("after %s %s the vote is %q, want %s", last.method, last.path, reply, status)
			}
			want[last.leaves]++
		}
		delete(want, "")
		if got := recordOnBoard(t, address); !maps.Equal(got, want) {
			t.Fatalf("after round %d the board has %v, want %v", round, got, want)
		}
	}
}
