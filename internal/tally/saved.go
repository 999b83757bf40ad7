package tally

import (
	"errors"
	"iter"
	"slices"

	"github.com/btrank/btrank/internal/cell"
	"github.com/btrank/btrank/internal/message/limit"
)

// Saved is a store as it is kept in a file. Files of this form must open in every later version,
// so it shares no struct with the code that may change.
type Saved struct {
	Models     []string      `json:"models"`
	Clusters   []string      `json:"clusters,omitempty"` // until tally/2
	Voters     []string      `json:"voters,omitempty"`   // from the id 1
	Counts     []SavedCount  `json:"counts"`
	Dimensions [][]SavedTag  `json:"dimensions"` // the tags of each; the first has no value
	Rows       SavedRows     `json:"rows"`
	Periods    []SavedPeriod `json:"periods,omitempty"`
}

// SavedCount is the two models, the outcome (1 A, 2 B, 3 tie, 4 both bad) and the number of votes.
type SavedCount [4]int64

// SavedTag is the parts of each side's value, and the plain votes that have them.
type SavedTag struct {
	A      []string     `json:"a"`
	B      []string     `json:"b"`
	Counts []SavedCount `json:"counts"`
}

// SavedRows is the votes that are not plain, in columns. The outcome 5 is a score.
type SavedRows struct {
	A        []int32     `json:"a"`
	B        []int32     `json:"b"`
	Outcome  []int32     `json:"outcome"`
	Count    []int64     `json:"count"`
	Score    []float64   `json:"score"`
	Weight   []float64   `json:"weight"`
	Cluster  []int32     `json:"cluster,omitempty"` // until tally/2
	Controls [][]float64 `json:"controls"`
	Tags     [][]int32   `json:"levels"`
	Voter    []int32     `json:"voter,omitempty"`
	Period   []cell.Day  `json:"period,omitempty"` // as [SavedPeriod.Start]

	PromptHash []uint64 `json:"prompt_hash,omitempty"` // see [HashID]
	VoterHash  []uint64 `json:"voter_hash,omitempty"`
}

// Save returns the saved form. It has no trace of votes that were taken back: whoever removes a model,
// a voter or a prompt expects its name to be gone.
func (s *Store) Save() Saved {
	var saved Saved
	var r Block
	r.Gather(s.Rows.withLinks(s.Rows.Held()), &s.Rows.Block)
	var models []int32
	saved.Models, models = keep(s.Models.Values, s.voted())
	voting := occurring(r.Voter, s.Voters.Len())
	voting[NoVoter] = true
	names, voters := keep(slices.Collect(s.Voters.All()), voting)
	saved.Voters = names[1:]
	rename(r.Voter, 0, voters)
	rename(r.A, 0, models)
	rename(r.B, 0, models)

	saved.Counts = savedCounts(s.Counts(Overall, NoTag), models)
	tagIDs := make([][]int32, len(s.Tags))
	for dimension := range s.Tags {
		var column []int32
		if len(r.A) > 0 {
			column = r.Tags[dimension]
		}
		all := s.Tags[dimension].Values
		tags, used := make([]SavedTag, len(all)), occurring(column, len(all))
		for id, tag := range all {
			tags[id] = SavedTag{tag.A.Parts(1), tag.B.Parts(1), savedCounts(s.Counts(dimension, int32(id)), models)}
			used[id] = used[id] || id == NoTag || len(tags[id].Counts) > 0
		}
		tags, tagIDs[dimension] = keep(tags, used)
		rename(column, 0, tagIDs[dimension])
		saved.Dimensions = append(saved.Dimensions, tags)
	}
	saved.Periods = s.savePeriods(models, tagIDs)

	saved.Rows = SavedRows{
		A: r.A, B: r.B, Count: r.Count, Score: r.Score, Weight: r.Weight, Controls: r.Controls, Tags: r.Tags,
		Voter: r.Voter, Period: r.Period, PromptHash: r.IDs[Prompts], VoterHash: r.IDs[Voters],
	}
	for _, outcome := range r.Outcome {
		saved.Rows.Outcome = append(saved.Rows.Outcome, int32(outcome))
	}
	return saved
}

// savedCounts lists plain votes, with the models under new ids.
func savedCounts(counts iter.Seq[Count], models []int32) (list []SavedCount) {
	for c := range counts {
		list = append(list, SavedCount{int64(models[c.A]), int64(models[c.B]), int64(c.Outcome), c.Votes})
	}
	slices.SortFunc(list, func(x, y SavedCount) int { return slices.Compare(x[:], y[:]) })
	return list
}

// occurring says of each of n ids whether a column holds it.
func occurring(column []int32, n int) []bool {
	found := make([]bool, n)
	for _, id := range column {
		found[id] = true
	}
	return found
}

// HashNames brings a store that was saved before tally/3 up to date: the names of its clusters become the ids of a
// column, and a store without clusters takes its voters for ids.
func (s *Saved) HashNames(column int) error {
	names, numbers := s.Clusters, s.Rows.Cluster
	if len(names) == 0 {
		names, numbers, column = append([]string{""}, s.Voters...), s.Rows.Voter, Voters
	}
	if !within(numbers, 0, int32(len(names))-1) {
		return errDamaged
	}
	ids := [...]*[]uint64{Prompts: &s.Rows.PromptHash, Voters: &s.Rows.VoterHash}[column]
	for _, number := range numbers {
		*ids = append(*ids, HashID([]byte(names[number])))
	}
	return nil
}

// Shape is what a saved store must have.
type Shape struct {
	Dimensions, Controls int
	AllRows              bool
	Voters               bool        // it may have them
	Every                cell.Period // empty if it has no periods
}

var errDamaged = errors.New(
	"the saved tally is damaged: its counts do not fit its names and options; count the votes again")

// Restore checks a saved store and returns it.
func Restore(saved Saved, shape Shape) (*Store, error) {
	s := New(NewVocabulary(shape.Dimensions), shape.AllRows)
	ok := len(saved.Dimensions) == shape.Dimensions && (!shape.AllRows || len(saved.Counts) == 0) &&
		restoreNames(s.Models.ID, 0, saved.Models) &&
		(shape.Voters || len(saved.Voters) == 0) && restoreNames(s.Voters.ID, NoVoter+1, saved.Voters) &&
		s.restoreCounts(saved) && s.restoreRows(saved.Rows, shape) && s.restorePeriods(saved, shape.Every)
	if !ok {
		return nil, errDamaged
	}
	return s, nil
}

// restoreNames reports whether names are clean and distinct, and so get the ids from first on.
func restoreNames(id func(string) int32, first int, names []string) bool {
	for i, name := range names {
		if name == "" || name != cell.Clean(name) || int(id(name)) != first+i {
			return false
		}
	}
	return true
}

func (s *Store) validVote(a, b, outcome, count int64) bool {
	return min(a, b, count) >= 0 && max(a, b) < int64(len(s.Models.Values)) && a != b && count <= limit.Votes &&
		outcome >= int64(WinA) && outcome <= int64(Scored)
}

func (s *Store) validCount(c SavedCount) bool {
	return s.validVote(c[0], c[1], c[2], c[3]) && c[2] != int64(Scored)
}

// savedCell returns the cell of a count, if it is valid and its pair is among the overall counts.
func (s *Store) savedCell(c SavedCount) (int32, bool) {
	pair, known := s.pairs.lookup(int32(c[0]), int32(c[1]))
	return cellOf(pair, Outcome(c[2])), known && s.validCount(c)
}

func (s *Store) restoreCounts(saved Saved) bool {
	for _, c := range saved.Counts {
		if !s.validCount(c) || s.Votes+c[3] > limit.Votes {
			return false
		}
		s.Votes += c[3]
		pair := s.pairs.id(int32(c[0]), int32(c[1]))
		s.overall = extend(s.overall, 4*len(s.pairs.all.Values))
		s.overall[cellOf(pair, Outcome(c[2]))] += c[3]
	}
	for dimension, tags := range saved.Dimensions {
		left := slices.Clone(s.overall)
		s.tags[dimension] = make([]counter, len(tags))
		for id, tag := range tags {
			if int(s.Tags[dimension].ID(Tag{A: NewValue(tag.A), B: NewValue(tag.B)})) != id {
				return false
			}
			for _, c := range tag.Counts {
				at, ok := s.savedCell(c)
				if !ok || id == NoTag || left[at] < c[3] {
					return false
				}
				left[at] -= c[3]
				s.tags[dimension][id].add(at, c[3], len(s.overall))
			}
		}
	}
	return true
}

// fits reports whether a column has a value for each row, or is nil where it may be.
func fits[T any](column []T, rows int, optional bool) bool {
	return len(column) == rows || optional && column == nil
}

func within[T int32 | float64](column []T, low, high T) bool {
	return !slices.ContainsFunc(column, func(x T) bool { return x < low || x > high })
}

func (s *Store) restoreRows(r SavedRows, shape Shape) bool {
	n := len(r.A)
	if n == 0 {
		return true
	}
	ok := len(r.B) == n && len(r.Outcome) == n &&
		len(r.Controls) == shape.Controls && len(r.Tags) == shape.Dimensions &&
		fits(r.Count, n, true) && fits(r.Score, n, !slices.Contains(r.Outcome, int32(Scored))) &&
		fits(r.Weight, n, true) && within(r.Weight, MinWeight, MaxMeasure) && within(r.Score, 0, 1) &&
		fits(r.PromptHash, n, true) && fits(r.VoterHash, n, true) &&
		fits(r.Voter, n, true) && within(r.Voter, 0, int32(s.Voters.Len())-1)
	for _, column := range r.Controls {
		ok = ok && len(column) == n && within(column, -MaxMeasure, MaxMeasure)
	}
	for dimension, column := range r.Tags {
		ok = ok && fits(column, n, true) && within(column, 0, int32(len(s.Tags[dimension].Values))-1)
	}
	s.Rows.Block = Block{
		A: r.A, B: r.B, Count: r.Count, Score: r.Score, Weight: r.Weight, Controls: r.Controls, Tags: r.Tags,
		Voter: r.Voter, Period: r.Period, IDs: [2][]uint64{r.PromptHash, r.VoterHash},
	}
	for row := 0; ok && row < n; row++ {
		count := s.Rows.Votes(row)
		s.Votes += count
		ok = s.validVote(int64(r.A[row]), int64(r.B[row]), int64(r.Outcome[row]), count) && s.Votes <= limit.Votes
		s.Rows.Outcome = append(s.Rows.Outcome, Outcome(r.Outcome[row]))
	}
	return ok
}
