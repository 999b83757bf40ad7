package view

import (
	"fmt"
	"slices"
	"strings"
)

// maxPlainRows bounds each table that a reader without scripts gets.
const maxPlainRows = 1000

// plainSection returns the first section and the warnings, for readers and crawlers that run no script.
func plainSection(d *Document) string {
	var out strings.Builder
	paragraph := func(class, text string) { fmt.Fprintf(&out, `<p class="%s">%s</p>`+"\n", class, escapeXML(text)) }
	section := &d.Sections[0]
	for _, finding := range section.Findings {
		paragraph("finding", finding)
	}
	for i, table := range section.Tables {
		table = table.Top(maxPlainRows)
		plainTable(&out, &table)
		note := table.Note
		if i == 0 {
			note += " " + d.Legend
		}
		if table.hasMarks() {
			note += " " + d.MarkLegend
		}
		paragraph("note", note)
	}
	for _, warning := range slices.Concat(section.Warnings, d.Warnings) {
		paragraph("warning", warning.Text)
	}
	return out.String()
}

func plainTable(out *strings.Builder, table *Table) {
	if table.Caption != "" {
		out.WriteString("<h2>" + escapeXML(table.Caption) + "</h2>\n")
	}
	columns := table.printed()
	line := func(tag string, markup func(Column) string) {
		out.WriteString("<tr>")
		for _, column := range columns {
			fmt.Fprintf(out, `<%s class="%s">%s</%[1]s>`, tag, column.Role, markup(column))
		}
		out.WriteString("</tr>\n")
	}
	out.WriteString(`<div class="card plain"><table class="rows">` + "\n")
	line("th", func(c Column) string { return escapeXML(c.fullHeading()) })
	for row := range table.Rows() {
		if label, ok := table.Breaks[row]; ok {
			fmt.Fprintf(out, `<tr class="break"><th colspan="%d">%s</th></tr>`+"\n", len(columns), escapeXML(label))
		}
		line("td", func(c Column) string { return plainCell(&c, row) })
	}
	out.WriteString("</table></div>\n")
}

func plainCell(c *Column, row int) string {
	text := escapeXML(c.Cells[row])
	if address := c.Links[c.Cells[row]]; address != "" {
		return `<a class="out" rel="noreferrer" href="` + escapeXML(address) + `">` + text + "</a>"
	}
	return text
}
