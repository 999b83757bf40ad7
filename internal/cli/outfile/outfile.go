// Package outfile replaces files safely: each is whole or untouched, and of several, all change or none does.
//
// A [Target] is what a path leads to. Its new content goes to a [Draft], a hidden file beside it, and [Commit] renames
// the drafts over their targets. A device, a pipe or an open descriptor is a stream, which can only be appended to.
//
// Package renameio does this for one file at a time, and not on Windows.
package outfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const maxLinks = 255

// Target is a place to write to.
type Target struct {
	Path       string      // as the user gave it
	Old        fs.FileInfo // what was there at the last [Target.Refresh], or nil
	Descriptor string      // the number of the open file that the path names: "1" for /dev/stdout

	folder, name string // with every link followed
	locked       bool
}

// Find follows the links of a path, even to a file that is not there yet.
func Find(path string) (*Target, error) {
	t := &Target{Path: path}
	t.Refresh()
	if t.Old != nil && t.Old.IsDir() {
		return nil, t.Explain(errors.New("it is a folder"))
	}
	descriptors, _ := filepath.EvalSymlinks("/dev/fd") // empty where there is no such folder
	for range maxLinks {
		// Nothing cleans the path, as link/.. need not be the folder that holds the link.
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(cmp.Or(folder, "."))
		if err != nil {
			return nil, t.Explain(err)
		}
		t.folder, t.name = folder, name
		if folder == descriptors {
			t.Descriptor = name
			return t, nil
		}
		path, err = os.Readlink(t.file())
		if err != nil { // it is no link
			if t.isReadOnly() {
				return nil, t.Explain(errors.New("it is read-only"))
			}
			return t, nil
		}
		if !filepath.IsAbs(path) {
			path = folder + string(filepath.Separator) + path
		}
	}
	return nil, t.Explain(errors.New("its links lead in a circle"))
}

// isReadOnly reports whether the user may not write the file. A rename would not ask, as it only writes the folder.
func (t *Target) isReadOnly() bool {
	if t.Old == nil || !t.Old.Mode().IsRegular() {
		return false
	}
	if t.Old.Mode().Perm()&0o222 == 0 {
		return true // root could open it all the same
	}
	file, err := os.OpenFile(t.Path, os.O_WRONLY, 0)
	if err == nil {
		_ = file.Close() // nothing was written
	}
	return errors.Is(err, fs.ErrPermission)
}

func (t *Target) file() string { return filepath.Join(t.folder, t.name) }

// Refresh looks again at what is there.
func (t *Target) Refresh() { t.Old = stat(t.Path) }

// IsStream reports whether the target must be appended to, since it cannot be replaced.
func (t *Target) IsStream() bool {
	return t.Descriptor != "" || t.Old != nil && !t.Old.Mode().IsRegular()
}

// Append opens a stream.
func (t *Target) Append() (*os.File, error) { return os.OpenFile(t.Path, os.O_WRONLY|os.O_APPEND, 0) }

// IsIn reports whether the target lies directly in a folder.
func (t *Target) IsIn(folder fs.FileInfo) bool { return os.SameFile(stat(t.folder), folder) }

// Same reports whether two paths lead to one place.
func (t *Target) Same(other *Target) bool {
	if t.Descriptor != "" {
		return t.Descriptor == other.Descriptor
	}
	return t.name == other.name && t.IsIn(stat(other.folder))
}

// Holds reports whether a file is the one at the target now.
func (t *Target) Holds(file fs.FileInfo) bool { return os.SameFile(stat(t.Path), file) }

// changed reports whether something was written there since the last [Target.Refresh].
func (t *Target) changed() bool {
	now := stat(t.Path)
	if now == nil || t.Old == nil {
		return now != nil
	}
	return !os.SameFile(now, t.Old) || now.Size() != t.Old.Size() || !now.ModTime().Equal(t.Old.ModTime())
}

// Explain says that the target cannot be written, and why, without naming any hidden file.
func (t *Target) Explain(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	} else if inner, ok := errors.AsType[*os.LinkError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot write %s: %w", t.Path, err)
}

// stat returns nil if there is no file, which [os.SameFile] takes to be like no other.
func stat(path string) fs.FileInfo {
	info, _ := os.Stat(path) // writing meets any other fault again, and reports it
	return info
}
