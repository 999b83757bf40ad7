package votes

import (
	"math"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// domain is what a column of numbers may hold.
type domain int

const (
	measure         domain = iota // any finite number; true and false are 1 and 0
	optionalMeasure               // the same, or nothing
	wholeCount
	flag    // 0 or 1, false or true; nothing is 0
	domains // how many there are
)

// number is a parsed cell. Its value is NaN if the cell may be empty, and is.
type number struct {
	value float64
	fault *cell.Fault
}

var (
	badCount     = BadRow("bad count", "a count is a whole number, 0 or more; for a fraction use {Columns weight=NAME}")
	badFlag      = BadRow("bad flag", "it must be 0 or 1, or false or true")
	badWeight    = BadRow("bad weight", "a weight is 0, or lies between 1e-100 and 1e100")
	hugeControl  = BadRow("bad control", "it must lie between -1e100 and 1e100")
	negativeSide = BadRow("bad control",
		"with a column for each side, a control is an amount, 0 or more; give the contrast itself as one column")
	negativeRank = BadRow("bad rank", "a rank is 0 or more; empty the cell if it marks a model that was not ranked")
	hugeCount    = &cell.Fault{
		Cause: "count too large", Advice: option.Textf("the limit is %s", message.Count(int64(limit.Votes), "vote")),
		Kind: limit.Err, Fatal: true,
	}
)

func (p *Part) parse(c Column, domain domain) []number {
	mayBeEmpty := domain == optionalMeasure || domain == flag || p.wants[c].Optional
	return p.numbers[c][domain].Update(&p.Columns[c], func(text []byte) number {
		if mayBeEmpty && len(text) == 0 {
			return number{value: math.NaN()}
		}
		return parseNumber(text, domain, p.Table.DecimalComma)
	})
}

func parseNumber(text []byte, domain domain, decimalComma bool) number {
	parse := cell.Number
	if domain == wholeCount {
		parse = cell.WholeNumber
	}
	x, fault := parse(text, decimalComma)
	if fault != nil {
		readTruth := cell.Truth
		if domain == flag {
			readTruth = cell.Flag
		}
		switch truth, ok := readTruth(rows.CleanCell(text)); {
		case !ok:
			return number{fault: badVote(*fault)}
		case truth:
			x = 1
		}
	}
	switch {
	case domain == flag && x != 0 && x != 1:
		return number{fault: badFlag}
	case domain == wholeCount && (x < 0 || x != math.Floor(x)):
		return number{fault: badCount}
	case domain == wholeCount && x > limit.Votes:
		return number{fault: hugeCount}
	}
	return number{value: x}
}

// eachNumber calls use on each row that is not dropped and has a number, and rejects those with a bad one.
func (p *Part) eachNumber(c Column, domain domain, use func(row int, x float64)) {
	numbers := p.parse(c, domain)
	for row, code := range p.Columns[c].Codes {
		if n := numbers[code]; n.fault != nil {
			p.Reject(row, c, n.fault)
		} else if !p.Dropped[row] && !math.IsNaN(n.value) {
			use(row, n.value)
		}
	}
}

// eachPair is eachNumber for a measure on each side. A negative one has the fault ifNegative, unless that is nil.
func (p *Part) eachPair(pair sides, ifNegative *cell.Fault, use func(row int, a, b float64)) {
	numbersB, codesB := p.parse(pair.b, measure), p.Columns[pair.b].Codes
	p.eachNumber(pair.a, measure, func(row int, a float64) {
		switch b := numbersB[codesB[row]]; {
		case b.fault != nil:
			p.Reject(row, pair.b, b.fault)
		case ifNegative != nil && a < 0:
			p.Reject(row, pair.a, ifNegative)
		case ifNegative != nil && b.value < 0:
			p.Reject(row, pair.b, ifNegative)
		default:
			use(row, a, b.value)
		}
	})
}

// readCount returns each row's count. An empty cell of a field that records may lack has the fallback.
// If the column is unused, the result is nil.
func (p *Part) readCount(out []int64, c Column, fallback int64) []int64 {
	if p.unused(c) {
		return nil
	}
	out = tally.Sized(out, p.Len)
	fill(out, fallback)
	p.eachNumber(c, wholeCount, func(row int, count float64) { out[row] = int64(count) })
	return out
}

// ungroup multiplies each row's count by the equal rows that a database merged into it.
func (p *Part) ungroup() {
	if !p.Table.Grouped {
		return
	}
	if p.Votes.Count == nil {
		p.Votes.Count = slices.Repeat([]int64{1}, p.Len)
	}
	for row, count := range p.Votes.Count {
		p.Votes.Count[row] = p.multiplied(row, max(p.count, 0), count)
	}
}

// multiplied returns a count from column c, times the rows of the table that its row stands for.
func (p *Part) multiplied(row int, c Column, count int64) int64 {
	if float64(count)*float64(p.Times(row)) > limit.Votes {
		p.Reject(row, c, hugeCount)
		return 0
	}
	return count * p.Times(row)
}

func (p *Part) readWeights() {
	if p.unused(p.weight) {
		p.Votes.Weight = nil
		return
	}
	p.Votes.Weight = tally.Sized(p.Votes.Weight, p.Len)
	fill(p.Votes.Weight, 1)
	p.eachNumber(p.weight, measure, func(row int, weight float64) {
		if weight == 0 {
			p.Filter(row)
			p.report.ZeroWeights += p.Times(row)
		} else if weight < tally.MinWeight || weight > tally.MaxMeasure {
			p.Reject(row, p.weight, badWeight)
		}
		p.Votes.Weight[row] = weight
	})
}

func (p *Part) readControls() {
	for i, pair := range p.controls {
		out := tally.Sized(p.Votes.Controls[i], p.Len)
		p.Votes.Controls[i] = out
		if pair.a == pair.b {
			p.eachNumber(pair.a, measure, func(row int, x float64) {
				out[row] = x
				if math.Abs(x) > tally.MaxMeasure {
					p.Reject(row, pair.a, hugeControl)
				}
			})
			continue
		}
		p.eachPair(pair, negativeSide, func(row int, a, b float64) { out[row] = Contrast(a, b) })
	}
}

// Contrast turns an amount on each side into a control between -1 and 1.
func Contrast(a, b float64) float64 {
	if a == b {
		return 0
	}
	return (a/2 - b/2) / (a/2 + b/2) // halved, so that the sum cannot overflow
}
