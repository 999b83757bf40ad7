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

	entries  []entry
	merged   int // how many the last merge left
	shares   []dependence.Share
	ofMember []int32 // its cells
}

// entry is some equal votes, under the number of their id and then the index of their cell.
type entry = sortable[cast]

type cast struct{ votes, discount float64 }

func entryKey(id, cell int32) uint64 { return uint64(newKeyed(uint32(id), cell)) }

// walk visits each cluster. Equal votes come as one share and equal ballots as copies, so that a count gives the
// same bits as that many rows.
func (w *walker) walk(ctx context.Context) error {
	for batch := range w.repeated {
		if len(w.ballots) == 0 && w.hidden == nil {
			w.setEntries(batch)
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

// setEntries is addAll for single votes, of which none is hidden.
func (w *walker) setEntries(batch []membership) {
	entries, levels, levelOf := tally.Sized(w.entries, len(batch)), w.discounts.levels, w.discounts.levelOf
	if w.inWhole != nil {
		for i, m := range batch {
			entries[i] = entry{entryKey(m.id, w.fromWhole[w.inWhole[m.at]]), cast{1, 1}}
		}
	} else {
		cellOf := w.cellOf
		for i, m := range batch {
			entries[i] = entry{entryKey(m.id, cellOf[m.member]), cast{1, 1}}
		}
	}
	for i := 0; levelOf != nil && i < len(batch); i++ {
		entries[i].value.discount = levels[levelOf[batch[i].member]]
	}
	for i := 0; w.rows.Count != nil && i < len(batch); i++ {
		entries[i].value.votes = float64(w.copies(batch[i].member))
	}
	w.entries = entries
}

// addAll adds the entries of a batch, and visits its clusters whenever those grow many.
func (w *walker) addAll(batch []membership) {
	for i, m := range batch {
		if len(w.entries) > batchSize && m.id != batch[i-1].id {
			w.flush(batch, 1)
		}
		w.add(m, float64(w.copies(m.member)))
	}
}

// add adds the entries of a member's votes that are not hidden.
func (w *walker) add(m membership, votes float64) {
	if cell := w.cellOf[m.member]; cell >= 0 {
		w.ofMember = append(w.ofMember[:0], cell)
	} else {
		w.ofMember = w.appendCells(w.ofMember[:0], w.ballots[^cell])
	}
	entries, each := w.entries, cast{votes, w.discounts.of(m.member)}
	for _, cell := range w.ofMember {
		if w.hidden == nil || !w.hidden.hides(m.member, w.Cells[cell].A, w.Cells[cell].B) {
			entries = append(entries, entry{entryKey(m.id, cell), each})
		}
	}
	// Many ballots then take no more room than their cells.
	if w.entries = entries; len(entries) > 4*(batchSize+w.merged+len(w.cells)) {
		w.merge()
	}
}

// merge sorts the entries, by key and then by discount, and joins the equal ones.
func (w *walker) merge() {
	entries := w.entries
	w.merged = len(entries)
	if isRising(entries) {
		return
	}
	sortNearlySorted(entries)
	merged := entries[:0]
	for start, end := 0, 0; start < len(entries); start = end {
		for end++; end < len(entries) && entries[end].key == entries[start].key; {
			end++
		}
		if end-start > 1 && w.discounts.levelOf != nil {
			slices.SortFunc(entries[start:end], func(x, y entry) int {
				return cmp.Compare(x.value.discount, y.value.discount)
			})
		}
		merged = append(merged, entries[start])
		for _, e := range entries[start+1 : end] {
			if last := &merged[len(merged)-1].value; last.discount == e.value.discount {
				last.votes += e.value.votes
			} else {
				merged = append(merged, e)
			}
		}
	}
	w.entries, w.merged = merged, len(merged)
}

func isRising(entries []entry) bool {
	for i := 1; i < len(entries); i++ {
		if entries[i].key <= entries[i-1].key {
			return false
		}
	}
	return true
}

// flush visits the clusters of the entries, whose members are in a batch.
func (w *walker) flush(batch []membership, copies float64) {
	w.merge()
	entries, shares := w.entries, tally.Sized(w.shares, len(w.entries))
	setShares(shares, entries, w.cells, w.firstCell)
	for start, end := 0, 0; start < len(entries); start = end {
		id := keyed(entries[start].key).key()
		for end++; end < len(entries) && keyed(entries[end].key).key() == id; {
			end++
		}
		for _, model := range w.visit(shares[start:end], copies) {
			first, last := spanOf(batch, int32(id))
			w.absorb(batch[first:last], w.offset+model)
		}
	}
	w.entries, w.shares = entries[:0], shares
}

//go:noinline
func setShares(shares []dependence.Share, entries []entry, cells []dependence.Cell, firstCell int32) {
	for i, e := range entries {
		share := &shares[i]
		share.Index, share.Votes, share.Discount = keyed(e.key).index()-firstCell, e.value.votes, e.value.discount
		cell := &cells[share.Index]
		share.A, share.B = cell.A, cell.B
		share.Residual, share.Information = share.Discount*cell.Residual, share.Discount*cell.Information
	}
}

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
