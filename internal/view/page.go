package view

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	_ "embed" // for the page's files
	"encoding/base64"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/message"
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
	//go:embed page/page.js
	pageJS string
)

// mostPlainRows bounds the table that a reader without scripts gets.
const mostPlainRows = 1000

// pageData is what the page's script draws. It builds elements only for the rows in sight,
// so that a page of 20,000 models stays responsive.
type pageData struct {
	Sections []Section `json:"sections"`
	Legend   string    `json:"legend"`
	Warnings []string  `json:"warnings,omitempty"`
	Beside   *Table    `json:"beside,omitempty"`
	Heatmaps []Heatmap `json:"heatmaps,omitempty"`
}

// Page draws the document as one HTML file, which offers the saved JSON for download.
// Its policy lets it run its own script and style, and fetch nothing.
func Page(out *bytes.Buffer, d *Document, saved []byte) error {
	data := pageData{Sections: slices.Clone(d.Sections), Legend: d.Legend, Warnings: d.Warnings, Beside: d.Beside, Heatmaps: d.Heatmaps}
	for i := range data.Sections {
		section := &data.Sections[i]
		section.Tables = slices.DeleteFunc(slices.Clone(section.Tables), func(t Table) bool { return t.PrintOnly })
	}
	encoded, err := json.Marshal(data) // escapes "<", so no name can end the script element
	if err != nil {
		return err
	}
	// A browser hashes these with plain line ends, whatever a checkout made of them.
	style := strings.ReplaceAll(pageCSS, "\r\n", "\n")
	script := strings.ReplaceAll(`"use strict";`+"\n"+elementsJS+barsJS+tableJS+heatmapJS+pageJS, "\r\n", "\n")

	// html/template would make the linker keep every method in the program, for ten plain slots.
	for i, part := range strings.Split(pageHTML, "%%") {
		if i%2 == 0 {
			out.WriteString(part)
			continue
		}
		switch part {
		case "policy":
			out.WriteString("default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; " +
				"style-src " + hashSource(style) + "; script-src " + hashSource(script))
		case "title":
			out.WriteString(escapeXML(d.heading()))
		case "summary":
			out.WriteString(escapeXML(d.Summary))
		case "style":
			out.WriteString(style)
		case "plain":
			plainSection(out, d)
		case "method":
			for _, fact := range d.Method {
				out.WriteString("<dt>" + escapeXML(fact.Name) + "</dt><dd>" + escapeXML(fact.Text) + "</dd>\n")
			}
		case "data":
			out.Write(encoded)
		case "result":
			if err := pack(out, saved); err != nil {
				return err
			}
		case "script":
			out.WriteString(script)
		}
	}
	return nil
}

// pack writes the saved result as gzip in base64. As it is, it would be most of the page.
func pack(out *bytes.Buffer, saved []byte) error {
	encoder := base64.NewEncoder(base64.StdEncoding, out)
	compressor, err := gzip.NewWriterLevel(encoder, gzip.BestSpeed)
	if err != nil {
		return err
	}
	_, err = compressor.Write(saved)
	return errors.Join(err, compressor.Close(), encoder.Close())
}

func hashSource(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// plainSection writes the first table and its warnings, for readers and crawlers that run no script.
func plainSection(out *bytes.Buffer, d *Document) {
	table := d.Sections[0].Tables[0].Top(mostPlainRows)
	columns := table.printed()
	line := func(tag string, cell func(*Column) string) {
		out.WriteString("<tr>")
		for i := range columns {
			out.WriteString("<" + tag + ` class="` + string(columns[i].Role) + `">` + escapeXML(cell(&columns[i])) + "</" + tag + ">")
		}
		out.WriteString("</tr>\n")
	}
	out.WriteString(`<div class="card scroll"><table class="rows">` + "\n")
	line("th", (*Column).fullHeading)
	labels := table.breakLabels()
	for row := range table.Rows() {
		if label, ok := labels[row]; ok {
			out.WriteString(`<tr class="break"><th colspan="` + message.Integer(len(columns)) + `">` + escapeXML(label) + "</th></tr>\n")
		}
		line("td", func(c *Column) string { return c.Cells[row] })
	}
	out.WriteString("</table></div>\n" + `<p class="note">` + escapeXML(table.Note+" "+d.Legend) + "</p>\n")
	for _, warning := range slices.Concat(d.Sections[0].Warnings, d.Warnings) {
		out.WriteString(`<p class="warning">` + escapeXML(warning) + "</p>\n")
	}
}
