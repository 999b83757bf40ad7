package jsonscan

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/format/chunk"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
)

// worker turns chunks into batches.
type worker struct {
	file   *file
	wants  []rows.Want
	batch  *rows.Batch
	sink   rows.Sink
	picker picker
	walker walker

	chunk []byte
	line  int64         // where the chunk starts
	cells []byte        // the chunk, followed by the strings that had escapes
	spans [][]rows.Span // by column, into cells
	seen  []bool        // by column: some row has had it
	rows  int64
}

func (f *file) scan(ctx context.Context, request rows.Request) error {
	var workers []*worker
	err := rows.Pump(ctx, request.Workers, func() rows.Worker {
		w := f.newWorker(request.Columns, request.NewSink())
		workers = append(workers, w)
		return rows.Worker{Take: w.take, Work: w.work}
	})

	// A misspelled name first shows as an empty cell. Look on, so as to blame the name and not the row.
	if bad, ok := errors.AsType[*rows.Error](err); ok && bad.Column != "" && bad.Column == neverSeen(workers) {
		w := f.newWorker(request.Columns, func(*rows.Batch) error { return nil })
		workers = append(workers, w)
		take := func() error {
			if neverSeen(workers) != bad.Column {
				return io.EOF
			}
			return w.take()
		}
		if rows.Pump(ctx, 1, func() rows.Worker { return rows.Worker{Take: take, Work: w.work} }) != nil ||
			neverSeen(workers) != bad.Column {
			return err
		}
	} else if err != nil {
		return err
	}
	if name := neverSeen(workers); name != "" {
		return f.table.Missing(name)
	}
	f.late = lateKeys(workers, f.table.Columns)
	return nil
}

// lateKeys returns the keys of rows that the workers met, and that are none of the columns.
func lateKeys(workers []*worker, columns []string) []string {
	known := lists.Set(lists.Map(columns, cell.Fold))
	var late []string
	for _, w := range workers {
		for key := range w.picker.root.children {
			if !known[cell.Fold(key)] {
				late = append(late, key)
			}
		}
	}
	return message.SortedSet(late)
}

// neverSeen returns the first required column that no row has had, if there have been rows.
func neverSeen(workers []*worker) string {
	if !slices.ContainsFunc(workers, func(w *worker) bool { return w.rows > 0 }) {
		return ""
	}
	for i, want := range workers[0].wants {
		if !want.Optional && !slices.ContainsFunc(workers, func(w *worker) bool { return w.seen[i] }) {
			return want.Name
		}
	}
	return ""
}

func (f *file) newWorker(wants []rows.Want, sink rows.Sink) *worker {
	w := &worker{
		file: f, wants: wants, batch: rows.NewBatch(wants), sink: sink, picker: newPicker(wants),
		spans: make([][]rows.Span, len(wants)), seen: make([]bool, len(wants)),
	}
	w.walker = walker{
		parser: &w.picker.parser, cutter: cutter{layout: f.layout},
		record: w.picker.record, commit: w.commit, reject: w.reject,
	}
	if f.list != nil {
		w.readLists()
	}
	return w
}

func (w *worker) take() (err error) {
	f := w.file
	w.walker.first = !f.started
	w.chunk, err = f.input.Next(w.chunk, w.walker.cut)
	if errors.Is(err, chunk.ErrTooLong) {
		return &rows.Error{File: f.table.Name, Line: f.line, Err: err}
	} else if err != nil {
		return err
	}
	w.line = f.line
	if f.countsRecords {
		w.batch.Reset(f.record)
	} else {
		w.batch.Reset(f.line)
	}
	f.started = true
	f.line += int64(bytes.Count(w.chunk, newline))
	f.record += int64(w.walker.records)
	return nil
}

func (w *worker) work() error {
	w.cells = w.chunk[:len(w.chunk)+chunk.Padding]
	for i := range w.spans {
		w.spans[i] = w.spans[i][:0]
	}
	var fatal error
	if line, err := w.walker.walk(w.chunk); err != nil {
		fatal = &rows.Error{File: w.file.table.Name, Line: w.line + int64(line), Err: err}
	}
	for i, spans := range w.spans {
		w.batch.Columns[i].AppendSpans(w.cells, spans)
	}
	w.rows += int64(w.batch.Len)
	if cap(w.cells) > cap(w.chunk) {
		w.chunk = w.cells // the next chunk is likely to need the room too
	}
	return cmp.Or(w.sink(w.batch), fatal)
}

func (w *worker) offset(p place) int {
	if w.file.countsRecords {
		return p.record
	}
	return p.line
}

// commit adds the record that the picker has just read.
func (w *worker) commit(p place) {
	picks := w.picker.picks
	for i := range picks {
		if picks[i].twice {
			w.reject(p, repeatedKey(w.wants[i].Name))
			return
		}
	}
	for i := range picks {
		w.spans[i] = append(w.spans[i], w.span(i, &picks[i]))
	}
	w.batch.Offsets = append(w.batch.Offsets, int32(w.offset(p)))
	w.batch.Len++
}

// span returns the place in cells of the text that was picked for a column.
func (w *worker) span(column int, pick *pick) rows.Span {
	start, end := pick.start, pick.end
	if end == 0 {
		return rows.Span{}
	}
	if !w.seen[column] {
		w.seen[column] = true
	}
	switch value := w.chunk[start:end]; {
	case value[0] == '"' && pick.escaped:
		start = len(w.cells)
		w.cells = unescape(w.cells, value[1:len(value)-1])
		end = len(w.cells)
	case value[0] == '"':
		start, end = start+1, end-1
	case isNull(value):
		end = start
	}
	return rows.Span{Start: uint32(start), End: uint32(end)}
}

func repeatedKey(name string) *cell.Fault {
	return &cell.Fault{
		Cause: "repeated key", Advice: option.Textf("the record has %s twice; keep one", message.Quote(name)),
	}
}

func (w *worker) reject(p place, err error) {
	table, line := w.file.table, w.batch.Base+int64(w.offset(p))
	w.batch.Bad = append(w.batch.Bad, &rows.Error{File: table.Name, Line: line, Unit: table.Unit, Err: err})
}
