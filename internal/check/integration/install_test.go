//go:build integration

package integration

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// block returns the code block of a page that holds a phrase.
func block(t *testing.T, page, phrase string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("../../..", page))
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range regexp.MustCompile("(?s)```\\w+\n(.*?)```").FindAllStringSubmatch(string(text), -1) {
		if strings.Contains(match[1], phrase) {
			return match[1]
		}
	}
	t.Fatalf("%s has no block with %q", page, phrase)
	return ""
}

// TestANewModuleGetsTheLibrary follows the documented routes, outside the checkout, to its last commit.
func TestANewModuleGetsTheLibrary(t *testing.T) {
	checkout, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	for route, script := range map[string]string{
		"replace": block(t, "README.md", "go mod edit -replace"),
		"pinned":  block(t, "docs/library.md", "insteadOf"),
	} {
		t.Run(route, func(t *testing.T) {
			home := t.TempDir()
			module := filepath.Join(home, "arena")
			if err := os.Mkdir(module, 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(module, "main.go"), []byte(block(t, "README.md", "package main")), 0o600); err != nil {
				t.Fatal(err)
			}
			shell := func(script string) string {
				command := exec.CommandContext(t.Context(), "bash", "-ec", script)
				command.Dir = module
				command.Env = append(os.Environ(), "CHECKOUT="+checkout,
					"BTRANK_URL=file://"+filepath.Join(home, "origin.git"), "GIT_CONFIG_GLOBAL="+filepath.Join(home, "gitconfig"))
				return run(t, command)
			}
			shell(`git init -q --bare -b main ../origin.git
				git -C ../origin.git fetch -q --update-shallow "$CHECKOUT" HEAD:refs/heads/main
				go mod init example.com/arena`)
			shell(script)
			if out := shell("go run ."); !strings.HasPrefix(out, "ash: 1") {
				t.Errorf("the README's program printed %q", out)
			}
			packages := shell("go list -deps .")
			if heavy := regexp.MustCompile(`.*(arrow|tablewriter|pflag|pgx).*`).FindString(packages); heavy != "" || !strings.Contains(packages, "gonum") {
				t.Errorf("a program that imports only leaderboard builds %q:\n%s", heavy, packages)
			}
		})
	}
}

func TestTheBuiltCommandFollowsTheREADME(t *testing.T) {
	command := exec.CommandContext(t.Context(), "bash", "-ec", block(t, "README.md", "leaderboard sample"))
	command.Dir, command.Env = t.TempDir(), append(os.Environ(), "PATH="+filepath.Dir(binary)+":"+os.Getenv("PATH"))
	out := run(t, command)
	if page, err := os.ReadFile(filepath.Join(command.Dir, "board.html")); err != nil || !strings.Contains(string(page), "alder-pro") || !strings.Contains(out, "alder-pro") {
		t.Errorf("%v; it printed:\n%s", err, out)
	}
}
