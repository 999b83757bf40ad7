package votes

import (
	"cmp"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// Winner is a text that may be a label, or the name of the model that won.
type Winner struct {
	label    tally.Outcome // its meaning as a label, or 0
	model    int32         // its id as a name, or negative
	text     string
	strength float64 // 1 for a label such as A>>B, and otherwise 0
}

// NewWinner returns the winner of a clean text, given its meaning as a label, or 0.
func (p *Part) NewWinner(text string, label tally.Outcome) Winner {
	return Winner{label: label, model: p.modelID(text), text: text}
}

func unreadWinner([]byte) Winner { return Winner{} }

// Settle returns the outcome that a winner in column c means in one row, or 0 if it is neither a label nor
// one of the row's models. Where the two readings differ it rejects the row, unless the column holds names,
// or holds the labels that a counts file is written with.
func (p *Part) Settle(row int, c Column, w *Winner, holdsNames bool) tally.Outcome {
	named := sideOf(w.model == p.Votes.A[row], w.model == p.Votes.B[row])
	switch {
	case p.Votes.A[row] == p.Votes.B[row] && w.model == p.Votes.A[row]:
		return cmp.Or(w.label, tally.WinA) // a self-vote has no sides to tell apart
	case named == 0 && w.label == 0:
		folded, names := cell.Fold(w.text), p.Names(row)
		p.winnerNamed = true
		return sideOf(folded == cell.Fold(names[0]), folded == cell.Fold(names[1]))
	case named == 0 || w.label == named:
		return w.label
	case w.label == 0 || holdsNames:
		p.winnerNamed = p.winnerNamed || w.label == 0
		return named
	case IsCountsFile(p.Table.Columns) && slices.Contains(countsLabels, w.text):
		if p.firstClash == nil {
			p.firstClash = p.ErrorAt(row, c, ambiguousWinner)
		}
		return w.label
	}
	p.Reject(row, c, ambiguousWinner)
	return 0
}

var ambiguousWinner = badTable("ambiguous winner", "it is both a label and the name of a model in this row; "+
	"use {Columns winner_name=NAME} if the column holds names, or {Labels} if it holds labels")

// sideOf returns a win for the one side that fits, or 0.
func sideOf(isA, isB bool) tally.Outcome {
	switch {
	case isA && !isB:
		return tally.WinA
	case isB && !isA:
		return tally.WinB
	}
	return 0
}

var (
	emptyLabel   = BadRow("empty label", "fill it in, or say what it means with {Labels =skip} or {Labels =tie}")
	unknownLabel = BadRow("unknown label", "it is neither a known label nor one of the row's models; "+
		"say what it means with {Labels TEXT=a} (or b, tie, both_bad, skip)")
)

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
