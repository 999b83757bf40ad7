package votes

import (
	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// manyClusters is where a column's dictionary outgrows the cache, and only doubles the vocabulary's work.
const manyClusters = 1 << 14

var emptyCluster = EmptyCell("empty cluster", "with {Cluster} every row needs one")

// clusterReader finds the id of each code of the column of clusters.
type clusterReader struct {
	ids   []int32 // by code; negative for a text that is not known as it stands
	epoch int
	texts []string // scratch space
}

// update looks up the column's new texts, all together and before cleaning, as most are known and clean.
func (r *clusterReader) update(cells *rows.Column, known *tally.Interner[string]) []int32 {
	if r.epoch != cells.Epoch() {
		r.ids, r.epoch = r.ids[:0], cells.Epoch()
	}
	first := len(r.ids)
	r.texts = cells.AppendTexts(r.texts[:0], first)
	r.ids = append(r.ids, make([]int32, len(r.texts))...)
	known.LookupAll(r.ids[first:], r.texts)
	if cells.Size() > manyClusters {
		cells.SetDistinct()
	}
	return r.ids
}

func (p *Part) readClusters() {
	if p.cluster == Absent {
		return
	}
	cells := &p.Columns[p.cluster]
	ids := p.clusterReader.update(cells, &p.Clusters)
	p.Votes.Cluster = tally.Sized(p.Votes.Cluster, p.Len)
	for row, code := range cells.Codes {
		if ids[code] < 0 && !p.Dropped[row] {
			if key := cell.Key(rows.CleanCell(cells.Text(code))); key == "" {
				p.Reject(row, p.cluster, emptyCluster)
			} else {
				ids[code] = p.Clusters.ID(key)
			}
		}
		p.Votes.Cluster[row] = ids[code]
	}
}
