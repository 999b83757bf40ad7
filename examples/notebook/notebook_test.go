//go:build integration

package notebook_test

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func run(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), program, args...)
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", program, err, output, &stderr)
	}
	return output
}

// buildCommand builds the command where btrank.py will find it.
func buildCommand(t *testing.T) {
	t.Helper()
	command := filepath.Join(t.TempDir(), "leaderboard")
	run(t, "go", "build", "-o", command, "../leaderboard")
	t.Setenv("BTRANK_COMMAND", command)
	t.Setenv("PYTHONDONTWRITEBYTECODE", "1")
}

func TestModule(t *testing.T) {
	buildCommand(t)
	run(t, "python", "-m", "unittest", "test_btrank")
}

func TestNotebookFindsWhatItSimulates(t *testing.T) {
	buildCommand(t)
	var executed struct {
		Cells []struct {
			Outputs []struct{ Data map[string]json.RawMessage }
		}
	}
	output := run(t, "jupyter", "nbconvert", "--to", "notebook", "--execute", "--stdout", "leaderboard.ipynb")
	if err := json.Unmarshal(output, &executed); err != nil {
		t.Fatal(err)
	}
	shown, tables := map[string]int{}, ""
	for _, cell := range executed.Cells {
		for _, output := range cell.Outputs {
			for mediaType := range output.Data {
				shown[mediaType]++
			}
			tables += string(output.Data["text/html"])
		}
	}
	if shown["image/svg+xml"] != 2 || shown["image/png"] != 1 || shown["text/markdown"] != 1 {
		t.Errorf("got %v, want a board and a history, a heatmap, and an audit", shown)
	}
	if !strings.Contains(tables, "<td>2024-04</td>") {
		t.Errorf("no table shows the change in April:\n%s", tables)
	}
}

func TestNotebookPassesRuffAndMypy(t *testing.T) {
	run(t, "ruff", "check", "--no-cache", "--extend-select", "ANN,B,I", ".")
	run(t, "ruff", "format", "--no-cache", "--diff", ".")
	folder := t.TempDir()
	run(t, "jupyter", "nbconvert", "--to", "python", "--output-dir", folder, "leaderboard.ipynb")
	script := filepath.Join(folder, "leaderboard.py")
	// pandas comes without types.
	run(t, "mypy", "--strict", "--ignore-missing-imports", "--cache-dir", folder, "btrank.py", script)
}
