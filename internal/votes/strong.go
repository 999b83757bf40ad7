package votes

import (
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/tally"
)

// DefaultStrongWeight is how many plain verdicts A>>B is worth, as in Arena-Hard.
const DefaultStrongWeight = 3

// comparison reads a verdict as Arena-Hard's judges write it, such as A>B or [[B>>A]]. It returns 0 for other text.
func comparison(label string) (outcome tally.Outcome, strong bool) {
	switch strings.Trim(cell.Fold(label), "[]") {
	case "a>>b", "b<<a":
		return tally.WinA, true
	case "a>b", "b<a":
		return tally.WinA, false
	case "a=b", "b=a":
		return tally.Tie, false
	case "a<b", "b>a":
		return tally.WinB, false
	case "a<<b", "b>>a":
		return tally.WinB, true
	}
	return 0, false
}

// weighStrong multiplies the weight of each win by that of its label, or by the mean for two labels.
func (d *outcomeDecoder) weighStrong() {
	p := d.p
	first, firstCodes := d.verdict(0)
	second, secondCodes := first, firstCodes
	if d.second != nil {
		second, secondCodes = d.verdict(1)
	}
	if p.Votes.Weight == nil {
		d.weights = tally.Sized(d.weights, p.Len)
		fill(d.weights, 1)
		p.Votes.Weight = d.weights
	}
	for row, outcome := range p.Votes.Outcome {
		if outcome == tally.WinA || outcome == tally.WinB {
			strength := (first[firstCodes[row]].strength + second[secondCodes[row]].strength) / 2
			weight := 1 + (p.reader.strongWeight-1)*strength
			p.Votes.Weight[row] = min(p.Votes.Weight[row]*weight, tally.MaxMeasure)
		}
	}
}
