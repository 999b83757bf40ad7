package leaderboard

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/lists"
	"github.com/btrank/btrank/internal/message"
	"github.com/btrank/btrank/internal/message/limit"
	"github.com/btrank/btrank/internal/tally"
	"github.com/btrank/btrank/internal/votes"
	"github.com/btrank/btrank/leaderboard/internal/voteset"
)

// voteChecker checks votes for a tally with some options. It never changes, so goroutines may share it.
type voteChecker struct {
	TallyOptions
	ids      votes.IDColumns
	tagKeys  [][]partKeys      // those of [Vote.Tags] that each dimension reads
	spelling map[string]string // of each of those keys, by itself and by its folded form
}

func newVoteChecker(options TallyOptions) *voteChecker {
	k := &voteChecker{TallyOptions: options, ids: options.idColumns(), spelling: map[string]string{}}
	for _, dimension := range options.dimensionNames() {
		k.tagKeys = append(k.tagKeys, lists.Map(tally.Crossed(dimension), k.addKeys))
	}
	return k
}

// checkedVote is a vote that a tally can take.
type checkedVote struct {
	voteset.Vote
	perSide []string // the dimensions, and parts of crossed ones, that it tags by side
	unread  []string // the keys of its tags that name no dimension
}

func (k *voteChecker) checkVote(v Vote) (*checkedVote, error) {
	c := &checkedVote{Vote: voteset.Vote{A: cell.Clean(v.A), B: cell.Clean(v.B)}}
	for column, id := range [...]string{tally.Prompts: v.Prompt, tally.Voters: v.Voter} {
		if k.ids.Reads(column) {
			c.IDs[column] = tally.HashID([]byte(cmp.Or(v.Cluster, id)))
			v.Cluster = "" // it stands in for the first id that is read
		}
	}
	if k.KeepVoters && !cell.IsNobody([]byte(cell.Clean(v.Voter))) {
		c.Voter = votes.VoterID(v.Voter)
	}
	switch {
	case c.A == "" || c.B == "":
		return nil, badVote("it needs the names of two models")
	case max(len(c.A), len(c.B)) > limit.NameBytes:
		return nil, badVote("a model's name is longer than %d bytes", limit.NameBytes)
	case !utf8.ValidString(c.A) || !utf8.ValidString(c.B) || !utf8.ValidString(c.Voter):
		return nil, badVote("the name of a model or of the voter is not UTF-8")
	case c.A == c.B:
		return nil, badVote("%s cannot meet itself", message.Quote(c.A))
	}
	return c, cmp.Or(k.setNumbers(c, v), k.setControls(c, v), k.setPeriod(c, v), k.setTags(c, v), k.setAspects(c, v))
}

func (k *voteChecker) setNumbers(c *checkedVote, v Vote) error {
	c.Outcome, c.Count, c.Weight = v.Outcome, max(v.Count, 1), 1
	if v.Weight != nil {
		c.Weight = *v.Weight
	}
	if v.Outcome == Scored {
		c.Outcome = tally.OutcomeOfScore(v.Score)
	}
	if c.Outcome == Scored {
		c.Score = v.Score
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
	case v.Count > 1 && k.KeepOrder:
		return badVote("the count is %d, but a tally that keeps order takes votes one by one", v.Count)
	case c.Weight != 0 && !(c.Weight >= tally.MinWeight && c.Weight <= tally.MaxMeasure):
		return badVote("the weight is %v; it must be 0, or lie between %v and %v",
			c.Weight, tally.MinWeight, tally.MaxMeasure)
	}
	return nil
}

func (k *voteChecker) setControls(c *checkedVote, v Vote) error {
	for _, name := range k.Controls {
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
		c.Controls = append(c.Controls, x)
	}
	return nil
}

func (k *voteChecker) setPeriod(c *checkedVote, v Vote) error {
	if k.Every == "" {
		return nil
	}
	day, inRange := cell.DayOf(v.Time)
	if !inRange {
		return badVote("its time is in the year %d; it must lie in the years 1 to 9999", v.Time.UTC().Year())
	}
	c.Period = day.StartOf(k.Every)
	return nil
}

// setAspects adds a tag for each aspect, after those of the dimensions.
func (k *voteChecker) setAspects(c *checkedVote, v Vote) error {
	for _, name := range k.Aspects {
		outcome := v.Aspects[name]
		if outcome > BothBad {
			return badVote("the aspect %s must be a win for A or B, a tie, or both bad", message.Quote(name))
		}
		c.Tags = append(c.Tags, voteset.Tag{Tag: tally.AspectTag(outcome)})
	}
	return nil
}

// block returns a vote with ids in place of its names, and reports whether it has them all.
// With add, it gives ids to new names.
func (k *voteChecker) block(c *checkedVote, vocabulary *tally.Vocabulary, add bool) (b *tally.Block, known bool) {
	b = &tally.Block{
		Outcome: []Outcome{c.Outcome}, Score: columnUnless(0, c.Score),
		Count: columnUnless(1, c.Count), Weight: columnUnless(1, c.Weight),
		IDs:      [2][]uint64{columnUnless(tally.NoID, c.IDs[0]), columnUnless(tally.NoID, c.IDs[1])},
		Controls: lists.Map(c.Controls, func(x float64) []float64 { return []float64{x} }),
	}
	if k.Every != "" {
		b.Period = []cell.Day{c.Period}
	}
	ids := make([]int32, 0, 3+len(c.Tags)) // one allocation for all their columns
	column := func(id int32) []int32 {
		ids = append(ids, id)
		return ids[len(ids)-1:]
	}
	b.A, b.B = column(idOf(&vocabulary.Models, c.A, add)), column(idOf(&vocabulary.Models, c.B, add))
	if c.Voter != "" {
		b.Voter = column(idOf(vocabulary.Voters, c.Voter, add))
	}
	b.Tags = make([][]int32, len(c.Tags))
	for dimension, tag := range c.Tags {
		b.Tags[dimension] = column(idOf(&vocabulary.Tags[dimension], tag.Tag, add))
	}
	return b, slices.Min(ids) >= 0
}

// columnUnless returns a column of one value, or none if that is the usual value.
func columnUnless[T comparable](usual, value T) []T {
	if value == usual {
		return nil
	}
	return []T{value}
}

// idOf returns the id of a value, or -1 if it has none and is not to be added.
func idOf[T any](ids interface {
	ID(T) int32
	Lookup(T) (int32, bool)
}, value T, add bool) int32 {
	if add {
		return ids.ID(value)
	}
	if id, ok := ids.Lookup(value); ok {
		return id
	}
	return -1
}
