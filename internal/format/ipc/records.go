// Package ipc reads Arrow records as rows: from memory, from an IPC stream or from an IPC file.
//
// Arrow's library decodes the records. Version 17 allocates whatever a length asks for, and takes
// a stream that stops between two messages for a whole one, so each message is checked before it sees it.
//
// A record is Arrow's batch of rows, kept by column. A stream is a series of messages: the schema, then
// dictionaries and records. A file holds the same messages, and a footer that lists them.
package ipc

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/btrank/btrank/internal/format/nested"
	"github.com/btrank/btrank/internal/rows"
)

const (
	rowsPerBatch = 4096
	// recodedEntries is the size up to which a dictionary is worth a table of its codes.
	recodedEntries = 1 << 17
)

// FromReader returns the table of the records that reader has left.
func FromReader(name string, reader array.RecordReader) (*rows.Table, error) {
	open := func() (*arrow.Schema, nextRecord, error) { return reader.Schema(), recordsOf(reader), nil }
	return newTable(name, nil, open)
}

// nextRecord returns a record that the caller must release, or nil at the end.
type nextRecord func() (arrow.Record, error)

func recordsOf(reader array.RecordReader) nextRecord {
	return func() (arrow.Record, error) {
		if !reader.Next() {
			//nolint:errorlint // some readers end with a bare EOF; a wrapped one is a fault
			if err := reader.Err(); err != io.EOF {
				return nil, err
			}
			return nil, nil
		}
		record := reader.Record()
		record.Retain()
		return record, nil
	}
}

// scanner deals out slices of each record, so that workers can share even a single large one.
type scanner struct {
	table  *rows.Table
	schema *arrow.Schema
	root   *nested.Field
	next   nextRecord

	record arrow.Record
	dealt  int   // rows of record
	total  int64 // rows of all records
}

// newTable is given the checker of the messages that open reads, or nil for records in memory.
func newTable(name string, c *checker, open func() (*arrow.Schema, nextRecord, error)) (*rows.Table, error) {
	s := &scanner{}
	err := guard(name, func() (err error) {
		s.schema, s.next, err = open()
		if err != nil {
			return err
		}
		s.root, err = newField(arrow.Field{Type: arrow.StructOf(s.schema.Fields()...)}, 0)
		if err != nil {
			return err
		}
		if c != nil { // Arrow's library drops the metadata of a map's keys and values
			copyChildExtensions(s.root, c.schema, schemaFields)
		}
		features, _ := s.schema.Metadata().GetValue(nested.FeaturesKey)
		return nested.Interpret(s.root, features)
	})
	if err != nil {
		return nil, err
	}
	version, _ := s.schema.Metadata().GetValue(nested.SchemaKey)
	s.table, err = nested.NewTable(name, s.root, version, s.scan)
	return s.table, err
}

func guard(name string, step func() error) error { return nested.Guard(name, "Arrow", step) }

func (s *scanner) scan(ctx context.Context, request rows.Request) error {
	paths, err := nested.Resolve(s.table, s.root, request.Columns)
	if err != nil {
		return err
	}
	defer s.release()
	err = rows.Pump(ctx, request.Workers, func() rows.Worker { return s.newWorker(paths, request) })
	if err != nil {
		return err
	}
	return nested.Confirm(s.table, paths, s.total)
}

func (s *scanner) release() {
	if s.record != nil {
		s.record.Release()
		s.record = nil
	}
}

// advance moves on to a record that has rows left. At the end there is none.
func (s *scanner) advance() (err error) {
	for s.record == nil || int64(s.dealt) == s.record.NumRows() {
		s.release()
		s.dealt = 0
		s.record, err = s.next()
		if s.record == nil || err != nil {
			return err
		}
		if !slices.EqualFunc(s.record.Schema().Fields(), s.schema.Fields(), sameColumn) {
			return errors.New("a record does not have the schema's columns")
		}
		for _, column := range s.record.Columns() {
			if column.Len() < 0 || int64(column.Len()) != s.record.NumRows() {
				return errors.New("the columns of a record differ in length")
			}
		}
	}
	return nil
}

func sameColumn(a, b arrow.Field) bool { return a.Name == b.Name && arrow.TypeEqual(a.Type, b.Type) }

func (s *scanner) newWorker(paths []*nested.Path, request rows.Request) rows.Worker {
	batch, sink := rows.NewBatch(request.Columns), request.NewSink()
	fillers := make([]filler, len(paths))
	for i, path := range paths {
		fillers[i] = filler{path: path, column: &batch.Columns[i]}
	}
	var record arrow.Record
	var start int
	take := func() error {
		if err := guard(s.table.Name, s.advance); err != nil {
			return err
		}
		if s.record == nil {
			return io.EOF
		}
		record, start = s.record, s.dealt
		record.Retain()
		batch.Reset(s.total + 1)
		batch.Len = int(min(rowsPerBatch, record.NumRows()-int64(start)))
		s.dealt += batch.Len
		s.total += int64(batch.Len)
		return nil
	}
	fill := func() error {
		root := &vector{record: record, field: s.root}
		for i := range fillers {
			if err := fillers[i].fill(root, start, start+batch.Len); err != nil {
				return err
			}
		}
		return nil
	}
	work := func() error {
		defer record.Release()
		if err := guard(s.table.Name, fill); err != nil {
			return err
		}
		return sink(batch)
	}
	return rows.Worker{Take: take, Work: work}
}

// filler fills one column of a worker's batch.
type filler struct {
	path   *nested.Path
	column *rows.Column

	recoder    nested.Recoder
	dictionary arrow.ArrayData // the one that recoder knows
}

func (f *filler) fill(root *vector, start, end int) error {
	top := f.path.Plain()
	if top == nil || top != f.path.Root.Next[0] { // it is not one of the record's own columns
		f.path.Fill(f.column, root, start, end)
		return nil
	}
	values := root.child(top.Child)
	coded, ok := values.array.(*array.Dictionary)
	if !ok || values.entries.array.Len() > recodedEntries {
		for row := start; row < end; row++ {
			f.column.Append(values.cell(row))
		}
		return nil
	}

	// The entry after the dictionary's last stands for null.
	entries, null := values.entries, values.entries.array.Len()
	text := func(entry int) []byte {
		if entry == null {
			return nil
		}
		return entries.cell(entry)
	}
	if dictionary := coded.Data().Dictionary(); dictionary != f.dictionary {
		f.dictionary = dictionary
		f.recoder.Reset(null + 1)
	}
	for row := start; row < end; row++ {
		entry := null
		if !coded.IsNull(row) {
			entry = coded.GetValueIndex(row)
			if entry < 0 || entry >= null {
				return nested.ErrIndex
			}
		}
		f.column.Codes = append(f.column.Codes, uint32(entry))
	}
	return f.recoder.Recode(f.column.Codes, f.column, text)
}
