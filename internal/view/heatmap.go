package view

import (
	"math"
	"slices"

	"github.com/btrank/btrank/internal/lists"
)

// Heatmap is a grid of shares, each from 0 to 1. A tile that is not listed is blank.
type Heatmap struct {
	Dimension string   `json:"dimension,omitempty"`
	Caption   string   `json:"caption"`
	Note      string   `json:"note,omitempty"`
	Rows      []string `json:"rows"`
	Columns   []string `json:"columns"`
	Tiles     []Tile   `json:"cells"`
	// Measure is what the shades stand for, such as "Win rate".
	Measure string `json:"-"`
	// MarkKey says what a [Mark] means. It is empty unless a tile is provisional.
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

func (t Tile) markedText() string {
	if t.Provisional {
		return t.Text + Mark
	}
	return t.Text
}

// Add lists a tile, unless its share does not exist.
func (h *Heatmap) Add(tile Tile) {
	if exists(tile.Share) {
		tile.Share = math.Round(1000*min(max(tile.Share, 0), 1)) / 1000 // as fine as a shade can be
		h.Tiles = append(h.Tiles, tile)
	}
}

func percentTile(row, column int, share float64) Tile {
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
	names := labelsOf(order, lists.Map(shares, func(s Share) string { return s.Name }))
	var heatmaps []Heatmap
	for _, own := range lists.GroupBy(shares, func(s Share) string { return s.Dimension }) {
		dimension := own[0].Dimension
		rows, columns := labelsOf(), labelsOf(lists.Map(own, func(s Share) string { return s.Value }))
		slices.SortStableFunc(own, func(a, b Share) int { return names.Number(a.Name) - names.Number(b.Name) })
		heatmap := Heatmap{Dimension: dimension, Caption: measure + " by " + dimension, Note: note, Measure: measure}
		for _, share := range own {
			tile := percentTile(rows.Number(share.Name), columns.Number(share.Value), share.Share)
			tile.Note, tile.Provisional = share.Note, share.Provisional
			heatmap.Add(tile)
			if tile.Provisional {
				heatmap.MarkKey = Mark + " = " + provisional
			}
		}
		heatmap.Rows, heatmap.Columns = rows.List, columns.List
		heatmaps = append(heatmaps, heatmap)
	}
	return heatmaps
}

// ScoreHeatmaps returns a heatmap for each dimension of the sections, whose scores must be shares.
func ScoreHeatmaps(sections []Section, provisional string) []Heatmap {
	var shares []Share
	caption := ""
	for _, section := range sections {
		if score := section.Tables[0].Find(Score); score != nil && section.Dimension != sections[0].Dimension {
			caption = score.Heading
			for row, name := range section.Names() {
				shares = append(shares, Share{
					Dimension: section.Dimension, Value: section.Value, Name: name,
					Share: score.Keys[row], Provisional: isMarked(score.Cells[row]),
				})
			}
		}
	}
	return Heatmaps(caption, "In percent.", provisional, rowNames(sections).List, shares)
}
