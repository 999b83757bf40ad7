package votes

import (
	"math"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/tally"
)

// readTieFlags reads a table of winners and losers, where side A is the winner.
func (p *Part) readTieFlags(c Column) {
	fill(p.Votes.Outcome, tally.WinA)
	if c != Absent {
		p.eachNumber(c, flag, func(row int, tied float64) {
			if tied == 1 {
				p.Votes.Outcome[row] = tally.Tie
			}
		})
	}
}

func (p *Part) readScores(c Column, domain domain, scoreRange [2]float64) {
	p.Votes.Score = tally.Sized(p.Votes.Score, p.Len)
	var outOfRange *cell.Fault
	p.eachNumber(c, domain, func(row int, score float64) {
		share := (score - scoreRange[0]) / (scoreRange[1] - scoreRange[0])
		if share >= 0 && share <= 1 {
			p.Votes.Outcome[row], p.Votes.Score[row] = tally.OutcomeOfScore(share), share
			return
		}
		if outOfRange == nil {
			outOfRange = BadRow("score out of range", option.Textf(
				"B wins at %v and A at %v; give other ends with {ScoreRange} B,A", scoreRange[0], scoreRange[1]))
		}
		p.Reject(row, c, outOfRange)
	})
}

// compareMeasures gives the win to the side with the better score or rank.
func (d *outcomeDecoder) compareMeasures(ifNegative *cell.Fault) {
	p := d.p
	d.signs = p.readSigns(d.signs, d.direction)
	p.eachPair(sides{d.columns[0], d.columns[1]}, ifNegative, func(row int, a, b float64) {
		p.Votes.Outcome[row] = tally.Placed{Merit: d.signs[row] * a}.Against(tally.Placed{Merit: d.signs[row] * b})
	})
}

var notOneHot = BadRow("not one winner", "exactly one of the winner columns must be 1")

func (p *Part) readOneHot(columns [4]Column) {
	clear(p.Votes.Outcome)
	for i, c := range columns {
		if p.unused(c) {
			continue
		}
		p.eachNumber(c, flag, func(row int, set float64) {
			if set == 1 && p.Votes.Outcome[row] != 0 {
				p.Reject(row, c, notOneHot)
			} else if set == 1 {
				p.Votes.Outcome[row] = tally.WinA + tally.Outcome(i)
			}
		})
	}
	for row, outcome := range p.Votes.Outcome {
		if outcome == 0 {
			p.Reject(row, columns[0], notOneHot)
		}
	}
}

// readWinRates splits each row's count into wins for each side. Half a win left over is a tie.
func (d *outcomeDecoder) readWinRates() {
	p := d.p
	p.readScores(d.columns[0], measure, p.reader.scoreRange)
	d.counts[1] = p.readCount(d.counts[1], d.columns[1], 0)
	d.counts[0], d.counts[2] = tally.Sized(d.counts[0], p.Len), tally.Sized(d.counts[2], p.Len)
	for row, count := range d.counts[1] {
		wins, ties := p.Votes.Score[row]*float64(count), int64(0)
		if _, fraction := math.Modf(wins); math.Abs(fraction-0.5) < 1e-6 {
			wins, ties = math.Floor(wins), 1
		}
		winsA := int64(math.Round(wins))
		d.counts[0][row], d.counts[1][row], d.counts[2][row] = winsA, count-winsA-ties, ties
	}
}
