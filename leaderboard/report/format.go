package report

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/usage"
)

// Format is a way of writing a [Document].
type Format string

// The formats.
const (
	FormatTable    Format = "table"    // aligned text for a terminal
	FormatJSON     Format = "json"     // the whole result, which [Read] opens again
	FormatCSV      Format = "csv"      // the table of [Document.Table]
	FormatMarkdown Format = "markdown" // tables in GitHub's dialect
	FormatHTML     Format = "html"     // one page that fetches nothing
	FormatSVG      Format = "svg"      // the plot that [Options.Plot] names
	FormatLaTeX    Format = "latex"    // booktabs tables, to be read with \input
	FormatMethod   Format = "method"   // a paragraph for a paper, on how the numbers were made
)

var formats = []Format{
	FormatTable, FormatJSON, FormatCSV, FormatMarkdown, FormatHTML, FormatSVG, FormatLaTeX, FormatMethod,
}

// isGraphic reports whether the format shows heatmaps and matrices, which are costly to work out.
func (f Format) isGraphic() bool { return f == FormatHTML || f == FormatSVG }

// ParseFormat returns the format of a name such as "markdown", or of its extension, "md".
func ParseFormat(name string) (Format, error) {
	if format, ok := formatNamed(name); ok {
		return format, nil
	}
	return "", unknownFormat(name)
}

// FormatOfPath returns the format that the extension of a path implies, if it implies one.
func FormatOfPath(path string) (Format, bool) {
	return formatNamed(strings.TrimPrefix(filepath.Ext(path), "."))
}

// extensions holds those that differ from the name of their format.
var extensions = map[string]Format{"txt": FormatTable, "md": FormatMarkdown, "htm": FormatHTML, "tex": FormatLaTeX}

func formatNamed(name string) (Format, bool) {
	name = strings.ToLower(name)
	if slices.Contains(formats, Format(name)) {
		return Format(name), true
	}
	format, ok := extensions[name]
	return format, ok
}

func unknownFormat(name string) error {
	return usage.Errorf("{Format} %s: choose %s", message.Quote(name), either(formats))
}

// either lists choices for a sentence: "a, b or c".
func either[S ~string](choices []S) string {
	words := lists.Map(choices, func(choice S) string { return string(choice) })
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
