package votes

import (
	"cmp"
	"slices"

	"github.com/btrank/btrank/internal/cell"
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

var ambiguousWinner = ambiguous("ambiguous winner", "it is both a label and the name of a model in this row; "+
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
