package view

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"
)

func TestTextIsWrittenBeforeTheNextLateTableIsMade(t *testing.T) {
	names := slices.Repeat([]string{strings.Repeat("x", 60)}, 4*bufferBytes/60)
	names[0] = "通"
	for format, draw := range map[string]func(io.Writer, *Document) error{
		"terminal": func(w io.Writer, d *Document) error { return Terminal(w, d, 0) },
		"markdown": Markdown,
		"latex":    func(w io.Writer, d *Document) error { return LaTeX(w, d, false) },
	} {
		var out bytes.Buffer
		written := 0
		section := Section{Heading: "Long", Late: func() []Table {
			written = out.Len()
			return []Table{NewTable("", Texts(Name, "Model", names))}
		}}
		if err := draw(&out, &Document{Sections: []Section{section, section}}); err != nil {
			t.Fatal(err)
		}
		if written < bufferBytes {
			t.Errorf("%s: only %d bytes were out when the second table was made", format, written)
		}
		text := out.String()
		if got, want := strings.Count(text, names[1]), 2*(len(names)-1); got != want {
			t.Errorf("%s: %d names, want %d", format, got, want)
		}
		if format == "latex" && strings.Count(text, characterMacro) != 1 {
			t.Error("the macro is not defined exactly once")
		}
	}
}
