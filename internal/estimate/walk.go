package estimate

import (
	"context"
	"slices"

	"github.com/btrank/btrank/internal/estimate/dependence"
	"github.com/btrank/btrank/internal/tally"
)

// walker turns clusters into the cells that they hold. It is the scratch space of one goroutine.
type walker struct {
	*Sample
	firstCell int32   // the sample's index of the cell that shares call 0
	hidden    *hiding // the votes to leave out, if not nil

	shares []dependence.Share
	sorted bool
	plain  *cellIndex // the cells of ballots, once they have been looked for
}

// visitor sees a number of copies of one cluster: its members, and its votes by cell.
type visitor func(members []clustered, shares []dependence.Share, copies float64)

// walk visits each cluster. Equal votes come as one share and equal ballots as copies, so that a count gives the
// same bits as that many rows.
func (w *walker) walk(ctx context.Context, c clusters, visit visitor) error {
	var work int
	for run := range runs(c.members) {
		w.begin()
		for _, m := range run {
			w.add(m.member, float64(w.rows.Votes(int(m.row))))
		}
		visit(run, w.end(), 1)
		if work += len(w.shares); work > workPerCheck {
			if work = 0; ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}

	var equal []clustered
	var copies int64
	for i, m := range c.ballots {
		equal, copies = append(equal, clustered{member: m}), copies+w.rows.Votes(int(m.row))
		if i+1 < len(c.ballots) && w.compareBallots(w.ballots[^m.cell], w.ballots[^c.ballots[i+1].cell]) == 0 {
			continue
		}
		w.begin()
		w.add(m, 1)
		visit(equal, w.end(), float64(copies))
		if equal, copies = equal[:0], 0; ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// workPerCheck is how many cells are walked between two looks at the context.
const workPerCheck = 1 << 16

func (w *walker) begin() { w.shares, w.sorted = w.shares[:0], true }

func (w *walker) add(m member, votes float64) {
	if !m.isBallot() {
		if w.hidden == nil || !w.hidden.hides(m.row, w.Cells[m.cell].A, w.Cells[m.cell].B) {
			w.addShare(m.cell, votes)
		}
		return
	}
	placed := w.ballots[^m.cell].placed
	plain := w.rows.WeightOf(int(m.row)) == 1 && w.rows.Fade == nil
	if plain && w.plain == nil {
		w.plain = newCellIndex(len(w.Models))
	}
	for i, x := range placed {
		for _, y := range placed[i+1:] {
			if w.hidden != nil && w.hidden.hides(m.row, x.Model, y.Model) {
				continue
			}
			cell, outcome := int32(-1), x.Against(y)
			if plain {
				cell = w.plain.get(w.plain.key(x.Model, y.Model, outcome))
			}
			if cell < 0 {
				cell = w.find(Cell{A: x.Model, B: y.Model, Row: m.row, Outcome: outcome})
				if plain {
					w.plain.set(w.plain.key(x.Model, y.Model, outcome), cell)
				}
			}
			w.addShare(cell, votes)
		}
	}
	if !w.sorted && len(w.shares) > 2*len(w.Cells) { // so that many ballots take no more room than their cells
		w.end()
	}
}

func (w *walker) addShare(cell int32, votes float64) {
	cell -= w.firstCell
	if last := len(w.shares) - 1; last >= 0 && w.shares[last].Cell >= cell {
		if w.shares[last].Cell == cell {
			w.shares[last].Votes += votes
			return
		}
		w.sorted = false
	}
	w.shares = append(w.shares, dependence.Share{Cell: cell, Votes: votes})
}

// end returns the shares in order, each cell once.
func (w *walker) end() []dependence.Share {
	if !w.sorted {
		all := w.shares
		slices.SortFunc(all, func(x, y dependence.Share) int { return int(x.Cell - y.Cell) })
		w.begin()
		for _, share := range all {
			w.addShare(share.Cell+w.firstCell, share.Votes)
		}
	}
	return w.shares
}

// hiding marks the votes of a model in a cluster where the fit absorbs its taste.
type hiding struct {
	models []bool            // by the sample's number: it has such a cluster
	votes  map[[2]int32]bool // by row and model
}

func (h *hiding) hides(row, a, b int32) bool {
	return h.models[a] && h.votes[[2]int32{row, a}] || h.models[b] && h.votes[[2]int32{row, b}]
}

// involves reports whether a model is in a member's votes.
func (s *Sample) involves(m member, model int32) bool {
	if m.isBallot() {
		return slices.ContainsFunc(s.ballots[^m.cell].placed, func(p tally.Placed) bool { return p.Model == model })
	}
	return s.Cells[m.cell].A == model || s.Cells[m.cell].B == model
}
