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
	formats  []Format
	encoding string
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

// read hands content, which is no longer compressed, to its format.
func (r *reading) read(ctx context.Context, head []byte, content io.Reader) error {
	if bytes.HasPrefix(head, []byte("PK\x03\x04")) {
		file, err := r.random(ctx, content)
		if err != nil {
			return err
		}
		return r.deliver(xlsx.Open(ctx, r.name, file, r.sheet, r.hint))
	}
	if r.sheet != "" {
		return r.errorf("only an xlsx workbook has sheets to pick with #")
	}
	for _, format := range r.formats {
		if rows.Recognizes(format, head) {
			return r.readFormat(ctx, format, content)
		}
	}

	if advice := foreignFormat(head); advice != "" { // before decoding can spoil its signature
		return r.errorf("%s", advice)
	}
	head, content, err := r.decode(head, content)
	if err != nil {
		return err
	}
	if advice := foreignFormat(head); advice != "" {
		return r.errorf("%s", advice)
	}
	if isBinary(head) {
		return r.errorf("%w", errBinary)
	}
	if jsonscan.Recognizes(head) {
		return r.deliver(jsonscan.Open(r.name, chunk.NewReader(content), r.hint))
	}
	return r.deliver(csvscan.Open(r.name, chunk.NewReader(content), r.hint))
}

func (r *reading) readFormat(ctx context.Context, format Format, content io.Reader) error {
	random := func() (*io.SectionReader, error) { return r.random(ctx, content) }
	input := rows.Input{Name: r.name, Stream: content, Random: random}
	err := rows.Open(ctx, format, input, func(table *rows.Table) error { return r.deliver(table, nil) })
	if err == nil && r.file == nil {
		// A format may stop at its own end mark, short of the checksum of the compression around it.
		_, err = io.Copy(io.Discard, content)
	}
	return err
}

func (r *reading) deliver(table *rows.Table, err error) error {
	if err != nil {
		return err
	}
	table.Notes, r.notes = append(r.notes, table.Notes...), nil
	table.Content = r.content
	if table.FromList {
		table.Keys = map[string]string{"#records": r.hint.Records}
	}
	return r.visit(rows.WithConstants(table, r.partitions))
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
