package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A wide table has a score in each cell. LaTeX has room for its interval too, in small type above and below.

const (
	maxScriptedScore = 7 // characters, about as wide as 1136 with +18 over −24
	scriptSpacing    = `\renewcommand{\arraystretch}{1.3}\setlength{\tabcolsep}{4pt}`
)

func hasInterval(c Column) bool { return c.Role == Score && c.Lower != nil }

// detailLegend returns the sentences that explain a wide table's small type and its bold.
func detailLegend(t *Table) string {
	legend := ""
	if at := slices.IndexFunc(t.Columns, hasInterval); at >= 0 {
		legend += " Small figures give the distance to each end of the " + t.Columns[at].Hint + "."
	}
	if slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Scale.Best != nil }) {
		legend += " Bold marks the highest on each board, whether or not its lead is clear."
	}
	return legend
}

// headingLines breaks the heading of a slice, which would otherwise be far wider than its scores.
func headingLines(c *Column) []string {
	if lines := inTwoLines(c.Heading); c.Role == Score && c.Group != "" && lines[0] != "" {
		return lines
	}
	return []string{c.Heading}
}

func latexHeading(c *Column) string {
	lines := headingLines(c)
	if len(lines) == 1 {
		return escapeLaTeX(c.Heading)
	}
	return fmt.Sprintf(`\shortstack[r]{%s\vphantom{p}\\\vphantom{T}\smash{%s}}`,
		escapeLaTeX(lines[0]), escapeLaTeX(lines[1]))
}

// latexScores sets the best in bold. It gives the intervals boxes of one width, so that the scores' digits line up.
func latexScores(c *Column) []string {
	const signEms, digitEms, markEms = 0.65, 0.4, 0.4
	scripts, ems := make([]string, len(c.Cells)), 0.0
	for row := range c.Lower {
		if exists(c.Upper[row] - c.Lower[row]) {
			above, below := c.distance(row, c.Upper, "+"), c.distance(row, c.Lower, "-")
			scripts[row] = fmt.Sprintf("$^{%s}_{%s}$", above, below)
			ems = max(ems, signEms+digitEms*float64(max(len(above), len(below))-1))
		}
	}
	if ems > 0 && c.hasMarks() {
		ems += markEms
	}

	cells := make([]string, len(c.Cells))
	for row, cell := range c.Cells {
		digits := strings.TrimSuffix(cell, Mark)
		score, after := latexNumber(digits), scripts[row]+latexNumber(cell[len(digits):])
		if c.Scale.Best != nil && c.Keys[row] == *c.Scale.Best {
			score = `\textbf{` + score + "}"
		}
		if ems > 0 && cell != "" {
			after = fmt.Sprintf(`\makebox[%.2fem][l]{%s}`, ems, after)
		}
		cells[row] = score + after
	}
	return cells
}

// distance returns the way from a score to an end of its interval, with its sign. 0 gets the sign zero.
// Both are rounded first, so that their sum is the end that other tables print.
func (c *Column) distance(row int, ends Numbers, zero string) string {
	rounded := func(x float64) float64 {
		printed, _ := strconv.ParseFloat(strings.TrimSuffix(c.Scale.Format(x), "%"), 64)
		return printed
	}
	text := Style{Decimals: c.Scale.Decimals, Signed: true}.Format(rounded(ends[row]) - rounded(c.Keys[row]))
	if strings.HasPrefix(text, "0") {
		return zero + text
	}
	return text
}
