package view

import (
	"bytes"
	"fmt"
	"html"
	"strconv"
	"strings"

	"github.com/olekukonko/tablewriter/pkg/twwidth"

	"github.com/btrank/btrank/internal/message"
)

// A plot has its own white ground, so that it reads the same on a dark page and in print.
const (
	ink    = "#1b2330"
	muted  = "#5a6577"
	faint  = "#e3e7ed"
	stripe = "#f5f7fa"
	accent = "#1f63b5"
	band   = "#b3cdee"

	fontSize      = 13.0
	smallSize     = 11.5
	maxLabelWidth = 340.0 // pixels; a longer name is cut, and whole in its tooltip
)

// canvas collects the elements of a picture, whose size is known only at the end.
type canvas struct {
	Paper
	body                  bytes.Buffer
	width, height, margin float64
	description           []string // the footnotes of a bare figure
}

// font is how a piece of text is set.
type font struct {
	size   float64
	color  string
	anchor string // "middle" or "end"; empty for the start
	bold   bool
	angle  int
}

// The fonts of names and of notes.
var (
	plain = font{size: fontSize, color: ink}
	small = font{size: smallSize, color: muted}
)

// anchored returns the font, set with its "middle" or its "end" at the given place.
func (f font) anchored(anchor string) font {
	f.anchor = anchor
	return f
}

func pixels(x float64) string {
	return strings.TrimSuffix(strconv.FormatFloat(x, 'f', 1, 64), ".0")
}

func escapeXML(s string) string { return html.EscapeString(message.Printable(s)) }

// textWidth estimates the width of text in a font like Arial, erring on the wide side.
func textWidth(s string, size float64) float64 {
	ems := 0.0
	for _, r := range message.Printable(s) {
		ems += runeEms(r)
	}
	return ems * size
}

func runeEms(r rune) float64 {
	switch {
	case r > 0x2e7f && twwidth.Width(string(r)) > 1, strings.ContainsRune("mwMW@%", r):
		return 1
	case strings.ContainsRune(" .,:;'|!()[]-·fijlrtI", r):
		return 0.34
	case r >= 'A' && r <= 'Z' || r > '~':
		return 0.72
	}
	return 0.58
}

// shorten cuts a label to a width, which includes the ellipsis.
func shorten(s string, size, width float64) string {
	s = message.Printable(s)
	if textWidth(s, size) <= width+0.01 {
		return s
	}
	used := size
	for i, r := range s {
		used += runeEms(r) * size
		if used > width {
			return s[:i] + "…"
		}
	}
	return s
}

// widest returns the room that labels need.
func widest(labels []string, size float64) float64 {
	width := 0.0
	for _, label := range labels {
		width = max(width, textWidth(label, size))
	}
	return min(width, maxLabelWidth)
}

// text writes s with its middle at the height y.
func (c *canvas) text(x, y float64, s string, f font) { c.titledText(x, y, s, "", f) }

// label writes a name, cut to a width.
func (c *canvas) label(x, y float64, name string, width float64, f font) {
	if short := shorten(name, f.size, width); short != message.Printable(name) {
		c.titledText(x, y, short, name, f)
	} else {
		c.text(x, y, name, f)
	}
}

func (c *canvas) titledText(x, y float64, s, title string, f font) {
	if s == "" {
		return
	}
	at, baseline := pixels(x), pixels(y+0.35*f.size)
	fmt.Fprintf(&c.body, `<text x="%s" y="%s" font-size="%s" fill="%s"`, at, baseline, pixels(f.size), f.color)
	if f.anchor != "" {
		fmt.Fprintf(&c.body, ` text-anchor="%s"`, f.anchor)
	}
	if f.bold {
		c.body.WriteString(` font-weight="bold"`)
	}
	if f.angle != 0 {
		fmt.Fprintf(&c.body, ` transform="rotate(%d %s %s)"`, f.angle, at, baseline)
	}
	c.body.WriteString(">" + escapeXML(s) + tooltip(title) + "</text>\n")
}

func tooltip(title string) string {
	if title == "" {
		return ""
	}
	return "<title>" + escapeXML(title) + "</title>"
}

func (c *canvas) rect(x, y, width, height float64, color, title string) {
	fmt.Fprintf(&c.body, `<rect x="%s" y="%s" width="%s" height="%s" rx="3" fill="%s">%s</rect>`+"\n",
		pixels(x), pixels(y), pixels(width), pixels(height), color, tooltip(title))
}

func (c *canvas) gridLine(x1, y1, x2, y2 float64) {
	const element = `<line x1="%s" y1="%s" x2="%s" y2="%s" stroke="%s" stroke-width="1" stroke-linecap="round"/>` + "\n"
	fmt.Fprintf(&c.body, element, pixels(x1), pixels(y1), pixels(x2), pixels(y2), faint)
}

// paragraph adds text at the bottom, wrapped to the picture's width.
func (c *canvas) paragraph(prose string, f font) {
	const stretch = 1.08 // for bold type, or a wider font than ours
	room := c.room(max(c.width, 480)-2*c.margin) / stretch
	line, used := "", 0.0
	flush := func() {
		c.widen(min(used, room) * stretch)
		c.label(c.margin, c.height+0.75*f.size, line, room, f)
		c.height += 1.5 * f.size
	}
	for _, word := range strings.Fields(message.Printable(prose)) {
		width := textWidth(" "+word, f.size)
		if line != "" && used+width > room {
			flush()
			line, used = "", 0
		}
		line, used = strings.TrimPrefix(line+" "+word, " "), used+width
	}
	if line != "" {
		flush()
	}
}

func (c *canvas) heading(title, subtitle string, findings ...string) {
	if c.Bare {
		return
	}
	c.height -= 4
	c.paragraph(title, font{size: 18, color: ink, bold: true})
	c.paragraph(subtitle, font{size: fontSize, color: muted})
	c.height += 12
	for _, finding := range findings {
		c.paragraph(finding, plain)
		c.height += 8
	}
}

// footnotes adds notes, and the warnings, which must travel with the numbers.
func (c *canvas) footnotes(notes []string, warnings []Warning) {
	const maxWarnings = 6
	for _, warning := range warnings[:min(len(warnings), maxWarnings)] {
		notes = append(notes, "Warning: "+warning.Text)
	}
	if more := len(warnings) - maxWarnings; more > 0 {
		notes = append(notes, "The table and the JSON list "+message.Count(more, "more warning")+".")
	}
	if c.Bare {
		c.description = notes
		return
	}
	for _, note := range notes {
		c.paragraph(note, small)
	}
}

func (c *canvas) finish(out *bytes.Buffer, title string) {
	height := c.height + c.margin - 6
	outerWidth, outerHeight := pixels(c.width), pixels(height)
	if c.isFixed() {
		outerWidth = c.Width.String()
		outerHeight = strconv.FormatFloat(c.Width.size*height/c.width, 'f', 3, 64) + c.Width.unit
	}
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" viewBox="0 0 %s %s"`+
		` role="img" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif">`+"\n",
		outerWidth, outerHeight, pixels(c.width), pixels(height))
	out.WriteString(tooltip(title) + "\n")
	if description := strings.Fields(strings.Join(c.description, " ")); len(description) > 0 {
		out.WriteString("<desc>" + escapeXML(strings.Join(description, " ")) + "</desc>\n")
	}
	fmt.Fprintf(out, `<rect width="%s" height="%s" fill="#fff"/>`+"\n", pixels(c.width), pixels(height))
	out.Write(c.body.Bytes())
	out.WriteString("</svg>\n")
}
