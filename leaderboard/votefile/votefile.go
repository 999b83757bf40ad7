// Package votefile reads files and streams as a [Source] of rows.
package votefile

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"os"

	"github.com/btrank/btrank/internal/rows"
)

// Source is a sequence of tables that is opened only when it is read.
type Source = rows.Source

// Format is a file format from another package, such as votearrow.
type Format = rows.Format

// Options say how files are opened.
type Options struct {
	// Formats are read as well as the built-in ones.
	Formats []Format
	// Stdin is what the path "-" reads. Nil means [os.Stdin].
	Stdin io.Reader
	// Progress, if not nil, is told the bytes read over all files. The total is 0 if it is unknown.
	Progress func(done, total int64)
}

// Open is [Options.Open] with the default options.
func Open(paths ...string) Source { return Options{}.Open(paths...) }

// FromReader is [Options.FromReader] with the default options.
func FromReader(name string, r io.Reader) Source { return Options{}.FromReader(name, r) }

// Open returns the tables in the given files.
func (o Options) Open(paths ...string) Source {
	return rows.NewSource(func(ctx context.Context, hint rows.Hint, visit func(*rows.Table) error) error {
		for _, path := range paths {
			r := o.Stdin
			if r == nil {
				r = os.Stdin
			}
			if path != "-" {
				file, err := os.Open(path)
				if err != nil {
					return err
				}
				defer file.Close() //nolint:errcheck // only read
				r = file
			}
			if err := rows.Each(ctx, o.FromReader(path, r), hint, visit); err != nil {
				return err
			}
		}
		return nil
	})
}

// FromReader returns the tables in r, which messages call name.
func (o Options) FromReader(name string, r io.Reader) Source {
	return rows.NewSource(func(ctx context.Context, hint rows.Hint, visit func(*rows.Table) error) error {
		records, err := csv.NewReader(r).ReadAll()
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return rows.Each(ctx, rows.FromRecords(name, records), hint, visit)
	})
}
