package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/btrank/btrank/internal/usage"
)

// checkWritable refuses a path that is a folder, lies in none, or is one of the inputs.
func checkWritable(path string, inputs []string) error {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return writeError(path, err)
	}
	existing, err := os.Stat(path)
	if err != nil {
		return nil //nolint:nilerr // a new file is the usual case
	}
	if existing.IsDir() {
		return writeError(path, errors.New("it is a folder"))
	}
	for _, pattern := range inputs {
		matches, _ := filepath.Glob(pattern) // a malformed pattern is a plain name
		for _, input := range append(matches, pattern) {
			if info, err := os.Stat(input); err == nil && info.Mode().IsRegular() && os.SameFile(info, existing) {
				return usage.Errorf("-o %s would replace an input; choose another path", path)
			}
		}
	}
	return nil
}

func writeError(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err // it would name the temporary file
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// save writes a file, and replaces an old one only once the new one is whole.
func (s *session) save(path string, data []byte) error {
	existing, err := os.Stat(path)
	if err == nil && !existing.Mode().IsRegular() {
		err = os.WriteFile(path, data, 0o666) // a device or a pipe cannot be replaced
	} else {
		s.mu.Lock()
		defer s.mu.Unlock()
		if err = context.Canceled; !s.stopped {
			err = replace(path, existing, data)
		}
	}
	if err != nil {
		return writeError(path, err)
	}
	return nil
}

// replace keeps the old file's permissions and, if path is a link, the link.
func replace(path string, existing fs.FileInfo, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	temporary := filepath.Join(filepath.Dir(path), ".leaderboard-"+rand.Text()+".tmp")
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if existing != nil {
		_ = file.Chmod(existing.Mode().Perm()) // some file systems have no permissions
	}
	if _, err = file.Write(data); err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary) // the first error says more
	}
	return err
}

// readSaved opens a saved result, from a file or from standard input, and names it in any error.
func readSaved[T any](s *session, path string, read func(io.Reader) (T, error)) (result T, err error) {
	from := s.stdin
	if path == "-" {
		path = "standard input"
	} else {
		file, err := os.Open(path)
		if err != nil {
			return result, err
		}
		defer file.Close() //nolint:errcheck // it was only read
		from = file
	}
	if result, err = read(from); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return result, err
}
