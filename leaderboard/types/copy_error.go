package types

import (
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
)

// CopyError reports two files of one read that hold the same votes: one is a copy of the other, compressed or not,
// or Parquet counts remember having been made from it.
type CopyError struct {
	Original, Copy string
	// Retry says that Original is a counts file that already holds all the other files of the read.
	Retry bool
}

func (e *CopyError) Error() string { return option.Text(e.Template()).String() }

// Template returns the message with its options marked, for a program that calls them by other names.
func (e *CopyError) Template() string {
	return string(option.Textf("%s repeats votes that are in %s, which would count them twice; "+
		"leave one out or, if they are other votes that only look the same, use {Unique none}",
		message.Printable(e.Copy), message.Printable(e.Original)))
}
