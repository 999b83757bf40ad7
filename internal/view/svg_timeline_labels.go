package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/lists"
)

// box is the room that a label or a mark takes, one label high.
type box struct{ left, right, middle float64 }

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
	wanted := lists.Map(beside, func(line int) float64 { return p.y(end(line).Score) })
	from := p.xOfStep(len(t.Steps) - 1)
	x := from + plotInset + leaderWidth
	for i, y := range spread(wanted, p.top, p.top+p.plotHeight) {
		line := beside[i]
		name := t.Lines[line].Name
		p.polyline([]string{xy(from+6, wanted[i]), xy(x-14, y), xy(x-5, y)}, p.color(line), 1.2, "")
		p.text(x, y, Style{}.Format(end(line).Score), small)
		p.label(x+scoreWidth, y, name, p.nameWidth, plain)
		p.taken = append(p.taken, box{from, p.width, y})
	}
	for _, line := range inside {
		// Any farther off, a name could be taken for that of another line.
		p.note(p.xOfStep(end(line).Step), p.y(end(line).Score), t.Lines[line].Name, plain, p.color(line), 1)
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

// note writes a label in the nearest free place above or below a point, with a line to it.
// Among the nearest so many places, it prefers one through which no line runs. The label ends at the point,
// so that the line to the next one on the right passes it by.
func (p *linePlot) note(x, y float64, text string, f font, color string, nearest int) {
	room := min(maxNameWidth, p.plotWidth-plotInset)
	width := min(textWidth(text, f.size), room) + 6
	left := min(max(x+6-width, p.left), p.left+p.plotWidth-plotInset-width)
	var places []box
	for offset := labelHeight; offset < p.plotHeight; offset += labelHeight {
		places = append(places, box{left, left + width, y - offset}, box{left, left + width, y + offset})
	}
	place := places[0]
	places = slices.DeleteFunc(places, func(b box) bool {
		outside := b.middle < p.top-labelHeight/2 || b.middle > p.top+p.plotHeight-labelHeight/2
		return outside || slices.ContainsFunc(p.taken, b.overlaps)
	})
	if len(places) > 0 {
		place = places[max(slices.IndexFunc(places[:min(len(places), nearest)], p.missesLines), 0)]
	}
	p.taken = append(p.taken, place)
	edge := min(max(y, place.middle-7), place.middle+7)
	p.polyline([]string{xy(x, y), xy(x, edge)}, color, 0.7, "")
	p.notes.label(place.right-3, place.middle, text, room, f.anchored("end"))
}

func (p *linePlot) missesLines(b box) bool {
	for _, line := range p.timeline.Shown {
		points := p.timeline.Lines[line].Points
		for i := 1; i < len(points); i++ {
			from, to := points[i-1], points[i]
			top, bottom := p.y(max(from.Score, to.Score)), p.y(min(from.Score, to.Score))
			across := p.xOfStep(from.Step) < b.right && p.xOfStep(to.Step) > b.left
			if across && top < b.middle+labelHeight/2 && bottom > b.middle-labelHeight/2 {
				return false
			}
		}
	}
	return true
}

func (b box) overlaps(other box) bool {
	return b.left < other.right && other.left < b.right && math.Abs(b.middle-other.middle) < labelHeight-2
}

// events marks those of the lines that are shown, and returns their sentences.
func (p *linePlot) events() string {
	var sentences []string
	byStep := func(a, b Event) int { return cmp.Compare(a.Step, b.Step) }
	for _, event := range slices.SortedStableFunc(slices.Values(p.timeline.Events), byStep) {
		if !slices.Contains(p.timeline.Shown, event.Line) {
			continue
		}
		point := p.timeline.Lines[event.Line].pointFrom(event.Step)
		x, y := p.xOfStep(event.Step), p.yInside(point.Score)
		tip, sign := 7.0, "▼ "
		if event.Rise {
			tip, sign = -7, "▲ "
		}
		label := shorten(p.timeline.Lines[event.Line].Name, smallSize, maxNameWidth/2) + " " + event.Label
		p.note(x, y, label, font{size: smallSize, color: ink}, p.color(event.Line), 16)
		fmt.Fprintf(&p.body, `<path d="M%s L%s L%s Z" fill="%s" stroke="#fff" stroke-width="1.2">%s</path>`+"\n",
			xy(x, y+tip), xy(x-6.5, y-0.7*tip), xy(x+6.5, y-0.7*tip), p.color(event.Line), tooltip(event.Text))
		p.taken = append(p.taken, box{x - 7, x + 7, y})
		sentences = append(sentences, sign+event.Text)
	}
	return strings.Join(sentences, " ")
}
