package live_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheBackEndInTheDocsCompiles(t *testing.T) {
	page := string(must(os.ReadFile("../../docs/library.md")))
	block := regexp.MustCompile("(?s)```go\r?\n(package main.*?)```").FindStringSubmatch(page)
	if block == nil || !strings.Contains(block[1], "live.Load") || strings.Count(block[1], "\n") >= 60 {
		t.Fatal("docs/library.md has no whole back end in under 60 lines")
	}
	path := filepath.Join(t.TempDir(), "main.go")
	check(t, os.WriteFile(path, []byte(block[1]), 0o600))
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", os.DevNull, path).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
