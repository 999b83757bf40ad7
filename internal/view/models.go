package view

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/leaderboard/types"
)

// Models is what the user's own table says about the names in a document. Its lists have one length.
type Models struct {
	Names  []string `json:"names"`
	Links  []string `json:"links"` // where each name leads: an http or https address, or empty
	Fields []Field  `json:"fields"`

	rows map[string]int // by name
}

// Field is one column of [Models].
type Field struct {
	Name  string   `json:"name"`
	Texts []string `json:"texts"`
	// Numbers is nil unless most texts are numbers. The others are NaN.
	Numbers Numbers `json:"numbers,omitempty"`
}

// NewModels returns nil if there are no models. The field called url gives the links.
func NewModels(fields []string, models []types.Model) *Models {
	if len(models) == 0 {
		return nil
	}
	names := lists.Map(models, func(model types.Model) string { return model.Model })
	m := &Models{Names: names, Links: make([]string, len(names)), Fields: []Field{}, rows: map[string]int{}}
	for row, name := range names {
		m.rows[name] = row
	}
	for _, name := range fields {
		texts := lists.Map(models, func(model types.Model) string { return model.Fields[name] })
		switch {
		case cell.Fold(name) == "url":
			m.Links = lists.Map(texts, link)
		case slices.ContainsFunc(texts, func(text string) bool { return text != "" }):
			field := Field{Name: name, Texts: texts}
			if amounts := cell.ReadAmounts(texts); amounts != nil {
				field.Numbers = amounts.Values
			}
			m.Fields = append(m.Fields, field)
		}
	}
	return m
}

// link returns an http or https address in characters that mean nothing to Markdown, LaTeX or HTML but for
// & # % and _. It is empty for any other text.
func link(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return ""
	}
	var out strings.Builder
	for _, b := range []byte(address) {
		isAlphanumeric := b < utf8.RuneSelf && (unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b)))
		if isAlphanumeric || strings.IndexByte("-._/:?#&=%+,;@![]", b) >= 0 {
			out.WriteByte(b)
		} else {
			fmt.Fprintf(&out, "%%%02X", b)
		}
	}
	return out.String()
}

// Describe links the names of a table, and adds a column for each field. If width is not 0, it adds only
// those that fit a terminal so wide, and names the rest in the table's note.
func (m *Models) Describe(table *Table, width int) {
	table.Columns = slices.Clone(table.Columns)
	names := table.Find(Name)
	names.Links = map[string]string{}
	rows := slices.Repeat([]int{-1}, len(names.Cells))
	for i, name := range names.Cells {
		if row, ok := m.rows[name]; ok {
			rows[i], names.Links[name] = row, m.Links[row]
		}
	}

	var unshown []string
	for _, field := range m.Fields {
		column := Column{Role: Words, Heading: field.Name, Field: true, Minor: true}
		column.Cells, column.Keys = field.Texts, field.Numbers
		switch column = column.pick(rows); {
		case column.IsEmpty():
		case width > 0 && TableWidth(append(table.printed(), column)...) >= width: // a score may hang its mark
			unshown = append(unshown, field.Name)
		default:
			table.Columns = append(table.Columns, column)
		}
	}
	if len(unshown) > 0 {
		note := "There is no room for " + message.List(unshown) + ", which other formats show."
		table.Note = strings.TrimSpace(table.Note + " " + note)
	}
}
