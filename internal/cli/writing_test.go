package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/btrank/btrank/leaderboard"
)

const twoLanguages = "model_a,model_b,winner,language / ash,birch,a,Go / ash,cedar,tie,C / birch,cedar,b,C"

func openFile(t *testing.T, path string, flag int) *os.File {
	t.Helper()
	file, err := os.OpenFile(path, flag, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip("no symbolic links here:", err)
	}
}

func expectFiles(t *testing.T, want string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if got := strings.Join(names, " "); err != nil || got != want {
		t.Errorf("the folder holds %q, want %q; %v", got, want, err)
	}
}

func expectVotes(t *testing.T, path string, want int64) {
	t.Helper()
	if got := resultOf(t, leaderboard.ReadResult, path+" --resamples 0", nil).Input.Votes; got != want {
		t.Errorf("%s holds %d votes, want %d", path, got, want)
	}
}

func TestNoOutputReplacesAnInput(t *testing.T) {
	inFolder(t, map[string]string{
		"store/v.csv": threeToOne, "in/README": "", "w.csv": threeToOne, "topics.csv": "p,topic / 1,x",
	})
	link(t, "../store/v.csv", "in/v.csv")
	link(t, "store/v.csv", "out.csv")
	const refusal = "would replace an input"
	checkEndings(t, []ending{
		{"w.csv -o board.json", statusDone, ""},
		{"in -o store/v.csv", statusUsage, refusal},
		{"store -o out.csv", statusUsage, refusal},
		{"s*/*.csv -o other.json -o store/v.csv", statusUsage, refusal},
		{"count in -o store/v.csv", statusUsage, refusal},
		{"winrate in -o store/v.csv", statusUsage, refusal},
		{"pairs in -o store/v.csv", statusUsage, refusal},
		{"agree w.csv in --on p -o store/v.csv", statusUsage, refusal},
		{"w.csv --join topics.csv --join-on p -o topics.csv", statusUsage, refusal},
		{"render board.json -o board.json", statusUsage, refusal},
		{"compare board.json#overall board.json#overall -o board.json", statusUsage, refusal},
	})
	for line, path := range map[string]string{"-": "store/v.csv", "count -": "store/v.csv", "render -": "board.json"} {
		stdin := openFile(t, path, os.O_RDONLY)
		if Run(t.Context(), strings.Fields(line+" -o "+path), stdin, io.Discard, io.Discard) != statusUsage {
			t.Errorf("%s replaced its standard input", line)
		}
	}
	stdout := openFile(t, "store/v.csv", os.O_WRONLY|os.O_APPEND)
	if Run(t.Context(), []string{"count", "in"}, nil, stdout, io.Discard) != statusUsage {
		t.Error("counts were appended to their votes")
	}
	expectVotes(t, "store/v.csv", 4)
	expectFiles(t, "board.json in out.csv store topics.csv w.csv")
}

func TestAnOutputInTheFolderThatIsRead(t *testing.T) {
	inFolder(t, map[string]string{"logs/v.csv": threeToOne})
	checkEndings(t, []ending{{"logs -o logs/index.html", statusDone, ""}, {"logs -o logs/index.html", statusDone, ""}})
	var stderr bytes.Buffer
	status := Run(t.Context(), strings.Fields("count logs -q -o logs/c.csv"), nil, io.Discard, &stderr)
	if status != statusDone || !strings.Contains(stderr.String(), "keep it elsewhere") {
		t.Errorf("status %d: %s", status, &stderr)
	}
	checkEndings(t, []ending{
		{"count logs -o logs/c.csv", statusUsage, "would replace an input"},
		{"count logs/*.csv -o logs/c.csv", statusUsage, "would replace an input"},
	})
	expectVotes(t, "logs/c.csv", 4)
}

func TestInPlaceEveryStoredVoteSurvives(t *testing.T) {
	inFolder(t, map[string]string{
		"old.csv":    twoLanguages,
		"new.csv":    "model_a,model_b,winner,language / ash,birch,a,Go / ash,birch,a,Java / oak,birch,b,Go",
		"bad.csv":    "model_a,model_b,winner,language / ash,birch,?,Go / ash,birch,a,Go",
		"odd.csv":    "model_a,model_b,winner,language / ash,birch,a,Go / ash,birch,?,Go",
		"edited.csv": "model_a,model_b,winner,language,count / ash,birch,a,Go,5 / ash,birch,?,Go,7",
		"header.csv": "model_a,model_b,winner,language,count",
	})
	for _, c := range []string{"c.csv", "c.parquet"} {
		add := "count " + c + " new.csv -o " + c
		checkEndings(t, []ending{
			{"count old.csv -o " + c, statusDone, ""},
			{add + " --where language=Go", statusUsage, "lose 2 of its 3 rows"},
			{add + " --where language=Java", statusUsage, "lose all its votes"},
			{add + " --exclude cedar", statusUsage, "lose 2 of its 3 rows"},
			{add + " --rename cedar=ash", statusUsage, "lose 1 of its 3 rows"},
			{add + " --labels tie=skip", statusUsage, "lose 1 of its 3 rows"},
			{add + " --labels tie=a", statusUsage, "change what its votes say"},
			{add + " --by none", statusUsage, `lose its "language"`},
		})
		expectVotes(t, c, 3)
		checkEndings(t, []ending{
			{add + " --where language!=Java --exclude oak", statusDone, ""},
			{"count " + c + " bad.csv --skip-bad-rows --rename cedar=pine -o " + c, statusDone, ""},
			{"count " + c + " odd.csv --labels ?=tie -o " + c, statusDone, ""},
		})
		expectVotes(t, c, 7)
	}
	checkEndings(t, []ending{
		{"count edited.csv new.csv --skip-bad-rows -o edited.csv", statusUsage, "lose 1 of its 2 rows"},
		{"count header.csv new.csv --exclude oak -o header.csv", statusDone, ""},
	})
	for line, want := range map[string]int{"": statusDone, "--exclude pine": statusUsage} {
		args := strings.Fields("count - new.csv -o c.csv " + line)
		if got := Run(t.Context(), args, openFile(t, "c.csv", os.O_RDONLY), io.Discard, io.Discard); got != want {
			t.Errorf("%q on standard input: status %d, want %d", line, got, want)
		}
	}
	expectVotes(t, "c.csv", 10)
}

func TestOverlappingCountsLoseNothing(t *testing.T) {
	inFolder(t, map[string]string{"day.csv": threeToOne})
	checkEndings(t, []ending{{"count day.csv -o c.parquet", statusDone, ""}})
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			checkEndings(t, []ending{{"count c.parquet day.csv --unique none -o c.parquet", statusDone, ""}})
		})
	}
	runs.Wait()
	expectVotes(t, "c.parquet", 20)
}

// onWrite calls a function at each write.
type onWrite func()

func (f onWrite) Write(data []byte) (int, error) {
	f()
	return len(data), nil
}

func TestOverlappingCountsOfAFileThatIsNotThereYet(t *testing.T) {
	for line, want := range map[string]struct {
		status int
		votes  int64
	}{
		"count c.csv day.csv -o c.csv": {statusDone, 5},
		"count day.csv -o c.csv":       {statusUsage, 1},
	} {
		inFolder(t, map[string]string{"day.csv": threeToOne})
		stdin, feed := io.Pipe()
		var first sync.WaitGroup
		first.Go(func() { Run(t.Context(), strings.Fields("count - -o c.csv"), stdin, io.Discard, io.Discard) })
		fmt.Fprint(feed, "model_a,model_b,winner\nash,oak,a\n") // once this is read, the first run has the lock
		// The second run's first words are that it waits.
		letFirstEnd := onWrite(func() { _ = feed.Close() })
		if status := Run(t.Context(), strings.Fields(line), nil, io.Discard, letFirstEnd); status != want.status {
			t.Errorf("%s: status %d, want %d", line, status, want.status)
		}
		first.Wait()
		expectVotes(t, "c.csv", want.votes)
	}
}

func TestSeveralOutputs(t *testing.T) {
	inFolder(t, map[string]string{"v.csv": threeToOne, "a.json": "old"})
	checkEndings(t, []ending{
		{"v.csv -o a.json -o nowhere/a.html", statusFailed, "cannot write nowhere/a.html"},
		{"v.csv -o a.json -o a.svg --slice nothing", statusUsage, "nothing"},
		{"v.csv -o a.json -o a.parquet --top 1", statusUsage, "--top"},
	})
	if Run(t.Context(), strings.Fields("v.csv -o a.json -o -"), nil, brokenWriter{}, io.Discard) != statusFailed {
		t.Error("a failed write passed")
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	ended := make(chan struct{})
	blocked := onWrite(func() {
		interrupt()
		<-ended
	})
	if Run(ctx, strings.Fields("v.csv -o a.json -o -"), nil, blocked, io.Discard) != statusInterrupted {
		t.Error("a blocked write was not interrupted")
	}
	close(ended)
	expectFiles(t, "a.json v.csv")
	if got := readFile(t, "a.json"); got != "old\n" {
		t.Errorf("a failed run wrote %q", got)
	}

	checkEndings(t, []ending{
		{"v.csv -o a.json -o a.html -o ./a.html -o a.parquet -o - --format md --title Arena", statusDone, "# Arena"},
		{"render a.json --title Arena -o b.html -o b.parquet", statusDone, ""},
		{"count v.csv -o c.csv", statusDone, ""},
		{"count c.csv v.csv -o c.csv -o c.parquet", statusDone, ""},
	})
	if readFile(t, "a.html") != readFile(t, "b.html") || readFile(t, "a.parquet") != readFile(t, "b.parquet") {
		t.Error("the outputs are not of one result")
	}
	expectVotes(t, "c.parquet", 8)
	link(t, "a.json", "link.html")
	checkEndings(t, []ending{{"v.csv -o a.json -o link.html", statusUsage, "the same file"}})
}

func TestFormatOverrulesNoExtensionButTxt(t *testing.T) {
	inFolder(t, map[string]string{"v.csv": threeToOne})
	checkEndings(t, []ending{
		{"v.csv -o a.html -o b.csv --format json", statusUsage, "does not match -o b.csv"},
		{"count v.csv -o b.csv --format parquet", statusUsage, "does not match -o b.csv"},
		{"v.csv -o a.html -o b.txt --format json", statusDone, ""},
		{"v.csv -o c.json --format json", statusDone, ""},
		{"v.csv -o c.out --format json", statusDone, ""},
	})
	expectFiles(t, "a.html b.txt c.json c.out v.csv")
	if !strings.HasPrefix(readFile(t, "a.html"), "<") || !strings.HasPrefix(readFile(t, "b.txt"), "{") {
		t.Error("want a page in a.html, and JSON in b.txt")
	}
}

func TestDescriptorsAreAppendedTo(t *testing.T) {
	if !exists("/dev/fd") {
		t.Skip("descriptors have no paths here")
	}
	inFolder(t, map[string]string{"v.csv": threeToOne, "log": "earlier"})
	log := openFile(t, "log", os.O_WRONLY|os.O_APPEND)
	for _, path := range []string{"/dev/stdout", fmt.Sprint("/dev/fd/", log.Fd())} {
		if status := Run(t.Context(), []string{"count", "v.csv", "-o", path}, nil, log, io.Discard); status != 0 {
			t.Errorf("%s: status %d", path, status)
		}
	}
	if got := readFile(t, "log"); !strings.HasPrefix(got, "earlier\n") || strings.Count(got, ",count") != 2 {
		t.Errorf("the log holds %q", got)
	}
}

func TestQuietKeepsTheWarningsThatNoOutputHolds(t *testing.T) {
	inFolder(t, map[string]string{"v.csv": "model_a,model_b,winner,n / ash,birch,a,900 / ash,birch,a,1 / cedar,oak,b,1"})
	for line, want := range map[string]int{
		"v.csv -o a.csv": 2, "v.csv -o a.parquet": 2, "count v.csv": 1, "v.csv -o a.json": 0, "v.csv -o a.csv -o a.md": 0,
	} {
		var stderr bytes.Buffer
		status := Run(t.Context(), strings.Fields(line+" -q"), nil, io.Discard, &stderr)
		got := 0
		for _, words := range []string{`"n"`, "never meet"} {
			if strings.Contains(stderr.String(), words) {
				got++
			}
		}
		if status != statusDone || got != want {
			t.Errorf("%s: status %d and %d of the warnings, want %d:\n%s", line, status, got, want, &stderr)
		}
	}
}
