//go:build integration

package integration

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// binary is the command, built once.
var binary string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "btrank-integration-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder) //nolint:errcheck // temporary
	binary = filepath.Join(folder, "leaderboard")
	if out, err := exec.Command("go", "build", "-o", binary, "../../../examples/leaderboard").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	m.Run()
}

// run returns the standard output of a program that must succeed.
func run(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", filepath.Base(command.Path), err, out, stderr.Bytes()[max(0, stderr.Len()-4000):])
	}
	return string(out)
}

func leaderboard(t *testing.T, args ...string) string {
	t.Helper()
	return run(t, exec.CommandContext(t.Context(), binary, args...))
}

// checkFails returns all that the command printed.
func checkFails(t *testing.T, status int, message string, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), binary, args...).CombinedOutput()
	var exit *exec.ExitError
	if !errors.As(err, &exit) || exit.ExitCode() != status || !strings.Contains(string(out), message) {
		t.Errorf("%q: got %v, %s; want status %d and %q", args, err, out, status, message)
	}
	return string(out)
}

func python(t *testing.T, script string, args ...string) {
	t.Helper()
	run(t, exec.CommandContext(t.Context(), "python", append([]string{"-c", script}, args...)...))
}

func boards(t *testing.T, args ...string) []any {
	t.Helper()
	var result struct{ Boards []any }
	out := leaderboard(t, append([]string{"rank", "--format", "json"}, args...)...)
	if err := json.Unmarshal([]byte(out), &result); err != nil || len(result.Boards) == 0 {
		t.Fatalf("no boards in %.200s: %v", out, err)
	}
	return result.Boards
}

func checkBoards(t *testing.T, want []any, args ...string) {
	t.Helper()
	if diff := cmp.Diff(want, boards(t, args...)); diff != "" {
		t.Errorf("boards of %q (-want +got):\n%.2000s", args, diff)
	}
}

// checkWidened holds some boards to those of a file of [writeVotes], whose prompts and voters must matter.
func checkWidened(t *testing.T, votes string, args ...string) {
	t.Helper()
	want := boards(t, votes, "--cluster", "task,account")
	if widening := want[0].(map[string]any)["widening"].(float64); widening < 1.5 {
		t.Fatalf("a widening of %v shows nothing", widening)
	}
	// The columns have other names, and sums may run in another order.
	isName := func(key string, _ any) bool { return key == "column" }
	if diff := cmp.Diff(want, boards(t, args...), cmpopts.IgnoreMapEntries(isName), cmpopts.EquateApprox(0, 1e-8)); diff != "" {
		t.Errorf("boards of %q (-want +got):\n%.2000s", args, diff)
	}
}

// writeVotes writes simulated votes as CSV, and returns the path. Two models differ only in letter case,
// some languages are missing, and n is a count that nothing detects. Nor does anything detect task and account,
// a prompt and a voter. Each task favours other models, and some accounts are missing or differ only in case.
func writeVotes(t *testing.T) string {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(values ...string) string { return values[random.IntN(len(values))] }
	models := []string{"alpha", "Alpha", "o'brien, 7b", "δέλτα", "007", "gamma-70b-instruct-preview"}
	records := [][]string{{"model_a", "model_b", "winner", "language", "topic", "n", "task", "account"}}
	for range 6000 {
		order := random.Perm(len(models))
		task, favourite := random.IntN(15), "model_a"
		if (order[1]+task)%len(models) < (order[0]+task)%len(models) {
			favourite = "model_b"
		}
		records = append(records, []string{
			models[order[0]], models[order[1]], pick(favourite, "model_a", "model_b", "tie", "tie (bothbad)"),
			pick("Go", "C++", "Rust", ""), pick("games", "web"), pick("1", "2", "5"),
			fmt.Sprint(task), pick("", "ann", "Ann", "bo", "cy", "dée", "ed", "o'fay"),
		})
	}
	var out bytes.Buffer
	path := filepath.Join(t.TempDir(), "votes.csv")
	if err := errors.Join(csv.NewWriter(&out).WriteAll(records), os.WriteFile(path, out.Bytes(), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}
