package votefile

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/btrank/btrank/internal/format/chunk"
	"github.com/btrank/btrank/internal/format/csvscan"
	"github.com/btrank/btrank/internal/format/jsonscan"
	"github.com/btrank/btrank/internal/format/xlsx"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/usage"
	"github.com/btrank/btrank/internal/rows"
)

const (
	headBytes = 4096 // what a format is recognized by
	maxLayers = 4    // of compression; a file can unzip to itself
)

// reading is one pass over one entry.
type reading struct {
	entry
	options  Options
	hint     rows.Hint
	visit    func(*rows.Table) error
	progress *progress
	alone    bool // the source has no other entry

	file     *os.File // if it is a regular file whose bytes are the content
	content  *rows.Content
	cleanups []func()
}

func (r *reading) run(ctx context.Context) error {
	defer r.close()
	head, content, err := r.unpack(ctx)
	if err != nil {
		return err
	}
	return r.readIdentified(ctx, head, content)
}

func (r *reading) close() {
	for _, cleanup := range slices.Backward(r.cleanups) {
		cleanup()
	}
}

// unpack returns the first bytes of the entry and a reader of all of them, free of any compression.
func (r *reading) unpack(ctx context.Context) ([]byte, io.Reader, error) {
	content, err := r.open(ctx)
	if err != nil {
		return nil, nil, err
	}
	for range maxLayers + 1 {
		head, all, err := peek(content)
		if err != nil {
			return nil, nil, err
		}
		method, unpack := compression(head)
		if unpack == nil {
			return head, all, nil
		}
		unpacked := &unpacker{name: r.name, method: method}
		unpacked.ReadCloser, err = unpack(all)
		if err != nil {
			return nil, nil, unpacked.explain(err)
		}
		r.closeLater(unpacked)
		content, r.file = unpacked, nil
	}
	return nil, nil, r.errorf("%w", limit.Errorf("it is compressed more than %d times over", maxLayers))
}

// closeLater ignores the error, since nothing that is kept has been written.
func (r *reading) closeLater(c io.Closer) { r.cleanups = append(r.cleanups, func() { _ = c.Close() }) }

func (r *reading) errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", message.Printable(r.name), fmt.Errorf(format, args...))
}

// open returns the bytes of the entry.
func (r *reading) open(ctx context.Context) (io.Reader, error) {
	source := r.stream
	if r.info == nil && usage.IsNil(source) {
		return nil, r.errorf("the reader is nil")
	}
	if source == nil {
		file, err := openFile(ctx, r.path, r.isRegular())
		if err != nil {
			return nil, cannotOpen(r.path, err)
		}
		r.closeLater(file)
		source = file
		if r.isRegular() {
			r.file = file
		}
	}
	if r.file == nil && ctx.Done() != nil {
		source = &interruptible{ctx: ctx, source: source, buffer: make([]byte, 256<<10)}
	}
	r.progress.startFile(r.entry)
	return &metered{ctx: ctx, name: r.name, source: source, progress: r.progress}, nil
}

// peek returns the first bytes of content, and a reader of all of it.
func peek(content io.Reader) ([]byte, io.Reader, error) {
	head, err := io.ReadAll(io.LimitReader(content, headBytes))
	if len(head) < headBytes {
		return head, bytes.NewReader(head), err
	}
	return head, io.MultiReader(bytes.NewReader(head), content), err
}

// read visits the table in content, which is no longer compressed.
func (r *reading) read(ctx context.Context, head []byte, content io.Reader) error {
	table, err := r.openTable(ctx, head, content)
	if err != nil {
		return err
	}
	table.Notes = append(r.notes, table.Notes...)
	table.Content = r.content
	if table.FromList {
		table.Keys = map[string]string{"#records": r.hint.Records}
	}
	return r.visit(rows.WithConstants(table, r.partitions))
}

// openTable hands content to its format.
func (r *reading) openTable(ctx context.Context, head []byte, content io.Reader) (*rows.Table, error) {
	open := rows.Recognize(r.options.Formats, head)
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		open = func(name string, file *io.SectionReader) (*rows.Table, error) {
			return xlsx.Open(ctx, name, file, r.sheet, r.hint)
		}
	case r.sheet != "":
		return nil, r.errorf("only an xlsx workbook has sheets to pick with #")
	case open == nil:
		return r.openText(head, content)
	}
	file, err := r.random(ctx, content)
	if err != nil {
		return nil, err
	}
	return open(r.name, file)
}

func (r *reading) openText(head []byte, content io.Reader) (*rows.Table, error) {
	if advice := foreignFormat(head); advice != "" { // before decoding can spoil its signature
		return nil, r.errorf("%s", advice)
	}
	head, content, err := r.decode(head, content)
	if err != nil {
		return nil, err
	}
	switch advice := foreignFormat(head); {
	case advice != "":
		return nil, r.errorf("%s", advice)
	case isBinary(head):
		return nil, r.errorf("%w", errBinary)
	case jsonscan.Recognizes(head):
		return jsonscan.Open(r.name, chunk.NewReader(content), r.hint)
	}
	return csvscan.Open(r.name, chunk.NewReader(content), r.hint)
}

// random gives random access to content, none of which has been read.
func (r *reading) random(ctx context.Context, content io.Reader) (*io.SectionReader, error) {
	if r.file != nil {
		return io.NewSectionReader(&meteredAt{ctx, r.file, r.progress}, 0, r.info.Size()), nil
	}
	spool, err := os.CreateTemp("", "btrank-*")
	if err != nil {
		return nil, r.errorf("this format needs a temporary copy; set TMPDIR: %w", err)
	}
	// Where the system lets an open file lose its name, even a killed process leaves nothing behind.
	if os.Remove(spool.Name()) != nil {
		r.cleanups = append(r.cleanups, func() { _ = os.Remove(spool.Name()) })
	}
	r.closeLater(spool)
	size, err := io.Copy(spool, content)
	return io.NewSectionReader(spool, 0, size), err
}
