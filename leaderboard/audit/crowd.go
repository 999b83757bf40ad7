package audit

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// The results of a vote, as side A sees them.
const (
	lost = -1
	tied = 0
	won  = 1
)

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

// newCrowd sorts votes by voter, whose ids are indices into names. It goes through them twice.
func newCrowd(models int, names []string, votes iter.Seq2[int32, vote]) *crowd {
	next := make([]int, len(names)+1)
	for id := range votes {
		next[id+1]++
	}
	for id := range names {
		next[id+1] += next[id]
	}
	sorted := make([]vote, next[len(names)])
	for id, v := range votes {
		sorted[next[id]] = v
		next[id]++
	}

	c := &crowd{models: models, voters: make([]voter, 0, len(names))}
	start := 0
	for id, name := range names {
		if own := sorted[start:next[id]]; len(own) > 0 {
			c.voters = append(c.voters, newVoter(name, int32(id), own))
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
	switch result {
	case won:
		record.wins += count
	case lost:
		record.losses += count
	}
}
