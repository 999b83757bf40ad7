// Package votefile reads files and streams as a [Source] of rows.
//
// [Open] takes files, folders, globs and "-" for standard input, and [FromReader] takes any stream.
// Nothing is read until the source is. Each file is then recognized by its content, whatever its name:
// first gzip and zstd, then the [Options.Formats], then xlsx, and last text, which is
// JSON or delimited. Text is read in parallel chunks, and memory does not grow with the file.
//
// A file that is cut short or corrupt is an error that names it. docs/formats.md has the particulars.
package votefile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"sync"

	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
)

// Source is a sequence of tables that is opened only when it is read.
// Files can be read any number of times, but a stream or a pipe only once.
type Source = rows.Source

// Format is a file format that another package supplies, such as votearrow.Format().
type Format = rows.Format

// Options say how files are opened. The zero Options are the defaults.
type Options struct {
	// Formats are read as well as the built-in ones.
	Formats []Format
	// Encoding is that of delimited text with no byte-order mark, by a name that browsers know, such as
	// "windows-1252" or "shift_jis". The default is UTF-8.
	Encoding string
	// Stdin is what the path "-" reads. Nil means [os.Stdin].
	Stdin io.Reader
	// Progress, if not nil, is told how many bytes of all the files have been read, before any
	// decompression. The total is 0 if it is unknown, as with a pipe. Calls are frequent and may come
	// from any goroutine, but those of one read never overlap.
	Progress func(done, total int64)
	// Check, if not nil, is shown every file and folder that the paths lead to, before any file is read, and
	// an error from it ends the read. It is how a program can keep from overwriting what it reads.
	// Standard input has the path "-", and is shown only if it is an [os.File].
	Check func(path string, info fs.FileInfo) error
}

// Open is [Options.Open] with the default options.
func Open(paths ...string) Source { return Options{}.Open(paths...) }

// FromReader is [Options.FromReader] with the default options.
func FromReader(name string, r io.Reader) Source { return Options{}.FromReader(name, r) }

// Open returns the tables in the given paths, in order. A path is a file, a folder, a glob, "-" for
// standard input, or BOOK.xlsx#SHEET for one sheet. Naming a file twice is an error.
func (o Options) Open(paths ...string) Source {
	paths = slices.Clone(paths)
	return o.source(func(ctx context.Context) ([]entry, error) { return o.expand(ctx, paths) })
}

// FromReader returns the table in r, which messages call name. It does not close r.
// If the context is cancelled during a Read of r, that call is abandoned and may still be running.
func (o Options) FromReader(name string, r io.Reader) Source {
	return o.source(func(context.Context) ([]entry, error) { return []entry{{name: name, stream: r}}, nil })
}

func (o Options) source(list func(context.Context) ([]entry, error)) Source {
	var spent sync.Map // the names of the streams that have been read
	return rows.NewSource(func(ctx context.Context, hint rows.Hint, visit func(*rows.Table) error) error {
		entries, err := list(ctx)
		if err != nil {
			return err
		}
		progress := newProgress(o.Progress, entries)
		empty := 0
		for _, e := range entries {
			if err := ctx.Err(); err != nil {
				return err
			}
			if !e.isRegular() {
				if _, again := spent.LoadOrStore(e.name, true); again {
					return fmt.Errorf("%s is a stream, and cannot be read a second time; save it to a file first",
						message.Printable(e.name))
				}
			}
			r := reading{entry: e, options: o, hint: hint, visit: visit, progress: progress, alone: len(entries) == 1}
			err := r.run(ctx)
			if e.found && errors.Is(err, rows.ErrEmpty) { // as a part without rows is, once Spark has compressed it
				empty++
				if empty < len(entries) {
					continue
				}
			}
			if err != nil {
				return err
			}
			progress.finishFile()
		}
		return nil
	})
}
