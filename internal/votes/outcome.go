package votes

import (
	"math"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// outcomeDecoder is the [Decoder] of plain votes.
type outcomeDecoder struct {
	outcomeLayout
	p    *Part
	sink tally.Sink

	winners  [2]rows.Memo[Winner] // of the first verdict, and of any second
	counts   [4][]int64           // in a table of counts, each row's count of each outcome
	tied     []bool               // by row, where ties have a flag
	verdicts [][2]tally.Outcome   // by row, where there are two
	strong   bool                 // some label is, so that votes have weights
	weights  []float64
	signs    []float64 // of two scores or ranks; see [direction]
	kept     tally.Block
}

var (
	emptyLabel   = BadRow("empty label", "fill it in, or say what it means with {Labels =skip} or {Labels =tie}")
	unknownLabel = BadRow("unknown label", "it is neither a known label nor one of the row's models; "+
		"say what it means with {Labels TEXT=a} (or b, tie, both_bad, skip)")
	notOneHot = BadRow("not one winner", "exactly one of the winner columns must be 1")
)

func (d *outcomeDecoder) Read() {
	p := d.p
	p.Votes.Outcome = tally.Sized(p.Votes.Outcome, p.Len)
	if d.tieFlag != nil {
		d.tied = d.tieFlag.Read(p, d.tied)
	}
	switch p.form {
	case byCounts:
		for i, c := range d.columns {
			d.counts[i] = p.readCount(d.counts[i], c, 0)
		}
	case byMatrix:
		d.readMatrixWins()
	case byLoser:
		p.readTieFlags(d.columns[0])
	case byScore:
		p.readScores(d.columns[0], measure, p.reader.scoreRange)
	case byWinRate:
		d.readWinRates()
	case byRanks:
		d.compareMeasures(negativeRank)
	case byScores:
		d.compareMeasures(nil)
	case byVerdicts:
		d.readWinners()
		d.readSecondVerdicts()
	case byOneHot:
		p.readOneHot(d.columns)
	case byLabel, byName:
		if d.preferences {
			p.Votes.Score = tally.Sized(p.Votes.Score, p.Len)
		}
		d.readWinners()
		if d.share != Absent {
			p.readScores(d.share, optionalMeasure, [2]float64{0, 1})
		}
	}
	for row, tied := range d.tied {
		if tied && !p.Dropped[row] {
			p.Votes.Outcome[row] = d.tieFlag.Apply(p.Votes.Outcome[row])
		}
	}
	d.checkSwaps()
}

func (d *outcomeDecoder) Fingerprint(row int, swapped bool) uint64 {
	var vote struct {
		outcome tally.Outcome
		margin  float64 // rounded, since 1 - share is not exact
		counts  outcomeCounts
	}
	if !d.p.form.countsOutcomes() {
		vote.outcome = d.p.Votes.Outcome[row]
	}
	if vote.outcome == tally.Scored {
		vote.margin = math.Round((d.p.Votes.Score[row] - 0.5) * 1e12)
	}
	vote.counts = d.countsOf(row)
	if swapped {
		vote.outcome, vote.margin, vote.counts = vote.outcome.Swapped(), -vote.margin, vote.counts.swapped()
	}
	return Hash(vote)
}

// outcomeCounts is how many votes had each outcome, from [tally.WinA] on.
type outcomeCounts [4]int64

func (c outcomeCounts) swapped() outcomeCounts { return outcomeCounts{c[1], c[0], c[2], c[3]} }

func (d *outcomeDecoder) countsOf(row int) (counts outcomeCounts) {
	for i, column := range d.counts {
		if column != nil {
			counts[i] = column[row]
		}
	}
	return counts
}

func (d *outcomeDecoder) Deliver() error {
	p, block := d.p, &d.kept
	p.source = p.source[:0]
	p.groups.observe(p)
	d.mirrors.observe(d)
	if d.second != nil {
		d.second.Count(p, d.verdicts)
	}
	if d.strong {
		d.weighStrong()
	}
	if p.form == byScore {
		p.watchShares(d.columns[0])
	}
	switch {
	case p.form.countsOutcomes():
		d.expandCounts()
	case p.Votes.Count == nil && !p.AnyDropped():
		block = &p.Votes
	default:
		for row := range p.Kept() {
			if p.Votes.Votes(row) > 0 {
				p.source = append(p.source, int32(row))
			}
		}
		block.Gather(p.source, &p.Votes)
	}
	if len(block.A) == 0 {
		return nil
	}
	if d.explained {
		d.countWins(block)
	}
	return d.sink(block)
}

// expandCounts makes a vote of each count that is not 0.
func (d *outcomeDecoder) expandCounts() {
	p := d.p
	var outcomes []tally.Outcome
	var counts []int64
	for row := range p.Kept() {
		for i, column := range d.counts {
			if column != nil && column[row] > 0 {
				p.source = append(p.source, int32(row))
				outcomes = append(outcomes, tally.WinA+tally.Outcome(i))
				counts = append(counts, p.multiplied(row, d.columns[i], column[row]))
			}
		}
	}
	d.kept.Gather(p.source, &p.Votes)
	d.kept.Outcome, d.kept.Count, d.kept.Score = outcomes, counts, nil
}

// verdict returns the column of the first or second verdict: the winner of each code, and the code of each row.
// A winner is zero until [outcomeDecoder.readWinner] has met it.
func (d *outcomeDecoder) verdict(i int) ([]Winner, []uint32) {
	cells := &d.p.Columns[d.columns[i]]
	return d.winners[i].Update(cells, unreadWinner), cells.Codes
}

func (d *outcomeDecoder) readWinners() {
	p := d.p
	winners, codes := d.verdict(0)
	n := len(codes)
	a, b, out := p.Votes.A[:n], p.Votes.B[:n], p.Votes.Outcome[:n]
	for row, code := range codes {
		w := &winners[code]
		if w.label >= tally.WinA && w.label <= tally.BothBad && w.model != a[row] && w.model != b[row] {
			out[row] = w.label
		} else if !p.Dropped[row] {
			out[row] = d.readWinner(row, d.columns[0], w)
		}
	}
}

// readWinner reads a cell that is not plainly a label.
func (d *outcomeDecoder) readWinner(row int, c Column, w *Winner) tally.Outcome {
	p := d.p
	if *w == (Winner{}) {
		*w = p.labelledWinner(rows.CleanCell(p.Cell(row, c)), p.form == byName)
		d.strong = d.strong || w.strength > 0
	}
	outcome := p.Settle(row, c, w, p.form == byName)
	if outcome == 0 && isFailure(w.text) {
		p.Skip(row, causeUnjudged)
		return tally.Skip
	}
	if outcome == 0 && d.tied != nil && d.tied[row] {
		return d.tieFlag.Apply(0) // a tie needs no winner
	}
	if outcome == 0 && d.preferences && !p.reader.Labels.explainsBothSides() {
		outcome = p.readPreference(row, c, w.text)
	}
	switch outcome {
	case tally.Skip:
		p.Filter(row)
	case 0:
		p.refuseLabel(row, c, w.text, p.form == byName)
	}
	return outcome
}

// labelledWinner returns the winner of a clean text, by the user's labels and the usual ones.
func (p *Part) labelledWinner(text string, holdsNames bool) Winner {
	if label := p.reader.Labels.Outcome(text); label != 0 {
		return Winner{label: label, model: unresolved} // the user's word settles it
	}
	label := LabelUnder(p.Header(p.A), p.Header(p.B), text)
	if holdsNames && label <= tally.WinB {
		label = 0 // only a tie has no name
	}
	winner := p.NewWinner(text, label)
	if _, strong := comparison(text); strong {
		winner.strength = 1
	}
	return winner
}

// refuseLabel drops a row whose winner is neither a label nor one of its models.
func (p *Part) refuseLabel(row int, c Column, text string, holdsNames bool) {
	label, notNumber := cell.Number([]byte(text), p.Table.DecimalComma)
	switch {
	case text == "":
		p.Reject(row, c, emptyLabel)
	case notNumber != nil || holdsNames || p.reader.Labels.explainsBothSides():
		p.Reject(row, c, unknownLabel)
	default:
		if p.numeric.first == nil {
			p.numeric.first = p.ErrorAt(row, c, nil)
		}
		p.numeric.add(label, p.Times(row))
		p.Filter(row)
	}
}

// countWins watches for a side that never wins.
func (d *outcomeDecoder) countWins(block *tally.Block) {
	wins := &d.p.report.Wins
	for vote := 0; vote < len(block.A) && (!wins.A || !wins.B); vote++ {
		wins.Count(ShareOf(block, vote), block.Votes(vote))
	}
}

// ShareOf returns A's share of the win in a vote of a block.
func ShareOf(block *tally.Block, vote int) float64 {
	if block.Outcome[vote] == tally.Scored {
		return block.Score[vote]
	}
	return plainShare(block.Outcome[vote])
}

// plainShare returns A's share of the win in an outcome that has no score.
func plainShare(outcome tally.Outcome) float64 {
	switch outcome {
	case tally.WinA:
		return 1
	case tally.WinB:
		return 0
	}
	return 0.5
}
