package votes

import (
	"math"
	"strings"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// numberKind is what a column of numbers may hold.
type numberKind int

const (
	measure         numberKind = iota // any finite number; true and false are 1 and 0
	optionalMeasure                   // the same, or nothing
	wholeCount
	flag // 0 or 1, false or true; nothing is 0
)

type numberKey struct {
	column
	numberKind
}

// number is a parsed cell. Its value is NaN if the cell may be empty, and is.
type number struct {
	value float64
	fault *cell.Fault
}

var (
	badCount     = badVote("bad count", "a count is a whole number, 0 or more; for a fraction use --columns weight=NAME")
	badFlag      = badVote("bad flag", "it must be 0 or 1, or false or true")
	badWeight    = badVote("bad weight", "a weight is 0, or lies between 1e-100 and 1e100")
	hugeControl  = badVote("bad control", "it must lie between -1e100 and 1e100")
	negativeSide = badVote("bad control", "with a column for each side, a control is an amount, 0 or more; give the contrast itself as one column")
)

func hugeCount() *cell.Fault {
	return &cell.Fault{Cause: "count too large", Advice: "the limit is " + message.Count(int64(limit.Votes), "vote"), Kind: limit.Err, Fatal: true}
}

func (d *decoder) parse(c column, kind numberKind) []number {
	key := numberKey{c, kind}
	if d.numbers[key] == nil {
		d.numbers[key] = new(rows.Memo[number])
	}
	mayBeEmpty := kind == optionalMeasure || kind == flag || d.wants[c].Optional
	return d.numbers[key].Update(&d.part.Columns[c], func(cell []byte) number {
		if mayBeEmpty && len(cell) == 0 {
			return number{value: math.NaN()}
		}
		return parseNumber(cell, kind, d.table.DecimalComma)
	})
}

func parseNumber(text []byte, kind numberKind, decimalComma bool) number {
	parse := cell.Number
	if kind == wholeCount {
		parse = cell.WholeNumber
	}
	x, fault := parse(text, decimalComma)
	if fault != nil {
		word := strings.ToLower(rows.CleanCell(text))
		truth, ok := cell.Truth(word)
		if kind == flag && (word == "yes" || word == "t" || word == "no" || word == "f") {
			truth, ok = word == "yes" || word == "t", true
		}
		switch {
		case !ok:
			return number{fault: &cell.Fault{Cause: fault.Cause, Advice: fault.Advice, Fatal: fault.Fatal, Kind: ErrBadVote}}
		case truth:
			x = 1
		}
	}
	switch {
	case kind == flag && x != 0 && x != 1:
		return number{fault: badFlag}
	case kind == wholeCount && (x < 0 || x != math.Floor(x)):
		return number{fault: badCount}
	case kind == wholeCount && x > limit.Votes:
		return number{fault: hugeCount()}
	}
	return number{value: x}
}

// eachNumber calls use on each row that is not dropped and has a number, and rejects those with a bad one.
func (d *decoder) eachNumber(c column, kind numberKind, use func(row int, x float64)) {
	numbers := d.parse(c, kind)
	for row, code := range d.codes(c) {
		if n := numbers[code]; n.fault != nil {
			d.reject(row, c, n.fault)
		} else if !d.part.Dropped[row] && !math.IsNaN(n.value) {
			use(row, n.value)
		}
	}
}

// eachPair is eachNumber for a measure on each side.
func (d *decoder) eachPair(pair sides, use func(row int, a, b float64)) {
	numbersB, codesB := d.parse(pair.b, measure), d.codes(pair.b)
	d.eachNumber(pair.a, measure, func(row int, a float64) {
		if b := numbersB[codesB[row]]; b.fault != nil {
			d.reject(row, pair.b, b.fault)
		} else {
			use(row, a, b.value)
		}
	})
}

func (d *decoder) readCounts() {
	if d.form != byCounts {
		d.all.Count = d.readCount(d.all.Count, d.count, 1)
	}
}

// readCount returns each row's count, times the rows that it stands for. A row that has no count has
// the fallback, and if that is true of them all the result may be nil.
func (d *decoder) readCount(out []int64, c column, fallback int64) []int64 {
	if d.unused(c) && (fallback == 0 || !d.table.Grouped) {
		return nil
	}
	out = tally.Sized(out, d.part.Len)
	for row := range out {
		out[row] = fallback * d.part.Times(row)
	}
	if !d.unused(c) {
		d.eachNumber(c, wholeCount, func(row int, count float64) {
			if count*float64(d.part.Times(row)) > limit.Votes {
				d.reject(row, c, hugeCount())
			}
			out[row] = int64(count) * d.part.Times(row)
		})
	}
	return out
}

func (d *decoder) readWeights() {
	if d.unused(d.weight) {
		d.all.Weight = nil
		return
	}
	d.all.Weight = tally.Sized(d.all.Weight, d.part.Len)
	for row := range d.all.Weight {
		d.all.Weight[row] = 1
	}
	d.eachNumber(d.weight, measure, func(row int, weight float64) {
		if weight == 0 {
			d.filter(row)
			d.report.ZeroWeights += d.part.Times(row)
		} else if weight < tally.SmallestWeight || weight > tally.LargestMeasure {
			d.reject(row, d.weight, badWeight)
		}
		d.all.Weight[row] = weight
	})
}

func (d *decoder) readControls() {
	for i, pair := range d.controls {
		out := tally.Sized(d.all.Controls[i], d.part.Len)
		d.all.Controls[i] = out
		if pair.a == pair.b {
			d.eachNumber(pair.a, measure, func(row int, x float64) {
				if out[row] = x; math.Abs(x) > tally.LargestMeasure {
					d.reject(row, pair.a, hugeControl)
				}
			})
			continue
		}
		d.eachPair(pair, func(row int, a, b float64) {
			if a < 0 {
				d.reject(row, pair.a, negativeSide)
			} else if b < 0 {
				d.reject(row, pair.b, negativeSide)
			}
			out[row] = Contrast(a, b)
		})
	}
}

// Contrast turns an amount on each side into a control between -1 and 1.
func Contrast(a, b float64) float64 {
	if a == b {
		return 0
	}
	return (a/2 - b/2) / (a/2 + b/2) // halved, so that the sum cannot overflow
}
