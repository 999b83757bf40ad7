package leaderboard_test

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	lb "github.com/btrank/btrank/leaderboard"
)

// drawRanking ranks some models by strength plus Gumbel noise, so that each pair follows Bradley–Terry.
func drawRanking(rng *rand.Rand, strengths []float64, size int) []string {
	utility := map[string]float64{}
	var names []string
	for _, model := range rng.Perm(len(strengths))[:size] {
		names = append(names, modelName(model))
		utility[modelName(model)] = strengths[model] - math.Log(rng.ExpFloat64())
	}
	slices.SortFunc(names, func(x, y string) int { return cmp.Compare(utility[y], utility[x]) })
	return names
}

func addRanking(t *testing.T, tally *lb.Tally, names []string, about lb.Vote) {
	t.Helper()
	if err := tally.AddRanking(slices.Collect(slices.Chunk(names, 1)), about); err != nil {
		t.Fatal(err)
	}
}

func TestIntervalsOfBallotsCoverTheTruth(t *testing.T) {
	skipIfShort(t)
	rng := rand.New(rand.NewPCG(15, 4))
	var bootstrap, sandwich, asPairs coverage
	for range trials(150, 1000) {
		strengths := make([]float64, 10)
		for i := range strengths {
			strengths[i] = 120 / pointsPerLogit * rng.NormFloat64()
		}
		ballots, pairs := new(lb.Tally), []lb.Vote{}
		for range 200 {
			names := drawRanking(rng, strengths, 4)
			addRanking(t, ballots, names, lb.Vote{})
			for i, winner := range names {
				for _, loser := range names[i+1:] {
					pairs = append(pairs, lb.Vote{A: winner, B: loser, Outcome: lb.WinA})
				}
			}
		}
		bootstrap.addRatings(&rank(t, ballots, lb.Options{Resamples: 100}).Boards[0], strengths)
		sandwich.addRatings(&rank(t, ballots, lb.Options{Intervals: lb.IntervalsSandwich}).Boards[0], strengths)
		asPairs.addRatings(&rankVotes(t, lb.Options{Intervals: lb.IntervalsSandwich}, pairs).Boards[0], strengths)
	}
	bootstrap.check(t, "bootstrap", 93, 97)
	sandwich.check(t, "sandwich", 93, 97)
	asPairs.check(t, "the pairs as votes of their own", 0, 92)
}

func TestBallotsGiveOneBoardHoweverTheyCome(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var cells, entries []string
	halves := [2]*lb.Tally{{}, {}}
	for ballot := range 700 { // several batches of entries
		names, topic := drawRanking(rng, []float64{0, 0.3, 0.6, 1}, 3+ballot%2), []string{"x", "y"}[rng.IntN(2)]
		addRanking(t, halves[ballot%2], names, lb.Vote{Tags: map[string]string{"topic": topic}})
		cells = append(cells, strings.Join(names, ">")+","+topic)
		for place, name := range names {
			entries = append(entries, fmt.Sprintf("%d,%s,%d,%s", ballot, name, place, topic))
		}
	}
	rng.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
	file := func(rows []string) lb.Source { return table("ballot,model,rank,topic " + strings.Join(rows, " ")) }
	slices.Sort(cells)
	var counted []string
	for _, line := range slices.Compact(slices.Clone(cells)) {
		first := slices.Index(cells, line)
		count := len(slices.DeleteFunc(slices.Clone(cells[first:]), func(other string) bool { return other != line }))
		counted = append(counted, fmt.Sprintf("%s,%d", line, count))
	}
	if err := halves[1].Merge(restored(t, halves[0])); err != nil {
		t.Fatal(err)
	}

	options := lb.Options{Resamples: 40}
	want := rank(t, halves[1], options)
	same(t, "the cluster", want.Method.Cluster, "ballot")
	same(t, "the votes", halves[1].Votes(), 350*3+350*6)
	for name, source := range map[string]lb.Source{
		"cells":   table("ranking,topic " + strings.Join(cells, " ")),
		"counted": table("ranking,topic,count " + strings.Join(counted, " ")),
		"entries": lb.Concat(file(entries[:300]), file(entries[300:])),
	} {
		got := rank(t, read(t, source, lb.TallyOptions{}, lb.ReadOptions{Workers: 3}), options)
		same(t, "the boards of "+name, jsonOf(t, got.Boards), jsonOf(t, want.Boards))
	}
}

func TestEveryRowOfABallotIsAccountedFor(t *testing.T) {
	source := table("id,ballot,model,rank,topic " +
		"a,1,ash,1,x b,1,birch,2,x b,1,birch,2,x c,1,oak,3,x " + // a repeat, and an excluded model
		"d,2,ash,1,x e,2,ash,3,x f,2,birch,2,x g,2,cedar,4,x " + // ash twice
		"h,3,ash,1,x i,3,birch,2,y " + // two topics
		"j,4,ash,1,x k,4,oak,2,x") // ash is left alone
	tally := read(t, source, lb.TallyOptions{}, lb.ReadOptions{SkipBadRows: true, Exclude: []string{"oak"}, Unique: "id"})
	same(t, "the records", records(t, tally), "ash 1-0-0, birch 1-1-0, cedar 0-1-0")
	same(t, "the account", jsonOf(t, rank(t, tally, lb.Options{}).Input), jsonOf(t, lb.Input{
		Rows: 12, Used: 4, Votes: 2, Filtered: 4, Skipped: 4,
		SkippedByCause: map[string]int64{"model twice on a ballot": 2, "ballot's rows differ": 2},
	}))
}

func TestFilesThatAreSlicesHaveBallotsOfTheirOwn(t *testing.T) {
	file := func(name, first, second string) lb.Source {
		return lb.Records(name, [][]string{{"task", "model", "rank", "topic"}, {"1", first, "1", "x"}, {"1", second, "2", "x"}})
	}
	source := lb.Concat(file("people.csv", "ash", "birch"), file("judge.csv", "birch", "ash"))
	for _, by := range []string{"@file", "topic+@file"} {
		same(t, by, records(t, read(t, source, lb.TallyOptions{By: []string{by}}, lb.ReadOptions{})), "ash 1-1-0, birch 1-1-0")
	}
	err := new(lb.Tally).Read(t.Context(), source, lb.ReadOptions{})
	if err == nil || !strings.Contains(err.Error(), `By "@file"`) {
		t.Errorf("as one pile, the error is %v", err)
	}
}

func TestBallotsAndVotersAreBothClusters(t *testing.T) {
	ballots, pairs := table("ranking,user ash>birch>cedar,u cedar>ash,v"), table("a,b,winner,user ash,birch,b,u")
	mixed := rank(t, read(t, lb.Concat(ballots, pairs), lb.TallyOptions{}, lb.ReadOptions{}), lb.Options{})
	same(t, "mixed", fmt.Sprint(mixed.Input.Votes, mixed.Method.Cluster, warning(mixed.Warnings, lb.WarnUnclustered) != nil), "5user,ballotfalse")
	byUser := rank(t, read(t, lb.Concat(ballots, pairs), lb.TallyOptions{Cluster: "user"}, lb.ReadOptions{}), lb.Options{})
	same(t, "by user", fmt.Sprint(byUser.Method.Cluster, warning(byUser.Warnings, lb.WarnUnclustered) != nil), "userfalse")
}

func TestBallotsHaveNoSidesAndNoOrder(t *testing.T) {
	source := table("ranking,length ash>birch,1")
	for _, options := range []lb.TallyOptions{{KeepOrder: true}, {Controls: []string{"length"}}, {Aspects: []string{"length"}}} {
		readErr := lb.NewTally(options).Read(t.Context(), source, lb.ReadOptions{})
		if addErr := lb.NewTally(options).AddRanking([][]string{{"ash", "birch"}}, lb.Vote{}); readErr == nil || addErr == nil {
			t.Errorf("under %+v the errors are %v and %v", options, readErr, addErr)
		}
	}
	if _, err := lb.Rank(t.Context(), read(t, source, lb.TallyOptions{}, lb.ReadOptions{}), lb.Options{PositionBias: true}); err == nil {
		t.Error("ballots have a position bias")
	}
	for _, places := range [][][]string{nil, {{"ash"}}, {{"ash"}, {" ash"}}, {{"ash", ""}}} {
		if err := new(lb.Tally).AddRanking(places, lb.Vote{}); !errors.Is(err, lb.ErrBadVote) {
			t.Errorf("%q gives %v", places, err)
		}
	}
}

func TestBallotsKeepTheirPeriods(t *testing.T) {
	source := table("ballot,model,rank,date 1,ash,1,2024-01-31 1,birch,2,2024-02-01 2,birch,1,2024-01-05 2,ash,2,2024-01-05")
	tally := read(t, source, lb.TallyOptions{Every: "month"}, lb.ReadOptions{})
	history, err := lb.History(t.Context(), tally, lb.HistoryOptions{})
	if err != nil || history.Method.Cluster != "ballot" || len(history.Boards) != 3 {
		t.Fatalf("the history is %+v, %v", history, err)
	}
	if err := tally.DropBefore(time.Date(2024, 2, 1, 0, 0, 0, 0, time.UTC)); err != nil {
		t.Fatal(err)
	}
	same(t, "what is left", records(t, restored(t, tally)), "ash 1-0-0, birch 0-1-0")
}

func TestBallotsKeepTheirVoters(t *testing.T) {
	source := table("ranking,voter ash>birch=cedar,u cedar>birch>ash,v")
	options := lb.TallyOptions{KeepVoters: true}
	without, err := read(t, source, options, lb.ReadOptions{}).Without([]string{"v"})
	if err != nil {
		t.Fatal(err)
	}
	same(t, "without a voter", records(t, restored(t, without)), ashFirst)
	same(t, "under a ban", records(t, read(t, source, options, lb.ReadOptions{Ban: []string{"v"}})), ashFirst)
}

func TestLargeBallots(t *testing.T) {
	var names []string
	for i := range 1001 {
		names = append(names, modelName(i))
	}
	readErr := new(lb.Tally).Read(t.Context(), table("ranking "+strings.Join(names, ">")), lb.ReadOptions{})
	addErr := new(lb.Tally).AddRanking([][]string{names}, lb.Vote{})
	for _, err := range []error{readErr, addErr} {
		if !errors.Is(err, lb.ErrLimit) {
			t.Errorf("past a limit the error is %v", err)
		}
	}

	// As rows, these 2 million pairs would take over 25 MB.
	var before, after runtime.MemStats
	source := table("ranking" + strings.Repeat(" "+strings.Join(names[:100], ">"), 400))
	runtime.ReadMemStats(&before)
	result := rank(t, read(t, source, lb.TallyOptions{}, lb.ReadOptions{}), lb.Options{Resamples: 39, Workers: 1})
	runtime.ReadMemStats(&after)
	same(t, "the votes", result.Input.Votes, 400*4950)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 20<<20 {
		t.Errorf("ranking allocated %d bytes", allocated)
	}
}

func TestDamagedBallotsDoNotOpen(t *testing.T) {
	tally := new(lb.Tally)
	addRanking(t, tally, []string{"ash", "birch", "cedar"}, lb.Vote{})
	var saved bytes.Buffer
	if err := tally.WriteJSON(&saved); err != nil || !strings.Contains(saved.String(), "btrank.tally/3") {
		t.Fatalf("it is saved as %s, %v", &saved, err)
	}
	for _, edit := range [][2]string{
		{`"sizes":[3]`, `"sizes":[4]`}, {`"sizes":[3]`, `"sizes":[2]`}, {`"sizes":[3]`, `"sizes":[1,3]`},
		{`"b":[1,2]`, `"b":[1,0]`}, {`"b":[1,2]`, `"b":[2,2]`}, {`"outcome":[1,1]`, `"outcome":[1,2]`},
	} {
		if _, err := lb.ReadTally(strings.NewReader(strings.Replace(saved.String(), edit[0], edit[1], 1))); err == nil {
			t.Errorf("it opens with %s", edit[1])
		}
	}
}

func TestAStreamStopsAtAnError(t *testing.T) {
	broken := errors.New("the line went dead")
	source := lb.Stream("feed", []string{"winner", "loser"}, func(yield func([]string, error) bool) {
		for range 1500 {
			if !yield([]string{"ash", "birch"}, nil) {
				return
			}
		}
		yield(nil, broken)
	})
	tally := new(lb.Tally)
	err := tally.Read(t.Context(), source, lb.ReadOptions{})
	if !errors.Is(err, broken) || !strings.Contains(err.Error(), "feed: row 1501") || tally.Votes() != 0 {
		t.Errorf("the error is %v, with %d votes", err, tally.Votes())
	}
}
