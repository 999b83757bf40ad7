// Package votearrow reads votes from Parquet files, from Arrow IPC files and streams, and from Arrow
// records in memory. It also writes a [leaderboard.Table] as Parquet.
//
// For files, hand [Format] to package votefile, which opens paths, folders and standard input.
// For records, call [FromRecords]. Either way the result is a source for package leaderboard, which
// applies the same rules for columns, labels and filters as it does to a CSV file.
//
// Every cell is read as the text that a CSV file would hold: numbers in their shortest form, dates and
// times as in ISO 8601, and null and NaN as an empty cell. A dotted path, such as rounds.@last.language,
// reaches into structs, lists and maps. A class label of Hugging Face's is read as its name, and a pandas
// Period as pandas prints it.
package votearrow

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/btrank/btrank/internal/format/ipc"
	"github.com/btrank/btrank/internal/format/parquet"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
)

// Source is an opaque supply of rows, the same type as leaderboard.Source.
type Source = rows.Source

// FileFormat is an opaque description of a kind of file, the same type as votefile.Format.
type FileFormat = rows.Format

// Format returns the format of Parquet files, Arrow IPC files (Feather version 2) and Arrow IPC streams.
// They are recognised by their first bytes, whatever their names.
func Format() FileFormat { return rows.NewFormat(recognize) }

func recognize(head []byte) rows.Opener {
	switch {
	case parquet.Recognizes(head):
		return parquet.Open
	case ipc.IsFile(head):
		return ipc.OpenFile
	case ipc.IsStream(head):
		return ipc.OpenStream
	case bytes.HasPrefix(head, []byte("FEA1\x00")):
		return refuseOldFeather
	}
	return nil
}

func refuseOldFeather(name string, _ *io.SectionReader) (*rows.Table, error) {
	return nil, fmt.Errorf("%s is in Feather version 1; save it as version 2 or as Parquet", message.Printable(name))
}

// FromRecords returns the rows of the records that reader has left. Errors call them by name.
// The source can be read once. The caller still owns reader, and releases it afterwards.
func FromRecords(name string, reader array.RecordReader) Source {
	var used atomic.Bool
	return rows.NewSource(func(_ context.Context, _ rows.Hint, visit func(*rows.Table) error) error {
		if usage.IsNil(reader) {
			return usage.Errorf("%s: the record reader is nil", message.Printable(name))
		}
		table, err := ipc.FromReader(name, reader)
		if err != nil {
			return err
		}
		scan := table.Scan
		table.Scan = func(ctx context.Context, request rows.Request) error {
			if used.Swap(true) {
				return usage.Errorf("%s: the records have been read already; make a new reader",
					message.Printable(name))
			}
			return scan(ctx, request)
		}
		return visit(table)
	})
}
