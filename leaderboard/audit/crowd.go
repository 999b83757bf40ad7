package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/btrank/btrank/internal/estimate"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/leaderboard/internal/overall"
)

// The results of a vote, as side A sees them.
const (
	lost = -1
	tied = 0
	won  = 1
)

func resultOf(outcome tally.Outcome, score float64) int8 {
	return int8(cmp.Compare(estimate.Share(outcome, score), 0.5))
}

// vote is a number of equal votes by one voter, with the models on the sides on which they stood.
type vote struct {
	a, b   int16 // which the limit on models leaves room for
	result int8
	count  int64
}

func (v vote) key() int { return int(v.a)<<18 | int(v.b)<<2 | int(v.result-lost) }

// voter is one account. The one with no name holds the votes that have no voter.
type voter struct {
	name  string
	id    int32 // in the tally
	size  int64 // how many votes it cast
	votes []vote
}

// crowd is the votes of a board by voter, in an order that does not depend on that of the rows.
type crowd struct {
	models int
	voters []voter // by falling size, then by name
}

// newCrowd sorts the votes of the largest group by voter. A ballot, whose pairs are never tested, is there only
// for its number of votes.
func newCrowd(fit *overall.Fit) *crowd {
	rows, names := fit.Votes.Store, fit.Store.Voters
	models := fit.Sample.Models[:fit.Sample.Groups[0].EndModel]
	numbers := slices.Repeat([]int16{-1}, len(fit.Store.Models.Values))
	for number, id := range models {
		numbers[id] = int16(number)
	}

	// It is a counting sort: next is where each voter's next vote goes.
	next := make([]int, names.Len()+1)
	next[tally.NoVoter+1] = len(fit.Votes.Counts)
	for _, row := range fit.Votes.Rows {
		next[rows.VoterOf(int(row))+1]++
	}
	for id := range names.Len() {
		next[id+1] += next[id]
	}
	sorted := make([]vote, next[names.Len()])
	for _, cell := range fit.Votes.Counts {
		sorted[next[tally.NoVoter]] = vote{numbers[cell.A], numbers[cell.B], resultOf(cell.Outcome, 0), cell.Count}
		next[tally.NoVoter]++
	}
	for _, row := range fit.Votes.Rows {
		var score float64
		if rows.Outcome[row] == tally.Scored {
			score = rows.Score[row]
		}
		id, result := rows.VoterOf(int(row)), resultOf(rows.Outcome[row], score)
		sorted[next[id]] = vote{numbers[rows.A[row]], numbers[rows.B[row]], result, rows.Total(int(row))}
		next[id]++
	}

	c := &crowd{models: len(models), voters: make([]voter, 0, names.Len())}
	start := 0
	for id := range int32(names.Len()) {
		own := slices.DeleteFunc(sorted[start:next[id]], func(v vote) bool { return v.a < 0 }) // of other groups
		if len(own) > 0 {
			c.voters = append(c.voters, newVoter(names.Name(id), id, own))
		}
		start = next[id]
	}
	slices.SortFunc(c.voters, func(x, y voter) int {
		if x.size != y.size {
			return cmp.Compare(y.size, x.size)
		}
		return strings.Compare(x.name, y.name)
	})
	return c
}

// newVoter sorts and merges votes in place.
func newVoter(name string, id int32, votes []vote) voter {
	slices.SortFunc(votes, func(x, y vote) int { return x.key() - y.key() })
	v := voter{name: name, id: id, votes: votes[:0]}
	for _, next := range votes {
		v.size += next.count
		if last := len(v.votes) - 1; last >= 0 && v.votes[last].key() == next.key() {
			v.votes[last].count += next.count
		} else {
			v.votes = append(v.votes, next)
		}
	}
	return v
}

// voterRecords is one voter's votes by model. It is scratch space that passes from voter to voter, so that
// nothing has the size of voters × models.
type voterRecords struct {
	met     []int16 // the models that the voter saw
	byModel []modelRecord
}

// modelRecord is one voter's votes that involve one model.
type modelRecord struct {
	votes, wins, losses int64
	evidence            logEvidence // filled in by the tests
}

func newVoterRecords(models int) *voterRecords {
	return &voterRecords{byModel: make([]modelRecord, models)}
}

// load replaces the records with those of another voter.
func (r *voterRecords) load(v *voter) {
	for _, model := range r.met {
		r.byModel[model] = modelRecord{}
	}
	r.met = r.met[:0]
	for _, vote := range v.votes {
		r.add(vote.a, vote.result, vote.count)
		r.add(vote.b, -vote.result, vote.count)
	}
}

func (r *voterRecords) add(model int16, result int8, count int64) {
	record := &r.byModel[model]
	if record.votes == 0 {
		r.met = append(r.met, model)
	}
	record.votes += count
	// A branch on the result would be mispredicted half the time.
	record.wins += count * int64(max(result, 0))
	record.losses += count * int64(max(-result, 0))
}
