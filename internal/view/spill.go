package view

import (
	"bytes"
	"io"
)

const (
	spillBytes = 1 << 20 // how much text a format gathers before it writes some
	tailBytes  = 16      // how far a format may look back at its text, to space it
)

// spill writes all but the tail of a text, if it has grown long.
func spill(w io.Writer, text *bytes.Buffer) error {
	if text.Len() < spillBytes {
		return nil
	}
	_, err := w.Write(text.Next(text.Len() - tailBytes))
	return err
}
