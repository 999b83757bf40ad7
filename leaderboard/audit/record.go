package audit

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// choices counts how often a thing was chosen, of the times that it could have been.
type choices struct{ times, of int64 }

// addVote counts an outright vote, whose result is as the thing sees it.
func (c *choices) addVote(result int8, count int64) {
	if result != tied {
		c.of += count
	}
	if result == won {
		c.times += count
	}
}

// beside returns the record of these choices, beside those of the other voters.
func (c choices) beside(others choices) Record {
	record := Record{Times: c.times, Of: c.of}
	if others.of > 0 {
		record.Others = new(float64(others.times) / float64(others.of))
	}
	return record
}

// habits counts the choices of some voters, for each thing that a finding can be about.
type habits struct {
	favourite, sideA, sideB, tie choices
	models                       []choices
}

func (s *screening) habits(voters ...int) habits {
	h := habits{models: make([]choices, s.models)}
	for _, voter := range voters {
		strengths := s.boards.of(voter)
		for _, v := range s.voters[voter].votes {
			h.favourite.addVote(v.result*int8(cmp.Compare(strengths[v.a], strengths[v.b])), v.count)
			h.sideA.addVote(v.result, v.count)
			h.sideB.addVote(-v.result, v.count)
			h.models[v.a].addVote(v.result, v.count)
			h.models[v.b].addVote(-v.result, v.count)
			h.tie.of += v.count
			if v.result == tied {
				h.tie.times += v.count
			}
		}
	}
	return h
}

// usualHabits counts the choices of the voters who are not flagged.
func (s *screening) usualHabits() habits {
	var usual []int
	for voter, flagged := range s.flagged {
		if !flagged {
			usual = append(usual, voter)
		}
	}
	return s.habits(usual...)
}

func (s *screening) describeVoter(f *finding, name func(int32) string, others *habits) Unusual {
	v, own := &s.voters[f.voter], s.habits(f.voter)
	u := Unusual{Voter: v.name, Votes: v.size, Reason: reasons[floats.MaxIdx(f.logs[:])], LogEvidence: f.logMean}
	switch u.Reason {
	case ReasonRandom, ReasonContrarian:
		u.Record = own.favourite.beside(others.favourite)
	case ReasonSide:
		u.Side, u.Record = "a", own.sideA.beside(others.sideA)
		if f.sides.direction() == Down {
			u.Side, u.Record = "b", own.sideB.beside(others.sideB)
		}
	case ReasonTie:
		u.Record = own.tie.beside(others.tie)
	case ReasonModel:
		u.Model, u.Direction = name(int32(f.model)), f.direction
		u.Record = own.models[f.model].beside(others.models[f.model])
	}
	return u
}

func (s *screening) describeRing(p *pool, name func(int32) string, others *habits) Ring {
	ring := Ring{
		Model: name(int32(p.model)), Direction: p.evidence.direction(), LogEvidence: p.evidence.logMean(),
		Record: s.habits(p.members()...).models[p.model].beside(others.models[p.model]),
	}
	for _, voter := range p.members() {
		ring.Voters = append(ring.Voters, s.voters[voter].name)
		ring.Votes += s.voters[voter].size
	}
	slices.Sort(ring.Voters)
	return ring
}
