//go:build integration

package notebook_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/btrank/btrank/internal/cli/sample"
)

func run(t *testing.T, folder, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Stderr = folder, &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", program, err, output, &stderr)
	}
	return output
}

// execute runs the notebook in a folder, and returns how many pictures it drew and the tables that it showed.
func execute(t *testing.T, folder string) (pictures int, tables string) {
	t.Helper()
	var executed struct {
		Cells []struct {
			Outputs []struct {
				Data struct {
					PNG  string   `json:"image/png"`
					HTML []string `json:"text/html"`
				}
			}
		}
	}
	output := run(t, folder, "jupyter", "nbconvert", "--to", "notebook", "--execute", "--stdout", "leaderboard.ipynb")
	if err := json.Unmarshal(output, &executed); err != nil {
		t.Fatal(err)
	}
	for _, cell := range executed.Cells {
		for _, output := range cell.Outputs {
			if tables += strings.Join(output.Data.HTML, ""); output.Data.PNG != "" {
				pictures++
			}
		}
	}
	return pictures, tables
}

func TestNotebookPlotsTheSample(t *testing.T) {
	pictures, tables := execute(t, ".")
	if pictures != 4 {
		t.Errorf("got %d pictures, want the intervals and three heatmaps", pictures)
	}
	for _, vote := range sample.Votes(1)[1:50] {
		if model := vote[0]; !strings.Contains(tables, "<td>"+model+"</td>") {
			t.Fatalf("no table lists %s", model)
		}
	}
}

func TestNotebookPlotsAResultWithoutIntervalsOrSlices(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(".")); err != nil {
		t.Fatal(err)
	}
	votes := filepath.Join(folder, "votes.csv")
	if err := os.WriteFile(votes, []byte("winner,loser\n$\\input{x}$,b\nb,c\nc,b\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	run(t, ".", "go", "run", "../leaderboard", votes, "--resamples", "0", "-o", filepath.Join(folder, "result.json"))
	if pictures, tables := execute(t, folder); pictures != 1 || !strings.Contains(tables, "prior_applied") {
		t.Errorf("got %d pictures, and these tables:\n%s", pictures, tables)
	}
}

func TestNotebookPassesRuffAndMypy(t *testing.T) {
	run(t, ".", "ruff", "check", "--no-cache", "--extend-select", "ANN,B,I", "leaderboard.ipynb")
	run(t, ".", "ruff", "format", "--no-cache", "--diff", "leaderboard.ipynb")
	folder := t.TempDir()
	run(t, ".", "jupyter", "nbconvert", "--to", "python", "--output-dir", folder, "leaderboard.ipynb")
	run(t, folder, "mypy", "--strict", "--ignore-missing-imports", "leaderboard.py") // pandas comes without types
}
