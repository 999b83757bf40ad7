// Package rows is where file formats meet the code that reads votes.
//
// A format supplies a [Source] of tables. A [Table] knows its header, and scans the columns that are
// asked of it into numbered batches. Every cell is text, a null is the empty text, and a [Column]
// holds each distinct text once, so a reader parses it once, through a [Memo].
//
// A reader takes the tables with [Each], picks columns with [Table.Find], and calls [Read] or the
// simpler [Walk]. Both apply the row filters and account for every row in a [Ledger].
// [Join] adds the columns of a second source by key.
package rows

import (
	"context"
	"errors"
	"io"

	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/leaderboard/types"
)

// ErrEmpty is wrapped by the error for a text that has neither a header nor a record.
var ErrEmpty = errors.New("empty")

// Error is a fault at a known place in a table.
type Error = types.RowError

// Source is a sequence of tables that is opened only when it is read.
// It has no methods, so that the public packages can hand it out as an opaque value.
type Source struct {
	tables Tables
}

// Tables opens each table in turn, calls visit on it, and closes it.
type Tables func(ctx context.Context, hint Hint, visit func(*Table) error) error

// Hint tells a format what its reader is looking for.
type Hint struct {
	// IsHeader reports whether a row holds the columns that the reader needs. It picks the header
	// from among title rows, and a sheet from a workbook. It may be nil, and it may accept no row:
	// the format then gives its best guess, so that the reader can say what is missing.
	IsHeader func(names []string) bool
	// MayLackHeader says that a grid in which IsHeader accepts no row has none. Its columns are #1, #2 and so on.
	MayLackHeader bool
	// Digests says that every [Content.Digest] will be asked for, so it is best taken as the bytes are read.
	Digests bool
	// Records, if not empty, is the path of the list in each JSON record whose elements are the rows.
	// Records that lack it are rows themselves if IsHeader accepts their fields.
	Records string
}

// NewSource returns the source of the given tables.
func NewSource(tables Tables) Source { return Source{tables} }

// Concat returns the tables of each source in turn.
func Concat(sources ...Source) Source {
	return NewSource(func(ctx context.Context, hint Hint, visit func(*Table) error) error {
		for _, source := range sources {
			if err := Each(ctx, source, hint, visit); err != nil {
				return err
			}
		}
		return nil
	})
}

// IsZero reports whether source is the zero Source.
func IsZero(source Source) bool { return source.tables == nil }

// Each calls visit on each table of source. A table is valid only during that call.
func Each(ctx context.Context, source Source, hint Hint, visit func(*Table) error) error {
	if IsZero(source) {
		return usage.Errorf("the source is empty: make one with package votefile, votearrow or votesql")
	}
	return source.tables(ctx, hint, visit)
}

// Table is one file, sheet or database table.
type Table struct {
	Name    string   // for messages: the path as the user gave it
	Columns []string // the header, or the top-level fields; names may repeat or be empty
	Unit    string   // what positions count: "line" or "row"
	Notes   []string // what the format took on itself, such as passing over title rows
	Joined  []string // those of Columns that a [Join] added
	Outer   []string // those of Columns that stand around the list of [Hint.Records]
	// FirstRow holds the cells of the first row of data if the table has no header, and is otherwise nil.
	FirstRow []string

	// FromList means that the rows are the elements of the list that [Hint.Records] names.
	FromList bool
	// Nested means that a dotted path may be wanted although Columns lacks it.
	// In a path, a number picks a list element and @last the last element or highest-numbered key.
	Nested bool
	// Fields, if not nil, returns the names of the fields inside a column or path, as far as they are known
	// before Scan.
	Fields func(path string) []string
	// Sparse means that each row names its own fields, as in JSON, so that Columns holds
	// only those of the first rows, and any name may be wanted.
	Sparse bool
	// LateColumns, if not nil, returns the fields of a Sparse table that Scan met and Columns lacks.
	LateColumns func() []string
	// DecimalComma means that 1,5 is one and a half, as in a file separated by semicolons.
	DecimalComma bool
	// Grouped means that equal rows come merged and in no order, with [Batch.Repeats].
	Grouped bool

	// Content is nil unless the table comes from a file, or from a stream among other files.
	Content *Content
	// Keys say which of the tables that the same bytes can give this one is: its sheet, or its constant columns.
	Keys map[string]string
	// Stored means that btrank wrote the file, so that any column beside its own is a slice, whatever its name.
	Stored bool
	// Sources is what a counts file remembers of the files that it was made from. Package votes reads and writes it.
	Sources string

	// Scan delivers every row, once. It is called at most once. A table that is cut short or
	// corrupt is an error that names it.
	Scan func(ctx context.Context, request Request) error
}

// Content tells a file by its bytes, after any decompression, whatever its name.
// It is filled in once the visit of its table has returned.
type Content struct {
	// Sketch hashes the length and the first bytes. It costs nothing, and rules out nearly every other file.
	Sketch uint64
	// Digest returns XXH3's 128 bits of all the bytes, in hexadecimal. It may read the file again.
	Digest func(context.Context) (string, error)
}

// Request is what a reader wants of a table.
type Request struct {
	// Columns become the columns of each batch, in this order. A name may stand twice.
	Columns []Want
	// Workers is the most sinks that may run at once, at least 1. With 1, batches come in order.
	Workers int
	// NewSink is called once for each worker, never concurrently. Each sink sees one [Batch],
	// refilled again and again.
	NewSink func() Sink
}

// Want is one wanted column.
type Want struct {
	// Name is an element of [Table.Columns], or else a path in a Nested or Sparse table.
	Name string
	// Optional makes a path that no row has a column of empty cells. Otherwise that is an error.
	Optional bool
	// Lenient does the same for a column whose type cannot become text.
	Lenient bool
	// ID says that the cells are only told apart, and never shown. [Read] refuses others that are not UTF-8.
	ID bool
	// Distinct says that few values repeat, as with measurements, so a dictionary would not pay.
	Distinct bool
	// MayBeDistinct has the column become Distinct if its first values hardly repeat.
	MayBeDistinct bool
	// Lists lets a cell be a whole list, which comes as JSON, in a format that otherwise refuses one.
	Lists bool
	// Day says that the column holds times, and that a source may give one's date in UTC in its place.
	Day bool
}

// Sink consumes a batch, which it must not keep.
type Sink func(*Batch) error

// Format is a binary format that is kept apart from the file readers for the weight of its imports.
// Like [Source], it is opaque outside this module.
type Format struct {
	recognize func(head []byte) Opener
}

// Opener returns the table in the content of one file, which is no longer compressed.
type Opener func(name string, content *io.SectionReader) (*Table, error)

// NewFormat returns a format. Given the first bytes of a file, recognize returns how to open it, or else nil.
func NewFormat(recognize func(head []byte) Opener) Format { return Format{recognize} }

// Recognize returns how to open a file that starts with head, or nil if it is in none of the formats.
func Recognize(formats []Format, head []byte) Opener {
	for _, format := range formats {
		if format.recognize == nil {
			continue
		}
		if open := format.recognize(head); open != nil {
			return open
		}
	}
	return nil
}
