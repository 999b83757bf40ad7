package outfile

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

var errChanged = errors.New("another program wrote it during this run, and its work would be lost; run this again")

// Draft is the new content of a target, until it is committed.
type Draft struct {
	target *Target
	file   *os.File
	backup string // a second name for the old file, while a commit may have to be undone
	isNew  bool   // there was no old file
}

// NewDraft starts a draft, with the permissions, group and owner of the old file.
func (t *Target) NewDraft() (*Draft, error) {
	stem := filepath.Join(t.folder, ".leaderboard-"+rand.Text())
	file, err := os.OpenFile(stem+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, t.Explain(err)
	}
	if t.Old != nil {
		_ = file.Chmod(t.Old.Mode().Perm()) // some file systems have no permissions
		copyOwner(file, t.Old)
	}
	return &Draft{target: t, file: file, backup: stem + ".old"}, nil
}

func (d *Draft) Write(data []byte) (int, error) { return d.file.Write(data) }

// Close returns once the draft is on disk.
func (d *Draft) Close() error { return cmp.Or(d.file.Sync(), d.file.Close()) }

// ChangesNothing reports whether a closed draft has the very bytes of the file that it would replace.
func (d *Draft) ChangesNothing() bool {
	draft, old := stat(d.file.Name()), stat(d.target.file())
	if draft == nil || old == nil || draft.Size() != old.Size() {
		return false
	}
	sum := checksum(d.file.Name())
	return sum != nil && bytes.Equal(sum, checksum(d.target.file()))
}

// checksum returns the SHA-256 of a file, or nil if it cannot be read.
func checksum(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close() //nolint:errcheck // it was only read
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return nil
	}
	return hash.Sum(nil)
}

// Discard removes all that is left of the draft, whether or not it was committed. It may interrupt a Write.
func (d *Draft) Discard() {
	// After a commit, each of these finds nothing to do.
	_ = d.file.Close()
	_ = os.Remove(d.file.Name())
	_ = os.Remove(d.backup)
}

// Commit puts closed drafts in the place of their targets. If one fails, it puts the old files back.
func Commit(drafts []*Draft) error {
	for i, d := range drafts {
		if i < len(drafts)-1 {
			// Any other failure shows in undo, if the backup turns out to be needed.
			d.isNew = errors.Is(os.Link(d.target.file(), d.backup), fs.ErrNotExist)
		}
		if err := d.commit(); err != nil {
			err = d.target.Explain(err)
			for _, done := range drafts[:i] {
				if done.undo() != nil {
					err = fmt.Errorf("%w; %s is written all the same", err, done.target.Path)
				}
			}
			return err
		}
	}
	return nil
}

func (d *Draft) commit() error {
	if d.target.locked && d.target.changed() {
		return errChanged
	}
	return os.Rename(d.file.Name(), d.target.file())
}

func (d *Draft) undo() error {
	if d.isNew {
		return os.Remove(d.target.file())
	}
	return os.Rename(d.backup, d.target.file())
}
