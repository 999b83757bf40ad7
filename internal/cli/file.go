package cli

import (
	"cmp"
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
	var inputs []string
	for _, operand := range operands {
		matches, _ := filepath.Glob(operand) // a malformed pattern is a plain name
		book, _, _ := strings.Cut(operand, "#")
		inputs = append(append(inputs, matches...), operand, book)
	}
	for place, _ := filepath.Abs(path); place != filepath.Dir(place); place = filepath.Dir(place) {
		if slices.ContainsFunc(inputs, func(input string) bool { return sameFile(place, input) }) {
			return true
		}
	}
	return false
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func writeError(path string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err // it would name the temporary file
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// save writes a file, and replaces an old one only once the new one is whole.
// It keeps the old file's permissions and, if path is a link, the link.
func (s *session) save(path string, data []byte) error {
	existing, err := os.Stat(path)
	if err == nil && !existing.Mode().IsRegular() {
		return os.WriteFile(path, data, 0o666) // a device or a pipe cannot be replaced
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stopped {
		return context.Canceled
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	// Package renameio does this too, but is empty on Windows.
	temporary := filepath.Join(filepath.Dir(path), ".leaderboard-"+rand.Text()+".tmp")
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(temporary) //nolint:errcheck // it is gone if all went well
	if existing != nil {
		_ = file.Chmod(existing.Mode().Perm()) // some file systems have no permissions
	}
	_, err = file.Write(data)
	if err := cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(temporary, path)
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
	result, err = read(from)
	if err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return result, err
}
