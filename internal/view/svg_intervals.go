package view

import (
	"bytes"
	"fmt"
	"slices"
)

const (
	rowHeight     = 24.0
	panelsPerBand = 3
	panelGap      = 28.0
)

// panel is the interval plot of one section.
type panel struct {
	section *Section
	table   *Table
	bar     Column
	names   []string
	figures []string // the score, beside the bar
	ranges  []string // its interval, where there is room

	rankWidth, nameWidth, barWidth, figureWidth, rangeWidth float64
}

// IntervalPlot draws the scores of each section as points with intervals, in panels on one scale.
func IntervalPlot(out *bytes.Buffer, d *Document) {
	panels := Collect(d.Sections, func(s *Section) *panel { return newPanel(s, len(d.Sections) == 1) })
	var ends []float64
	widestPanel := 0.0
	for _, p := range panels {
		ends = append(ends, p.bar.Scale.Min, p.bar.Scale.Max)
		widestPanel = max(widestPanel, p.width())
	}
	scale := newScale(panels[0].bar.Scale.style, ends)
	c := canvas{width: 2*margin + float64(min(len(panels), panelsPerBand))*(widestPanel+panelGap) - panelGap}

	notes, warnings := []string{d.Legend, d.markLegend()}, slices.Clone(d.Warnings)
	if len(panels) == 1 {
		c.heading(d.heading(), Join(d.Sections[0].Heading, d.Sections[0].Summary))
		for _, finding := range d.Sections[0].Findings {
			c.paragraph(finding, font{size: fontSize, color: ink})
			c.height += 8
		}
		notes, warnings = append(notes, panels[0].table.Note), append(warnings, d.Sections[0].Warnings...)
	} else {
		c.heading(d.heading(), d.Summary)
		warnings = append(warnings, MergeWarnings(d.Sections)...)
	}
	for band := range slices.Chunk(panels, panelsPerBand) {
		top := c.height
		for i, p := range band {
			x, y := margin+float64(i)*(widestPanel+panelGap), top
			if len(panels) > 1 {
				c.label(x, y+8, p.section.Heading, widestPanel/1.1, font{size: 14, color: ink, bold: true})
				c.label(x, y+26, Join(p.section.Summary, p.table.Note), widestPanel, small)
				y += 38
			}
			p.bar.Scale = scale
			p.nameWidth += widestPanel - p.width() // so that the axes line up
			c.height = max(c.height, p.draw(&c, x, y)+12)
		}
	}
	c.footnotes(notes, warnings)
	c.finish(out, d.heading())
}

func newPanel(s *Section, alone bool) *panel {
	at := slices.IndexFunc(s.Tables, func(t Table) bool { return t.Find(Bar) != nil })
	p := &panel{section: s, table: &s.Tables[at], barWidth: 190}
	p.bar = *p.table.Find(Bar)
	for row := range p.table.Rows() {
		p.names = append(p.names, p.table.rowName(row))
	}
	p.figures = p.bar.Scale.style.formatAll(p.bar.Keys)
	if score := p.table.Find(Score); score != nil {
		p.figures = score.Cells
	}
	p.nameWidth, p.figureWidth = widest(p.names, fontSize)+20, widest(p.figures, fontSize)+20
	if rank := p.table.Find(Rank); rank != nil {
		p.rankWidth = widest(rank.Cells, fontSize) + 18
	}
	if alone {
		p.barWidth = 420
		p.figureWidth = max(p.figureWidth, textWidth(p.bar.Heading, smallSize)+20)
		if interval := p.table.Find(Range); interval != nil {
			p.ranges = interval.Cells
			p.rangeWidth = max(widest(p.ranges, fontSize), textWidth(interval.Heading, smallSize)) + 16
		}
	}
	return p
}

func (p *panel) width() float64 {
	return p.rankWidth + p.nameWidth + p.barWidth + p.figureWidth + p.rangeWidth + 8
}

// draw returns the height at which the panel ends.
func (p *panel) draw(c *canvas, left, top float64) float64 {
	barLeft := left + p.rankWidth + p.nameWidth
	figureRight := barLeft + p.barWidth + p.figureWidth
	place := func(x float64) float64 { return barLeft + p.bar.Scale.fraction(x)*p.barWidth }
	ticks := func(y float64) {
		for _, tick := range p.bar.Scale.Ticks {
			c.text(place(tick.At), y, tick.Label, small.anchored("middle"))
		}
	}
	ticks(top + 9)
	if p.ranges != nil {
		c.text(figureRight, top+9, p.bar.Heading, small.anchored("end"))
		c.text(figureRight+p.rangeWidth, top+9, p.table.Find(Range).Heading, small.anchored("end"))
	}

	y := top + 20
	rank := p.table.Find(Rank)
	for row, name := range p.names {
		if label, ok := p.table.Breaks[row]; ok {
			c.label(left+6, y+rowHeight/2+2, label, p.width()-12, font{size: smallSize, color: muted, bold: true})
			y += rowHeight + 2
		}
		if row%2 == 0 {
			c.rect(left, y, p.width(), rowHeight, stripe, "")
		}
		for _, tick := range p.bar.Scale.Ticks {
			c.gridLine(place(tick.At), y, place(tick.At), y+rowHeight)
		}
		middle := y + rowHeight/2
		if rank != nil {
			c.text(left+p.rankWidth-10, middle, rank.Cells[row], font{size: fontSize, color: muted, anchor: "end"})
		}
		c.label(left+max(p.rankWidth, 6), middle, name, p.nameWidth-20, plain)
		if lower, upper := p.bar.Lower[row], p.bar.Upper[row]; exists(lower) && exists(upper) {
			c.rect(place(lower), middle-5.5, max(place(upper)-place(lower), 1), 11, band, "")
			if lower < p.bar.Scale.Min {
				c.text(place(lower)-5, middle-1, "‹", font{size: 15, color: accent, anchor: "middle"})
			}
			if upper > p.bar.Scale.Max {
				c.text(place(upper)+5, middle-1, "›", font{size: 15, color: accent, anchor: "middle"})
			}
		}
		if point := p.bar.Keys[row]; exists(point) {
			const dot = `<circle cx="%s" cy="%s" r="3.5" fill="%s"/>` + "\n"
			fmt.Fprintf(&c.body, dot, pixels(place(point)), pixels(middle), accent)
		}
		c.text(figureRight, middle, p.figures[row], font{size: fontSize, color: ink, anchor: "end", bold: true})
		if p.ranges != nil {
			c.text(figureRight+p.rangeWidth, middle, p.ranges[row], font{size: fontSize, color: muted, anchor: "end"})
		}
		y += rowHeight
	}
	if len(p.names) > 30 { // the first axis is out of sight by now
		ticks(y + 11)
		y += 20
	}
	return y
}
