package cli

import (
	"bytes"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	// A command stands at the start of a line, or between backticks in a table.
	documentedCommand = regexp.MustCompile("(?m)^leaderboard ([^\n]*)|\\| `leaderboard ([^`\n]*)`")
	shellWord         = regexp.MustCompile(`'([^']*)'|"([^"]*)"|(\S+)`)
)

// shellWords splits a simple command line, up to any comment or redirection.
func shellWords(line string) []string {
	var words []string
	for _, match := range shellWord.FindAllStringSubmatch(line, -1) {
		if match[3] == "#" || match[3] == ">" {
			break
		}
		words = append(words, match[1]+match[2]+match[3])
	}
	return words
}

// TestDocumentedCommands runs each page's commands in order, and those of --help, on the sample as votes.csv.
// One that needs another file, or a model of another arena, must at least get as far as missing it.
func TestDocumentedCommands(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	scripts := map[string][]string{}
	for _, page := range append(pages, "../../README.md") {
		for _, match := range documentedCommand.FindAllStringSubmatch(readFile(t, page), -1) {
			scripts[filepath.Base(page)] = append(scripts[filepath.Base(page)], match[1]+match[2])
		}
	}
	for _, c := range commands() {
		for _, e := range c.examples {
			scripts["help"] = append(scripts["help"], e.args)
		}
	}

	lacksData, done := regexp.MustCompile(`cannot open|no such file|cannot write|baseline "gpt`), 0
	for name, lines := range scripts {
		t.Run(name, func(t *testing.T) {
			inFolder(t, nil)
			checkEndings(t, []ending{{"sample -o votes.csv", statusDone, ""}})
			for _, line := range lines {
				if strings.ContainsAny(line, "$|") || strings.Contains(line, "://") {
					continue // it needs a shell, or a database
				}
				var stderr bytes.Buffer
				if Run(t.Context(), shellWords(line), strings.NewReader(""), io.Discard, &stderr) == statusDone {
					done++
				} else if !lacksData.Match(stderr.Bytes()) {
					t.Errorf("leaderboard %s\n%s", line, &stderr)
				}
			}
		})
	}
	if done < 30 {
		t.Errorf("only %d commands ran to their end", done)
	}
}

func TestThePictureInTheREADMEIsCurrent(t *testing.T) {
	want := readFile(t, "../../docs/leaderboard.svg")
	var votes, picture bytes.Buffer
	Run(t.Context(), []string{"sample"}, nil, &votes, io.Discard)
	Run(t.Context(), shellWords(`- --title "A simulated code arena" --format svg`), &votes, &picture, io.Discard)
	if picture.String() != want {
		t.Error("docs/leaderboard.svg is out of date; docs/output.md has the command that makes it")
	}
}
