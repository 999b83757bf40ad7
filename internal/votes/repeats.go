package votes

import (
	"hash/maphash"

	"github.com/btrank/btrank/internal/cell"
)

var (
	emptyID  = EmptyCell("empty vote id", "with {Unique} every row needs one")
	reusedID = BadRow("conflicting vote id",
		"an earlier row has this id and another vote; correct one, or keep the first with {SkipBadRows}")

	hashSeed = maphash.MakeSeed()
)

// Hash returns a hash that is the same for equal values while the program runs.
func Hash[T comparable](value T) uint64 { return maphash.Comparable(hashSeed, value) }

// dropRepeats keeps the first row of each vote id. It runs on a single worker.
func (p *Part) dropRepeats() {
	if p.unique == Absent {
		return
	}
	for row := range p.Kept() {
		id, vote := cell.Key(p.Text(row, p.unique)), p.fingerprint(row)
		switch earlier, seen := p.reader.ids[id]; {
		case id == "":
			p.Reject(row, p.unique, emptyID)
		case !seen:
			p.reader.ids[id] = vote
			p.report.Repeats += p.FilterCopies(row)
		case earlier == vote:
			p.Filter(row)
			p.report.Repeats += p.Times(row)
		default:
			p.Reject(row, p.unique, reusedID)
		}
	}
}

// fingerprint hashes who met and what the row states of them, whichever side they stood on.
func (p *Part) fingerprint(row int) uint64 {
	a, b := p.Votes.A[row], p.Votes.B[row]
	stated, aspects := p.decoder.Fingerprint(row, a > b), p.aspectsFingerprint(row, a > b)
	return Hash([4]uint64{uint64(min(a, b)), uint64(max(a, b)), stated, aspects})
}
