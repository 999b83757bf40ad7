package view

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/lists"
)

// Timeline is scores over time: a line for each name. Time is counted in steps of one length.
type Timeline struct {
	Heading string `json:"heading"` // what the scores are
	Note    string `json:"note"`    // how to read the plot
	Steps   []Step `json:"steps"`   // those that have scores, in order
	Ticks   []Tick `json:"ticks"`
	Lines   []Line `json:"lines"`
	Shown   []int  `json:"shown"` // the lines that are drawn unless the reader picks others

	Events    []Event `json:"events"`
	EventNote string  `json:"eventNote"` // what an event is, or that there is none
}

// Step is one point in time.
type Step struct {
	At    int    `json:"at"` // the next step is one more, unless there is a gap
	Label string `json:"label"`
}

// Line is the scores of one name.
type Line struct {
	Name    string
	Finding string  // its events in words, or that it has none
	Points  []Point // in the order of their steps
}

// Point is a score with its interval, whose ends are NaN if there is none.
type Point struct {
	Step                int // its place in [Timeline.Steps]
	Score, Lower, Upper float64
	Weak                bool // it rests on little, or does not compare with the others
}

// Event is a rise or a fall that is marked on a line.
type Event struct {
	Line  int    `json:"line"`
	Step  int    `json:"step"` // the first after it
	Rise  bool   `json:"rise"`
	Label string `json:"label"` // beside the mark
	Text  string `json:"text"`  // a whole sentence
}

// stroke is a part of a line that is drawn without lifting the pen.
type stroke struct {
	Steps  []int   `json:"steps"`
	Scores Numbers `json:"scores"`
	Lower  Numbers `json:"lower"`
	Upper  Numbers `json:"upper"`
	Dashed bool    `json:"dashed,omitempty"`
	Banded bool    `json:"banded,omitempty"`
}

func (s *stroke) add(p Point) {
	s.Steps, s.Scores = append(s.Steps, p.Step), append(s.Scores, p.Score)
	s.Lower, s.Upper = append(s.Lower, p.Lower), append(s.Upper, p.Upper)
}

// strokes breaks a line at each gap in time. It is dashed on the way to and from a weak point,
// so a solid and a dashed stroke share the point at which they meet. The intervals of weak points
// would hide the other lines, so they get a band only in a line that has no other points.
func (t *Timeline) strokes(line *Line) []stroke {
	var strokes []stroke
	allWeak := line.allWeak()
	for i, p := range line.Points {
		joined := i > 0 && t.Steps[p.Step].At == t.Steps[line.Points[i-1].Step].At+1
		dashed := p.Weak || joined && line.Points[i-1].Weak
		if !joined || dashed != strokes[len(strokes)-1].Dashed {
			next := stroke{Dashed: dashed, Banded: !dashed || allWeak}
			if joined {
				next.add(line.Points[i-1])
			}
			strokes = append(strokes, next)
		}
		strokes[len(strokes)-1].add(p)
	}
	return strokes
}

func (l *Line) allWeak() bool {
	return !slices.ContainsFunc(l.Points, func(p Point) bool { return !p.Weak })
}

// MarshalJSON gives the page each line as its strokes.
func (t *Timeline) MarshalJSON() ([]byte, error) {
	type drawn struct {
		Name    string   `json:"name"`
		Finding string   `json:"finding"`
		Strokes []stroke `json:"strokes"`
	}
	type fields Timeline // without this method
	lines := lists.Map(t.Lines, func(line Line) drawn { return drawn{line.Name, line.Finding, t.strokes(&line)} })
	return json.Marshal(struct {
		*fields
		Lines []drawn `json:"lines"`
	}{(*fields)(t), lines})
}

// pointFrom returns the line's first point at or after a step, or else its last.
func (l *Line) pointFrom(step int) Point {
	if i := slices.IndexFunc(l.Points, func(p Point) bool { return p.Step >= step }); i >= 0 {
		return l.Points[i]
	}
	return l.Points[len(l.Points)-1]
}

// The characters of a sparkline.
const (
	sparkLevels = "▁▂▃▄▅▆▇█"
	sparkGap    = '·'
)

const maxSparkWidth = 20

// Sparklines returns a column with a small picture of each line. All share the axis of time. Each fills
// its own height, which stands for at least minSpan, so that a line which hardly moves looks flat.
func (t *Timeline) Sparklines(heading string, minSpan float64) Column {
	first := t.Steps[0].At
	steps := t.Steps[len(t.Steps)-1].At - first + 1
	width := min(steps, maxSparkWidth)
	levels := []rune(sparkLevels)
	cells := lists.Map(t.Lines, func(line Line) string {
		scores := slices.Repeat([]float64{math.NaN()}, width)
		for _, p := range line.Points { // where steps share a character, it shows the last
			scores[(t.Steps[p.Step].At-first)*width/steps] = p.Score
		}
		low, high := extent(scores)
		middle, span := (low+high)/2, max(high-low, minSpan)
		scale := Scale{Min: middle - span/2, Max: middle + span/2}
		return string(lists.Map(scores, func(score float64) rune {
			if !exists(score) {
				return sparkGap
			}
			return levels[min(int(scale.fraction(score)*float64(len(levels))), len(levels)-1)]
		}))
	})
	return Column{Role: Spark, Heading: heading, Cells: cells}
}
