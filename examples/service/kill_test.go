package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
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

// post sends the vote that goes with an id, and returns the status, or 0 if no reply came.
func post(address, id string) int {
	reply, err := http.Post(address+"/votes", "application/json", strings.NewReader(voteBody(id, "x", "y", "a")))
	if err != nil {
		return 0
	}
	_, _ = io.Copy(io.Discard, reply.Body)
	_ = reply.Body.Close()
	return reply.StatusCode
}

func votesOnBoard(t *testing.T, address string) int {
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
	return int(result.Overall().Votes)
}

func TestKillLosesNoAcknowledgedVote(t *testing.T) {
	const rounds, voters, votesBeforeKill = 3, 8, 60
	binary, path := filepath.Join(t.TempDir(), "service.exe"), filepath.Join(t.TempDir(), "votes.db")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}

	sent := 0
	address, kill := start(t, binary, path)
	for round := range rounds {
		// Two voters share each id, as a client does that retries before the first reply.
		var acknowledged, unanswered [voters][]string
		var created atomic.Int64
		var voting sync.WaitGroup
		for voter := range voters {
			voting.Go(func() {
				for i := 0; ; i++ {
					id := fmt.Sprint(round, "-", voter/2, "-", i)
					status := post(address, id)
					if status != http.StatusCreated && status != http.StatusOK {
						unanswered[voter] = []string{id}
						return
					}
					acknowledged[voter] = append(acknowledged[voter], id)
					if status == http.StatusCreated && created.Add(1) == votesBeforeKill {
						kill()
					}
				}
			})
		}
		voting.Wait()
		if created.Load() < votesBeforeKill {
			t.Fatalf("the service failed after %d votes, before it was killed", created.Load())
		}

		address, kill = start(t, binary, path)
		ids := map[string]bool{}
		for voter := range voters {
			for _, id := range acknowledged[voter] {
				if ids[id] = true; post(address, id) != http.StatusOK {
					t.Errorf("the acknowledged vote %s was lost", id)
				}
			}
		}
		for voter := range voters {
			ids[unanswered[voter][0]] = true
			post(address, unanswered[voter][0])
		}
		if sent += len(ids); votesOnBoard(t, address) != sent {
			t.Fatalf("after round %d the board has %d votes, want %d", round, votesOnBoard(t, address), sent)
		}
	}
}
