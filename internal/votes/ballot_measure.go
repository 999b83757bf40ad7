package votes

import (
	"cmp"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// ballotMeasure is the kind of number by which a table of ballots places its models.
type ballotMeasure int

const (
	anyNumber ballotMeasure = iota // lower or higher
	scores                         // -1 may mark a failed judgment
	ranks                          // 0 or more, from one first place
)

// failedScore is what MT-Bench writes among scores of 1 to 10 where the judge gave none.
const failedScore = -1

// measures is what has been seen of the ranks and scores on a source's ballots. Some can be understood only
// once all have been.
type measures struct {
	metric             string // the first that a score with no direction was of
	belowOne, aboveOne bool   // some score is, other than [failedScore]
	waiting            []waitingBallot
	rankedFrom         [2]origin // a ballot whose first place is 0, and one whose is 1
}

// meritReader turns a table's ranks or scores into merits, of which more is better.
type meritReader struct {
	*ballotLayout
	p *Part

	signs   []float64 // by row
	metrics rows.Memo[string]
}

// readDirections comes before the merits of each batch.
func (m *meritReader) readDirections() {
	m.signs = m.p.readSigns(m.signs, m.direction)
	if m.metric != Absent && m.measure == scores && m.direction.flag == Absent {
		m.p.checkMetrics(m.metric, m.metricNames())
	}
}

func (m *meritReader) metricNames() []string {
	return m.metrics.Update(&m.p.Columns[m.metric], m.p.metricName)
}

// isMissing reports whether a cell is empty, NaN or the like.
func (p *Part) isMissing(row int, c Column, n number) bool {
	return math.IsNaN(n.value) || n.fault != nil && cell.IsMissing(rows.CleanCell(p.Cell(row, c)))
}

// merit returns the merit of a number in column c. It rejects a negative rank. A score that may mark a failed
// judgment becomes infinite, with its merit's sign, until [measures.settle] can tell.
func (m *meritReader) merit(row int, c Column, number float64) float64 {
	switch seen := &m.p.reader.measures; {
	case m.measure == ranks && number < 0:
		m.p.Reject(row, c, negativeRank)
	case m.measure == scores && number == failedScore && !seen.belowOne:
		number = math.Inf(failedScore)
	case m.measure == scores && number < 1:
		seen.belowOne = true
	case m.measure == scores && number > 1:
		seen.aboveOne = true
	}
	return m.signs[row] * number
}

// settle returns a merit as it stands once the source is read, or false if it marks a failed judgment.
func (m *measures) settle(merit float64) (float64, bool) {
	if !math.IsInf(merit, 0) {
		return merit, true
	}
	return math.Copysign(1, merit), m.belowOne || !m.aboveOne
}

// noteFirstPlace records the lowest rank on a ballot of ranks. lostZero says that the filters took a 0 off it.
func (m *measures) noteFirstPlace(placed []tally.Placed, lostZero bool, at origin) {
	if at.measure != ranks {
		return
	}
	rank := -slices.MaxFunc(placed, func(x, y tally.Placed) int { return cmp.Compare(x.Merit, y.Merit) }).Merit
	if (rank == 0 || rank == 1 && !lostZero) && m.rankedFrom[int(rank)].ballotLayout == nil {
		m.rankedFrom[int(rank)] = at
	}
}

// checkRanks refuses ranks that start at 0 on some ballots and at 1 on others.
func (m *measures) checkRanks() error {
	zero, one := m.rankedFrom[0], m.rankedFrom[1]
	if zero.ballotLayout == nil || one.ballotLayout == nil {
		return nil
	}
	return zero.errorAt("", "", badTable("ambiguous rank", option.Textf(
		"this ballot's ranks start at 0, and those on %s at 1; if 0 marks a model that was not ranked, "+
			"leave it out, and if 0 is the best, use {Columns lower=NAME}", one.from(zero))))
}
