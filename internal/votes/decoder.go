package votes

import (
	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// decoder turns one worker's batches of one table into blocks. Each step is a pass over a column,
// and looks at a text only the first time that it meets its code.
type decoder struct {
	reader *Reader
	*layout
	*worker
	report Report

	part   *rows.Part
	all    tally.Block // an entry for each row, dropped or not
	tally  [4][]int64  // in a table of counts, each row's count of each outcome
	kept   tally.Block
	source []int32 // the row behind each entry of kept

	modelIDs   [2]rows.Memo[int32]
	clusterIDs rows.Memo[int32]
	winners    rows.Memo[winner]
	numbers    map[numberKey]*rows.Memo[number]
	texts      map[column]*rows.Memo[string]
	dimensions []dimension
	selfVoters map[int32]bool
}

func newDecoder(r *Reader, l *layout, w *worker) *decoder {
	d := &decoder{
		reader: r, layout: l, worker: w, selfVoters: map[int32]bool{},
		numbers: map[numberKey]*rows.Memo[number]{}, texts: map[column]*rows.Memo[string]{},
	}
	d.all.Controls, d.all.Levels = make([][]float64, len(l.controls)), make([][]int32, len(l.by))
	for i, parts := range l.by {
		d.dimensions = append(d.dimensions, newDimension(r.needs.By[i], parts, &w.Levels[i]))
	}
	return d
}

// decode applies the filters first, so that a row that is not wanted cannot be a bad one.
func (d *decoder) decode(part *rows.Part) error {
	d.part = part
	d.keepMatched()
	if err := d.readModels(); err != nil {
		return err
	}
	d.readOutcomes()
	d.readCounts()
	d.readWeights()
	d.readControls()
	d.readClusters()
	d.skipSelfVotes()
	d.dropRepeats()
	if err := d.readLevels(); err != nil {
		return err
	}
	if block := d.block(); len(block.A) > 0 {
		return d.sink(block)
	}
	return nil
}

// block returns the votes of the rows that were not dropped. In a table of counts, a row gives up to four.
func (d *decoder) block() *tally.Block {
	if d.form == byCounts {
		return d.expandCounts()
	}
	d.source = d.source[:0]
	if d.all.Count == nil && !d.part.AnyDropped() {
		return &d.all
	}
	for row, dropped := range d.part.Dropped {
		if !dropped && (d.all.Count == nil || d.all.Count[row] > 0) {
			d.source = append(d.source, int32(row))
		}
	}
	d.kept.Gather(d.source, &d.all)
	return &d.kept
}

func (d *decoder) expandCounts() *tally.Block {
	outcomes, counts := d.kept.Outcome[:0], d.kept.Count[:0]
	d.source = d.source[:0]
	for row, dropped := range d.part.Dropped {
		for i, column := range d.tally {
			if !dropped && column != nil && column[row] > 0 {
				d.source = append(d.source, int32(row))
				outcomes, counts = append(outcomes, tally.WinA+tally.Outcome(i)), append(counts, column[row])
			}
		}
	}
	d.kept.Gather(d.source, &d.all)
	d.kept.Outcome, d.kept.Count = outcomes, counts
	return &d.kept
}

func (d *decoder) codes(c column) []uint32 { return d.part.Columns[c].Codes }

// cleaned returns the clean text of each code of a column.
func (d *decoder) cleaned(c column) []string {
	if d.texts[c] == nil {
		d.texts[c] = new(rows.Memo[string])
	}
	return d.texts[c].Update(&d.part.Columns[c], rows.CleanCell)
}

// unused reports whether a column is absent, or is a field that no record has had so far.
func (d *decoder) unused(c column) bool {
	if c == absent {
		return true
	}
	cells := &d.part.Columns[c]
	return d.wants[c].Optional && (cells.Size() == 0 || cells.Size() == 1 && len(cells.Text(0)) == 0)
}

// reject marks a row as bad, unless it is already dropped.
func (d *decoder) reject(row int, c column, fault *cell.Fault) {
	if !d.part.Dropped[row] {
		d.part.Reject(row, int(c), fault)
	}
}

// filter leaves a row out, unless it is already dropped.
func (d *decoder) filter(row int) {
	if !d.part.Dropped[row] {
		d.part.Filter(row)
	}
}

func badVote(cause, advice string) *cell.Fault {
	return &cell.Fault{Cause: cause, Advice: advice, Kind: ErrBadVote}
}

// doubt is a fault that puts the reading of the whole table in question, and so cannot be skipped.
func doubt(cause, advice string) *cell.Fault {
	return &cell.Fault{Cause: cause, Advice: advice, Kind: ErrBadVote, Fatal: true}
}
