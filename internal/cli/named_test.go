package cli

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// inFolder moves the test to a new folder of files whose lines are separated by " / ".
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, lines := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(strings.ReplaceAll(lines, " / ", "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// resultOf runs a command line, whose arguments hold no spaces, and opens its JSON.
func resultOf[T any](t *testing.T, read func(io.Reader) (T, error), line string, stdin io.Reader) T {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := Run(t.Context(), strings.Fields(line+" --format json"), stdin, &stdout, &stderr); status != statusDone {
		t.Fatalf("%s: status %d: %s", line, status, &stderr)
	}
	result, err := read(&stdout)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// ending is how a command line must end: with a status, and with words on standard output if that
// is 0, or else on standard error alone.
type ending struct {
	line   string
	status int
	words  string
}

func checkEndings(t *testing.T, endings []ending) {
	t.Helper()
	for _, e := range endings {
		var stdout, stderr bytes.Buffer
		status := Run(t.Context(), strings.Fields(e.line), strings.NewReader(""), &stdout, &stderr)
		said := stdout.String()
		if e.status != statusDone && said == "" {
			said = stderr.String()
		}
		if status != e.status || !strings.Contains(said, e.words) {
			t.Errorf("%s: status %d, want %d and %q\n%s%s", e.line, status, e.status, e.words, &stdout, &stderr)
		}
	}
}

func TestOperandsGetNamesWithoutPaths(t *testing.T) {
	inFolder(t, map[string]string{"day=1/v.csv": "", "b/v.csv": "", "gpt-3.5.jsonl.gz": "", "a#1.json": "", "book.xlsx": ""})
	got, err := (&session{quiet: true}).nameOperands([]string{
		"day=1/v.csv", "b/v.csv", "day=*/v.csv", "mine=day=1/v.csv", "gpt-3.5.jsonl.gz", "a#1.json#language=C#", "book.xlsx#May#topic=Go", "-", "b/",
	})
	want := []named{
		{"v", "day=1/v.csv"},
		{"v (2)", "b/v.csv"},
		{"v (3)", "day=*/v.csv"},
		{"mine", "day=1/v.csv"},
		{"gpt-3.5", "gpt-3.5.jsonl.gz"},
		{"a#1#language=C#", "a#1.json#language=C#"},
		{"book.xlsx#May#topic=Go", "book.xlsx#May#topic=Go"},
		{"stdin", "-"},
		{"b", "b/"},
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
}
