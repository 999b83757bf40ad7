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

// offline has pip use the build tools and the libraries that are installed already.
var offline = []string{"--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check"}

// buildWheel returns the path of the wheel that pip makes of a folder or a URL.
func buildWheel(t *testing.T, source string) string {
	t.Helper()
	t.Setenv("PYTHONDONTWRITEBYTECODE", "1")
	folder := t.TempDir()
	run(t, "python", append([]string{"-m", "pip", "wheel", "--wheel-dir", folder, source}, offline...)...)
	wheels, _ := filepath.Glob(filepath.Join(folder, "btrank-*.whl"))
	if len(wheels) != 1 {
		t.Fatalf("the wheels are %v", wheels)
	}
	return wheels[0]
}

// enterCleanEnvironment installs a wheel in a new environment, which borrows only libraries from the present one.
// It moves to a folder outside the checkout that holds some files, and leaves nothing else on the PATH.
func enterCleanEnvironment(t *testing.T, wheel string, files ...string) {
	t.Helper()
	home := t.TempDir()
	run(t, "python", "-m", "venv", "--system-site-packages", "--without-pip", filepath.Join(home, "venv"))
	run(t, "cp", append(files, home)...)
	t.Chdir(home)
	t.Setenv("PATH", filepath.Join(home, "venv", "bin"))
	t.Setenv("BTRANK_COMMAND", "")
	t.Setenv("PYTHONPATH", "")
	if found, err := exec.LookPath("go"); err == nil {
		t.Fatalf("Go is at %s", found)
	}
	run(t, "python", append([]string{"-m", "pip", "install", wheel}, offline...)...)
	if command := run(t, "python", "-c", "import btrank; print(btrank.command())"); !bytes.HasPrefix(command, []byte(home)) {
		t.Fatalf("the command is at %s", command)
	}
}

func TestTheWheelWorksWithoutGo(t *testing.T) {
	enterCleanEnvironment(t, buildWheel(t, "."), "test_btrank.py", "leaderboard.ipynb")
	t.Run("calls", func(t *testing.T) { run(t, "python", "-m", "unittest", "test_btrank") })
	t.Run("notebook", checkNotebook)
}

// TestPipBuildsFromAGitURL builds the last commit.
func TestPipBuildsFromAGitURL(t *testing.T) {
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	enterCleanEnvironment(t, buildWheel(t, "git+file://"+checkout+"#subdirectory=examples/notebook"), "test_btrank.py")
	run(t, "python", "-m", "unittest", "test_btrank.Commands.test_winrate")
}

// checkNotebook wants the notebook to find what it simulates.
func checkNotebook(t *testing.T) {
	var executed struct {
		Cells []struct {
			Outputs []struct{ Data map[string]json.RawMessage }
		}
	}
	output := run(t, "python", "-m", "nbconvert", "--to", "notebook", "--execute", "--stdout", "leaderboard.ipynb")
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
	run(t, "mypy", "--strict", "--ignore-missing-imports", "--cache-dir", folder, "src/btrank", script)
}
