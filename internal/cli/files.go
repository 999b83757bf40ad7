package cli

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/btrank/btrank/internal/format/charset"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/votearrow"
	"github.com/btrank/btrank/leaderboard/votefile"
)

// Every input is opened through this file, which is how admit comes to see them all.

// files opens rows in any format.
func (s *session) files() votefile.Options {
	formats := []votefile.Format{votearrow.Format()}
	return votefile.Options{Formats: formats, Encoding: s.encoding, Stdin: s.stdin, Check: s.admit}
}

func (s *session) declareEncoding(flags *flagSet) {
	const help = "the encoding `NAME` of delimited text that is not UTF-8, such as windows-1252 or shift_jis"
	flags.group(readingFlags).Func("encoding", help, func(name string) error {
		s.encoding = name
		_, err := charset.Lookup(name)
		return err
	})
}

// open returns the rows of files, with a progress bar.
func (s *session) open(paths ...string) leaderboard.Source {
	files := s.files()
	files.Progress = s.track("reading")
	return files.Open(paths...)
}

// readSaved opens a file that is not rows, such as a saved result, or standard input. It names it in any error.
func readSaved[T any](s *session, path string, read func(io.Reader) (T, error)) (result T, err error) {
	from, name := s.stdin, "standard input"
	if path != "-" {
		if err := refuseURL(path); err != nil {
			return result, err
		}
		file, err := os.Open(path)
		if err != nil {
			return result, err
		}
		defer file.Close() //nolint:errcheck // it was only read
		from, name = file, path
	}
	if info := fileBehind(from); info != nil {
		if err := s.admit(path, info); err != nil {
			return result, err
		}
	}
	result, err = read(from)
	if err != nil {
		return result, fmt.Errorf("%s: %w", name, err)
	}
	return result, nil
}

// fileBehind describes the file that a reader or writer is, or returns nil.
func fileBehind[Stream any](stream Stream) fs.FileInfo {
	if file, ok := any(stream).(*os.File); ok {
		info, _ := file.Stat() // using the stream will report the fault
		return info
	}
	return nil
}

// admit is the one rule on what an output may replace: nothing that the run reads, under any name,
// but for the paths that a command has put in s.renewed. It sees each file and folder that is opened.
func (s *session) admit(path string, info fs.FileInfo) error {
	s.mu.Lock() // a library may read two sources at once
	defer s.mu.Unlock()
	for _, d := range s.destinations {
		written := d.Old
		if d.isStdout() {
			written = fileBehind(s.stdout)
		}
		switch {
		case info.IsDir():
			d.inInput = d.inInput || !d.IsStream() && d.IsIn(info)
		case !os.SameFile(written, info), slices.Contains(s.renewed, path):
		case !info.Mode().IsRegular() || info.Size() == 0: // a terminal, say, has nothing to lose
		case d.IsStream():
			return usage.Errorf("the result would be appended to %s, an input; send it elsewhere", path)
		case path == "-":
			return usage.Errorf("-o %s would replace an input, which comes as standard input; choose another path",
				d.Path)
		default:
			return usage.Errorf("-o %s would replace an input, %s; choose a path that this run does not read, "+
				"by name or through a folder or glob", d.Path, path)
		}
	}
	return nil
}
