package view

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/lists"
)

// lineColors are Okabe and Ito's, which stay apart under each common kind of colour blindness, without
// their yellow, which is lost on white. page/timeline.css has the same.
var lineColors = [LineColors]string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222"}

// LineColors is how many lines a plot can give a colour of their own.
const LineColors = 7

const (
	screenPlotWidth = 760.0
	plotAspect      = 0.58 // height over width
	plotInset       = 10.0 // keeps the first and the last point off the edge
	minPlotHeight   = 200.0
	scoreWidth      = 34.0
	labelHeight     = 17.0
	leaderWidth     = 22.0 // between the plot and the labels beside it
	maxNameWidth    = 220.0
)

// linePlot is the frame in which some lines of a timeline are drawn.
type linePlot struct {
	*canvas
	timeline                                    *Timeline
	scale                                       Scale
	left, top, plotWidth, plotHeight, nameWidth float64
	taken                                       []box  // by labels and marks
	notes                                       canvas // goes on top, so that no line strikes one through
}

// TimelinePlot draws the lines that the document's timeline shows, each with its band and its name.
func TimelinePlot(w io.Writer, d *Document, paper Paper) error {
	t := d.Timeline
	names := lists.Map(t.Shown, func(line int) string { return t.Lines[line].Name })
	p := linePlot{canvas: newCanvas(paper), timeline: t, scale: t.scale()}
	p.left = p.margin + tickWidth(p.scale.Ticks) + 10
	p.nameWidth = min(widest(names, fontSize), maxNameWidth, p.room(math.Inf(1))/4)
	beside := p.left - p.margin + leaderWidth + scoreWidth + p.nameWidth
	p.plotWidth = p.room(beside+screenPlotWidth) - beside
	p.widen(beside + p.plotWidth)
	p.heading(d.heading(), d.Summary)
	p.label(p.margin, p.height+6, t.Heading, p.width-2*p.margin, small)
	p.top, p.plotHeight = p.height+22, max(plotAspect*p.plotWidth, minPlotHeight, labelHeight*float64(len(names)))

	p.axes()
	p.lines()
	p.endLabels()
	notes := []string{t.Note}
	if events := p.events(); events != "" {
		notes = append(notes, events, t.EventNote)
	}
	p.body.WriteString(`<g stroke="#fff" stroke-width="4" stroke-linejoin="round" paint-order="stroke">` + "\n")
	p.body.WriteString(p.notes.body.String() + "</g>\n")
	p.height = p.top + p.plotHeight + 32
	p.footnotes(notes, d.Warnings)
	return p.write(w, d.heading())
}

// scale fits the lines that are shown. Weak points may lie far out, and are let run off the plot
// unless a line has no other, or ends in one.
func (t *Timeline) scale() Scale {
	var scores []float64
	widths := []float64{0}
	for _, line := range t.Shown {
		points, allWeak := t.Lines[line].Points, t.Lines[line].allWeak()
		for i, p := range points {
			if !p.Weak || allWeak || i == len(points)-1 {
				scores = append(scores, p.Score)
				if exists(p.Upper - p.Lower) {
					widths = append(widths, p.Upper-p.Lower)
				}
			}
		}
	}
	slices.Sort(widths)
	low, high := extent(scores)
	room := max(0.7*widths[len(widths)/2], (high-low)/20) // for a band of the usual width
	return newScale(Style{}, []float64{low - room, high + room})
}

func (p *linePlot) x(at float64) float64 {
	steps := p.timeline.Steps
	first, last := float64(steps[0].At), float64(steps[len(steps)-1].At)
	if first == last {
		return p.left + p.plotWidth/2
	}
	return p.left + plotInset + (at-first)/(last-first)*(p.plotWidth-2*plotInset)
}

func (p *linePlot) xOfStep(step int) float64 { return p.x(float64(p.timeline.Steps[step].At)) }

// y lies outside the frame for a score that is off the scale.
func (p *linePlot) y(score float64) float64 {
	return p.top + p.plotHeight*min(max((p.scale.Max-score)/(p.scale.Max-p.scale.Min), -100), 100)
}

func (p *linePlot) yInside(score float64) float64 {
	return min(max(p.y(score), p.top), p.top+p.plotHeight)
}

func (p *linePlot) axes() {
	bottom := p.top + p.plotHeight
	for _, tick := range p.scale.Ticks {
		p.gridLine(p.left, p.y(tick.At), p.left+p.plotWidth, p.y(tick.At))
		p.text(p.left-8, p.y(tick.At), tick.Label, small.anchored("end"))
	}
	p.polyline([]string{xy(p.left, bottom), xy(p.left+p.plotWidth, bottom)}, muted, 1, "")
	for _, tick := range spacedTicks(p.timeline.Ticks, p.x) {
		p.polyline([]string{xy(p.x(tick.At), bottom), xy(p.x(tick.At), bottom+5)}, muted, 1, "")
		p.text(p.x(tick.At), bottom+15, tick.Label, small.anchored("middle"))
	}
}

func (p *linePlot) color(line int) string {
	return lineColors[slices.Index(p.timeline.Shown, line)%LineColors]
}

// lines draws every band, and then every line over them, with the first on top.
func (p *linePlot) lines() {
	// An inner picture cuts off what lies outside it.
	fmt.Fprintf(&p.body, `<svg x="%s" y="%s" width="%s" height="%s" viewBox="%[1]s %[2]s %[3]s %[4]s">`+"\n",
		pixels(p.left), pixels(p.top), pixels(p.plotWidth), pixels(p.plotHeight))
	for _, draw := range []func(*stroke, string){p.band, p.stroke} {
		for _, line := range slices.Backward(p.timeline.Shown) {
			for _, s := range p.timeline.strokes(&p.timeline.Lines[line]) {
				draw(&s, p.color(line))
			}
		}
	}
	p.body.WriteString("</svg>\n")
}

func (p *linePlot) band(s *stroke, color string) {
	var upper, lower []string
	for i, step := range s.Steps {
		if !exists(s.Lower[i]) || !exists(s.Upper[i]) {
			continue
		}
		places := []float64{p.xOfStep(step)}
		if len(s.Steps) == 1 { // a band needs some width
			places = []float64{places[0] - 3, places[0] + 3}
		}
		for _, x := range places {
			upper, lower = append(upper, xy(x, p.y(s.Upper[i]))), append(lower, xy(x, p.y(s.Lower[i])))
		}
	}
	if len(upper) == 0 || !s.Banded {
		return
	}
	slices.Reverse(lower)
	opacity := min(0.16, 0.6/float64(len(p.timeline.Shown))) // so that many bands make no mud
	fmt.Fprintf(&p.body, `<polygon points="%s" fill="%s" fill-opacity="%.3f"/>`+"\n",
		strings.Join(slices.Concat(upper, lower), " "), color, opacity)
}

func (p *linePlot) stroke(s *stroke, color string) {
	var points []string
	for i, step := range s.Steps {
		points = append(points, xy(p.xOfStep(step), p.y(s.Scores[i])))
	}
	switch {
	case len(points) == 1:
		p.dot(p.xOfStep(s.Steps[0]), p.y(s.Scores[0]), 2, color, s.Dashed)
	case s.Dashed:
		p.polyline(points, color, 1.2, "3 4")
	default:
		p.polyline(points, color, 2, "")
	}
}
