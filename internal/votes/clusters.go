package votes

import (
	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

var emptyCluster = EmptyCell("empty cluster", "with {Cluster} every row needs one")

// clusterReader finds the id of each code of the column of clusters.
type clusterReader struct {
	ids   []int32 // by code; -1 until its text has been read
	epoch int
}

// update makes room for the column's new codes.
func (r *clusterReader) update(cells *rows.Column) []int32 {
	if r.epoch != cells.Epoch() {
		r.ids, r.epoch = r.ids[:0], cells.Epoch()
	}
	for len(r.ids) < cells.Size() {
		r.ids = append(r.ids, -1)
	}
	return r.ids
}

func (p *Part) readClusters() {
	if p.cluster == Absent {
		return
	}
	cells := &p.Columns[p.cluster]
	ids := p.clusterReader.update(cells)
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
