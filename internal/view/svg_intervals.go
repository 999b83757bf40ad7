package view

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/lists"
)

const (
	rowHeight     = 22.0
	panelsPerBand = 3
	panelGap      = 14.0
	minPanelBar   = 70.0
	// The widths that bars take on a screen.
	loneBarWidth  = 420.0
	panelBarWidth = 210.0
)

var (
	panelFont    = font{size: fontSize, color: ink, bold: true}
	breakFont    = font{size: smallSize, color: muted, bold: true}
	mutedFigures = font{size: fontSize, color: muted, anchor: "end"}
)

// IntervalPlot draws the scores of each section as points with intervals, in panels on one scale.
func IntervalPlot(w io.Writer, d *Document, paper Paper) error {
	p := newIntervalPlot(newCanvas(paper), lists.Map(d.Sections, newPanel))
	notes, warnings := []string{d.Legend, d.markLegend()}, slices.Clone(d.Warnings)
	section, note := &d.Sections[0], p.panels[0].table.Note
	if p.isLone() {
		p.heading(d.heading(), Join(section.Heading, section.Summary), section.Findings...)
		notes, warnings = append(notes, note), append(warnings, section.Warnings...)
	} else {
		p.heading(d.heading(), d.Summary)
		if note != "" { // those of the other panels say much the same
			notes = append(notes, Join(section.Heading, note))
		}
		warnings = append(warnings, MergeWarnings(d.Sections)...)
	}
	for _, panels := range p.bands() {
		p.drawBand(panels, d.Order)
	}
	p.footnotes(notes, warnings)
	return p.write(w, d.heading())
}

// panel is the interval plot of one section.
type panel struct {
	section Section
	table   *Table
	bar     Column
	names   []string
	figures []string // the score, beside the bar
}

func newPanel(s Section) panel {
	table := lists.Find(s.Tables, func(t *Table) bool { return t.Find(Bar) != nil })
	p := panel{section: s, table: table, bar: *table.Find(Bar), names: table.names().Cells}
	p.figures = lists.Map(p.bar.Keys, p.bar.Scale.Format)
	if score := table.Find(Score); score != nil {
		p.figures = score.Cells
	}
	return p
}

// intervalPlot lays panels out in bands. A band names its rows once, and each panel has a bar and a figure for them.
type intervalPlot struct {
	*canvas
	panels  []panel
	scale   Scale
	perBand int

	ranks, ranges *Column // only a lone panel has them

	rankWidth, nameWidth, barWidth, figureWidth, rangeWidth float64
}

func newIntervalPlot(c *canvas, panels []panel) *intervalPlot {
	p := &intervalPlot{canvas: c, panels: panels, perBand: min(len(panels), panelsPerBand)}
	var ends []float64
	for _, panel := range panels {
		ends = append(ends, panel.bar.Scale.Min, panel.bar.Scale.Max)
		p.nameWidth = max(p.nameWidth, widest(panel.names, fontSize)+16)
		p.figureWidth = max(p.figureWidth, widest(panel.figures, fontSize)+12)
	}
	p.scale = newScale(panels[0].bar.Scale.Style, ends)
	p.barWidth = panelBarWidth
	if p.isLone() {
		p.barWidth = loneBarWidth
		p.addLoneColumns()
	}
	if c.isFixed() {
		p.fit(c.room(0))
	}
	c.widen(p.bandWidth(p.perBand))
	return p
}

func (p *intervalPlot) isLone() bool { return len(p.panels) == 1 }

func (p *intervalPlot) addLoneColumns() {
	p.ranks, p.ranges = p.panels[0].table.Find(Rank), p.panels[0].table.Find(Range)
	for _, column := range p.panels[0].table.Columns {
		if !column.Plotted {
			continue
		}
		cells := make([]string, len(column.Cells))
		if p.ranges != nil {
			copy(cells, p.ranges.Cells)
		}
		for row, cell := range column.Cells {
			cells[row] = Join(cells[row], strings.ToLower(column.Heading)+" "+cell)
		}
		p.ranges = &Column{Cells: cells}
	}
	if p.ranks != nil {
		p.rankWidth = widest(p.ranks.Cells, fontSize) + 12
	}
	if p.ranges != nil {
		p.rangeWidth = widest(p.ranges.Cells, fontSize) + 14
	}
}

// fit gives the bars what the text leaves. If that is too little, a band gets fewer panels,
// then the intervals lose their digits, and last the names are cut.
func (p *intervalPlot) fit(room float64) {
	p.barWidth = minPanelBar
	for p.perBand > 1 && p.bandWidth(p.perBand) > room {
		p.perBand--
	}
	if p.bandWidth(p.perBand)+minPanelBar > room {
		p.ranges, p.rangeWidth = nil, 0
	}
	if spare := room - p.bandWidth(p.perBand); spare < 0 {
		p.nameWidth += spare
	} else {
		p.barWidth += spare / float64(p.perBand)
	}
}

func (p *intervalPlot) panelWidth() float64 { return p.barWidth + p.figureWidth + p.rangeWidth + 4 }

func (p *intervalPlot) bandWidth(panels int) float64 {
	return p.rankWidth + p.nameWidth + float64(panels)*(p.panelWidth()+panelGap) - panelGap
}

// barLeft returns where the bars of a band's panel start.
func (p *intervalPlot) barLeft(panel int) float64 { return p.margin + p.bandWidth(panel) + panelGap }

// bands groups the panels. One whose rows fall into groups that do not compare needs an order of its own,
// and so a band of its own.
func (p *intervalPlot) bands() (bands [][]panel) {
	hasRoom := false
	for _, next := range p.panels {
		grouped := len(next.table.Breaks) > 0
		if grouped || !hasRoom {
			bands = append(bands, nil)
		}
		last := &bands[len(bands)-1]
		*last = append(*last, next)
		hasRoom = !grouped && len(*last) < p.perBand
	}
	return bands
}

// drawBand draws a row for each name of the panels. The rows follow order, and names that it lacks come last.
func (p *intervalPlot) drawBand(panels []panel, order []string) {
	breaks := panels[0].table.Breaks
	if !p.isLone() {
		p.panelHeadings(panels)
		if len(breaks) == 0 {
			shareRows(panels, order)
		}
	}
	names := panels[0].names
	if len(names) > 30 { // the axis below is out of sight
		p.ticks(len(panels))
	}
	width := p.bandWidth(len(panels))
	for row, name := range names {
		if label, ok := breaks[row]; ok {
			p.label(p.margin+6, p.height+rowHeight/2+2, label, width-12, breakFont)
			p.height += rowHeight + 2
		}
		if row%2 == 0 {
			p.rect(p.margin, p.height, width, rowHeight, stripe, "")
		}
		middle := p.height + rowHeight/2
		if p.ranks != nil {
			p.text(p.margin+p.rankWidth-6, middle, p.ranks.Cells[row], mutedFigures)
		}
		p.label(p.margin+p.rankWidth+4, middle, name, p.nameWidth-16, plain)
		for i := range panels {
			p.drawRow(&panels[i], row, p.barLeft(i), middle)
		}
		p.height += rowHeight
	}
	p.ticks(len(panels))
	p.axisLabel(panels)
}

// shareRows gives each panel a row for every name that some panel has. The new rows are blank.
func shareRows(panels []panel, order []string) {
	listed := labelsOf(lists.Map(panels, func(p panel) []string { return p.names })...)
	names := labelsOf(lists.Filter(order, listed.has), listed.List)
	for i := range panels {
		p := &panels[i]
		rows := names.rowsIn(p.names)
		p.names, p.bar, p.figures = names.List, p.bar.pick(rows), gather(p.figures, rows, "")
	}
}

func (p *intervalPlot) panelHeadings(panels []panel) {
	const lineHeight, boldStretch = 16, 1.06
	room := p.panelWidth() + panelGap/2
	wraps := slices.ContainsFunc(panels, func(panel panel) bool {
		return textWidth(panel.section.Heading, fontSize)*boldStretch > room
	})
	top := p.height
	for i, panel := range panels {
		lines := []string{panel.section.Heading}
		if wraps {
			lines = inTwoLines(panel.section.Heading)
		}
		p.height = top
		for _, line := range lines {
			p.label(p.barLeft(i), p.height+lineHeight/2, line, room/boldStretch, panelFont)
			p.height += lineHeight
		}
		size, _, _ := strings.Cut(panel.section.Summary, " · ")
		p.label(p.barLeft(i), p.height+lineHeight/2, size, room, small)
		p.height += lineHeight + 4
	}
}

// ticks writes a line of the scale's numbers for each of a band's panels.
func (p *intervalPlot) ticks(panels int) {
	offset := func(x float64) float64 { return p.scale.fraction(x) * p.barWidth }
	for i := range panels {
		for _, tick := range spacedTicks(p.scale.Ticks, offset) {
			p.text(p.barLeft(i)+offset(tick.At), p.height+10, tick.Label, small.anchored("middle"))
		}
	}
	p.height += 18
}

func (p *intervalPlot) axisLabel(panels []panel) {
	label := panels[0].bar.Heading
	if interval := panels[0].table.Find(Range); interval != nil {
		label += ", with " + interval.Heading
	}
	middle := (p.barLeft(0) + p.barLeft(len(panels)-1) + p.barWidth) / 2
	middle = min(middle, p.width-p.margin-textWidth(label, smallSize)/2)
	p.text(middle, p.height+8, label, font{size: smallSize, color: ink, anchor: "middle"})
	p.height += 28
}

// drawRow draws one row of a panel. A blank row has only the grid.
func (p *intervalPlot) drawRow(panel *panel, row int, left, middle float64) {
	place := func(x float64) float64 { return left + p.scale.fraction(x)*p.barWidth }
	for _, tick := range p.scale.Ticks {
		p.gridLine(place(tick.At), middle-rowHeight/2, place(tick.At), middle+rowHeight/2)
	}
	if lower, upper := panel.bar.Lower[row], panel.bar.Upper[row]; exists(lower) && exists(upper) {
		p.rect(place(lower), middle-5, max(place(upper)-place(lower), 1), 10, shade, "")
		arrow := font{size: 15, color: accent, anchor: "middle"}
		if lower < p.scale.Min {
			p.text(place(lower)-5, middle-1, "‹", arrow)
		}
		if upper > p.scale.Max {
			p.text(place(upper)+5, middle-1, "›", arrow)
		}
	}
	if point := panel.bar.Keys[row]; exists(point) {
		const dot = `<circle cx="%s" cy="%s" r="3.2" fill="%s"/>` + "\n"
		fmt.Fprintf(&p.body, dot, pixels(place(point)), pixels(middle), accent)
	}
	right := left + p.barWidth + p.figureWidth
	p.text(right, middle, panel.figures[row], font{size: fontSize, color: ink, anchor: "end", bold: p.isLone()})
	if p.ranges != nil {
		p.text(right+p.rangeWidth, middle, p.ranges.Cells[row], mutedFigures)
	}
}
