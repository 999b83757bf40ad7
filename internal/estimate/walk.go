package estimate

import (
	"cmp"
	"context"
	"slices"

	"github.com/btrank/btrank/internal/estimate/dependence"
	"github.com/btrank/btrank/internal/tally"
)

// walker turns the clusters of one column into the cells that they hold.
type walker struct {
	*clusters
	cells     []dependence.Cell
	firstCell int32   // the sample's index of the first of them
	offset    int32   // and its number for their model 0
	hidden    *hiding // the votes to leave out, if not nil

	// visit sees a number of copies of one cluster, and returns the models whose taste the fit absorbs there.
	visit    func(shares []dependence.Share, copies float64) []int32
	absorbed [][2]int32 // the member and the model of each of their votes

	// Of the batch at hand.
	shares  []dependence.Share
	idOf    []int32 // by share
	merged  int     // how many shares the last merge of many ballots left
	indexes []int32 // of cells
}

// walk visits each cluster. Equal votes come as one share and equal ballots as copies, so that a count gives the
// same bits as that many rows.
func (w *walker) walk(ctx context.Context) error {
	for batch := range w.repeated {
		if len(w.ballots) == 0 && w.hidden == nil {
			w.setShares(batch)
		} else {
			w.addAll(batch)
		}
		if w.flush(batch, 1); ctx.Err() != nil {
			return ctx.Err()
		}
	}

	var equal []membership
	var copies int64
	for i, index := range w.alone {
		ballot := w.ballots[index]
		equal, copies = append(equal, membership{member: ballot.member}), copies+w.copies(ballot.member)
		if i+1 < len(w.alone) && w.compareBallots(ballot, w.ballots[w.alone[i+1]]) == 0 {
			continue
		}
		w.add(equal[0], 1)
		w.flush(equal, float64(copies))
		if equal, copies = equal[:0], 0; ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// setShares is addAll for single votes, of which none is hidden.
func (w *walker) setShares(batch []membership) {
	shares, ids := tally.Sized(w.shares, len(batch)), tally.Sized(w.idOf, len(batch))
	cells, first := w.cells, w.firstCell
	for i, index := range w.cellsOf(batch) {
		share := &shares[i]
		share.Cell, share.Index, share.Votes, share.Discount = cells[index-first], index-first, 1, 1
		ids[i] = batch[i].id
	}
	if levels, levelOf := w.discounts.levels, w.discounts.levelOf; levelOf != nil {
		found := w.indexes
		for i := range found {
			found[i] = levelOf[batch[i].member]
		}
		for i, level := range found {
			shares[i].SetDiscount(levels[level])
		}
	}
	for i := 0; w.rows.Count != nil && i < len(batch); i++ {
		shares[i].Votes = float64(w.copies(batch[i].member))
	}
	w.shares, w.idOf = shares, ids
}

// cellsOf sets w.indexes to the cells of some single votes.
func (w *walker) cellsOf(batch []membership) []int32 {
	indexes, inWhole, fromWhole, cellOf := tally.Sized(w.indexes, len(batch)), w.order.inWhole, w.fromWhole, w.cellOf
	for i := range indexes {
		if inWhole != nil {
			indexes[i] = fromWhole[inWhole[batch[i].at]]
		} else {
			indexes[i] = cellOf[batch[i].member]
		}
	}
	w.indexes = indexes
	return indexes
}

// addAll adds the shares of a batch, and visits its clusters one by one.
func (w *walker) addAll(batch []membership) {
	for i, m := range batch {
		if i > 0 && m.id != batch[i-1].id {
			w.flush(batch, 1)
		}
		w.add(m, float64(w.copies(m.member)))
	}
}

// add adds a member's votes that are not hidden to the shares, which are all of its cluster.
func (w *walker) add(m membership, votes float64) {
	if cell := w.cellOf[m.member]; cell >= 0 {
		w.indexes = append(w.indexes[:0], cell)
	} else {
		w.indexes = w.appendCells(w.indexes[:0], w.ballots[^cell])
	}
	shares, discount := slices.Grow(w.shares, len(w.indexes)), w.discounts.of(m.member)
	for _, index := range w.indexes {
		if w.hidden == nil || !w.hidden.hides(m.member, w.Cells[index].A, w.Cells[index].B) {
			shares = shares[:len(shares)+1]
			share := &shares[len(shares)-1]
			share.Cell, share.Index, share.Votes = w.cells[index-w.firstCell], index-w.firstCell, votes
			share.SetDiscount(discount)
		}
	}
	// Many ballots then take no more room than their cells.
	if len(shares) > 2*(w.merged+len(w.cells)) {
		shares = merge(shares)
		w.merged = len(shares)
	}
	for w.idOf = w.idOf[:min(len(w.idOf), len(shares))]; len(w.idOf) < len(shares); {
		w.idOf = append(w.idOf, m.id)
	}
	w.shares = shares
}

// flush visits the clusters of the shares, whose members are in a batch.
func (w *walker) flush(batch []membership, copies float64) {
	shares, ids := w.shares, w.idOf[:len(w.shares)]
	for start, end := 0, 0; start < len(ids); start = end {
		rising := true
		for end++; end < len(ids) && ids[end] == ids[start]; end++ {
			rising = rising && shares[end].Index > shares[end-1].Index
		}
		cluster := shares[start:end]
		if !rising {
			cluster = merge(cluster)
		}
		for _, model := range w.visit(cluster, copies) {
			first, last := spanOf(batch, ids[start])
			w.absorb(batch[first:last], w.offset+model)
		}
	}
	w.shares, w.idOf = shares[:0], ids[:0]
}

// merge sorts the shares of one cluster by cell and then by discount, and joins the equal ones.
func merge(shares []dependence.Share) []dependence.Share {
	for i := 1; i < len(shares); i++ {
		if shares[i].Index < shares[i-1].Index {
			slices.SortFunc(shares, func(x, y dependence.Share) int { return int(x.Index - y.Index) })
			break
		}
	}
	kept := 0
	for start, end := 0, 0; start < len(shares); start = end {
		for end++; end < len(shares) && shares[end].Index == shares[start].Index; {
			end++
		}
		if end-start > 1 {
			slices.SortFunc(shares[start:end], byDiscount)
		}
		for i := start; i < end; i++ {
			if i > start && shares[i].Discount == shares[kept-1].Discount {
				shares[kept-1].Votes += shares[i].Votes
			} else {
				shares[kept] = shares[i]
				kept++
			}
		}
	}
	return shares[:kept]
}

func byDiscount(x, y dependence.Share) int { return cmp.Compare(x.Discount, y.Discount) }

// absorb lists the votes that a model has in one cluster.
func (w *walker) absorb(cluster []membership, model int32) {
	for _, m := range cluster {
		if w.involves(m.member, model) {
			w.absorbed = append(w.absorbed, [2]int32{m.member, model})
		}
	}
}

// involves reports whether a model is in a member's votes.
func (s *Sample) involves(member, model int32) bool {
	cell := s.cellOf[member]
	if cell < 0 {
		return slices.ContainsFunc(s.ballots[^cell].placed, func(p tally.Placed) bool { return p.Model == model })
	}
	return s.Cells[cell].A == model || s.Cells[cell].B == model
}

// hiding marks the votes of a model in a cluster where the fit absorbs its taste.
type hiding struct {
	models []bool            // by the sample's number: it has such a cluster
	votes  map[[2]int32]bool // by member and model
}

func (h *hiding) hides(member, a, b int32) bool {
	return h.models[a] && h.votes[[2]int32{member, a}] || h.models[b] && h.votes[[2]int32{member, b}]
}
