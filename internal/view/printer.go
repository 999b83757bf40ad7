package view

import (
	"bufio"
	"cmp"
	"io"
)

// printer writes lines, with at most one blank line between two and none at either end.
type printer struct {
	out               *bufio.Writer
	started, wantsGap bool
	err               error // the first
}

func newPrinter(w io.Writer) *printer { return &printer{out: bufio.NewWriterSize(w, bufferBytes)} }

// bufferBytes is how much text a format gathers before it writes some.
const bufferBytes = 1 << 16

func (p *printer) blank() { p.wantsGap = p.started }

func (p *printer) line(text string) {
	if p.wantsGap {
		text = "\n" + text
	}
	_, err := p.out.WriteString(text + "\n")
	p.started, p.wantsGap, p.err = true, false, cmp.Or(p.err, err)
}

func (p *printer) flush() error { return cmp.Or(p.err, p.out.Flush()) }
