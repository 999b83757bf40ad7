package view

import (
	"bufio"
	"bytes"
	"fmt"
	"html"
	"io"
	"strconv"
	"strings"

	"github.com/btrank/btrank/internal/message"
)

// A plot has its own white ground, so that it reads the same on a dark page and in print.
const (
	ink    = "#1b2330"
	muted  = "#5a6577"
	faint  = "#e3e7ed"
	stripe = "#f5f7fa"
	accent = "#1f63b5"
	shade  = "#b3cdee"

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

func pixels(x float64) string {
	return strings.TrimSuffix(strconv.FormatFloat(x, 'f', 1, 64), ".0")
}

func escapeXML(s string) string { return html.EscapeString(message.Printable(s)) }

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

// write puts the elements in a picture of the size that they came to.
func (c *canvas) write(w io.Writer, title string) error {
	height := c.height + c.margin - 6
	outerWidth, outerHeight := pixels(c.width), pixels(height)
	if c.isFixed() {
		outerWidth = c.Width.String()
		outerHeight = strconv.FormatFloat(c.Width.size*height/c.width, 'f', 3, 64) + c.Width.unit
	}
	out := bufio.NewWriter(w) // Flush returns its first error
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" viewBox="0 0 %s %s"`+
		` role="img" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif">`+"\n",
		outerWidth, outerHeight, pixels(c.width), pixels(height))
	fmt.Fprintln(out, tooltip(title))
	if description := strings.Fields(strings.Join(c.description, " ")); len(description) > 0 {
		fmt.Fprintf(out, "<desc>%s</desc>\n", escapeXML(strings.Join(description, " ")))
	}
	fmt.Fprintf(out, `<rect width="%s" height="%s" fill="#fff"/>`+"\n", pixels(c.width), pixels(height))
	fmt.Fprintf(out, "%s</svg>\n", c.body.Bytes())
	return out.Flush()
}

func xy(x, y float64) string { return pixels(x) + "," + pixels(y) }

func (c *canvas) polyline(points []string, color string, width float64, dashes string) {
	fmt.Fprintf(&c.body, `<polyline points="%s" fill="none" stroke="%s" stroke-width="%s" stroke-linejoin="round"`,
		strings.Join(points, " "), color, pixels(width))
	if dashes != "" {
		fmt.Fprintf(&c.body, ` stroke-dasharray="%s"`, dashes)
	}
	c.body.WriteString("/>\n")
}

func (c *canvas) dot(x, y, radius float64, color string, hollow bool) {
	fill := color
	if hollow {
		fill = "#fff"
	}
	fmt.Fprintf(&c.body, `<circle cx="%s" cy="%s" r="%s" fill="%s" stroke="%s"/>`+"\n",
		pixels(x), pixels(y), pixels(radius), fill, color)
}
