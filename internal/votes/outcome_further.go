package votes

import (
	"cmp"
	"math"
	"sync/atomic"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/tally"
)

var negativeRank = BadRow("bad rank", "a rank is 0 or more; empty the cell if it marks a model that was not ranked")

func (p *Part) compareRanks(ranks sides) {
	p.eachPair(ranks, func(row int, a, b float64) {
		if a < 0 {
			p.Reject(row, ranks.a, negativeRank)
		} else if b < 0 {
			p.Reject(row, ranks.b, negativeRank)
		}
		p.Votes.Outcome[row] = [...]tally.Outcome{tally.WinA, tally.Tie, tally.WinB}[1+cmp.Compare(a, b)]
	})
}

// readSecondVerdicts makes a tie of each outcome that the second verdict does not repeat.
func (d *outcomeDecoder) readSecondVerdicts() {
	p, c := d.p, d.columns[1]
	winners := d.secondWinners.Update(&p.Columns[c], func([]byte) Winner { return Winner{} })
	for row, code := range p.Columns[c].Codes {
		if !p.Dropped[row] && d.readWinner(row, c, &winners[code]) != p.Votes.Outcome[row] {
			p.Votes.Outcome[row] = tally.Tie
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

// watchShares warns of a fractional score with a count, which more likely is a share of that many votes.
func (p *Part) watchShares(score Column) {
	if len(p.report.Findings) > 0 || IsCountsFile(p.Table.Columns) {
		return
	}
	for row, count := range p.Votes.Count {
		if share := p.Votes.Score[row]; !p.Dropped[row] && count > p.Times(row) && share > 0 && share < 1 {
			words := "a fraction in " + message.Quote(p.Header(score)) +
				" with a count above 1 is read as that many votes with one score"
			p.report.Warn(newWarning(WarnShareWithCount, nil, words).
				WithAdvice("if it is A's share of them, give the column the role win_rate with {Columns}"))
			return
		}
	}
}

// HoldsPreferences reports whether the table is AlpacaEval's annotations, in which side A is the baseline.
func (l *Layout) HoldsPreferences() bool {
	is := func(c Column, header string) bool { return cell.Fold(l.Header(c)) == cell.Fold(header) }
	return l.form == byLabel && is(l.A, "generator_1") && is(l.B, "generator_2") && is(l.outcome, "preference")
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
