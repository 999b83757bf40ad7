package tally

import (
	"slices"

	"github.com/btrank/btrank/internal/cell"
)

// Rows is a block that grows. An optional column stays nil until some vote needs it.
// A row that was taken back stays in place, with a count of 0.
type Rows struct{ Block }

// Some returns a copy of some single votes and ballots, without their tags.
func (r *Rows) Some(rows []int32) *Rows {
	var some Rows
	untagged := r.Block
	untagged.Tags = nil
	some.Gather(r.withLinks(rows), &untagged)
	return &some
}

func (r *Rows) append(block *Block) {
	before, added := len(r.A), len(block.A)
	if added == 0 {
		return
	}
	r.A, r.B = appendColumn(r.A, before, block.A, added, 0), appendColumn(r.B, before, block.B, added, 0)
	r.Outcome = appendColumn(r.Outcome, before, block.Outcome, added, 0)
	r.Count = appendColumn(r.Count, before, block.Count, added, 1)
	r.Score = appendColumn(r.Score, before, block.Score, added, 0)
	r.Weight = appendColumn(r.Weight, before, block.Weight, added, 1)
	for i, column := range block.IDs {
		r.IDs[i] = appendColumn(r.IDs[i], before, column, added, NoID)
	}
	r.Cluster = appendColumn(r.Cluster, before, block.Cluster, added, 0)
	r.Voter = appendColumn(r.Voter, before, block.Voter, added, NoVoter)
	r.Period = appendColumn(r.Period, before, block.Period, added, cell.NoDay)
	r.Links = appendColumn(r.Links, before, block.Links, added, 0)
	r.Controls, r.Tags = extend(r.Controls, len(block.Controls)), extend(r.Tags, len(block.Tags))
	for i, column := range block.Controls {
		r.Controls[i] = appendColumn(r.Controls[i], before, column, added, 0)
	}
	for i, column := range block.Tags {
		r.Tags[i] = appendColumn(r.Tags[i], before, column, added, NoTag)
	}
}

// appendColumn joins two columns of the given lengths, either of which may be nil for all fallback.
func appendColumn[T any](to []T, length int, from []T, added int, fallback T) []T {
	if to == nil && from == nil {
		return nil
	}
	to = reserve(to, length+added)
	for len(to) < length+added-len(from) {
		to = append(to, fallback)
	}
	return append(to, from...)
}

// remove takes back the one vote of a block, from the latest rows that equal it, or else changes nothing.
func (r *Rows) remove(vote *Block) bool {
	wanted := vote.Votes(0)
	var found []int
	for row := len(r.A) - 1; row >= 0 && wanted > 0; row-- {
		if r.A[row] == vote.A[0] && r.B[row] == vote.B[0] && r.equals(row, vote) {
			found, wanted = append(found, row), wanted-r.Votes(row)
		}
	}
	if wanted > 0 {
		return false
	}
	for _, row := range found {
		r.clear(row)
	}
	r.Count[found[len(found)-1]] = -wanted // what the last row had to spare
	return true
}

// clear takes back all the votes of a row.
func (r *Rows) clear(row int) {
	if r.Count == nil {
		r.Count = slices.Repeat([]int64{1}, len(r.A))
	}
	r.Count[row] = 0
}

func (r *Rows) equals(row int, vote *Block) bool {
	for i := range vote.Controls {
		if r.Controls[i][row] != vote.Controls[i][0] {
			return false
		}
	}
	for i := range vote.Tags {
		if r.Tag(i, row) != vote.Tag(i, 0) {
			return false
		}
	}
	return r.Outcome[row] == vote.Outcome[0] && r.WeightOf(row) == vote.WeightOf(0) &&
		r.ID(Prompts, row) == vote.ID(Prompts, 0) && r.ID(Voters, row) == vote.ID(Voters, 0) &&
		r.VoterOf(row) == vote.VoterOf(0) &&
		r.PeriodOf(row) == vote.PeriodOf(0) && (r.Outcome[row] != Scored || r.Score[row] == vote.Score[0])
}

// Held returns the single votes, and the first links of the ballots, that have not been taken back.
func (r *Rows) Held() []int32 {
	rows := make([]int32, 0, len(r.A))
	for row := range r.A {
		if r.Total(row) > 0 {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// RowsByTag returns the rows at each tag of a dimension.
func (s *Store) RowsByTag(dimension int) [][]int32 {
	rows := make([][]int32, len(s.Tags[dimension].Values))
	if len(s.Rows.A) == 0 {
		return rows
	}
	sizes := make([]int, len(rows))
	for _, tag := range s.Rows.Tags[dimension] {
		sizes[tag]++
	}
	for tag := NoTag + 1; tag < len(rows); tag++ {
		rows[tag] = make([]int32, 0, sizes[tag])
	}
	for row, tag := range s.Rows.Tags[dimension] {
		if tag != NoTag && s.Rows.Total(row) > 0 {
			rows[tag] = append(rows[tag], int32(row))
		}
	}
	return rows
}

// Weighted reports whether some vote has a weight other than 1.
func (r *Rows) Weighted() bool {
	for row, weight := range r.Weight {
		if weight != 1 && r.Votes(row) > 0 {
			return true
		}
	}
	return false
}
