package votes

import (
	"math"
	"sync/atomic"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/tally"
)

var negativeRank = BadRow("bad rank", "a rank is 0 or more; empty the cell if it marks a model that was not ranked")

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

// HoldsPreferences reports whether the table is AlpacaEval's annotations, in which side A is the baseline.
func (l *Layout) HoldsPreferences() bool {
	return l.form == byLabel && l.hasHeader(l.A, "generator_1") && l.hasHeader(l.B, "generator_2") &&
		l.hasHeader(l.outcome, "preference")
}

// preferences records which of AlpacaEval's numbers have been met.
type preferences struct{ zero, aboveOne atomic.Bool }

var badPreference = ambiguous("bad preference", "AlpacaEval's run from 1 (the first generator wins) to 2, and 0 is a "+
	"tie; explain other numbers with {Labels}, or with {Columns score=NAME} and {ScoreRange}")

// readPreference reads a cell that is no label as AlpacaEval means it. It returns 0 if it is no number either.
func (p *Part) readPreference(row int, c Column, text string) tally.Outcome {
	if cell.IsMissing(text) {
		p.Skip(row, emptyLabel.Cause) // the judge failed, and AlpacaEval leaves these out too
		return tally.Skip
	}
	preference, fault := cell.Number([]byte(text), p.Table.DecimalComma)
	switch seen := &p.reader.preferences; {
	case fault != nil:
		return 0
	case preference == 0:
		seen.zero.Store(true)
		return tally.Tie
	case preference < 1 || preference > 2:
		p.Reject(row, c, badPreference)
		return tally.Skip
	case preference > 1:
		seen.aboveOne.Store(true)
	}
	p.Votes.Score[row] = 2 - preference
	return tally.OutcomeOfScore(2 - preference)
}

// checkPreferences refuses a column of 0 and 1, which as often means the first and the second.
func (r *Reader) checkPreferences() error {
	if !r.preferences.zero.Load() || r.preferences.aboveOne.Load() {
		return nil
	}
	return option.Errorf("%s: no preference is above 1, so 0 may not mean a tie as in AlpacaEval; "+
		"say what each number means with {Labels NUMBER=OUTCOME}", message.Printable(r.report.LastTable))
}
