package leaderboard_test

import (
	"bytes"
	"encoding/csv"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

type setting struct {
	name    string
	rich    bool
	tally   lb.TallyOptions
	options lb.Options
}

var settings = []setting{
	{name: "plain", options: lb.Options{HeadToHead: true}},
	{name: "weights and scores", rich: true, options: lb.Options{BalancePairs: true}},
	{name: "clusters", rich: true, tally: lb.TallyOptions{Cluster: "prompt"}, options: lb.Options{Prior: 2}},
	{name: "controls", tally: lb.TallyOptions{Controls: []string{"length"}}, options: lb.Options{Ties: lb.TiesDavidson, Standardize: true}},
	{
		name: "sandwich", rich: true, tally: lb.TallyOptions{Cluster: "prompt", Controls: []string{"length"}},
		options: lb.Options{Intervals: lb.IntervalsSandwich, Ties: lb.TiesRaoKupper, HeadToHead: true},
	},
}

// forEachSetting runs a property on the same simulated votes under each kind of fit.
func forEachSetting(t *testing.T, property func(t *testing.T, s setting, votes []lb.Vote, rng *rand.Rand)) {
	for i, s := range settings {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(uint64(i), 9))
			if s.options.Intervals == "" {
				s.options.Resamples = 39
			}
			property(t, s, messyVotes(rng, 1200, s.rich), rng)
		})
	}
}

func (s setting) rank(t *testing.T, votes []lb.Vote) *lb.Result {
	t.Helper()
	return rank(t, tallyOf(t, s.tally, votes), s.options)
}

func (s setting) rankRecords(t *testing.T, source lb.Source, options lb.ReadOptions) *lb.Result {
	t.Helper()
	return rank(t, read(t, source, s.tally, options), s.options)
}

func turned(v lb.Vote) lb.Vote {
	v.A, v.B, v.Tags = v.B, v.A, maps.Clone(v.Tags)
	v.Tags["language_a"], v.Tags["language_b"] = v.Tags["language_b"], v.Tags["language_a"]
	v.Controls = map[string]float64{"length": -v.Controls["length"]}
	switch v.Outcome {
	case lb.WinA, lb.WinB:
		v.Outcome = lb.WinA + lb.WinB - v.Outcome
	case lb.Scored:
		v.Score = 1 - v.Score
	}
	return v
}

func TestOrderSidesAndWorkersChangeNoByte(t *testing.T) {
	forEachSetting(t, func(t *testing.T, s setting, votes []lb.Vote, rng *rand.Rand) {
		s.options.Workers = 1
		want := s.rank(t, votes)
		rng.Shuffle(len(votes), func(i, j int) { votes[i], votes[j] = votes[j], votes[i] })
		for i := range votes[:len(votes)/2] {
			votes[i] = turned(votes[i])
		}
		s.options.Workers = 23
		same(t, "the result", s.rank(t, votes), want)
	})
}

func TestSplittingMergingAndSavingChangeNoByte(t *testing.T) {
	forEachSetting(t, func(t *testing.T, s setting, votes []lb.Vote, _ *rand.Rand) {
		want := s.rank(t, votes)
		merged := restored(t, tallyOf(t, s.tally, votes[500:]))
		same(t, "the restored options", merged.Options(), s.tally)
		if err := merged.Merge(tallyOf(t, s.tally, votes[:500])); err != nil {
			t.Fatal(err)
		}
		same(t, "merged", rank(t, restored(t, merged), s.options), want)

		votes = slices.Repeat(votes, 3) // enough for several workers
		whole := s.rankRecords(t, lb.Records("all", recordsOf(votes, s.rich)), lb.ReadOptions{Workers: 1})
		parts := lb.Concat(lb.Records("late", recordsOf(votes[100:], s.rich)), lb.Records("early", recordsOf(votes[:100], s.rich)))
		same(t, "split", s.rankRecords(t, parts, lb.ReadOptions{Workers: 4}), whole)
		if !s.rich { // a score cannot tell a tie from both bad
			same(t, "read, not added", whole, s.rank(t, votes))
		}
	})
}

func TestTakingVotesBackLeavesNoTrace(t *testing.T) {
	forEachSetting(t, func(t *testing.T, s setting, votes []lb.Vote, _ *rand.Rand) {
		stranger := votes[0]
		stranger.A, stranger.Count, stranger.Tags = "stranger", 3, map[string]string{"topic": "strange"}
		tally := tallyOf(t, s.tally, votes, []lb.Vote{stranger})
		for _, vote := range append([]lb.Vote{stranger}, votes[:300]...) {
			if err := tally.Remove(vote); err != nil {
				t.Fatal(err)
			}
		}
		same(t, "the result", rank(t, tally, s.options), s.rank(t, votes[300:]))
	})
}

func TestASliceEqualsItsVotesAlone(t *testing.T) {
	forEachSetting(t, func(t *testing.T, s setting, votes []lb.Vote, _ *rand.Rand) {
		source := lb.Records("votes", recordsOf(votes, s.rich))
		s.options.CenterSlices = true
		all := s.rankRecords(t, source, lb.ReadOptions{})
		s.tally.OverallOnly, s.options.MinVotes = true, 3
		for slice, options := range map[[2]string]lb.ReadOptions{
			{"language", "Go"}:      {Where: []string{"language=Go"}},
			{"topic", "games"}:      {Where: []string{"topic=games"}},
			{"matched", "language"}: {Match: []string{"language"}},
		} {
			alone := s.rankRecords(t, source, options).Overall()
			alone.Dimension, alone.Value = slice[0], slice[1]
			same(t, slice[1], all.Board(slice[0], slice[1]), alone)
		}
	})
}

func TestAnUnrelatedGroupChangesNoNumber(t *testing.T) {
	forEachSetting(t, func(t *testing.T, s setting, votes []lb.Vote, _ *rand.Rand) {
		s.tally.Controls, s.options.Standardize, s.options.Ties = nil, false, "" // coefficients would link the groups
		both := s.rank(t, votes).Overall()
		alone := s.rank(t, slices.DeleteFunc(votes, func(v lb.Vote) bool { return v.A[0] == 'x' })).Overall()
		same(t, "the main group", both.Entries[:6], alone.Entries)
		if both.Groups != 2 || len(warning(both.Warnings, lb.WarnDisconnected).Models) != 6 {
			t.Errorf("%d groups, with warnings %v", both.Groups, both.Warnings)
		}
	})
}

func TestCountsGiveTheBoardsOfTheirVotes(t *testing.T) {
	for _, rich := range []bool{false, true} {
		votes := messyVotes(rand.New(rand.NewPCG(4, 4)), 3000, rich)
		counts, err := lb.Count(t.Context(), lb.Records("old", recordsOf(votes[:2500], rich)), lb.CountOptions{})
		if err != nil {
			t.Fatal(err)
		}
		var file bytes.Buffer
		if err := counts.Table.WriteCSV(&file); err != nil {
			t.Fatal(err)
		}
		records, err := csv.NewReader(&file).ReadAll()
		if err != nil || len(records) > 2500 {
			t.Fatalf("%d rows, %v", len(records), err)
		}

		s := setting{tally: lb.TallyOptions{By: []string{"language", "topic", "language+topic"}}, options: lb.Options{PositionBias: true, Resamples: 39}}
		got := s.rankRecords(t, lb.Concat(lb.Records("counts", records), lb.Records("new", recordsOf(votes[2500:], rich))), lb.ReadOptions{})
		want := s.rankRecords(t, lb.Records("all", recordsOf(votes, rich)), lb.ReadOptions{})
		got.Input.Rows, got.Input.Used = want.Input.Rows, want.Input.Used
		same(t, "the result", got, want)
	}
}
