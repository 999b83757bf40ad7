package view

import (
	"strings"

	"github.com/olekukonko/tablewriter/pkg/twwidth"

	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
)

// font is how a piece of text is set.
type font struct {
	size   float64
	color  string
	anchor string // "middle" or "end"; empty for the start
	bold   bool
	angle  int
}

// The fonts of names and of notes.
var (
	plain = font{size: fontSize, color: ink}
	small = font{size: smallSize, color: muted}
)

// anchored returns the font, set with its "middle" or its "end" at the given place.
func (f font) anchored(anchor string) font {
	f.anchor = anchor
	return f
}

// textWidth estimates the width of text in a font like Arial, erring on the wide side.
func textWidth(s string, size float64) float64 {
	ems := 0.0
	for _, r := range message.Printable(s) {
		ems += runeEms(r)
	}
	return ems * size
}

func runeEms(r rune) float64 {
	switch {
	case r > 0x2e7f && twwidth.Width(string(r)) > 1, strings.ContainsRune("mwMW@%", r):
		return 1
	case strings.ContainsRune(" .,:;'|!()[]-·fijlrtI", r):
		return 0.34
	case r >= 'A' && r <= 'Z' || r > '~':
		return 0.72
	}
	return 0.58
}

// shorten cuts a label to a width, which includes the ellipsis.
func shorten(s string, size, width float64) string {
	s = message.Printable(s)
	if textWidth(s, size) <= width+0.01 {
		return s
	}
	used := size
	for i, r := range s {
		used += runeEms(r) * size
		if used > width {
			return s[:i] + "…"
		}
	}
	return s
}

// widest returns the room that labels need.
func widest(labels []string, size float64) float64 {
	width := 0.0
	for _, label := range labels {
		width = max(width, textWidth(label, size))
	}
	return min(width, maxLabelWidth)
}

// tickWidth returns the room that the widest label of some ticks needs.
func tickWidth(ticks []Tick) float64 {
	return widest(lists.Map(ticks, func(tick Tick) string { return tick.Label }), smallSize)
}

// spacedTicks thins out evenly spread ticks until their labels do not touch. place gives a tick's position.
func spacedTicks(ticks []Tick, place func(float64) float64) []Tick {
	var kept []Tick
	needed := tickWidth(ticks) + 6
	for _, tick := range ticks {
		if kept == nil || place(tick.At)-place(kept[len(kept)-1].At) >= needed {
			kept = append(kept, tick)
		}
	}
	return kept
}

// inTwoLines breaks a heading at the space nearest its middle. The first line is empty if there is no space.
func inTwoLines(heading string) []string {
	lines := []string{"", heading}
	for i, r := range heading {
		if r == ' ' && max(i, len(heading)-i-1) < max(len(lines[0]), len(lines[1])) {
			lines = []string{heading[:i], heading[i+1:]}
		}
	}
	return lines
}
