package votes

import (
	"bytes"
	"hash/maphash"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/rows"
	"github.com/btrank/btrank/internal/tally"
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

// keepRepeats is the value of [Options.Unique] under which every row counts.
const keepRepeats = "none"

// retries finds the rows of one table that a logger wrote twice: they repeat both a vote_id and its vote.
// Nobody has promised that these ids are unique, so unlike [Part.dropRepeats] it rejects nothing.
type retries struct {
	id Column
	// context holds the voter, the prompt and the slices. A row that differs in one is another vote.
	context []sides
	seen    map[uint64]struct{}
}

// takeVoteID wants the column of votes' ids. It is nil unless a table has one that serves no other purpose.
func (l *Layout) takeVoteID(r *Reader) *retries {
	names := rows.Matches(l.Table.Columns, "vote_id")
	switch {
	case len(names) != 1 || r.options.Unique != "" || r.needs.Items || l.HoldsBallots():
		return nil
	case l.isWanted(names[0]) || slices.Contains(l.Table.Joined, names[0]):
		return nil
	case l.Table.Grouped: // a database would have to send a row for each vote
		return nil
	}
	found := &retries{
		id:      l.want(rows.Want{Name: names[0], Lenient: true, Distinct: true, ID: true}),
		context: slices.Concat(l.by...),
		seen:    map[uint64]struct{}{},
	}
	ids := []Column{l.ids[tally.Prompts], l.ids[tally.Voters], l.cluster, l.voter}
	for _, header := range slices.Concat(PromptHeaders, voterHeaders) { // also where no ids are asked for
		if names := rows.Matches(l.Table.Columns, header); len(names) == 1 && !l.statesVote(names[0]) {
			want := rows.Want{Name: names[0], Optional: true, Lenient: true, Distinct: true, ID: true}
			ids = append(ids, l.want(want))
		}
	}
	for _, c := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		found.context = append(found.context, sides{c, c})
	}
	return found
}

// dropRetries keeps the first of the rows that share an id and a vote. It runs on a single worker.
func (p *Part) dropRetries() {
	if p.retries == nil {
		return
	}
	for row := range p.Kept() {
		id := bytes.TrimSpace(p.Cell(row, p.retries.id))
		if len(id) == 0 || cell.IsNobody(id) {
			continue
		}
		hash := Hash([4]uint64{
			maphash.Bytes(hashSeed, id), p.fingerprint(row), uint64(p.Votes.Votes(row)), p.contextHash(row),
		})
		before := len(p.retries.seen)
		p.retries.seen[hash] = struct{}{}
		if len(p.retries.seen) == before {
			p.Filter(row)
			p.report.Repeats++
		}
	}
}

// contextHash hashes the cells of [retries.context], whichever side they stand on.
func (p *Part) contextHash(row int) (hash uint64) {
	for _, pair := range p.retries.context {
		if pair.a == Absent {
			continue
		}
		cells := maphash.Bytes(hashSeed, p.Cell(row, pair.a))
		if pair.b != pair.a {
			cells += maphash.Bytes(hashSeed, p.Cell(row, pair.b))
		}
		hash = Hash([2]uint64{hash, cells})
	}
	return hash
}
