package view

import (
	"io"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
)

// Paragraph writes the document's method as one paragraph of plain text, with the warnings on its main section.
func Paragraph(w io.Writer, d *Document) error {
	var sentences []string
	for _, fact := range d.Method {
		if fact.Listed {
			fact.Text = fact.Name + ": " + strings.TrimSuffix(fact.Text, ".") + "."
		}
		sentences = append(sentences, fact.Text)
	}
	warnings := d.Warnings
	if len(d.Sections) > 0 {
		warnings = slices.Concat(warnings, d.Sections[0].Warnings)
	}
	for _, warning := range warnings {
		sentences = append(sentences, "Warning: "+strings.TrimSuffix(warning.Text, ".")+".")
	}
	_, err := io.WriteString(w, message.Printable(strings.Join(sentences, " "))+"\n")
	return err
}
