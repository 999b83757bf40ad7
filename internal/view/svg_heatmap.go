package view

import (
	"bytes"
	"fmt"
	"math"
)

const (
	cellHeight   = 26.0
	narrowCell   = 40.0
	maxGridWidth = 820.0 // headings that would need more are slanted
	legendSteps  = 11
	legendSwatch = 20.0
)

// HeatmapPlot draws the document's heatmaps, one under the other.
func HeatmapPlot(out *bytes.Buffer, d *Document) {
	var c canvas
	grids := Collect(d.Heatmaps, newHeatGrid)
	for _, grid := range grids {
		c.width = max(c.width, 2*margin+grid.width)
	}
	c.heading(d.heading(), d.Summary)
	for _, grid := range grids {
		grid.draw(&c)
	}
	c.footnotes(nil, d.Warnings)
	c.finish(out, d.heading())
}

type heatGrid struct {
	*Heatmap
	nameWidth, cellWidth, headHeight, width float64
	slanted                                 bool
}

func newHeatGrid(h *Heatmap) heatGrid {
	g := heatGrid{Heatmap: h, nameWidth: widest(h.Rows, fontSize) + 12, headHeight: 22}
	heading, overhang := widest(h.Columns, smallSize), 0.0
	texts := Collect(h.Cells, func(cell *Cell) string { return cell.Text })
	g.cellWidth = max(narrowCell, widest(texts, smallSize)+12)
	g.slanted = heading+10 > max(g.cellWidth, maxGridWidth/float64(len(h.Columns)))
	if g.slanted {
		overhang = heading / math.Sqrt2
		g.headHeight += overhang
	} else {
		g.cellWidth = max(g.cellWidth, heading+10)
	}
	g.width = g.nameWidth + g.cellWidth*float64(len(h.Columns)) + overhang
	return g
}

func (g heatGrid) draw(c *canvas) {
	c.paragraph(g.Caption, font{size: 14, color: ink, bold: true})
	c.paragraph(g.Note, small)
	left, top := margin+g.nameWidth, c.height+g.headHeight+4
	for i, heading := range g.Columns {
		f := font{size: smallSize, color: ink, anchor: "middle"}
		if g.slanted {
			f.anchor, f.angle = "", -45
		}
		c.label(left+(float64(i)+0.5)*g.cellWidth, top-11, heading, maxLabelWidth, f)
	}
	for i, name := range g.Rows {
		middle := top + (float64(i)+0.5)*cellHeight - 1
		c.gridLine(left, middle, left+g.cellWidth*float64(len(g.Columns))-4, middle)
		c.label(left-10, middle, name, maxLabelWidth, plain.anchored("end"))
	}
	for _, cell := range g.Cells {
		x, y := left+float64(cell.Column)*g.cellWidth, top+float64(cell.Row)*cellHeight
		ground, figure := g.colors(cell.Share)
		c.rect(x, y, g.cellWidth-2, cellHeight-2, ground, cell.Note)
		c.text(x+g.cellWidth/2-1, y+cellHeight/2-1, cell.Text, font{size: smallSize, color: figure, anchor: "middle"})
	}

	y := top + float64(len(g.Rows))*cellHeight + 10
	for step := range legendSteps {
		share := float64(step) / (legendSteps - 1)
		ground, _ := g.colors(share)
		x := left + float64(step)*legendSwatch
		c.rect(x, y, legendSwatch-1, 8, ground, "")
		if step%5 == 0 {
			label := Style{Percent: true}.Format(share)
			c.text(x+legendSwatch/2, y+18, label, font{size: 10, color: muted, anchor: "middle"})
		}
	}
	c.width, c.height = max(c.width, left+legendSteps*legendSwatch+margin), y+40
}

// colors returns the ground of a cell and its text. Orange and blue stay apart under each common
// kind of colour blindness, and every cell also holds its number.
func (h *Heatmap) colors(share float64) (ground, figure string) {
	neutral, blue, orange := [3]float64{243, 244, 246}, [3]float64{24, 92, 172}, [3]float64{224, 118, 20}
	end, strength := blue, share
	if !h.FromZero {
		strength = math.Pow(math.Abs(2*share-1), 0.75) // most shares lie near one half
		if share < 0.5 {
			end = orange
		}
	}
	ground, figure = "#", "#000"
	for i := range neutral {
		ground += fmt.Sprintf("%02x", int(math.Round(neutral[i]+(end[i]-neutral[i])*strength)))
	}
	if end == blue && strength > 0.815 {
		figure = "#fff"
	}
	return ground, figure
}
