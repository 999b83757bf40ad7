package view

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// lineColors are Okabe and Ito's, which stay apart under each common kind of colour blindness, without
// their yellow, which is lost on white. page/timeline.css has the same.
var lineColors = [LineColors]string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222"}

// LineColors is how many lines a plot can give a colour of their own.
const LineColors = 7

const (
	plotWidth   = 760.0
	plotHeight  = 400.0
	plotInset   = 10.0 // keeps the first and the last point off the edge
	labelHeight = 17.0
	leaderWidth = 22.0 // between the plot and the labels beside it
	longestName = 220.0
)

// linePlot is the frame in which some lines of a timeline are drawn.
type linePlot struct {
	*canvas
	timeline          *Timeline
	scale             Scale
	left, top, height float64
	taken             []box // by labels and marks
}

type box struct{ left, right, middle float64 } // one label high

// TimelinePlot draws the lines that the document's timeline shows, each with its band and its name.
func TimelinePlot(out *bytes.Buffer, d *Document) {
	t := d.Timeline
	names := Collect(t.Shown, func(line *int) string { return t.Lines[*line].Name })
	p := linePlot{canvas: &canvas{}, timeline: t, scale: t.scale()}
	p.left = margin + widest(Collect(p.scale.Ticks, func(tick *Tick) string { return tick.Label }), smallSize) + 10
	p.width = p.left + plotWidth + leaderWidth + min(widest(names, fontSize), longestName) + 44 + margin
	p.heading(d.heading(), d.Summary)
	p.text(margin, p.canvas.height+4, t.Heading, small)
	p.top, p.height = p.canvas.height+18, max(plotHeight, labelHeight*float64(len(names)))

	p.axes()
	p.lines()
	p.endLabels()
	notes := []string{t.Note}
	if events := p.events(); events != "" {
		notes = append(notes, events, t.EventNote)
	}
	p.canvas.height = p.top + p.height + 32
	p.footnotes(notes, d.Warnings)
	p.finish(out, d.heading())
}

// scale fits the lines that are shown. Weak points may lie far out, and are let run off the plot
// unless a line has no other, or ends in one.
func (t *Timeline) scale() Scale {
	var scores, lower, upper []float64
	for _, line := range t.Shown {
		points := t.Lines[line].Points
		allWeak := !slices.ContainsFunc(points, func(p Point) bool { return !p.Weak })
		for i, p := range points {
			if !p.Weak || allWeak || i == len(points)-1 {
				scores, lower, upper = append(scores, p.Score), append(lower, p.Lower), append(upper, p.Upper)
			}
		}
	}
	fitted := fitScale(Style{}, scores, lower, upper)
	room := (fitted.Max - fitted.Min) / 25
	return newScale(Style{}, []float64{fitted.Min - room, fitted.Max + room})
}

func (p *linePlot) x(at float64) float64 {
	steps := p.timeline.Steps
	first, last := float64(steps[0].At), float64(steps[len(steps)-1].At)
	if first == last {
		return p.left + plotWidth/2
	}
	return p.left + plotInset + (at-first)/(last-first)*(plotWidth-2*plotInset)
}

func (p *linePlot) xOfStep(step int) float64 { return p.x(float64(p.timeline.Steps[step].At)) }

// y lies outside the frame for a score that is off the scale.
func (p *linePlot) y(score float64) float64 {
	return p.top + p.height*min(max((p.scale.Max-score)/(p.scale.Max-p.scale.Min), -100), 100)
}

func (p *linePlot) yInside(score float64) float64 { return min(max(p.y(score), p.top), p.top+p.height) }

func (p *linePlot) axes() {
	bottom := p.top + p.height
	for _, tick := range p.scale.Ticks {
		p.gridLine(p.left, p.y(tick.At), p.left+plotWidth, p.y(tick.At))
		p.text(p.left-8, p.y(tick.At), tick.Label, small.anchored("end"))
	}
	p.polyline([]string{pair(p.left, bottom), pair(p.left+plotWidth, bottom)}, muted, 1, "")
	for _, tick := range p.timeline.Ticks {
		p.polyline([]string{pair(p.x(tick.At), bottom), pair(p.x(tick.At), bottom+5)}, muted, 1, "")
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
		pixels(p.left), pixels(p.top), pixels(plotWidth), pixels(p.height))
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
			upper, lower = append(upper, pair(x, p.y(s.Upper[i]))), append(lower, pair(x, p.y(s.Lower[i])))
		}
	}
	if len(upper) == 0 {
		return
	}
	slices.Reverse(lower)
	opacity := min(0.16, 0.6/float64(len(p.timeline.Shown))) // so that many bands make no mud
	if s.Dashed {
		opacity /= 2
	}
	fmt.Fprintf(&p.body, `<polygon points="%s" fill="%s" fill-opacity="%.3f"/>`+"\n",
		strings.Join(slices.Concat(upper, lower), " "), color, opacity)
}

func (p *linePlot) stroke(s *stroke, color string) {
	var points []string
	for i, step := range s.Steps {
		points = append(points, pair(p.xOfStep(step), p.y(s.Scores[i])))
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

// endLabels names each line. Those that reach the last step are named beside the plot, with their score,
// and the others where they end.
func (p *linePlot) endLabels() {
	t := p.timeline
	end := func(line int) Point { return t.Lines[line].pointFrom(len(t.Steps)) }
	var beside, inside []int
	for _, line := range t.Shown {
		p.dot(p.xOfStep(end(line).Step), p.y(end(line).Score), 3.2, p.color(line), end(line).Weak)
		if end(line).Step == len(t.Steps)-1 {
			beside = append(beside, line)
		} else {
			inside = append(inside, line)
		}
	}

	slices.SortStableFunc(beside, func(a, b int) int { return cmp.Compare(end(b).Score, end(a).Score) })
	wanted := Collect(beside, func(line *int) float64 { return p.y(end(*line).Score) })
	from := p.xOfStep(len(t.Steps) - 1)
	x := from + plotInset + leaderWidth
	for i, y := range spread(wanted, p.top, p.top+p.height) {
		line := beside[i]
		name := t.Lines[line].Name
		p.polyline([]string{pair(from+6, wanted[i]), pair(x-14, y), pair(x-5, y)}, p.color(line), 1.2, "")
		p.text(x, y, Style{}.Format(end(line).Score), font{size: smallSize, color: muted})
		p.label(x+34, y, name, longestName, plain)
		p.taken = append(p.taken, box{from, p.width, y})
	}
	for _, line := range inside {
		p.note(p.xOfStep(end(line).Step), p.y(end(line).Score), t.Lines[line].Name, plain, p.color(line))
	}
}

// spread moves labels, which are in order from the top, as little as keeps them a line apart
// and between top and bottom.
func spread(wanted []float64, top, bottom float64) []float64 {
	type crowd struct{ sum, size float64 } // sum is of the places that its labels want its first to have
	start := func(c crowd) float64 { return max(min(c.sum/c.size, bottom-(c.size-1)*labelHeight), top) }
	var crowds []crowd
	for _, y := range wanted {
		c := crowd{y, 1}
		for len(crowds) > 0 {
			above := crowds[len(crowds)-1]
			if start(above)+above.size*labelHeight <= start(c) {
				break
			}
			c = crowd{above.sum + c.sum - c.size*above.size*labelHeight, above.size + c.size}
			crowds = crowds[:len(crowds)-1]
		}
		crowds = append(crowds, c)
	}
	var places []float64
	for _, c := range crowds {
		for i := range int(c.size) {
			places = append(places, start(c)+float64(i)*labelHeight)
		}
	}
	return places
}

// note writes a label above a point, or else in the nearest free place above or below it, with a line to it.
func (p *linePlot) note(x, y float64, text string, f font, color string) {
	width := min(textWidth(text, f.size), longestName) + 6
	left := min(max(x-width/2, p.left), p.left+plotWidth-plotInset-width)
	place := box{left, left + width, y - labelHeight}
	for try := range 2 * int(p.height/labelHeight) {
		offset := float64(try/2+1) * labelHeight
		if try%2 == 0 {
			offset = -offset
		}
		free := box{left, left + width, y + offset}
		inside := free.middle > p.top-labelHeight/2 && free.middle < p.top+p.height-labelHeight/2
		if inside && !slices.ContainsFunc(p.taken, free.overlaps) {
			place = free
			break
		}
	}
	p.taken = append(p.taken, place)
	edge := min(max(y, place.middle-7), place.middle+7)
	p.polyline([]string{pair(x, y), pair(x, edge)}, color, 1, "")
	p.body.WriteString(`<g stroke="#fff" stroke-width="3" stroke-linejoin="round" paint-order="stroke">` + "\n")
	p.label(left+width/2, place.middle, text, longestName, f.anchored("middle"))
	p.body.WriteString("</g>\n")
}

func (b box) overlaps(other box) bool {
	const apart = labelHeight - 2
	return b.left < other.right && other.left < b.right && b.middle < other.middle+apart && other.middle < b.middle+apart
}

// events marks those of the lines that are shown, and returns their sentences.
func (p *linePlot) events() string {
	var sentences []string
	for _, event := range p.timeline.Events {
		if !slices.Contains(p.timeline.Shown, event.Line) {
			continue
		}
		point := p.timeline.Lines[event.Line].pointFrom(event.Step)
		x, y := p.xOfStep(event.Step), p.yInside(point.Score)
		tip, sign := 7.0, "▼ "
		if event.Rise {
			tip, sign = -7, "▲ "
		}
		p.note(x, y, event.Label, font{size: smallSize, color: ink, bold: true}, p.color(event.Line))
		fmt.Fprintf(&p.body, `<path d="M%s L%s L%s Z" fill="%s" stroke="#fff" stroke-width="1.2">%s</path>`+"\n",
			pair(x, y+tip), pair(x-6.5, y-0.7*tip), pair(x+6.5, y-0.7*tip), p.color(event.Line), tooltip(event.Text))
		p.taken = append(p.taken, box{x - 7, x + 7, y})
		sentences = append(sentences, sign+event.Text)
	}
	return strings.Join(sentences, " ")
}

func pair(x, y float64) string { return pixels(x) + "," + pixels(y) }

func (c *canvas) polyline(points []string, color string, width float64, dashes string) {
	fmt.Fprintf(&c.body, `<polyline points="%s" fill="none" stroke="%s" stroke-width="%s" stroke-linejoin="round"`,
		strings.Join(points, " "), color, pixels(width))
	if dashes != "" {
		fmt.Fprintf(&c.body, ` stroke-dasharray="%s"`, dashes)
	}
	c.body.WriteString("/>\n")
}

func (c *canvas) dot(x, y, radius float64, color string, hollow bool) {
	fill := color
	if hollow {
		fill = "#fff"
	}
	fmt.Fprintf(&c.body, `<circle cx="%s" cy="%s" r="%s" fill="%s" stroke="%s"/>`+"\n",
		pixels(x), pixels(y), pixels(radius), fill, color)
}
