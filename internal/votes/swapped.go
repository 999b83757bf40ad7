package votes

import (
	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/option"
	"github.com/btrank/btrank/internal/tally"
)

// A study may show B first on some rows, and flag those. Its verdicts are then either by screen position or
// already turned back, and nothing in the file says which. So the flag is read only if the user names it.

var swappedHeaders = []string{
	"swapped", "is_swapped", "was_swapped", "order_swapped", "swapped_order", "position_swapped", "positions_swapped",
	"sides_swapped", "flipped", "is_flipped", "order_flipped",
}

// TakeSwapped wants the flag of the rows that showed B first, or a column that looks like one.
func (l *Layout) TakeSwapped() {
	if l.Roles.Column("swapped") != "" {
		l.swapped = l.TakeNamed("swapped")
	} else if name := l.unnamed("swapped", swappedHeaders); name != "" {
		l.swapped = l.watch(name)
	}
}

func (l *Layout) turnsSwapped() bool { return l.swapped != Absent && l.Roles.Column("swapped") != "" }

// readSwaps puts the model that was shown first on side A, so that every verdict can be read as it stands, and
// a bias for a side is one for a place on the screen. [Part.turnSwapped] completes it.
func (p *Part) readSwaps() {
	if !p.turnsSwapped() {
		return
	}
	p.swaps = tally.Sized(p.swaps, p.Len)
	clear(p.swaps)
	p.eachNumber(p.swapped, flag, func(row int, set float64) {
		p.swaps[row] = set == 1
		if p.swaps[row] && !p.reader.needs.Items {
			p.Votes.A[row], p.Votes.B[row] = p.Votes.B[row], p.Votes.A[row]
		}
	})
}

func (p *Part) turnSwapped() {
	for row, swapped := range p.swaps {
		if swapped && !p.Dropped[row] {
			p.turnFeatures(&p.Votes, row)
		}
	}
}

// turnFeatures has the controls and tags of a vote follow its models, which have changed sides.
func (p *Part) turnFeatures(block *tally.Block, vote int) {
	for _, control := range block.Controls {
		control[vote] = 0 - control[vote] // never -0
	}
	for i, dimension := range p.dimensions {
		if ids := block.Tags[i]; ids != nil {
			tag := dimension.tags.Values[ids[vote]]
			ids[vote] = dimension.tags.ID(tally.Tag{A: tag.B, B: tag.A})
		}
	}
}

// Unswapped is for a payload of items, whose sides stay as they are. It returns what the verdict in a cell
// means for those sides.
func (p *Part) Unswapped(row int, c Column, verdict tally.Outcome) tally.Outcome {
	switch {
	case p.swapped == Absent || verdict == verdict.Swapped() || p.namesASide(row, c):
	case !p.turnsSwapped():
		if p.mayBeSwapped(row) {
			p.refuseSwapped(row)
		}
	case p.swaps[row]:
		return verdict.Swapped()
	}
	return verdict
}

// mayBeSwapped reads a column that the user has not named, and which may hold anything.
func (p *Part) mayBeSwapped(row int) bool {
	text := p.Text(row, p.swapped)
	set, isFlag := cell.Flag(text)
	return set || !isFlag && !cell.IsMissing(text)
}

func (p *Part) refuseSwapped(row int) {
	p.Reject(row, p.swapped, badTable("sides may be exchanged", option.Textf(
		"if the verdict is by screen position and this row showed B first, use {Columns swapped=%s}; "+
			"if the verdict has been turned back already, use {Columns swapped=}",
		message.Printable(p.Header(p.swapped)))))
}

// checkSwaps refuses an unnamed flag on any row whose outcome it would change.
func (d *outcomeDecoder) checkSwaps() {
	p := d.p
	if p.swapped == Absent || p.turnsSwapped() {
		return
	}
	labels := p.form == byLabel || p.form == byVerdicts
	for row, outcome := range p.Votes.Outcome {
		isEven := !p.form.countsOutcomes() && (outcome == tally.Tie || outcome == tally.BothBad)
		if !p.Dropped[row] && p.mayBeSwapped(row) && !isEven && (!labels || !p.namesASide(row, p.outcome)) {
			p.refuseSwapped(row)
		}
	}
}

// namesASide reports whether a cell names one of its row's models, which no exchange of sides can alter.
func (p *Part) namesASide(row int, c Column) bool {
	if p.A == Absent || p.B == Absent {
		return false
	}
	names := p.Names(row)
	sides := []string{names[0], names[1], p.Text(row, p.A), p.Text(row, p.B)}
	return isAmong(p.Text(row, c), sides)
}
