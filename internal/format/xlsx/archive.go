package xlsx

import (
	"archive/zip"
	"bufio"
	"context"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"path"
	"strings"

	"github.com/btrank/btrank/internal/format/chunk"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
)

// Real sheets shrink about tenfold when zipped. A part is refused if it is large and shrinks far more.
const (
	largePart     = 64 << 20
	maxExpansion  = 200
	maxHeldInPart = 1 << 30 // bytes of a part that is held in memory, as the shared strings are
)

// archive is the parts of a workbook, by their names in lower case.
type archive map[string]*zip.File

// isJoined reports whether more stands before the last archive in file, which package zip would pass over.
// The record that ends an archive gives the place of its directory as counted from its own start.
func isJoined(file *io.SectionReader) bool {
	const zip64Records = 56 + 20 // may stand between the directory and that record
	var end [22]byte
	at := file.Size() - int64(len(end))
	if n, _ := file.ReadAt(end[:], at); n < len(end) || string(end[:4]) != "PK\x05\x06" {
		return false
	}
	size, offset := binary.LittleEndian.Uint32(end[12:]), binary.LittleEndian.Uint32(end[16:])
	return offset != math.MaxUint32 && at > int64(offset)+int64(size)+zip64Records
}

// part is a stream of XML tokens that is known to be whole once it has given [io.EOF].
type part struct {
	ctx     context.Context
	name    string
	source  io.ReadCloser
	decoder *xml.Decoder
	depth   int
	started bool // an element has been seen
	unread  int  // how many more bytes the token in hand may take
}

func (a archive) open(ctx context.Context, name string) (*part, error) {
	file := a[strings.ToLower(name)]
	if file == nil {
		return nil, fmt.Errorf("the workbook is damaged: it lacks %s", message.Quote(name))
	}
	if size := file.UncompressedSize64; size > largePart && size/maxExpansion > file.CompressedSize64 {
		return nil, limit.Errorf("%s unzips to more than %d times its size; save the sheet as CSV",
			message.Quote(name), maxExpansion)
	}
	source, err := file.Open()
	if err != nil {
		return nil, damaged(name, err)
	}
	p := &part{ctx: ctx, name: name, source: source}
	p.decoder = xml.NewDecoder(bufio.NewReaderSize(p, 32<<10))
	return p, nil
}

func damaged(name string, err error) error {
	return fmt.Errorf("the workbook is damaged or cut short: %s: %w", message.Quote(name), err)
}

// Read feeds the decoder, which would otherwise hold a token of any size.
func (p *part) Read(buffer []byte) (int, error) {
	if p.unread < 0 {
		return 0, chunk.ErrTooLong
	}
	if err := p.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := p.source.Read(buffer)
	p.unread -= n
	return n, err
}

func (p *part) close() { _ = p.source.Close() } // it was only read

// next returns the next token, or [io.EOF] after the zip checksum has been verified.
func (p *part) next() (xml.Token, error) {
	p.unread = limit.RecordBytes
	token, err := p.decoder.RawToken()
	switch token.(type) {
	case xml.StartElement:
		p.started = true
		p.depth++
		if p.depth > limit.Nesting {
			return nil, limit.Errorf("XML may nest %s levels", message.Integer(limit.Nesting))
		}
	case xml.EndElement:
		p.depth--
	}
	switch ended := err == io.EOF; { //nolint:errorlint // the decoder's own
	case ended && (p.depth != 0 || !p.started):
		return nil, damaged(p.name, io.ErrUnexpectedEOF)
	case err == nil, ended, errors.Is(err, limit.Err), p.ctx.Err() != nil:
		return token, err
	}
	return nil, damaged(p.name, err)
}

// content returns the text of the element that has just started. If rich is set, it takes only that of
// the t elements inside, without the phonetic guides that Japanese text carries.
func (p *part) content(rich bool) (string, error) {
	var out strings.Builder
	guide, inText := 0, !rich
	for depth := p.depth; p.depth >= depth; {
		token, err := p.next()
		if err != nil {
			return "", err
		}
		switch t := token.(type) {
		case xml.StartElement:
			if t.Name.Local == "rPh" {
				guide = p.depth
			}
			inText = !rich || t.Name.Local == "t" && guide == 0
		case xml.EndElement:
			inText = !rich
			if p.depth < guide {
				guide = 0
			}
		case xml.CharData:
			if inText {
				out.Write(t)
			}
			if out.Len() > limit.RecordBytes {
				return "", chunk.ErrTooLong
			}
		}
	}
	return out.String(), nil
}

// visitor is told of an element that has just started, and of the name of the element around it.
type visitor func(p *part, parent string, e xml.StartElement) error

// load is [archive.each] for a part whose content is kept in memory.
func (a archive) load(ctx context.Context, name string, visit visitor) error {
	if file := a[strings.ToLower(name)]; file != nil && file.UncompressedSize64 > maxHeldInPart {
		return limit.Errorf("%s unzips to more than %d MB; save the sheet as CSV",
			message.Quote(name), maxHeldInPart>>20)
	}
	return a.each(ctx, name, visit)
}

// each calls visit on every element of a part.
func (a archive) each(ctx context.Context, name string, visit visitor) error {
	p, err := a.open(ctx, name)
	if err != nil {
		return err
	}
	defer p.close()
	open := []string{""}
	for {
		token, err := p.next()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a part cut short
			return nil
		} else if err != nil {
			return err
		}
		if e, ok := token.(xml.StartElement); ok {
			open = append(open[:min(len(open), max(p.depth, 1))], e.Name.Local)
			if err := visit(p, open[len(open)-2], e); err != nil {
				return err
			}
		}
	}
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// link is a reference from one part to another.
type link struct{ kind, target string }

// links returns the references of a part by their ids, or those of the whole package if name is empty.
func (a archive) links(ctx context.Context, name string) (map[string]link, error) {
	folder, base := path.Split(name)
	found := map[string]link{}
	err := a.load(ctx, folder+"_rels/"+base+".rels", func(_ *part, _ string, e xml.StartElement) error {
		if e.Name.Local == "Relationship" {
			target, absolute := strings.CutPrefix(attribute(e, "Target"), "/")
			if !absolute {
				target = path.Join(folder, target)
			}
			found[attribute(e, "Id")] = link{path.Base(attribute(e, "Type")), target}
		}
		return nil
	})
	return found, err
}
