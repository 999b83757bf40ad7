package cli

// The commands in README.md, docs/*.md and --help are tests: each must run, and succeed.
//
// Commands are the lines of a ```sh block that start with "leaderboard", and those between backticks in a table.
// A page's commands run in order, in a folder of their own. They may use quotes, \, "> FILE" and "mkdir -p DIR".
//
// To give docs/PAGE.md a file, put a small simulated one in testdata/docs/PAGE/ ("help" for --help), or in
// testdata/docs/all/ if several pages use it. Every page has the sample as votes.csv. Files that the program makes,
// such as a saved board, come from the commands in a setup.sh in the page's folder, which run first.
//
// To show output, add an empty block marked ```text output (or ```sql output, and so on) after the commands, and run
//
//	go test ./internal/cli -run Docs -update
//
// It gets the standard output of the commands' block. To show only the top, cut it and end it with a line "…".
//
// A block that cannot run here has <!-- not run: needs a shell --> or <!-- not run: needs a database --> on the
// line above it. go test -v lists those as skipped.

import (
	"bytes"
	"flag"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the output that the docs show")

var (
	// A part of a page is a fenced block, with any mark above it, or a command in a table.
	pagePart = regexp.MustCompile("(?m)^(?: *<!-- not run: (.*) -->\n)?" +
		" *```(.*)\n((?:.*\n)*?) *```$|^(\\|.*)")
	commandInTable = regexp.MustCompile("`(leaderboard [^`]*[ .][^`]*)`") // more than a command's name
	callsProgram   = regexp.MustCompile(`(^|[|(;&=]\S*\s*)leaderboard( |$)`)
	unmarkedOutput = regexp.MustCompile("(?m)^leaderboard .*\n```\n+```(text|sql|csv|json)?\n")
	shellWord      = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s'"])+`)
	quoted         = regexp.MustCompile(`'([^']*)'|"([^"]*)"`)

	// excuses gives each reason for not running a block, and what the block must then hold.
	excuses = map[string]*regexp.Regexp{
		"needs a shell":    regexp.MustCompile(`[$|<;&]`),
		"needs a database": regexp.MustCompile(`://`),
	}
)

func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	if len(pages) == 0 {
		t.Fatal("no page was found")
	}
	for _, path := range append(pages, "../../README.md") {
		name := strings.TrimSuffix(filepath.Base(path), ".md")
		t.Run(name, func(t *testing.T) {
			path, err := filepath.Abs(path)
			if err != nil {
				t.Fatal(err)
			}
			page := readFile(t, path)
			enterFixtures(t, name)
			if current := runPage(t, page); current != page && *update {
				writeFixture(t, path, []byte(current))
			}
		})
	}
	t.Run("help", func(t *testing.T) {
		enterFixtures(t, "help")
		for _, c := range commands() {
			for _, e := range c.examples {
				runScript(t, "leaderboard "+e.args)
			}
		}
	})
}

// runPage runs a page's commands, and returns the page with the output that they now give.
func runPage(t *testing.T, page string) string {
	if found := unmarkedOutput.FindString(page); found != "" {
		t.Errorf("this looks like output, but is not marked ```text output:\n%s", found)
	}
	printed := "" // by the latest block of commands
	return pagePart.ReplaceAllStringFunc(page, func(part string) string {
		match := pagePart.FindStringSubmatch(part)
		reason, info, body, row := match[1], match[2], match[3], match[4]
		switch {
		case row != "":
			for _, command := range commandInTable.FindAllStringSubmatch(row, -1) {
				runScript(t, command[1])
			}
		case reason != "":
			printed = ""
			t.Run(reason, func(t *testing.T) {
				if excuse := excuses[reason]; excuse == nil || !excuse.MatchString(body) {
					t.Fatalf("that is no reason not to run:\n%s", body)
				}
				t.Skipf("not run:\n%s", body)
			})
		case strings.HasSuffix(info, " output"):
			current := excerpt(printed, body)
			if current == "" {
				t.Errorf("no command before this block prints anything:\n%s", part)
			} else if current != body && !*update {
				t.Errorf("the page shows\n%s\nbut the output is (-update rewrites it)\n%s", body, current)
			}
			return "```" + info + "\n" + current + "```"
		case slices.Contains([]string{"sh", "bash", "shell"}, info):
			printed = runScript(t, body)
		}
		return part
	})
}

// excerpt cuts output to the length of what is shown, if that ends with a line "…".
func excerpt(output, shown string) string {
	lines := slices.Collect(strings.Lines(output))
	top := strings.Count(shown, "\n") - 1
	if !strings.HasSuffix(shown, "\n…\n") || top >= len(lines) {
		return output
	}
	return strings.Join(lines[:top], "") + "…\n"
}

// runScript runs the lines that call the program, and returns their standard output.
func runScript(t *testing.T, script string) string {
	t.Helper()
	var printed strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(script, "\\\n", " ")) {
		line = strings.TrimSpace(line)
		if folder, found := strings.CutPrefix(line, "mkdir -p "); found && filepath.IsLocal(folder) {
			if err := os.MkdirAll(folder, 0o700); err != nil {
				t.Fatal(err)
			}
		}
		if !callsProgram.MatchString(line) {
			continue
		}
		words, simple := shellWords(line)
		if !simple || words[0] != "leaderboard" {
			t.Errorf("%s\nneeds a shell: simplify it, or mark its block as docs_test.go says", line)
			continue
		}
		args, target := words[1:], ""
		if n := len(args); n >= 2 && args[n-2] == ">" {
			args, target = args[:n-2], args[n-1]
		}
		if strings.Contains(line, "://") {
			t.Errorf("%s\nnames a server: mark its block as docs_test.go says", line)
			continue
		}
		var stdout, stderr bytes.Buffer
		status := Run(t.Context(), args, strings.NewReader(""), &stdout, &stderr)
		if !slices.Contains([]int{statusDone, statusUndecided, statusGateFailed}, status) {
			t.Errorf("%s\n%s(docs_test.go says how a page gets its files)", line, &stderr)
		}
		if target != "" {
			writeFixture(t, target, stdout.Bytes())
		} else {
			printed.Write(stdout.Bytes())
		}
	}
	return printed.String()
}

// shellWords splits a command line, up to any comment. It is simple if nothing in it needs a shell.
func shellWords(line string) (words []string, simple bool) {
	for _, word := range shellWord.FindAllString(line, -1) {
		if strings.HasPrefix(word, "#") {
			break
		}
		if excuses["needs a shell"].MatchString(quoted.ReplaceAllString(word, "")) {
			return nil, false
		}
		words = append(words, quoted.ReplaceAllString(word, "$1$2"))
	}
	return words, len(words) > 0
}

// enterFixtures moves to a new folder that holds a page's files.
func enterFixtures(t *testing.T, page string) {
	fixtures, err := filepath.Abs("testdata/docs")
	if err != nil {
		t.Fatal(err)
	}
	inFolder(t, nil)
	runScript(t, "leaderboard sample -o votes.csv")
	for _, name := range []string{"all", page} {
		folder := os.DirFS(filepath.Join(fixtures, name))
		// A page may have no folder, and its files replace those of the same name.
		_ = fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				writeFixture(t, path, []byte(readFile(t, filepath.Join(fixtures, name, path))))
			}
			return err
		})
	}
	if setup, err := os.ReadFile("setup.sh"); err == nil {
		runScript(t, string(setup))
	}
}

func writeFixture(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestDocsPictureIsCurrent(t *testing.T) {
	const path = "../../docs/leaderboard.svg"
	var votes, picture bytes.Buffer
	Run(t.Context(), []string{"sample"}, nil, &votes, io.Discard)
	args := []string{"-", "--title", "A simulated code arena", "--format", "svg"}
	if status := Run(t.Context(), args, &votes, &picture, io.Discard); status != statusDone {
		t.Fatalf("status %d", status)
	}
	if *update {
		writeFixture(t, path, picture.Bytes())
	}
	if picture.String() != readFile(t, path) {
		t.Error("docs/leaderboard.svg is out of date; -update rewrites it")
	}
}
