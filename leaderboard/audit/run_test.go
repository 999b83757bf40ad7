package audit_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/btrank/btrank/internal/check/sharedtest"
	lb "github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/audit"
	"github.com/btrank/btrank/leaderboard/decide"
	"github.com/btrank/btrank/leaderboard/votefile"
)

var keepVoters = lb.TallyOptions{KeepVoters: true, OverallOnly: true}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tallyOf(tb testing.TB, votes []lb.Vote) *lb.Tally {
	tb.Helper()
	tally := lb.NewTally(keepVoters)
	for _, vote := range votes {
		if err := tally.Add(vote); err != nil {
			tb.Fatal(err)
		}
	}
	return tally
}

func run(t *testing.T, votes []lb.Vote, options audit.Options) *audit.Result {
	t.Helper()
	return must(audit.Run(t.Context(), tallyOf(t, votes), options))
}

// record returns the votes of one voter on one pair.
func record(voter, a, b string, wins, losses int64) []lb.Vote {
	votes := []lb.Vote{
		{A: a, B: b, Outcome: lb.WinA, Count: wins, Voter: voter}, {A: a, B: b, Outcome: lb.WinB, Count: losses, Voter: voter},
	}
	return slices.DeleteFunc(votes, func(v lb.Vote) bool { return v.Count == 0 })
}

func codes(result *audit.Result) string {
	var all []string
	for _, w := range result.Warnings {
		all = append(all, string(w.Code))
	}
	return strings.Join(all, " ")
}

func TestFragilityWorkedValues(t *testing.T) {
	for _, test := range []struct {
		votes []lb.Vote
		want  int64
	}{
		{record("", "A", "B", 30, 20), 11},
		{slices.Concat(record("", "A", "B", 12, 10), record("", "A", "C", 28, 12), record("", "B", "C", 26, 14)), 5},
		{record("", "A", "B", 7, 7), 1},
		{record("", "A", "B", 3e14, 2e14), 0}, // checked below
	} {
		got := run(t, test.votes, audit.Options{}).Lead.Fragility
		if test.want == 0 && got.Votes > 1e14 && got.Votes < 1.001e14 {
			test.want = got.Votes // one vote moves so large a board by less than the tolerance of a rank
		}
		if diff := cmp.Diff([]audit.Dropped{{A: "A", B: "B", Score: 1, Count: test.want}}, got.Dropped); diff != "" {
			t.Error(diff)
		}
	}
	for _, wins := range []int64{3, 1e9} {
		if got := run(t, record("", "A", "B", wins, 0), audit.Options{}).Lead.Fragility; got != nil {
			t.Errorf("%d–0 gives %+v", wins, got)
		}
	}
}

func TestLeadOfTwoModels(t *testing.T) {
	votes := record("", "birch", "ash", 20, 30)
	result := run(t, votes, audit.Options{})
	lead := result.Lead
	wantError := pointsPerLogit * math.Sqrt(1./30+1./20)
	if lead.Above != "ash" || lead.Ahead || *lead.MoreVotes != 347 || result.Voters != nil ||
		math.Abs(lead.Gap-400*math.Log10(1.5)) > 1e-6 || math.Abs(lead.GapStdError-wantError) > 1e-6 {
		t.Errorf("got %+v", result)
	}
	if got := *run(t, votes, audit.Options{Gap: 20}).Lead.MoreVotes; got != 5300 {
		t.Errorf("a gap of 20 needs %d votes", got)
	}
	if lead := run(t, record("", "ash", "birch", 90, 20), audit.Options{}).Lead; !lead.Ahead || !lead.Settled || lead.MoreVotes != nil || len(lead.Contenders) > 0 {
		t.Errorf("90–20 gives %+v", lead)
	}
	if lead := run(t, record("", "ash", "birch", 65, 35), audit.Options{}).Lead; !lead.Ahead || lead.Settled || lead.MoreVotes == nil {
		t.Errorf("65–35 gives %+v", lead)
	}
	if lead := run(t, record("", "ash", "birch", 20, 20), audit.Options{}).Lead; lead.Gap != 0 || lead.MoreVotes != nil {
		t.Errorf("20–20 gives %+v", lead)
	}
}

func TestTheLeadIsThatOfRankAndDecide(t *testing.T) {
	verdicts := map[[2]bool]int{}
	for seed := range 30 {
		a := newArena(seed, 5, 0.3)
		a.addHonest(20, 50)
		a.votes = append(a.votes, lb.Vote{A: "m00", B: "m01", Outcome: lb.BothBad, Weight: new(2.0)},
			lb.Vote{A: "m02", B: "m00", Outcome: lb.Scored, Score: 0.3})
		if seed%5 == 0 {
			a.votes = append(a.votes, lb.Vote{A: "x", B: "y", Outcome: lb.WinA})
		}
		tally := tallyOf(t, a.votes)
		lead := must(audit.Run(t.Context(), tally, audit.Options{})).Lead
		verdicts[[2]bool{lead.Ahead, lead.Settled}]++

		h := must(lb.Rank(t.Context(), tally, lb.Options{HeadToHead: true, Intervals: lb.IntervalsSandwich})).Overall().HeadToHead[0]
		if h.A != lead.Above || h.B != lead.Below || (h.Ahead == lb.AheadA) != lead.Ahead || *h.GapLower != *lead.GapLower {
			t.Errorf("seed %d: the table has %+v, and the audit %+v", seed, h, lead)
		}
		decision := must(decide.Run(t.Context(), tally, decide.Options{}))
		if lead.Settled != (decision.Verdict == decide.Settled) || !slices.Equal(lead.Contenders, decision.Contenders()) ||
			!cmp.Equal(lead.MoreVotes, decision.Rivals[0].MoreVotes) {
			t.Errorf("seed %d: decide has %+v, and the audit %+v", seed, decision, lead)
		}
	}
	if len(verdicts) != 3 {
		t.Errorf("the boards gave %v, by ahead and settled", verdicts)
	}
}

func TestSeveralPlacesAndRetiredModels(t *testing.T) {
	votes := slices.Concat(record("", "A", "B", 52, 48), record("", "B", "C", 90, 30), record("", "A", "C", 90, 30))
	if lead := run(t, votes, audit.Options{Places: 2}).Lead; !lead.Settled || lead.Above != "B" {
		t.Errorf("the first two give %+v", lead)
	}
	if lead := run(t, votes, audit.Options{Retired: []string{"A"}}).Lead; !lead.Settled || lead.Above != "B" || lead.Fragility.Below != "C" {
		t.Errorf("without A in the running: %+v", lead)
	}
}

// Either answer wins 3 to 1 when it is the longer, and a win of ash's weighs a little more.
func TestControlsAndWeights(t *testing.T) {
	var votes []lb.Vote
	for length, counts := range map[float64][2]int64{0.5: {900, 300}, -0.5: {100, 300}} {
		for i, vote := range record("", "ash", "birch", counts[0], counts[1]) {
			vote.Controls, vote.Weight = map[string]float64{"length": length}, new(1.1-0.1*float64(i))
			votes = append(votes, vote)
		}
	}
	if lead := run(t, votes, audit.Options{}).Lead; !lead.Settled {
		t.Errorf("with no control: %+v", lead)
	}
	controlled := func(dropped int64) *lb.Tally {
		tally := lb.NewTally(lb.TallyOptions{Controls: []string{"length"}})
		for _, vote := range votes {
			if vote.Count == 100 { // the wins against the odds pull hardest
				vote.Count -= dropped
			}
			if err := tally.Add(vote); err != nil {
				t.Fatal(err)
			}
		}
		return tally
	}
	// The two sets of odds multiply to 1.1², so 18 of those 100 wins must go for them to fall under 1.
	lead := must(audit.Run(t.Context(), controlled(0), audit.Options{})).Lead
	if lead.Settled || math.Abs(lead.Gap-400*math.Log10(1.1)) > 1e-6 || lead.Fragility.Votes != 18 {
		t.Errorf("with the control: %+v, %+v", lead, lead.Fragility)
	}
	if lead := must(audit.Run(t.Context(), controlled(18), audit.Options{})).Lead; lead.Above != "birch" {
		t.Errorf("without those votes: %+v", lead)
	}
}

func TestBallotsHaveALeadButNoTestsOfVoters(t *testing.T) {
	tally := lb.NewTally(keepVoters)
	for i := range 40 {
		places := [][]string{{"ash"}, {"birch"}, {"cedar"}}
		if i%4 == 0 {
			slices.Reverse(places)
		}
		if err := tally.AddRanking(places, lb.Vote{Voter: fmt.Sprint(i), Count: 2}); err != nil {
			t.Fatal(err)
		}
	}
	result := must(audit.Run(t.Context(), tally, audit.Options{}))
	if result.Lead.Above != "ash" || result.Lead.Fragility == nil || result.Voters.Count != 40 || codes(result) != "voters_untested" {
		t.Errorf("got %+v, %s", result, codes(result))
	}

	alone := lb.NewTally(keepVoters)
	if err := alone.AddRanking([][]string{{"ash"}, {"birch"}, {"cedar"}}, lb.Vote{}); err != nil {
		t.Fatal(err)
	}
	if _, err := audit.Run(t.Context(), alone, audit.Options{}); err == nil || !strings.Contains(err.Error(), "single ballot") {
		t.Errorf("one ballot gives %v", err)
	}
}

// rigged returns an arena with one booster, and a ring of small accounts that sink another model.
func rigged() *arena {
	a := newArena(3, 8, 0.3)
	a.addHonest(40, 40)
	a.cast("booster", 150, a.booster)
	for i := range 30 {
		a.votes = append(a.votes, record(fmt.Sprintf("ring%02d", i), "m00", "m03", 0, 2)...)
		a.votes = append(a.votes, record(fmt.Sprintf("ring%02d", i), "m04", "m00", 2, 0)...)
	}
	return a
}

func TestFindingsAndTheBoardWithoutThem(t *testing.T) {
	tally := tallyOf(t, rigged().votes)
	result := must(audit.Run(t.Context(), tally, audit.Options{}))
	v := result.Voters
	if len(v.Unusual) != 1 || len(v.Rings) != 1 || codes(result) != "unusual_voters voter_ring" {
		t.Fatalf("got %+v, %s", v, codes(result))
	}
	u, ring := v.Unusual[0], v.Rings[0]
	if u.Voter != "booster" || u.Model != modelName(target) || u.Direction != audit.Up || u.Record.Times != 150 || u.Record.Of != 150 {
		t.Errorf("got %+v", u)
	}
	if ring.Model != "m00" || ring.Direction != audit.Down || len(ring.Voters) != 30 || ring.Votes != 120 || ring.Record.Times != 0 {
		t.Errorf("got %+v", ring)
	}

	options := lb.Options{Intervals: lb.IntervalsNone}
	with := must(lb.Rank(t.Context(), tally, options)).Overall()
	without := must(lb.Rank(t.Context(), must(tally.Without(result.Flagged())), options)).Overall()
	for i, before := range with.Entries {
		m, after := v.Without[i], without.Entry(before.Model)
		if m.Model != before.Model || m.Rank != before.Rank || *m.RankWithout != after.Rank ||
			math.Abs(*m.RatingChange-(after.Estimate-before.Estimate)) > 1e-6 {
			t.Errorf("got %+v, from %+v to %+v", m, before, after)
		}
	}
	if e := without.Entry(u.Model); *u.Record.Others != float64(e.Wins)/float64(e.Wins+e.Losses) {
		t.Errorf("the others chose it %v of the time, but its record is %+v", *u.Record.Others, e)
	}
}

func TestOrderWorkersAndSourceChangeNothing(t *testing.T) {
	a := rigged()
	want := run(t, a.votes, audit.Options{Workers: 1})
	a.Shuffle(len(a.votes), func(i, j int) { a.votes[i], a.votes[j] = a.votes[j], a.votes[i] })
	records := [][]string{{"model_a", "model_b", "winner", "user_id"}}
	for _, v := range a.votes {
		records = append(records, slices.Repeat([][]string{{v.A, v.B, v.Outcome.String(), v.Voter}}, int(max(v.Count, 1)))...)
	}
	tally := lb.NewTally(lb.TallyOptions{KeepVoters: true})
	for part := range slices.Chunk(records[1:], 1000) {
		if err := tally.Read(t.Context(), lb.Records("votes", slices.Concat(records[:1], part)), lb.ReadOptions{}); err != nil {
			t.Fatal(err)
		}
	}
	want.Voters.Column, want.Method.Cluster, want.Clusters[0].Column = "user_id", "user_id", "user_id"
	if diff := cmp.Diff(want, must(audit.Run(t.Context(), tally, audit.Options{Workers: 3}))); diff != "" {
		t.Error(diff)
	}
}

func TestVotesWithoutAVoterAreNeverFlagged(t *testing.T) {
	a := newArena(3, 8, 0.3)
	a.addHonest(40, 40)
	a.cast("", 2000, a.booster)
	if result := run(t, a.votes, audit.Options{}); len(result.Flagged()) > 0 || result.Voters.Count != 40 || codes(result) != "missing_voter" {
		t.Errorf("got %+v, %s", result.Voters, codes(result))
	}
}

func TestWinnersListedFirstAreNotOneSidedVoters(t *testing.T) {
	a := newArena(3, 8, 0.3)
	a.addHonest(40, 100)
	for i, v := range a.votes {
		if v.Outcome == lb.WinB {
			a.votes[i].A, a.votes[i].B, a.votes[i].Outcome = v.B, v.A, lb.WinA
		}
	}
	if result := run(t, a.votes, audit.Options{}); len(result.Flagged()) > 0 || codes(result) != "uneven_sides" {
		t.Errorf("got %+v, %s", result.Voters, codes(result))
	}
}

func TestOneHeavyVoterTakesNobodyWithThem(t *testing.T) {
	for voters, want := range map[int]string{1: "few_voters", 8: "few_voters unusual_voters", 30: "heavy_voter unusual_voters"} {
		votes := append(record("heavy", "ash", "birch", 0, 5000), record("heavy", "ash", "new", 30, 30)...)
		for i := range voters {
			votes = slices.Concat(votes, record(fmt.Sprint(i), "ash", "birch", 12, 3), record(fmt.Sprint(i), "birch", "ash", 3, 12))
		}
		result := run(t, votes, audit.Options{})
		if codes(result) != "few_clusters "+want {
			t.Errorf("beside %d voters: got %s", voters, codes(result))
		}
		if voters == 1 {
			continue
		}
		at := slices.IndexFunc(result.Voters.Without, func(m audit.Move) bool { return m.Model == "new" })
		if !slices.Equal(result.Flagged(), []string{"heavy"}) || result.Voters.Without[at].RankWithout != nil {
			t.Errorf("beside %d voters: got %+v", voters, result.Voters)
		}
	}
}

func TestRefusals(t *testing.T) {
	one := tallyOf(t, record("", "ash", "birch", 1, 0))
	var star []lb.Vote
	for i := range 1000 {
		star = append(star, record("", "hub", fmt.Sprint(i), 1, 1)...)
	}
	for want, test := range map[string]struct {
		tally   *lb.Tally
		options audit.Options
	}{
		"is nil":               {},
		"no votes":             {tally: new(lb.Tally)},
		"at most 1,000 models": {tally: tallyOf(t, star)},
		"Places is 2":          {one, audit.Options{Places: 2}},
		"Gap is NaN":           {one, audit.Options{Gap: math.NaN()}},
	} {
		if _, err := audit.Run(t.Context(), test.tally, test.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := audit.Run(ctx, one, audit.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled audit gave %v", err)
	}
}

func TestRealVotes(t *testing.T) {
	open := func(name string) *audit.Result {
		tally := lb.NewTally(keepVoters)
		if err := tally.Read(t.Context(), votefile.Open(sharedtest.Path(t, "data/"+name)), lb.ReadOptions{}); err != nil {
			t.Fatal(err)
		}
		return must(audit.Run(t.Context(), tally, audit.Options{}))
	}
	crowd := open("llmfao/crowd-comparisons.csv")
	if got := crowd.Flagged(); !slices.Equal(got, []string{"11", "15", "20", "70"}) || crowd.Lead.Fragility.Votes != 13 ||
		math.Abs(crowd.Voters.Unusual[0].LogEvidence-50.05) > 0.005 {
		t.Errorf("LLMFAO gives %+v and %+v", crowd.Voters.Unusual, crowd.Lead.Fragility)
	}
	if experts := open("mtbench/human.jsonl"); len(experts.Flagged()) > 0 || experts.Lead.Fragility.Votes != 92 {
		t.Errorf("MT-Bench gives %+v and %+v", experts.Voters, experts.Lead.Fragility)
	}
}
