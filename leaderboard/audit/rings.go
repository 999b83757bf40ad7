package audit

import (
	"cmp"
	"math"
	"slices"

	"github.com/btrank/btrank/internal/lists"
)

// A voter is devoted to a model if they have at least so many votes, and this share of them involve it.
const (
	minDevotedVotes = 3
	devotedShare    = 0.8
)

// pool is the voters who are devoted to one model.
type pool struct {
	model      int16
	evidence   logEvidence
	fans, foes []int // those who pick it more often than not, and those who pick its opponent
}

// members leaves out those who vote the other way: they are devoted by chance.
func (p *pool) members() []int {
	if p.evidence.direction() == Up {
		return p.fans
	}
	return p.foes
}

// findRings returns the pools that push their model, the strongest evidence first: those whose e-value is at
// least models/0.05, by Bonferroni's correction. Voters who are unusual alone stay out of them, as one of
// those would bring down every small account in the same pool.
func (s *screening) findRings() []pool {
	threshold := math.Log(float64(s.models) / falseDiscoveries)
	pools := slices.DeleteFunc(s.pools(), func(p pool) bool {
		return p.evidence.logMean() < threshold || len(p.members()) < 2
	})
	slices.SortStableFunc(pools, func(x, y pool) int { return cmp.Compare(y.evidence.logMean(), x.evidence.logMean()) })

	// A ring that boosts one model also sinks its usual opponent, and is reported once.
	var rings []pool
	for _, p := range pools {
		fresh := lists.Filter(p.members(), func(voter int) bool { return !s.flagged[voter] })
		if 2*len(fresh) >= len(p.members()) {
			rings = append(rings, p)
			for _, voter := range fresh {
				s.flagged[voter] = true
			}
		}
	}
	return rings
}

func (s *screening) pools() []pool {
	pools := make([]pool, s.models)
	records := newVoterRecords(s.models)
	for i := range s.voters {
		v := &s.voters[i]
		if v.size < minDevotedVotes || v.name == "" || s.flagged[i] {
			continue
		}
		records.load(v)
		devoted := lists.Filter(records.met, func(model int16) bool {
			return float64(records.byModel[model].votes)/float64(v.size) >= devotedShare
		})
		if len(devoted) > 0 {
			records.addEvidence(v, s.boards.of(i))
		}
		for _, model := range devoted {
			pools[model].model = model
			pools[model].add(i, &records.byModel[model])
		}
	}
	return pools
}

func (p *pool) add(voter int, record *modelRecord) {
	p.evidence.add(record.evidence, 1)
	switch {
	case record.wins > record.losses:
		p.fans = append(p.fans, voter)
	case record.wins < record.losses:
		p.foes = append(p.foes, voter)
	}
}
