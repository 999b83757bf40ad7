package view

import (
	"fmt"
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
	Cells     []Cell   `json:"cells"`
	// FromZero shades by the distance from 0. Otherwise two colours part at one half.
	FromZero bool `json:"fromZero,omitempty"`
}

// Cell is one square of a [Heatmap].
type Cell struct {
	Row    int     `json:"r"` // a page may hold half a million
	Column int     `json:"c"`
	Share  float64 `json:"share"`
	Text   string  `json:"text"`
	Note   string  `json:"note,omitempty"`
}

// Add lists a cell, unless its share does not exist.
func (h *Heatmap) Add(cell Cell) {
	if exists(cell.Share) {
		cell.Share = math.Round(1000*min(max(cell.Share, 0), 1)) / 1000 // as fine as a shade can be
		h.Cells = append(h.Cells, cell)
	}
}

// Share is one number of a heatmap of names by the values of a dimension.
type Share struct {
	Dimension, Value, Name string
	Share                  float64
	Note                   string
}

// Heatmaps returns one heatmap for each dimension. Rows follow order, and names that it lacks come last.
func Heatmaps(caption, note string, order []string, shares []Share) []Heatmap {
	place := map[string]int{}
	for _, name := range order {
		intern(place, name)
	}
	dimensions := map[string]int{}
	var byDimension [][]Share
	for _, share := range shares {
		intern(place, share.Name)
		i, isNew := intern(dimensions, share.Dimension)
		if isNew {
			byDimension = append(byDimension, nil)
		}
		byDimension[i] = append(byDimension[i], share)
	}
	return Collect(byDimension, func(shares *[]Share) Heatmap {
		dimension := (*shares)[0].Dimension
		heatmap := Heatmap{Dimension: dimension, Caption: caption + " by " + dimension, Note: note}
		rows, columns := map[string]int{}, map[string]int{}
		for _, share := range *shares {
			if _, isNew := intern(columns, share.Value); isNew {
				heatmap.Columns = append(heatmap.Columns, share.Value)
			}
		}
		slices.SortStableFunc(*shares, func(a, b Share) int { return place[a.Name] - place[b.Name] })
		for _, share := range *shares {
			row, isNew := intern(rows, share.Name)
			if isNew {
				heatmap.Rows = append(heatmap.Rows, share.Name)
			}
			heatmap.Add(Cell{Row: row, Column: columns[share.Value], Share: share.Share, Text: Style{}.Format(100 * share.Share), Note: share.Note})
		}
		return heatmap
	})
}

// intern numbers keys in order of first appearance.
func intern(numbers map[string]int, key string) (number int, isNew bool) {
	number, seen := numbers[key]
	if !seen {
		number = len(numbers)
		numbers[key] = number
	}
	return number, !seen
}

// Duels gives the chance that each row of a section's main table beats each other row.
// It grows with the rows, where the matrix would grow with their square.
type Duels struct {
	Estimates Numbers `json:"estimates"` // in rating points, of which 400 are odds of 10 to 1
	Groups    []int   `json:"groups"`    // only rows of one group have a chance
	// Records holds, for each pair that has one, the fields that [Duels.AddRecord] names.
	Records []Numbers `json:"records,omitempty"`
}

// AddRecord lists what is known of the rows a and b, as seen from a.
func (d *Duels) AddRecord(a, b int, chance, wins, losses, ties, gap, gapLower, gapUpper float64) {
	d.Records = append(d.Records, Numbers{float64(a), float64(b), chance, wins, losses, ties, gap, gapLower, gapUpper})
}

// mostDuellists is the side of the largest matrix that a reader can take in.
const mostDuellists = 30

// Matrix returns the head-to-head chances among the first rows of a section that has duels.
func (s *Section) Matrix() Heatmap {
	names := s.Tables[0].Find(Name).Cells
	size := min(len(names), mostDuellists)
	matrix := Heatmap{
		Caption: Join("Head to head", s.Heading),
		Note:    "The chance, in percent, that the row beats the column.",
		Rows:    names[:size],
		Columns: names[:size],
	}
	if all := len(s.Duels.Groups); size < all {
		matrix.Note += fmt.Sprintf(" These are the first %d of %d.", size, all)
	}
	recorded := map[[2]int]float64{}
	for _, record := range s.Duels.Records {
		if a, b := int(record[0]), int(record[1]); a < size && b < size {
			recorded[[2]int{a, b}], recorded[[2]int{b, a}] = record[2], 1-record[2]
		}
	}
	for a := range size {
		for b := range size {
			if a == b || s.Duels.Groups[a] != s.Duels.Groups[b] {
				continue
			}
			chance, ok := recorded[[2]int{a, b}]
			if !ok {
				chance = 1 / (1 + math.Pow(10, (s.Duels.Estimates[b]-s.Duels.Estimates[a])/400))
			}
			matrix.Add(Cell{Row: a, Column: b, Share: chance, Text: Style{}.Format(100 * chance)})
		}
	}
	return matrix
}

// Top returns the heatmap cut to its first n rows.
func (h Heatmap) Top(n int) Heatmap {
	if n < len(h.Rows) {
		h.Rows = h.Rows[:n]
		h.Cells = slices.DeleteFunc(slices.Clone(h.Cells), func(cell Cell) bool { return cell.Row >= n })
	}
	return h
}
