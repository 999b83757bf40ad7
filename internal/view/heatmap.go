package view

import (
	"math"
	"slices"
)

// Heatmap is a grid of shares, each from 0 to 1. A cell that is not listed is blank.
type Heatmap struct {
	Dimension string   `json:"dimension,omitempty"`
	Caption   string   `json:"caption"`
	Note      string   `json:"note,omitempty"`
	Rows      []string `json:"rows"`
	Columns   []string `json:"columns"`
	Cells     []Tile   `json:"cells"`
	// Measure is what the shades stand for, such as "Win rate".
	Measure string `json:"-"`
	// MarkKey says what a [Mark] means. It is empty unless a cell is provisional.
	MarkKey string `json:"markKey,omitempty"`
	// FromZero shades by the distance from 0. Otherwise two colours part at one half.
	FromZero bool `json:"fromZero,omitempty"`
}

// Tile is one square of a [Heatmap].
type Tile struct {
	Row    int     `json:"r"` // a page may hold half a million
	Column int     `json:"c"`
	Share  float64 `json:"share"`
	Text   string  `json:"text"`
	Note   string  `json:"note,omitempty"`
	// Provisional is set if the share rests on few votes. It is drawn with a [Mark], and without a shade.
	Provisional bool `json:"provisional,omitempty"`
}

func (c *Tile) markedText() string {
	if c.Provisional {
		return c.Text + Mark
	}
	return c.Text
}

// Add lists a cell, unless its share does not exist.
func (h *Heatmap) Add(cell Tile) {
	if exists(cell.Share) {
		cell.Share = math.Round(1000*min(max(cell.Share, 0), 1)) / 1000 // as fine as a shade can be
		h.Cells = append(h.Cells, cell)
	}
}

func percentCell(row, column int, share float64) Tile {
	return Tile{Row: row, Column: column, Share: share, Text: Style{}.Format(100 * share)}
}

// Share is one number of a heatmap of names by the values of a dimension.
type Share struct {
	Dimension, Value, Name string
	Share                  float64
	Note                   string
	Provisional            bool
}

// Heatmaps returns one heatmap for each dimension. Rows follow order, and names that it lacks come last.
// provisional says what the mark means, in a few words.
func Heatmaps(measure, note, provisional string, order []string, shares []Share) []Heatmap {
	var names Labels
	for _, name := range order {
		names.Number(name)
	}
	var dimensions Labels
	byDimension := map[int][]Share{}
	for _, share := range shares {
		names.Number(share.Name)
		i := dimensions.Number(share.Dimension)
		byDimension[i] = append(byDimension[i], share)
	}
	var heatmaps []Heatmap
	for i, dimension := range dimensions.List {
		own := byDimension[i]
		var rows, columns Labels
		for _, share := range own {
			columns.Number(share.Value)
		}
		slices.SortStableFunc(own, func(a, b Share) int { return names.Number(a.Name) - names.Number(b.Name) })
		heatmap := Heatmap{Dimension: dimension, Caption: measure + " by " + dimension, Note: note, Measure: measure}
		for _, share := range own {
			cell := percentCell(rows.Number(share.Name), columns.Number(share.Value), share.Share)
			cell.Note, cell.Provisional = share.Note, share.Provisional
			heatmap.Add(cell)
			if cell.Provisional {
				heatmap.MarkKey = Mark + " = " + provisional
			}
		}
		heatmap.Rows, heatmap.Columns = rows.List, columns.List
		heatmaps = append(heatmaps, heatmap)
	}
	return heatmaps
}

// Top returns the heatmap cut to its first n rows.
func (h Heatmap) Top(n int) Heatmap {
	if n < len(h.Rows) {
		h.Rows = h.Rows[:n]
		h.Cells = slices.DeleteFunc(slices.Clone(h.Cells), func(cell Tile) bool { return cell.Row >= n })
	}
	return h
}
