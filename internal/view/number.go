package view

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/btrank/btrank/internal/message"
)

// Style is a way of writing numbers. The zero value rounds to whole numbers.
type Style struct {
	Decimals int  `json:"-"`
	Percent  bool `json:"percent"`
	Signed   bool `json:"-"` // positive numbers get a plus sign
	Grouped  bool `json:"-"` // whole numbers get commas between thousands
}

// Format writes a number, or nothing if it does not exist.
func (s Style) Format(x float64) string {
	if s.Percent {
		x *= 100
	}
	var digits string
	switch {
	case !exists(x):
		return ""
	case math.Abs(x) > 2e15:
		digits = strconv.FormatFloat(x, 'e', 1, 64)
	case s.Grouped:
		digits = message.Integer(int64(math.Round(x)))
	case s.Decimals == 0:
		digits = strconv.FormatInt(int64(math.Round(x)), 10)
	default:
		digits = strconv.FormatFloat(x, 'f', s.Decimals, 64)
	}
	if strings.Trim(digits, "-0.") == "" {
		digits = strings.TrimPrefix(digits, "-")
	} else if s.Signed && x > 0 {
		digits = "+" + digits
	}
	if s.Percent {
		digits += "%"
	}
	return digits
}

// FormatKeepingSign is Format, except that a signed number which is not 0 never rounds to 0. On which side
// of 0 an interval ends is what a reader looks for.
func (s Style) FormatKeepingSign(x float64) string {
	text := s.Format(x)
	if !s.Signed || x == 0 || text != s.Format(0) {
		return text
	}
	if s.Percent {
		return fmt.Sprintf("%+.1g%%", 100*x)
	}
	return fmt.Sprintf("%+.1g", x)
}

// Scale is the axis of a set of bars. The page fits its own to the rows in sight, so it gets only a part.
type Scale struct {
	Style
	Min, Max float64 `json:"-"`
	Ticks    []Tick  `json:"-"`
	// Best is the highest score on a whole board, which a wide table may show only part of.
	Best *float64 `json:"-"`

	// Only the page heeds these.
	Ends      Numbers  `json:"ends,omitempty"`      // where it starts and stops, whatever the rows
	Reference *float64 `json:"reference,omitempty"` // a value that stays in sight, and is marked with a line
}

// Tick is a labelled round number on a scale.
type Tick struct {
	At    float64 `json:"at"`
	Label string  `json:"label"`
}

// maxMagnitude keeps the arithmetic of a scale finite, whatever a saved result holds.
const maxMagnitude = 1e15

// extent returns the least and the greatest value, or 0 and 1 if there is none.
func extent(values ...[]float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, x := range slices.Concat(values...) {
		if exists(x) {
			x = min(max(x, -maxMagnitude), maxMagnitude)
			low, high = min(low, x), max(high, x)
		}
	}
	if low > high {
		return 0, 1
	}
	return low, high
}

// fitScale returns a scale for points and their intervals. It cuts off an interval far wider
// than the others, as that of a model with one vote, which would squeeze them all into a dot.
func fitScale(style Style, points, lower, upper []float64) Scale {
	var widths []float64
	for i := range lower {
		if width := upper[i] - lower[i]; exists(width) {
			widths = append(widths, width)
		}
	}
	slices.Sort(widths)
	first, last := extent(points)
	low, high := extent(points, lower, upper)
	if len(widths) > 0 {
		reach := max(1.5*widths[len(widths)/2], 0.2*(last-first))
		low, high = max(low, first-reach), min(high, last+reach)
	}
	return newScale(style, []float64{low, high})
}

// newScale returns a scale that just holds the values, with two to six ticks.
func newScale(style Style, values []float64) Scale {
	low, high := extent(values)
	unit := math.Pow10(-style.Decimals) // the smallest step that the style can show
	if style.Percent {
		unit /= 100
	}
	if least := max(4*unit, math.Abs(high)*1e-9); high-low < least {
		before := least / 2
		if style.Percent && !style.Signed && low >= 0 && high <= 1 && least <= 1 {
			before = min(max(before, high+least-1), low) // no share lies outside 0 to 100%
		}
		low, high = low-before, max(high, high+(least-before))
	}

	step := roundStep((high - low) / 5)
	labels := style
	labels.Decimals = max(0, style.Decimals-int(math.Floor(math.Log10(step/unit)+1e-9)))
	scale := Scale{Min: low, Max: high, Style: style}
	for i := math.Ceil(low / step); i*step <= high; i++ {
		scale.Ticks = append(scale.Ticks, Tick{At: i * step, Label: labels.Format(i * step)})
	}
	return scale
}

// roundStep returns the first of 1, 2, 5, 10, 20, … times a power of ten that is at least least.
func roundStep(least float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(least))))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*power >= least {
			return multiple * power
		}
	}
	return 10 * power
}

// fraction returns where x lies on the scale, from 0 to 1.
func (s *Scale) fraction(x float64) float64 {
	return min(max((x-s.Min)/(s.Max-s.Min), 0), 1)
}
