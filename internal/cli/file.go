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
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message/usage"
)

// checkWritable refuses a path that is a folder, lies in none, or is one of the inputs.
func checkWritable(path string, inputs []string) error {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return writeError(path, err)
	}
	if existing, err := os.Stat(path); err == nil && existing.IsDir() {
		return writeError(path, errors.New("it is a folder"))
	}
	if isInput(path, inputs) {
		return usage.Errorf("-o %s would replace an input; choose another path", path)
	}
	return nil
}

// isInput reports whether path is a file that one of the operands names, matches as a glob, or holds as a folder.
func isInput(path string, operands []string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	var places []fs.FileInfo // the file, and the folders above it
	for place, _ := filepath.Abs(path); place != filepath.Dir(place); place = filepath.Dir(place) {
		if info, err := os.Stat(place); err == nil {
			places = append(places, info)
		}
	}
	for _, operand := range operands {
		matches, _ := filepath.Glob(operand) // a malformed pattern is a plain name
		book, _, _ := strings.Cut(operand, "#")
		for _, input := range append(matches, operand, book) {
			if info, err := os.Stat(input); err == nil && slices.ContainsFunc(places, func(p fs.FileInfo) bool { return os.SameFile(p, info) }) {
				return true
			}
		}
	}
	return false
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
