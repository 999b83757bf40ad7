package votes

import (
	"fmt"
	"hash/maphash"
	"math"
	"unicode/utf8"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
)

// What a memo holds in place of an id. Names get ids only once a kept row has them,
// so that filtered rows do not count against the limits.
const (
	unresolved int32 = -1 - iota
	excluded
	empty
	tooLong
)

func unresolvedID([]byte) int32 { return unresolved }

var (
	emptyName    = badVote("empty name", "every vote needs two models; fill it in, or leave such rows out with --skip-bad-rows")
	longName     = badVote("name too long", fmt.Sprintf("the limit is %d bytes; check that this is the right column", limit.NameBytes))
	emptyCluster = badVote("empty cluster", "with --cluster every vote needs one; fill it in, or leave such rows out with --skip-bad-rows")
	emptyID      = badVote("empty vote id", "with --unique every vote needs one; fill it in, or leave such rows out with --skip-bad-rows")
	reusedID     = badVote("conflicting vote id", "an earlier row has this id and another vote; correct one, or keep the first with --skip-bad-rows")
)

// name returns a cell as a name, and tells the user if its encoding had to be guessed.
func (d *decoder) name(cell []byte) string {
	if !utf8.Valid(cell) {
		d.reader.note("some names are not UTF-8, and were read as Windows-1252")
	}
	return rows.CleanCell(cell)
}

// modelID returns the id of a model after renaming, or the reason why it has none.
func (d *decoder) modelID(name string) int32 {
	renamed, kept := d.reader.naming.Model(name)
	switch {
	case !kept:
		return excluded
	case renamed == "":
		return empty
	case len(renamed) > limit.NameBytes:
		return tooLong
	}
	return d.Models.ID(renamed)
}

func (d *decoder) readModels() error {
	d.all.A = d.readSide(d.all.A, d.a, &d.modelIDs[0])
	d.all.B = d.readSide(d.all.B, d.b, &d.modelIDs[1])
	if len(d.Models.Values) > limit.Models {
		return tally.ErrTooManyModels()
	}
	return nil
}

func (d *decoder) readSide(out []int32, c column, memo *rows.Memo[int32]) []int32 {
	ids, codes := memo.Update(&d.part.Columns[c], unresolvedID), d.codes(c)
	out = tally.Sized(out, len(codes))
	for row, code := range codes {
		if ids[code] < 0 && !d.part.Dropped[row] {
			if ids[code] == unresolved {
				ids[code] = d.modelID(d.name(d.part.Columns[c].Text(code)))
			}
			switch ids[code] {
			case excluded:
				d.filter(row)
			case empty:
				d.reject(row, c, emptyName)
			case tooLong:
				d.reject(row, c, longName)
			}
		}
		out[row] = ids[code]
	}
	return out
}

func (d *decoder) skipSelfVotes() {
	b := d.all.B[:len(d.all.A)]
	for row, a := range d.all.A {
		if a == b[row] && !d.part.Dropped[row] {
			d.part.Skip(row, CauseSelfVote)
			if !d.selfVoters[a] {
				d.selfVoters[a] = true
				d.report.SelfVoters = append(d.report.SelfVoters, d.Models.Values[a])
			}
		}
	}
}

func (d *decoder) keepMatched() {
	for _, pair := range d.match {
		a, b, codesB := d.cleaned(pair.a), d.cleaned(pair.b), d.codes(pair.b)
		for row, code := range d.codes(pair.a) {
			if a[code] == "" || a[code] != b[codesB[row]] {
				d.filter(row)
			}
		}
	}
}

func (d *decoder) readClusters() {
	if d.cluster == absent {
		return
	}
	cells := &d.part.Columns[d.cluster]
	ids := d.clusterIDs.Update(cells, unresolvedID)
	d.all.Cluster = tally.Sized(d.all.Cluster, d.part.Len)
	for row, code := range cells.Codes {
		if ids[code] < 0 && !d.part.Dropped[row] {
			if key := cell.Key(rows.CleanCell(cells.Text(code))); key == "" {
				d.reject(row, d.cluster, emptyCluster)
			} else {
				ids[code] = d.Clusters.ID(key)
			}
		}
		d.all.Cluster[row] = ids[code]
	}
}

var voteSeed = maphash.MakeSeed()

// dropRepeats keeps the first row of each vote id. It runs on a single worker.
func (d *decoder) dropRepeats() {
	if d.unique == absent {
		return
	}
	ids := d.cleaned(d.unique)
	for row, code := range d.codes(d.unique) {
		if d.part.Dropped[row] {
			continue
		}
		id, vote := cell.Key(ids[code]), d.fingerprint(row)
		switch earlier, seen := d.reader.ids[id]; {
		case id == "":
			d.reject(row, d.unique, emptyID)
		case !seen:
			d.reader.ids[id] = vote
			d.keepOneOfGroup(row)
		case earlier == vote:
			d.filter(row)
			d.report.Repeats += d.part.Times(row)
		default:
			d.reject(row, d.unique, reusedID)
		}
	}
}

// keepOneOfGroup undoes the merging of equal rows by a database.
func (d *decoder) keepOneOfGroup(row int) {
	times := d.part.Times(row)
	if times == 1 {
		return
	}
	for _, counts := range append(d.tally[:], d.all.Count) {
		if counts != nil {
			counts[row] /= times
		}
	}
	d.report.Repeats += times - 1
	d.report.Filtered += times - 1
}

// fingerprint hashes who met and who won, whichever side they stood on.
func (d *decoder) fingerprint(row int) uint64 {
	var vote struct {
		a, b    int32
		outcome tally.Outcome
		share   float64
		counts  [4]int64
	}
	vote.a, vote.b = d.all.A[row], d.all.B[row]
	if d.form == byCounts {
		for i, counts := range d.tally {
			if counts != nil {
				vote.counts[i] = counts[row] / d.part.Times(row)
			}
		}
	} else if vote.outcome = d.all.Outcome[row]; vote.outcome == tally.Scored {
		vote.share = math.Round((d.all.Score[row] - 0.5) * 1e12)
	}
	if vote.a > vote.b {
		vote.a, vote.b, vote.outcome, vote.share = vote.b, vote.a, vote.outcome.Swapped(), -vote.share
		vote.counts[0], vote.counts[1] = vote.counts[1], vote.counts[0]
	}
	return maphash.Comparable(voteSeed, vote)
}

// SideNamed returns the side whose model a text names but for letter case and spacing, or 0.
func SideNamed(a, b, name string) tally.Outcome {
	folded := cell.Fold(name)
	isA, isB := folded == cell.Fold(a), folded == cell.Fold(b)
	switch {
	case isA && !isB:
		return tally.WinA
	case isB && !isA:
		return tally.WinB
	}
	return 0
}
