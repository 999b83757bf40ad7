package outfile

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

const lockInterval = 50 * time.Millisecond

// Lock waits until no other process holds any of the targets, and calls waiting on each that it must wait for.
// [Commit] then refuses a target that has changed since its last [Target.Refresh]. The caller calls unlock even
// after an error. The system ends a lock with its process, so a run that is killed blocks no other.
func Lock(ctx context.Context, targets []*Target, waiting func(*Target)) (unlock func(), err error) {
	var held []*flock.Flock
	unlock = func() {
		for _, lock := range held {
			// Windows removes no open file. One that stays does no harm.
			_ = os.Remove(lock.Path())
			_ = lock.Unlock()
		}
	}
	// All take their locks in one order, so that no two wait for each other.
	byPath := func(a, b *Target) int { return strings.Compare(a.absolute(), b.absolute()) }
	for _, t := range slices.SortedFunc(slices.Values(targets), byPath) {
		t.locked = true
		lock, err := t.lock(ctx, waiting)
		if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.ENOLCK) {
			continue // a file system without locks is left with the check in Commit
		}
		if err != nil {
			return unlock, t.Explain(err)
		}
		held = append(held, lock)
	}
	return unlock, nil
}

func (t *Target) absolute() string {
	path, _ := filepath.Abs(t.file()) // it fails only if the working folder is gone, as writing then will
	return path
}

// lock locks a hidden file beside the target. The target itself will not do: it may be missing, and is soon replaced.
func (t *Target) lock(ctx context.Context, waiting func(*Target)) (*flock.Flock, error) {
	name := fmt.Sprintf(".leaderboard-%.16x.lock", sha256.Sum256([]byte(t.name))) // short, however long the name
	// NFS gives an exclusive lock only on a file that is open for writing.
	lock := flock.New(filepath.Join(t.folder, name), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	for tries := 0; ; tries++ {
		locked, err := lock.TryLock()
		if err != nil {
			return nil, err
		}
		if locked {
			// The last holder may have removed the file between our opening it and locking it.
			if info, err := lock.Stat(); err == nil && os.SameFile(info, stat(lock.Path())) {
				shareLock(lock.Path(), info)
				return lock, nil
			}
			_ = lock.Unlock() // it guards nothing
		}
		if tries == 0 {
			waiting(t)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(lockInterval):
		}
	}
}

// shareLock lets the other users of a folder open a lock file for writing, whatever the umask that made it.
// It changes no file but an empty one that stands under that very name.
func shareLock(path string, held os.FileInfo) {
	if info, err := os.Lstat(path); err == nil && os.SameFile(info, held) && info.Size() == 0 {
		_ = os.Chmod(path, 0o666) // it fails if the file is another user's, who has done this already
	}
}
