package view

import (
	"strconv"
	"strings"
)

// Paper fits a plot to a paper. The zero value is for a screen: it has a heading, and takes the width that it needs.
type Paper struct {
	Width Length
	Bare  bool // no heading and no footnotes, as the paper has a caption
}

// Length is a width on paper.
type Length struct {
	size float64
	unit string
}

var pointsPerUnit = map[string]float64{"in": 72, "mm": 72 / 25.4, "cm": 72 / 2.54, "pt": 1, "px": 0.75}

// The range of a [Length], in inches. Under the least, a name and its number no longer fit on a line.
const (
	MinInches = 2
	MaxInches = 100
)

// ParseLength reads a number with its unit, such as "5.5in". It reports false for one that is out of range.
func ParseLength(text string) (Length, bool) {
	for unit := range pointsPerUnit {
		if number, ok := strings.CutSuffix(text, unit); ok {
			size, err := strconv.ParseFloat(number, 64)
			length := Length{size, unit}
			return length, err == nil && length.points() >= 72*MinInches && length.points() <= 72*MaxInches
		}
	}
	return Length{}, false
}

func (l Length) points() float64 { return l.size * pointsPerUnit[l.unit] }

func (l Length) String() string { return strconv.FormatFloat(l.size, 'f', -1, 64) + l.unit }

// smallPoints is the size at which the smallest type is printed, whatever the width. Journals ask for 7 or more.
const smallPoints = 7.2

// newCanvas returns an empty picture. If the figure has a width, the plot must fit in [canvas.room].
func newCanvas(paper Paper) *canvas {
	c := &canvas{Paper: paper, margin: 24}
	if paper.Bare {
		c.margin = 3
	}
	if c.isFixed() {
		c.margin = min(c.margin, 10)
		c.width = paper.Width.points() * smallSize / smallPoints
	}
	c.height = c.margin
	return c
}

func (c *canvas) isFixed() bool { return c.Width != Length{} }

// room returns the width between the margins, or natural if the figure has no width of its own.
func (c *canvas) room(natural float64) float64 {
	if c.isFixed() {
		return c.width - 2*c.margin
	}
	return natural
}

// widen makes sure of a width between the margins, unless the figure has a width of its own.
func (c *canvas) widen(room float64) {
	if !c.isFixed() {
		c.width = max(c.width, room+2*c.margin)
	}
}
