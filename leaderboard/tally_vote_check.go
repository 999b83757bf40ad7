package leaderboard

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
)

// checkedVote is a vote that a tally can take. Its block lacks only the ids of its names.
type checkedVote struct {
	tally.Block
	a, b    string
	voter   string // empty unless it is to be kept
	tags    []tally.Tag
	perSide []string // the dimensions that it tags by side
	unread  []string // the keys of its tags that name no dimension
}

func (c *checkedVote) weightless() bool { return c.WeightOf(0) == 0 }

func (o *TallyOptions) checkVote(v Vote, keys *tagKeys) (*checkedVote, error) {
	c := &checkedVote{a: cell.Clean(v.A), b: cell.Clean(v.B)}
	c.setIDs(o.idColumns(), v)
	if o.KeepVoters && !cell.IsNobody([]byte(cell.Clean(v.Voter))) {
		c.voter = votes.VoterID(v.Voter)
	}
	switch {
	case c.a == "" || c.b == "":
		return nil, badVote("it needs the names of two models")
	case max(len(c.a), len(c.b)) > limit.NameBytes:
		return nil, badVote("a model's name is longer than %d bytes", limit.NameBytes)
	case !utf8.ValidString(c.a) || !utf8.ValidString(c.b) || !utf8.ValidString(c.voter):
		return nil, badVote("the name of a model or of the voter is not UTF-8")
	case c.a == c.b:
		return nil, badVote("%s cannot meet itself", message.Quote(c.a))
	}
	return c, cmp.Or(
		o.checkNumbers(c, v), o.checkControls(c, v), o.checkTime(c, v),
		c.setTags(keys, v.Tags), c.setAspects(o.Aspects, v.Aspects))
}

// setIDs hashes the vote's ids. Its Cluster stands in for the first that is read.
func (c *checkedVote) setIDs(columns votes.IDColumns, v Vote) {
	for column, id := range [...]string{tally.Prompts: v.Prompt, tally.Voters: v.Voter} {
		if !columns.Reads(column) {
			continue
		}
		id, v.Cluster = cmp.Or(v.Cluster, id), ""
		if hash := tally.HashID([]byte(id)); hash != tally.NoID {
			c.IDs[column] = []uint64{hash}
		}
	}
}

func (o *TallyOptions) checkNumbers(c *checkedVote, v Vote) error {
	weight := 1.0
	if v.Weight != nil {
		weight = *v.Weight
	}
	switch {
	case !v.Outcome.Valid():
		return badVote("it needs an outcome: a win for A or B, a tie, or both bad")
	case v.Outcome == Scored && !(v.Score >= 0 && v.Score <= 1):
		return badVote("the score is %v; it must lie between 0 and 1", v.Score)
	case v.Outcome != Scored && v.Score != 0:
		return badVote("it has a score, so its outcome must be Scored")
	case v.Count < 0 || v.Count > limit.Votes:
		return badVote("the count is %d; it must lie between 1 and %s", v.Count, message.Integer(int64(limit.Votes)))
	case v.Count > 1 && o.KeepOrder:
		return badVote("the count is %d, but a tally that keeps order takes votes one by one", v.Count)
	case weight != 0 && !(weight >= tally.MinWeight && weight <= tally.MaxMeasure):
		return badVote("the weight is %v; it must be 0, or lie between %v and %v",
			weight, tally.MinWeight, tally.MaxMeasure)
	}
	c.Outcome = []tally.Outcome{v.Outcome}
	if v.Outcome == Scored {
		c.Outcome[0], c.Score = tally.OutcomeOfScore(v.Score), []float64{v.Score}
	}
	if v.Count > 1 {
		c.Count = []int64{v.Count}
	}
	if weight != 1 {
		c.Weight = []float64{weight}
	}
	return nil
}

func (o *TallyOptions) checkControls(c *checkedVote, v Vote) error {
	for _, name := range o.Controls {
		x, ok := v.Controls[name]
		if !ok {
			a, hasA := v.Controls[name+"_a"]
			b, hasB := v.Controls[name+"_b"]
			if !hasA || !hasB {
				return badVote("it lacks the control %s", message.Quote(name))
			}
			x = votes.Contrast(a, b)
			if !(min(a, b) >= 0) || math.IsInf(max(a, b), 0) {
				return badVote("the sides of the control %s are %v and %v; they must be amounts, 0 or more",
					message.Quote(name), a, b)
			}
		}
		if !(math.Abs(x) <= tally.MaxMeasure) {
			return badVote("the control %s is %v; it must lie within ±%v", message.Quote(name), x, tally.MaxMeasure)
		}
		c.Controls = append(c.Controls, []float64{x})
	}
	return nil
}

// resolve fills in the ids of the vote's names, and reports whether it has them all.
// With add, it gives ids to new names.
func (c *checkedVote) resolve(vocabulary *tally.Vocabulary, add bool) (known bool) {
	ids := make([]int32, 0, 4+len(c.tags))
	column := func(id int32) []int32 {
		ids = append(ids, id)
		return ids[len(ids)-1:]
	}
	c.A, c.B = column(idOf(&vocabulary.Models, c.a, add)), column(idOf(&vocabulary.Models, c.b, add))
	if c.voter != "" {
		c.Voter = column(idOf(&vocabulary.Voters, c.voter, add))
	}
	c.Tags = make([][]int32, len(c.tags))
	for dimension, tag := range c.tags {
		c.Tags[dimension] = column(idOf(&vocabulary.Tags[dimension], tag, add))
	}
	return slices.Min(ids) >= 0
}

// idOf returns the id of a value, or -1 if it has none and is not to be added.
func idOf[T comparable](ids *tally.Interner[T], value T, add bool) int32 {
	if add {
		return ids.ID(value)
	}
	if id, ok := ids.Lookup(value); ok {
		return id
	}
	return -1
}
