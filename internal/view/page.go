package view

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	_ "embed" // for the page's files
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageCSS string
	//go:embed page/elements.js
	elementsJS string
	//go:embed page/bars.js
	barsJS string
	//go:embed page/table.js
	tableJS string
	//go:embed page/heatmap.js
	heatmapJS string
	//go:embed page/timeline.js
	timelineJS string
	//go:embed page/timeline.css
	timelineCSS string
	//go:embed page/page.js
	pageJS string
)

const pagePolicy = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src %s; script-src %s"

// mostPlainRows bounds the table that a reader without scripts gets.
const mostPlainRows = 1000

// pageData is what the page's script draws. It builds elements only for the rows in sight,
// so that a page of 20,000 models stays responsive.
type pageData struct {
	Sections   []Section `json:"sections"`
	Legend     string    `json:"legend"`
	MarkLegend string    `json:"markLegend"`
	Warnings   []string  `json:"warnings,omitempty"`
	Beside     *Table    `json:"beside,omitempty"`
	Heatmaps   []Heatmap `json:"heatmaps,omitempty"`
	Models     *Models   `json:"models,omitempty"`
	Timeline   *Timeline `json:"timeline,omitempty"`
}

// Page draws the document as one HTML file, which offers the saved JSON for download.
// Its policy lets it run its own script and style, and fetch nothing.
func Page(out *bytes.Buffer, d *Document, saved []byte) error {
	data := pageData{
		Sections: slices.Clone(d.Sections), Legend: d.Legend, MarkLegend: d.MarkLegend, Warnings: d.Warnings,
		Beside: d.Beside, Heatmaps: d.Heatmaps, Models: d.Models, Timeline: d.Timeline,
	}
	for i := range data.Sections {
		section := &data.Sections[i]
		section.Tables = slices.DeleteFunc(slices.Clone(section.Tables), func(t Table) bool { return t.PrintOnly })
	}
	encoded, err := json.Marshal(data) // escapes "<", so no name can end the script element
	if err != nil {
		return err
	}
	// A browser hashes these with plain line ends, whatever a checkout made of them.
	style := strings.ReplaceAll(pageCSS+timelineCSS, "\r\n", "\n")
	script := `"use strict";` + "\n" + elementsJS + barsJS + tableJS + heatmapJS + timelineJS + pageJS
	script = strings.ReplaceAll(script, "\r\n", "\n")

	var method strings.Builder
	for _, fact := range d.Method {
		fmt.Fprintf(&method, "<dt>%s</dt><dd>%s</dd>\n", escapeXML(fact.Name), escapeXML(fact.Text))
	}

	// html/template would make the linker keep every method in the program, for nine plain slots.
	// A Replacer never reads what it has put in, so users' text cannot name a slot.
	_, err = strings.NewReplacer(
		"%%policy%%", fmt.Sprintf(pagePolicy, hashSource(style), hashSource(script)),
		"%%title%%", escapeXML(d.heading()),
		"%%summary%%", escapeXML(d.Summary),
		"%%style%%", style,
		"%%plain%%", plainSection(d),
		"%%method%%", method.String(),
		"%%data%%", string(encoded),
		"%%result%%", pack(saved),
		"%%script%%", script,
	).WriteString(out, pageHTML)
	return err
}

// pack returns the saved result as gzip in base64. As it is, it would be most of the page.
func pack(saved []byte) string {
	// The level is valid and the writer is memory, so nothing here fails.
	var packed bytes.Buffer
	compressor, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = compressor.Write(saved)
	_ = compressor.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func hashSource(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// plainSection returns the first table and its warnings, for readers and crawlers that run no script.
func plainSection(d *Document) string {
	var out strings.Builder
	for _, finding := range d.Sections[0].Findings {
		out.WriteString(`<p class="finding">` + escapeXML(finding) + "</p>\n")
	}
	table := d.Sections[0].Tables[0].Top(mostPlainRows)
	columns := table.printed()
	line := func(tag string, cell func(*Column) string) {
		out.WriteString("<tr>")
		for _, column := range columns {
			fmt.Fprintf(&out, `<%s class="%s">%s</%[1]s>`, tag, column.Role, escapeXML(cell(&column)))
		}
		out.WriteString("</tr>\n")
	}
	out.WriteString(`<div class="card scroll"><table class="rows">` + "\n")
	line("th", (*Column).fullHeading)
	for row := range table.Rows() {
		if label, ok := table.Breaks[row]; ok {
			fmt.Fprintf(&out, `<tr class="break"><th colspan="%d">%s</th></tr>`+"\n", len(columns), escapeXML(label))
		}
		line("td", func(c *Column) string { return c.Cells[row] })
	}
	note := table.Note + " " + d.Legend
	if table.hasMarks() {
		note += " " + d.MarkLegend
	}
	out.WriteString("</table></div>\n" + `<p class="note">` + escapeXML(note) + "</p>\n")
	for _, warning := range slices.Concat(d.Sections[0].Warnings, d.Warnings) {
		out.WriteString(`<p class="warning">` + escapeXML(warning) + "</p>\n")
	}
	return out.String()
}
