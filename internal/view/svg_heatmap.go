package view

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/lists"
)

const (
	tileHeight   = 24.0
	narrowTile   = 40.0
	maxGridWidth = 820.0 // on a screen, headings that would need more are slanted
	legendSteps  = 11
	legendSwatch = 14.0
)

// HeatmapPlot draws the document's heatmaps, one under the other.
func HeatmapPlot(w io.Writer, d *Document, paper Paper) error {
	c := newCanvas(paper)
	grids := lists.Map(d.Heatmaps, func(h Heatmap) heatGrid { return newHeatGrid(c, &h) })
	c.heading(d.heading(), d.Summary)
	var notes []string
	markKey := ""
	for i, grid := range grids {
		if !paper.Bare || len(grids) > 1 {
			c.paragraph(grid.Caption, font{size: 14, color: ink, bold: true})
		}
		for first := 0; first < len(grid.Columns); first += grid.perBlock {
			grid.drawBlock(first, min(first+grid.perBlock, len(grid.Columns)))
		}
		markKey = cmp.Or(markKey, grid.MarkKey)
		if i == len(grids)-1 || grids[i+1].FromZero != grid.FromZero {
			grid.drawKey(markKey)
			markKey = ""
		}
		if !slices.Contains(notes, grid.Note) {
			notes = append(notes, grid.Note)
		}
	}
	c.footnotes(notes, d.Warnings)
	return c.write(w, d.heading())
}

// heatGrid lays a heatmap out. Columns that do not fit in the figure's width go into further blocks below.
type heatGrid struct {
	*canvas
	*Heatmap
	nameWidth, tileWidth float64
	perBlock             int // columns

	headings     [][]string // the lines of each
	headingWidth float64
	slanted      bool
}

func newHeatGrid(c *canvas, h *Heatmap) heatGrid {
	g := heatGrid{canvas: c, Heatmap: h, perBlock: max(len(h.Columns), 1)}
	g.nameWidth = min(widest(h.Rows, fontSize)+12, c.room(math.Inf(1))/2)
	room, columns := c.room(g.nameWidth+maxGridWidth)-g.nameWidth, float64(g.perBlock)
	minTile := widest(lists.Map(h.Tiles, Tile.markedText), smallSize) + 8

	// Headings stand level if they can, in two lines if need be.
	whole := func(heading string) []string { return []string{heading} }
	fitsLevel := func(lines func(string) []string) bool {
		g.headings = lists.Map(h.Columns, lines)
		g.headingWidth = widest(slices.Concat(g.headings...), smallSize)
		return max(g.headingWidth+4, minTile) <= room/columns
	}
	g.slanted = !fitsLevel(whole) && !fitsLevel(inTwoLines)
	g.tileWidth = max(narrowTile, minTile, g.headingWidth+10)
	overhang := 0.0
	if g.slanted {
		g.headings = lists.Map(h.Columns, whole)
		g.headingWidth = min(widest(h.Columns, smallSize), c.room(math.Inf(1))/3)
		g.tileWidth, overhang = max(narrowTile, minTile), g.headingWidth/math.Sqrt2
	}
	if c.isFixed() {
		minTile = max(minTile, 2*smallSize) // so that slanted headings stay apart
		room -= max(overhang-minTile/2, 0)
		blocks := math.Ceil(columns / max(math.Floor(room/minTile), 1))
		g.perBlock = int(math.Ceil(columns / blocks))
		g.tileWidth = min(room/float64(g.perBlock), 2*g.tileWidth)
	}
	c.widen(g.nameWidth + max(g.tileWidth*columns+overhang, keyWidth))
	return g
}

// drawBlock draws the columns from first up to end, with the names of the rows.
func (g heatGrid) drawBlock(first, end int) {
	const lineHeight = 14
	left, top := g.margin+g.nameWidth, g.height+6+lineHeight*float64(len(g.headings[first]))
	f := font{size: smallSize, color: ink, anchor: "middle"}
	if g.slanted {
		f.anchor, f.angle = "", -45
		top += g.headingWidth / math.Sqrt2
	}
	for i, lines := range g.headings[first:end] {
		for j, line := range lines {
			y := top - 10 - lineHeight*float64(len(lines)-1-j)
			g.label(left+(float64(i)+0.5)*g.tileWidth, y, line, g.headingWidth, f)
		}
	}
	for i, name := range g.Rows {
		middle := top + (float64(i)+0.5)*tileHeight - 1
		g.gridLine(left, middle, left+g.tileWidth*float64(end-first)-4, middle)
		g.label(left-10, middle, name, g.nameWidth-12, plain.anchored("end"))
	}
	for _, tile := range g.Tiles {
		if tile.Column >= first && tile.Column < end {
			g.drawTile(&tile, left+float64(tile.Column-first)*g.tileWidth, top+float64(tile.Row)*tileHeight)
		}
	}
	g.height = top + float64(len(g.Rows))*tileHeight + 10
}

// drawTile leaves a provisional tile unshaded, since chance gives those the most extreme shares.
func (g heatGrid) drawTile(tile *Tile, x, y float64) {
	ground, figure := g.colors(tile.Share)
	if tile.Provisional {
		ground, figure = "#fff", muted
	}
	g.rect(x, y, g.tileWidth-2, tileHeight-2, ground, tile.Note)
	f := font{size: smallSize, color: figure, anchor: "middle"}
	g.text(x+g.tileWidth/2-1, y+tileHeight/2-1, tile.markedText(), f)
}

const keyWidth = legendSteps*legendSwatch + 12

// drawKey explains the shades, and the mark. It belongs to the figure, so a bare one has it too.
func (g heatGrid) drawKey(markKey string) {
	left := min(g.margin+g.nameWidth, g.width-g.margin-keyWidth)
	for step := range legendSteps {
		share := float64(step) / (legendSteps - 1)
		ground, _ := g.colors(share)
		x := left + float64(step)*legendSwatch
		g.rect(x, g.height, legendSwatch-1, 8, ground, "")
		if step%5 == 0 {
			g.text(x+legendSwatch/2, g.height+18, Style{Percent: true}.Format(share), small.anchored("middle"))
		}
	}
	key := Join(g.Measure, markKey)
	x, y := left+keyWidth+8, g.height+4
	g.widen(x + textWidth(key, smallSize) - g.margin)
	if x+textWidth(key, smallSize) > g.width-g.margin+0.01 {
		x, y = g.margin, g.height+34
		g.height += 16
	}
	g.label(x, y, key, g.width-g.margin-x, small)
	g.height += 36
}

// colors returns the ground of a tile and its text. Orange and blue stay apart under each common
// kind of colour blindness, and every tile also holds its number.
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
