package votes

import (
	"math"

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

// ShareOf returns A's share of the win in a vote of a block.
func ShareOf(block *tally.Block, vote int) float64 {
	if block.Outcome[vote] == tally.Scored {
		return block.Score[vote]
	}
	return tally.PlainShare(block.Outcome[vote])
}
