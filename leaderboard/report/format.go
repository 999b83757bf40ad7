package report

import (
	"path/filepath"
	"slices"
	"strings"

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
)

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

func formatNamed(name string) (Format, bool) {
	switch name = strings.ToLower(name); name {
	case "txt":
		return FormatTable, true
	case "md":
		return FormatMarkdown, true
	case "htm":
		return FormatHTML, true
	case "tex":
		return FormatLaTeX, true
	}
	if slices.Contains(formats(), Format(name)) {
		return Format(name), true
	}
	return "", false
}

func formats() []Format {
	return []Format{FormatTable, FormatJSON, FormatCSV, FormatMarkdown, FormatHTML, FormatSVG, FormatLaTeX}
}

func unknownFormat(name string) error {
	return usage.Errorf("--format %s: choose %s", message.Quote(name), either(formats()))
}

// either lists choices for a sentence: "a, b or c".
func either[S ~string](choices []S) string {
	list := string(choices[0])
	for i, choice := range choices[1:] {
		if i == len(choices)-2 {
			list += " or " + string(choice)
		} else {
			list += ", " + string(choice)
		}
	}
	return list
}
