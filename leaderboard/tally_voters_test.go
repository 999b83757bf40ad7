package leaderboard_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	lb "github.com/btrank/btrank/leaderboard"
)

// byVoters has 15 and secret-id back birch heavily, the second only in Go.
const byVoters = "model_a,model_b,winner,worker,language,count / ash,birch,a,ann,Go,3 / ash,birch,b,ann,C,1 / " +
	"ash,birch,a,bo,C,3 / birch,ash,a,bo,Go,1 / ash,birch,b,15.0,Go,10 / ash,birch,b,15,C,30 / birch,ash,a,secret-id,Go,100"

func readVoters(t *testing.T, tally *lb.Tally, options lb.ReadOptions, tables ...string) error {
	t.Helper()
	var sources []lb.Source
	for _, table := range tables {
		var records [][]string
		for line := range strings.SplitSeq(table, " / ") {
			records = append(records, strings.Split(line, ","))
		}
		sources = append(sources, lb.Records("votes", records))
	}
	return tally.Read(t.Context(), lb.Concat(sources...), options)
}

func voterTally(t *testing.T, keep bool, options lb.ReadOptions, tables ...string) *lb.Tally {
	t.Helper()
	tally := lb.NewTally(lb.TallyOptions{KeepVoters: keep})
	if err := readVoters(t, tally, options, tables...); err != nil {
		t.Fatal(err)
	}
	return tally
}

func rankVoters(t *testing.T, tally *lb.Tally, most int64) *lb.Result {
	t.Helper()
	result, err := lb.Rank(t.Context(), tally, lb.Options{Prior: lb.NoPrior, Cap: most})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func checkOdds(t *testing.T, board *lb.Board, odds float64) {
	t.Helper()
	if got := board.Entry("ash").Estimate - board.Entry("birch").Estimate; math.Abs(got-400*math.Log10(odds)) > 1e-6 {
		t.Errorf("on %s the odds are %v, not %v", board.Value, math.Pow(10, got/400), odds)
	}
}

func warns(result *lb.Result, code lb.WarningCode) bool {
	return slices.ContainsFunc(result.Warnings, func(w lb.Warning) bool { return w.Code == code })
}

func TestCapCountsAVotersVotesOnEachBoard(t *testing.T) {
	tally := voterTally(t, true, lb.ReadOptions{}, byVoters)
	result := rankVoters(t, tally, 4)
	checkOdds(t, result.Overall(), 6./(2+4+4))
	checkOdds(t, result.Board("language", "Go"), 3./(1+4+4))
	checkOdds(t, result.Board("language", "C"), 3./(1+4))
	if result.Method.Cap != 4 || result.Overall().Votes != 148 || warns(result, lb.WarnMissingVoter) {
		t.Errorf("got %+v", result)
	}

	// Votes with no voter are not one voter's, and a vote's own weight stays.
	for _, vote := range []lb.Vote{{Count: 20}, {Count: 8, Weight: new(3.0), Voter: "cy"}} {
		vote.A, vote.B, vote.Outcome = "ash", "birch", lb.WinA
		if err := tally.Add(vote); err != nil {
			t.Fatal(err)
		}
	}
	result = rankVoters(t, tally, 4)
	checkOdds(t, result.Overall(), (6.+20+12)/10)
	if !warns(result, lb.WarnMissingVoter) {
		t.Errorf("got %+v", result.Warnings)
	}
}

func TestCapIsAWeightUnderPoolingAndElo(t *testing.T) {
	for _, options := range []lb.Options{{Pool: true, Intervals: lb.IntervalsSandwich}, {Method: lb.OnlineElo}} {
		tallyOptions := lb.TallyOptions{KeepVoters: true, KeepOrder: options.Method == lb.OnlineElo, Cluster: lb.NoClusters}
		plain, weighted := lb.NewTally(tallyOptions), lb.NewTally(tallyOptions)
		for i := range 240 {
			vote := lb.Vote{
				A: modelName(i % 3), B: modelName(3 + i%2), Outcome: lb.WinA + lb.Outcome(i*i%7%3),
				Voter: fmt.Sprint(i), Tags: map[string]string{"language": fmt.Sprint("l", i%5%3)},
			}
			heavy := vote
			if i >= 160 {
				vote.Voter, heavy.Weight = "heavy", new(0.25)
			}
			if err := errors.Join(plain.Add(vote), weighted.Add(heavy)); err != nil {
				t.Fatal(err)
			}
		}
		want, wantErr := lb.Rank(t.Context(), weighted, options)
		options.Cap = 20
		got, err := lb.Rank(t.Context(), plain, options)
		if err := errors.Join(err, wantErr); err != nil {
			t.Fatal(err)
		}
		if !options.Pool { // a slice has a cap of its own
			want.Boards, got.Boards = want.Boards[:1], got.Boards[:1]
		}
		if diff := cmp.Diff(want.Boards, got.Boards, cmpopts.EquateApprox(1e-12, 0)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestCapHoldsInAHistory(t *testing.T) {
	// In the last of three months, one voter alone makes A leap.
	votes := inMonth(2, []lb.Vote{{A: "A", B: "B", Outcome: lb.WinA, Count: 400, Voter: "heavy"}})
	for month := range 3 {
		votes = append(votes, inMonth(month, record("A", "B", 40, 40))...)
	}
	tally := tallyOf(t, lb.TallyOptions{Every: lb.EveryMonth, KeepVoters: true, Cluster: lb.NoClusters}, votes)
	if free := history(t, tally, lb.HistoryOptions{}); len(free.Changes) == 0 {
		t.Error("without a cap there is no change")
	}
	capped := lb.Options{Cap: 4, Prior: 1e-6}
	for odds, options := range map[float64]lb.HistoryOptions{
		124. / 120: {Options: capped}, 44. / 40: {Options: capped, Window: 1}, 74. / 70: {Options: capped, HalfLife: 1},
	} {
		result := history(t, tally, options)
		last := period(result, "2024-03")
		near(t, "the last gap", last.Entry("A").Estimate-last.Entry("B").Estimate, 400*math.Log10(odds), 1e-4)
		if len(result.Changes) > 0 {
			t.Errorf("the changes are %+v", result.Changes)
		}
	}
}

func TestKeepingVotersChangesNoBoard(t *testing.T) {
	plain, kept := voterTally(t, false, lb.ReadOptions{}, byVoters), voterTally(t, true, lb.ReadOptions{}, byVoters)
	if diff := cmp.Diff(rankVoters(t, plain, 0), rankVoters(t, kept, 0)); diff != "" {
		t.Error(diff)
	}
	for _, tally := range []*lb.Tally{plain, voterTally(t, true, lb.ReadOptions{}, "a,b,winner / ash,birch,a")} {
		if _, err := lb.Rank(t.Context(), tally, lb.Options{Cap: 4}); !errors.Is(err, lb.ErrInvalidOptions) {
			t.Errorf("a cap without voters gave %v", err)
		}
	}
}

func TestBanLeavesOutVotesAndNamesNobody(t *testing.T) {
	ban := []string{"15", " secret-id", "secret-id", "never-voted", ""}
	options := lb.ReadOptions{Ban: ban, Where: []string{"Worker!~^other-id", "language!=Rust"}}
	banned := rankVoters(t, voterTally(t, false, options, byVoters), 0)

	options.Ban = nil
	whole := voterTally(t, true, options, byVoters)
	rest, err := whole.Without(ban)
	if err != nil || whole.Votes() != 148 {
		t.Fatal(err, whole.Votes())
	}
	without := rankVoters(t, rest, 0)
	if diff := cmp.Diff(banned.Boards, without.Boards); diff != "" {
		t.Error(diff)
	}
	for _, result := range []*lb.Result{banned, without} {
		checkOdds(t, result.Overall(), 3)
		var saved bytes.Buffer
		if err := result.WriteJSON(&saved); err != nil {
			t.Fatal(err)
		}
		if strings.Contains(saved.String(), "-id") || result.Method.Banned != 3 || result.Input.Used+result.Input.Filtered != 7 ||
			!slices.Equal(result.Method.Where, []string{"Worker!~(hidden)", "language!=Rust"}) {
			t.Errorf("got %s", &saved)
		}
	}
	if banned.Input.Filtered != 3 || without.Input.Filtered != 3 {
		t.Errorf("the rows are accounted as %+v and %+v", banned.Input, without.Input)
	}
}

func TestABanIsNeverSilent(t *testing.T) {
	const counts = "model_a,model_b,winner,count / ash,birch,model_a,5"
	ban := lb.ReadOptions{Ban: []string{"ann"}}
	for want, tables := range map[string][]string{
		"Ban needs to know who voted": {byVoters, "a,b,winner / ash,birch,a"},
		"could each say who voted":    {"a,b,winner,user,judge / ash,birch,a,ann,bo"},
		"do not say who voted":        {counts},
	} {
		if err := readVoters(t, new(lb.Tally), ban, tables...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	const plain = "a,b,winner,who / ash,birch,a,ann / ash,birch,b,bo / ash,birch,a,bo"
	ban.Voter = "who"
	if result := rankVoters(t, voterTally(t, false, ban, counts, plain), 0); result.Input.Votes != 7 || !warns(result, lb.WarnMissingVoter) {
		t.Errorf("beside counts: got %+v", result)
	}
	ban.Ban = []string{"Ann"}
	if result := rankVoters(t, voterTally(t, false, ban, plain), 0); result.Input.Votes != 3 || !warns(result, lb.WarnUnknownName) {
		t.Errorf("with a misspelled id: got %+v", result)
	}
}

func TestVotersAreSavedMergedAndRemoved(t *testing.T) {
	tally := voterTally(t, true, lb.ReadOptions{Ban: []string{"bo"}}, byVoters)
	var saved bytes.Buffer
	if err := tally.WriteJSON(&saved); err != nil || !strings.Contains(saved.String(), `"btrank.tally/3"`) {
		t.Fatal(err, &saved)
	}
	for _, damage := range [][2]string{{`"keep_voters":true`, `"keep_voters":false`}, {`"voter":[1`, `"voter":[9`}, {`"ann"`, `"15"`}} {
		if _, err := lb.ReadTally(strings.NewReader(strings.Replace(saved.String(), damage[0], damage[1], 1))); err == nil {
			t.Errorf("a tally with %s opened", damage[1])
		}
	}
	opened, err := lb.ReadTally(&saved)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(rankVoters(t, tally, 4), rankVoters(t, opened, 4)); diff != "" {
		t.Error(diff)
	}

	more := lb.NewTally(opened.Options())
	vote := lb.Vote{A: "ash", B: "birch", Outcome: lb.WinA, Count: 4, Voter: "ann"}
	if err := errors.Join(more.Add(lb.Vote{A: "ash", B: "birch", Outcome: lb.WinA, Voter: "cy"}), more.Add(vote), opened.Merge(more)); err != nil {
		t.Fatal(err)
	}
	checkOdds(t, rankVoters(t, opened, 4).Overall(), (3.5+1)/(0.5+8))
	for _, voter := range []string{"cy", "nobody", ""} {
		if vote.Voter = voter; !errors.Is(opened.Remove(vote), lb.ErrNoSuchVote) {
			t.Errorf("%q took back the votes of another", voter)
		}
	}

	rest, err := opened.Without([]string{"secret-id"})
	saved.Reset()
	if err := errors.Join(err, rest.WriteJSON(&saved)); err != nil || strings.Contains(saved.String(), "secret-id") {
		t.Error(err, fmt.Sprint(&saved))
	}
}
