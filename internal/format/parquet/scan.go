package parquet

import (
	"context"
	"fmt"
	"io"

	"github.com/btrank/btrank/internal/format/nested"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
)

// A batch also ends where a page does, so that long cells do not pile up. Rows with lists can
// span pages, and come in smaller batches instead.
const (
	rowsPerBatch         = 4096
	rowsPerBatchWithList = 128
)

func (f *parquetFile) scan(ctx context.Context, request rows.Request) error {
	paths, err := nested.Resolve(f.table, f.root, request.Columns)
	if err != nil {
		return err
	}
	nextGroup, nextRow := 0, int64(1)
	err = rows.Pump(ctx, request.Workers, func() rows.Worker {
		reader, sink := f.newGroupReader(paths, request.Columns), request.NewSink()
		var group int
		var firstRow int64
		take := func() error {
			if nextGroup == len(f.footer.RowGroups) {
				return io.EOF
			}
			group, firstRow = nextGroup, nextRow
			nextGroup++
			nextRow += f.footer.RowGroups[group].NumRows
			return nil
		}
		return rows.Worker{Take: take, Work: func() error { return reader.read(ctx, group, firstRow, sink) }}
	})
	if err != nil {
		return err
	}
	return nested.Confirm(f.table, paths, f.footer.NumRows)
}

// groupReader is one worker's means of reading a row group.
type groupReader struct {
	file   *parquetFile
	batch  *rows.Batch
	chunks []*chunk

	// A plain path's chunk fills the batch directly. The chunks of any other fill a scratch batch,
	// from which the path picks its cells.
	nested  []nestedColumn
	scratch []*rows.Batch
}

type nestedColumn struct {
	path   *nested.Path
	root   *vector // nil if the file lacks the path
	column *rows.Column
}

func (f *parquetFile) newGroupReader(paths []*nested.Path, wants []rows.Want) *groupReader {
	r := &groupReader{file: f, batch: rows.NewBatch(wants)}
	add := func(n *node, column *rows.Column) *chunk {
		dictionary := rows.NewBatch([]rows.Want{{Distinct: true}})
		c := &chunk{leaf: n.leaf, index: n.column, path: n.path, column: column, dictionary: dictionary}
		r.chunks = append(r.chunks, c)
		return c
	}
	shared := map[int]*chunk{}
	chunkOf := func(n *node) *chunk {
		if shared[n.column] == nil {
			scratch := rows.NewBatch(make([]rows.Want, 1))
			r.scratch = append(r.scratch, scratch)
			shared[n.column] = add(n, &scratch.Columns[0])
		}
		return shared[n.column]
	}
	for i, path := range paths {
		column := &r.batch.Columns[i]
		if end := path.Plain(); end != nil {
			add(f.nodes[end.Field], column)
		} else if path.Root == nil {
			r.nested = append(r.nested, nestedColumn{path: path, column: column})
		} else {
			r.nested = append(r.nested, nestedColumn{path, f.newVector(path.Root, chunkOf), column})
		}
	}
	return r
}

func (r *groupReader) read(ctx context.Context, group int, firstRow int64, sink rows.Sink) error {
	end := firstRow + r.file.footer.RowGroups[group].NumRows
	open := func(c *chunk) error { return c.open(r.file, group) }
	if err := r.file.guard(func() error { return r.eachChunk(open) }); err != nil {
		return err
	}
	for row := firstRow; row < end; row += int64(r.batch.Len) {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.batch.Reset(row)
		if err := r.file.guard(func() error { return r.fill(int(min(end-row, rowsPerBatch))) }); err != nil {
			return err
		}
		if err := sink(r.batch); err != nil {
			return err
		}
	}
	return r.file.guard(func() error { return r.eachChunk((*chunk).finish) })
}

// fill puts at most count rows in the batch.
func (r *groupReader) fill(count int) error {
	for _, scratch := range r.scratch {
		scratch.Reset(0)
	}
	err := r.eachChunk(func(c *chunk) error {
		if c.repeated > 0 {
			count = min(count, rowsPerBatchWithList)
			return nil
		}
		err := c.fill()
		count = min(count, c.left)
		return err
	})
	if err != nil {
		return err
	}
	if err := r.eachChunk(func(c *chunk) error { return c.readRows(count) }); err != nil {
		return err
	}
	for _, n := range r.nested {
		if n.root != nil {
			if err := n.root.assemble(count); err != nil {
				return fmt.Errorf("column %s: %w", message.Quote(n.root.chunk.path), err)
			}
		}
		n.path.Fill(n.column, n.root, 0, count)
	}
	r.batch.Len = count
	return nil
}

func (r *groupReader) eachChunk(step func(*chunk) error) error {
	for _, c := range r.chunks {
		if err := step(c); err != nil {
			return fmt.Errorf("column %s: %w", message.Quote(c.path), err)
		}
	}
	return nil
}
