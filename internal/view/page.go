package view

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/btrank/btrank/internal/lists"
)

//go:embed page
var pageFiles embed.FS

// The page's files, in the order in which they are joined: each may build on those before it.
var (
	pageStyles  = []string{"page.css", "controls.css", "table.css", "grid.css", "timeline.css", "profile.css"}
	pageScripts = []string{
		"elements.js", "data.js", "address.js", "search.js", // what every part uses
		"bars.js", "sort.js", "table.js", "grid.js", "heatmap.js", "plot.js", "timeline.js", "scatter.js", // drawings
		"pair.js", "matrix.js", "frontier.js", "history.js", "warnings.js", // parts of views
		"chooser.js", "picker.js", "filter.js", // controls
		"board.js", "profile.js", "model.js", "versus.js", "page.js", // views
	}
)

// joinFiles gives plain line ends, which are what a browser hashes, whatever a checkout made of them.
func joinFiles(names ...string) string {
	var joined strings.Builder
	for _, name := range names {
		content, _ := pageFiles.ReadFile("page/" + name) // a test checks that the lists match the folder
		joined.Write(content)
	}
	return strings.ReplaceAll(joined.String(), "\r\n", "\n")
}

const pagePolicy = "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src %s; script-src %s"

// Page draws the document as one HTML file, which offers the JSON that save writes for download.
// Its policy lets it run its own script and style, and fetch nothing.
func Page(w io.Writer, d *Document, save func(io.Writer) error) error {
	saved, err := pack(save)
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(d) // escapes "<", so no name can end the script element
	if err != nil {
		return err
	}
	style := joinFiles(pageStyles...)
	script := `"use strict";` + "\n" + joinFiles(pageScripts...)

	var method strings.Builder
	for _, fact := range d.Method {
		fmt.Fprintf(&method, "<dt>%s</dt><dd>%s</dd>\n", escapeXML(fact.Name), escapeXML(fact.Text))
	}

	// html/template would make the linker keep every method in the program, for a few plain slots.
	// A Replacer never reads what it has put in, so users' text cannot name a slot.
	_, err = strings.NewReplacer(
		"%%policy%%", fmt.Sprintf(pagePolicy, hashSource(style), hashSource(script)),
		"%%title%%", escapeXML(d.heading()),
		"%%summary%%", escapeXML(d.Summary),
		"%%links%%", navigation(d.Links),
		"%%style%%", style,
		"%%plain%%", plainSection(d),
		"%%method%%", method.String(),
		"%%data%%", string(encoded),
		"%%result%%", saved,
		"%%script%%", script,
	).WriteString(w, joinFiles("page.html"))
	return err
}

// Link leads from the page to another.
type Link struct{ Text, URL string }

func navigation(links []Link) string {
	if len(links) == 0 {
		return ""
	}
	anchors := lists.Map(links, func(l Link) string {
		return `<a href="` + escapeXML(l.URL) + `">` + escapeXML(l.Text) + "</a>"
	})
	return "<nav><p>" + strings.Join(anchors, " · ") + "</p></nav>\n"
}

// pack returns the saved result as gzip in base64. As it is, it would be most of the page.
func pack(save func(io.Writer) error) (string, error) {
	// The level is valid and the writer is memory, so only save can fail.
	var packed bytes.Buffer
	compressor, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	err := save(compressor)
	_ = compressor.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes()), err
}

func hashSource(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
