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

func newVote(c cell) vote {
	return vote{int16(c.a), int16(c.b), int8(cmp.Compare(c.score, 0.5)), c.count}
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

// dealings is one voter's votes by model. It is scratch space that passes from voter to voter, so that
// nothing has the size of voters × models.
type dealings struct {
	met  []int16   // the models that the voter saw
	with []dealing // by model
}

// dealing is one voter's votes that involve one model.
type dealing struct {
	votes, wins, losses int64
	push                push // filled in by the tests
}

func newDealings(models int) *dealings { return &dealings{with: make([]dealing, models)} }

// load replaces the dealings with those of another voter.
func (d *dealings) load(v *voter) {
	for _, model := range d.met {
		d.with[model] = dealing{}
	}
	d.met = d.met[:0]
	for _, vote := range v.votes {
		d.add(vote.a, vote.result, vote.count)
		d.add(vote.b, -vote.result, vote.count)
	}
}

func (d *dealings) add(model int16, result int8, count int64) {
	with := &d.with[model]
	if with.votes == 0 {
		d.met = append(d.met, model)
	}
	with.votes += count
	switch result {
	case won:
		with.wins += count
	case lost:
		with.losses += count
	}
}
