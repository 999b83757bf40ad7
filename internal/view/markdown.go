package view

import (
	"io"
	"strings"
	"unicode/utf8"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
)

// Markdown draws the document in GitHub's Markdown.
func Markdown(w io.Writer, d *Document) error {
	m := markdown{newPrinter(w)}
	m.block("# ", d.Title)
	for _, section := range d.Sections {
		m.block("## ", section.Heading)
		m.block("", section.Summary)
		for _, finding := range section.Findings {
			m.block("", finding)
		}
		for _, table := range section.printed() {
			m.block("### ", table.Caption)
			m.table(&table)
			m.block("", table.Note)
		}
		m.warnings(section.Warnings)
	}
	m.block("", d.Legend)
	m.block("", d.markLegend())
	m.warnings(d.Warnings)
	return m.flush()
}

type markdown struct{ *printer }

func (m markdown) block(marker, prose string) {
	prose = strings.TrimSpace(escapeMarkdown(prose))
	if prose == "" {
		return
	}
	// At the start of a line, these would begin a list or a rule.
	rest := strings.TrimLeft(prose, "0123456789")
	if prose[0] == '-' || prose[0] == '+' || strings.IndexAny(rest, ".)") == 0 {
		prose = strings.TrimSuffix(prose, rest) + `\` + rest
	}
	m.line(marker + prose)
	m.blank()
}

func (m markdown) warnings(warnings []Warning) {
	for _, warning := range warnings {
		m.block("> **Warning:** ", warning.Text)
	}
}

func (m markdown) table(table *Table) {
	if table.Rows() == 0 {
		m.block("", nothingListed)
		return
	}
	columns := table.printed()
	line := func(cell func(c Column) string) {
		m.line("| " + strings.Join(lists.Map(columns, cell), " | ") + " |")
	}
	for row := range table.Rows() {
		label, isBreak := table.Breaks[row]
		if isBreak || row == 0 { // Markdown has no row that spans, so each run is a table
			m.blank()
			m.block("", label)
			line(func(c Column) string { return escapeMarkdown(c.fullHeading()) })
			line(func(c Column) string { return c.alignment(":--", "--:") })
		}
		line(func(c Column) string { return markdownCell(&c, row) })
	}
	m.blank()
}

func markdownCell(c *Column, row int) string {
	text := escapeMarkdown(c.Cells[row])
	if address := c.Links[c.Cells[row]]; address != "" {
		return "[" + text + "](" + strings.ReplaceAll(address, "&", "&amp;") + ")"
	}
	return text
}

// escapeMarkdown keeps text from becoming emphasis, code, mathematics, HTML, a link or another cell.
func escapeMarkdown(s string) string {
	s = message.Printable(s)
	var out strings.Builder
	out.Grow(len(s))
	for i, r := range s {
		switch {
		case r == '<':
			out.WriteString("&lt;") // not every dialect reads \<
		case r == '&':
			out.WriteString("&amp;")
		case r < utf8.RuneSelf && strings.ContainsRune("\\`*_[]>|~$#@", r),
			r == ':' && i+1 < len(s) && s[i+1] != ' ', // an address or an emoji
			r == '.' && i >= 3 && strings.EqualFold(s[i-3:i], "www"):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
