package votes

import (
	"cmp"
	"fmt"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// winner is what a text in the winner column could mean.
type winner struct {
	resolved  bool
	explained bool          // by the user, which settles it
	label     tally.Outcome // its meaning as a label, or 0
	model     int32         // its id as a name, or negative
}

var (
	emptyLabel   = badVote("empty label", "fill it in, or say what it means with --labels =skip or --labels =tie")
	unknownLabel = badVote("unknown label",
		"it is neither a known label nor one of the row's models; say what it means with --labels TEXT=a (or b, tie, both_bad, skip)")
	numericLabel = doubt("ambiguous label",
		"files differ on which number means which side; say with --labels, such as --labels 0=tie,1=a,2=b, or use --columns score=NAME")
	notOneHot = badVote("not one winner", "exactly one of the winner columns must be 1")
)

func (d *decoder) readOutcomes() {
	if d.form == byCounts {
		for i, c := range d.outcome {
			d.tally[i] = d.readCount(d.tally[i], c, 0)
		}
		return
	}
	d.all.Outcome = tally.Sized(d.all.Outcome, d.part.Len)
	switch d.form {
	case byLoser:
		d.readTieFlags()
	case byScore:
		d.readScores(d.outcome[0], d.reader.scoreRange)
	case byScores:
		d.compareScores()
	case byOneHot:
		d.readOneHot()
	default:
		d.readWinners()
		if d.share != absent {
			d.readScores(d.share, [2]float64{0, 1})
		}
	}
}

func (d *decoder) readWinners() {
	cells := &d.part.Columns[d.outcome[0]]
	winners := d.winners.Update(cells, func([]byte) winner { return winner{} })
	n := len(cells.Codes)
	a, b, out := d.all.A[:n], d.all.B[:n], d.all.Outcome[:n]
	for row, code := range cells.Codes {
		w := &winners[code]
		if w.label-tally.WinA <= tally.BothBad-tally.WinA && w.model != a[row] && w.model != b[row] {
			out[row] = w.label
		} else if !d.part.Dropped[row] {
			out[row] = d.readWinner(row, w, cells.Text(code))
		}
	}
}

// readWinner settles a cell that is not plainly a label.
func (d *decoder) readWinner(row int, w *winner, cell []byte) tally.Outcome {
	if !w.resolved {
		*w = d.resolveWinner(rows.CleanCell(cell))
	}
	var named tally.Outcome
	switch w.model {
	case d.all.A[row]:
		named = tally.WinA
	case d.all.B[row]:
		named = tally.WinB
	}
	switch {
	case w.label == tally.Skip:
		d.filter(row)
	case w.explained, named == 0 && w.label != 0:
		return w.label
	case named != 0 && (w.label == 0 || w.label == named || d.form == byName):
		return named
	case named != 0:
		d.reject(row, d.outcome[0], doubt("ambiguous winner", fmt.Sprintf(
			"it is both a label and the name of a model in this row; use --columns winner_name=%s if the column holds names, or --labels if it holds labels",
			message.Printable(d.header(d.outcome[0])))))
	default:
		return d.readStrangeWinner(row, rows.CleanCell(cell))
	}
	return 0
}

func (d *decoder) resolveWinner(cell string) winner {
	if label := d.reader.labels.Outcome(cell); label != 0 {
		return winner{resolved: true, explained: true, label: label, model: unresolved}
	}
	w := winner{resolved: true, label: LabelUnder(d.header(d.a), d.header(d.b), cell), model: d.modelID(cell)}
	if d.form == byName && w.label <= tally.WinB {
		w.label = 0 // only a tie has no name
	}
	return w
}

func (d *decoder) readStrangeWinner(row int, text string) tally.Outcome {
	if side := SideNamed(d.Models.Values[d.all.A[row]], d.Models.Values[d.all.B[row]], text); side != 0 {
		return side
	}
	fault := unknownLabel
	if _, notNumber := cell.Number([]byte(text), d.table.DecimalComma); text == "" {
		fault = emptyLabel
	} else if notNumber == nil && d.form == byLabel && !d.reader.labels.explainsBothSides() {
		fault = numericLabel
	}
	d.reject(row, d.outcome[0], fault)
	return 0
}

// readTieFlags reads a table of winners and losers, where side A is the winner.
func (d *decoder) readTieFlags() {
	for row := range d.all.Outcome {
		d.all.Outcome[row] = tally.WinA
	}
	if c := d.outcome[0]; c != absent {
		d.eachNumber(c, flag, func(row int, tied float64) {
			if tied == 1 {
				d.all.Outcome[row] = tally.Tie
			}
		})
	}
}

func (d *decoder) readScores(c column, scoreRange [2]float64) {
	d.all.Score = tally.Sized(d.all.Score, d.part.Len)
	var outOfRange *cell.Fault
	kind := measure
	if c == d.share {
		kind = optionalMeasure
	}
	d.eachNumber(c, kind, func(row int, score float64) {
		share := (score - scoreRange[0]) / (scoreRange[1] - scoreRange[0])
		if share >= 0 && share <= 1 {
			d.all.Outcome[row], d.all.Score[row] = tally.OutcomeOfScore(share), share
			return
		}
		if outOfRange == nil {
			outOfRange = badVote("score out of range", fmt.Sprintf(
				"B wins at %v and A at %v; give other ends with --score-range B,A", scoreRange[0], scoreRange[1]))
		}
		d.reject(row, c, outOfRange)
	})
}

func (d *decoder) compareScores() {
	d.eachPair(sides{d.outcome[0], d.outcome[1]}, func(row int, a, b float64) {
		d.all.Outcome[row] = [...]tally.Outcome{tally.WinB, tally.Tie, tally.WinA}[1+cmp.Compare(a, b)]
	})
}

func (d *decoder) readOneHot() {
	clear(d.all.Outcome)
	for i, c := range d.outcome {
		if d.unused(c) {
			continue
		}
		d.eachNumber(c, flag, func(row int, set float64) {
			if set == 1 && d.all.Outcome[row] != 0 {
				d.reject(row, c, notOneHot)
			} else if set == 1 {
				d.all.Outcome[row] = tally.WinA + tally.Outcome(i)
			}
		})
	}
	for row, outcome := range d.all.Outcome {
		if outcome == 0 {
			d.reject(row, d.outcome[0], notOneHot)
		}
	}
}
