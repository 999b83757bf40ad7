package leaderboard

import (
	"iter"

	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/leaderboard/reading"
)

// Source is an opaque supply of rows, which is opened only when it is read. Packages votefile,
// votearrow and votesql make one from files, Arrow records and databases; [Records] makes one from memory.
type Source = rows.Source

// Records returns a source of text records, of which the first is the header. name is used in errors.
func Records(name string, records [][]string) Source { return rows.FromRecords(name, records) }

// Stream returns a source of your own rows, which are counted as they come and not kept. Each has a text for
// every column of header, and the slice may be reused. An error from records stops the read, and is wrapped
// in a [*RowError]. name is used in errors. Each read ranges over records anew.
func Stream(name string, header []string, records iter.Seq2[[]string, error]) Source {
	return rows.FromIterator(name, header, records)
}

// Concat returns the rows of each source in turn. Their columns may differ.
func Concat(sources ...Source) Source { return rows.Concat(sources...) }

// ReadOptions say how rows become votes. The zero value detects the usual columns and labels,
// keeps every row, and stops at the first bad one. See [reading.Options] for the fields.
type ReadOptions = reading.Options
