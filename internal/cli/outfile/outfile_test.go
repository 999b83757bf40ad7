package outfile

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func find(t *testing.T, path string) *Target {
	t.Helper()
	target, err := Find(path)
	must(t, err)
	return target
}

func draft(t *testing.T, target *Target) *Draft {
	t.Helper()
	d, err := target.NewDraft()
	must(t, err)
	_, err = d.Write([]byte("new"))
	must(t, err, d.Close())
	return d
}

// expectFolder compares the working folder with NAME=CONTENT for each entry.
func expectFolder(t *testing.T, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	must(t, err)
	var got []string
	for _, entry := range entries {
		content, _ := os.ReadFile(entry.Name()) // a folder has none
		got = append(got, entry.Name()+"="+string(content))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestAFailedCommitPutsTheOldFilesBack(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("old", []byte("old"), 0o600))
	drafts := []*Draft{draft(t, find(t, "old")), draft(t, find(t, "fresh")), draft(t, find(t, "blocked"))}
	must(t, os.Mkdir("blocked", 0o700))
	err := Commit(drafts)
	if err == nil || !strings.HasPrefix(err.Error(), "cannot write blocked:") || strings.Contains(err.Error(), ".tmp") {
		t.Errorf("got %v", err)
	}
	for _, d := range drafts {
		d.Discard()
	}
	expectFolder(t, "blocked=", "old=old")
}

func TestLinksAreFollowedAndKept(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Symlink("deep/er", "short"); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	must(t, os.MkdirAll("deep/er", 0o700), os.Symlink("../missing", "deep/er/link"), os.Symlink("loop", "loop"))
	must(t, Commit([]*Draft{draft(t, find(t, "short/link")), draft(t, find(t, "short/../beside"))}))
	if _, err := os.Readlink("deep/er/link"); err != nil {
		t.Error("the link is gone:", err)
	}
	for _, path := range []string{"deep/missing", "deep/beside"} {
		if content, err := os.ReadFile(path); string(content) != "new" {
			t.Errorf("%s holds %q, %v", path, content, err)
		}
	}
	if _, err := Find("loop"); err == nil {
		t.Error("a link to itself passed")
	}
}

func TestALockIsHeldUntilItIsGivenUp(t *testing.T) {
	t.Chdir(t.TempDir())
	name := strings.Repeat("n", 255)
	unlock, err := Lock(t.Context(), []*Target{find(t, name)}, func(*Target) { t.Error("nobody holds it") })
	must(t, err)
	files, err := os.ReadDir(".")
	must(t, err)

	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	_, err = Lock(ctx, []*Target{find(t, "./"+name)}, func(*Target) { giveUp() })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("a second lock gave %v", err)
	}
	unlock()

	// A killed process leaves its file, but not its lock.
	must(t, os.WriteFile(files[0].Name(), nil, 0o600))
	unlock, err = Lock(t.Context(), []*Target{find(t, name)}, func(*Target) { t.Fatal("the lock is stale") })
	must(t, err)
	unlock()
}

func TestAReadOnlyFileIsNoTarget(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("kept", []byte("old"), 0o400))
	if _, err := Find("kept"); err == nil || err.Error() != "cannot write kept: it is read-only" {
		t.Errorf("got %v", err)
	}
}
