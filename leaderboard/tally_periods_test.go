package leaderboard_test

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	lb "github.com/btrank/btrank/leaderboard"
)

var estimatesAlone = lb.HistoryOptions{Options: lb.Options{Intervals: lb.IntervalsNone}}

// logOf writes votes as text, each with its Unix time.
func logOf(votes []lb.Vote, rich bool) lb.Source {
	records := recordsOf(votes, rich)
	records[0] = append(records[0], "tstamp")
	for i, vote := range votes {
		records[i+1] = append(records[i+1], fmt.Sprint(vote.Time.Unix(), ".25"))
	}
	return lb.Records("log.csv", records)
}

func tallyPeriods(t *testing.T, source lb.Source, every lb.Period) *lb.Tally {
	t.Helper()
	tally, err := lb.TallyPeriods(t.Context(), source, lb.TallyOptions{Every: every}, lb.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return tally
}

func countEvery(t *testing.T, source lb.Source, every lb.Period) lb.Source {
	t.Helper()
	counts, err := lb.Count(t.Context(), source, lb.CountOptions{Every: every})
	var text bytes.Buffer
	if err != nil || counts.Table.WriteCSV(&text) != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(&text).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return lb.Records("counts.csv", records)
}

func TestTheDefaultPeriodIsTheShortestThatGivesSixty(t *testing.T) {
	for last, want := range map[string]lb.Period{
		"2024-02-29": lb.EveryDay, "2024-03-01": lb.EveryWeek, "2025-02-23": lb.EveryWeek, "2025-02-24": lb.EveryMonth,
		"2028-12-31": lb.EveryMonth, "2029-01-01": lb.EveryQuarter, "2039-01-01": lb.EveryYear, "2200-01-01": lb.EveryYear,
	} {
		source := table("model_a,model_b,winner,date A,B,a,2024-01-01 A,B,b," + last)
		for _, tally := range []*lb.Tally{tallyPeriods(t, source, ""), tallyPeriods(t, source, lb.EveryDay)} {
			if got := history(t, tally, estimatesAlone).Method.Every; got != want {
				t.Errorf("votes up to %s go by the %s, want %s", last, got, want)
			}
		}
	}
}

func TestAPeriodChosenWhileReadingIsAsIfAskedFor(t *testing.T) {
	for days, every := range map[int]lb.Period{300: lb.EveryWeek, 900: lb.EveryMonth, 3000: lb.EveryQuarter} {
		rng := rand.New(rand.NewPCG(7, uint64(days)))
		votes := spreadOver(rng, days, messyVotes(rng, 1500, true))
		slices.SortFunc(votes, func(x, y lb.Vote) int { return x.Time.Compare(y.Time) })
		chosen := restored(t, tallyPeriods(t, logOf(votes, true), ""))
		asked := tallyPeriods(t, logOf(votes, true), every)
		same(t, string(every), history(t, chosen, estimatesAlone), history(t, asked, estimatesAlone))
	}
}

func TestCountsKeepTheirPeriods(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	log := logOf(spreadOver(rng, 500, messyVotes(rng, 400, true)), true)
	periods := []lb.Period{lb.EveryDay, lb.EveryWeek, lb.EveryMonth, lb.EveryQuarter, lb.EveryYear}
	for i, stored := range periods {
		counts := countEvery(t, log, stored)
		for j, asked := range periods[1:] {
			tally, err := lb.TallyPeriods(t.Context(), counts, lb.TallyOptions{Every: asked}, lb.ReadOptions{SkipBadRows: true})
			if i > j+1 || stored == lb.EveryWeek && asked != stored {
				if !errors.Is(err, lb.ErrBadVote) || !strings.Contains(err.Error(), "Every") {
					t.Errorf("counts by the %s, read by the %s, give %v", stored, asked, err)
				}
				continue
			}
			if err != nil {
				t.Fatal(err)
			}
			options := estimatesAlone
			options.Every = asked
			same(t, fmt.Sprint(stored, " as ", asked), history(t, tally, options).Boards, history(t, tallyPeriods(t, log, asked), options).Boards)
		}
		want := map[bool]lb.Period{true: lb.EveryMonth, false: stored}[stored == lb.EveryDay]
		if got := tallyPeriods(t, counts, "").Options().Every; got != want {
			t.Errorf("counts by the %s are read by the %s", stored, got)
		}
	}

	mixed := lb.Concat(countEvery(t, log, lb.EveryDay), countEvery(t, log, ""))
	if _, err := lb.Count(t.Context(), mixed, lb.CountOptions{Every: lb.EveryDay}); err == nil || !strings.Contains(err.Error(), "without periods") {
		t.Errorf("counts with and without periods give %v", err)
	}
}

func TestReadingTimes(t *testing.T) {
	for _, c := range []struct{ header, cells, named, want string }{
		{"created_at", "2024-08-14T23:30:00-02:00", "", "2024-08-15"},
		{"Time·Stamp", "1723593600000", "", "2024-08-14"},
		{"date,time", "2024-08-14,09:30", "date", "2024-08-14"},
		{"season", "1998", "season", "1998"},
		{"date,time", "2024-08-14,09:30", "", "2024-08-14"},
		{"date,tstamp", "2024-08-14,1723593600", "", "choose one with Time"},
		{"when", "2024-08-14", "", "name it with Time"},
		{"time", "1998", "", `line 2, column "time", value "1998": not a date`},
		{"date", "yesterday", "", "not a date"},
		{"date", "03/04/2024", "", "ambiguous date"},
	} {
		source := table("model_a,model_b,winner," + c.header + " A,B,a," + c.cells)
		tally, err := lb.TallyPeriods(t.Context(), source, lb.TallyOptions{}, lb.ReadOptions{Time: c.named})
		got := fmt.Sprint(err)
		if err == nil {
			got = periodValues(history(t, tally, estimatesAlone))
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s under %s gives %s, want %s", c.cells, c.header, got, c.want)
		}
	}

	source := table("model_a,model_b,winner,date A,B,a,2024-08-14 A,B,b, A,B,a,soon A,A,a,1990-01-01")
	tally, err := lb.TallyPeriods(t.Context(), source, lb.TallyOptions{}, lb.ReadOptions{SkipBadRows: true})
	if err != nil {
		t.Fatal(err)
	}
	result := history(t, tally, estimatesAlone)
	if result.Input.SkippedByCause["not a date"] != 1 || result.Overall().Votes != 2 || periodValues(result) != "2024-08-14" {
		t.Errorf("bad and empty times give %+v and the periods %s", result.Input, periodValues(result))
	}
}

func TestTooManyPeriods(t *testing.T) {
	var votes []lb.Vote
	for day := range 2001 {
		votes = append(votes, lb.Vote{A: "A", B: "B", Outcome: lb.WinA, Time: time.Date(2024, 1, 1+day, 0, 0, 0, 0, time.UTC)})
	}
	daily := lb.TallyOptions{Every: lb.EveryDay}
	_, reading := lb.TallyPeriods(t.Context(), logOf(votes, false), daily, lb.ReadOptions{})
	_, ranking := lb.History(t.Context(), tallyOf(t, daily, votes), lb.HistoryOptions{Every: lb.EveryDay})
	for _, err := range []error{reading, ranking} {
		if !errors.Is(err, lb.ErrLimit) || !strings.Contains(err.Error(), "a longer period") {
			t.Errorf("2,001 days give %v", err)
		}
	}
}

func TestATallyWithPeriodsIsEditedAndSaved(t *testing.T) {
	for _, options := range []lb.TallyOptions{
		monthly, {Every: lb.EveryMonth, Cluster: "prompt"},
		{Every: lb.EveryMonth, Cluster: lb.NoClusters}, // which keeps plain votes as counts
	} {
		rng := rand.New(rand.NewPCG(11, 12))
		votes := slices.Concat(spreadOver(rng, 150, messyVotes(rng, 900, true)), messyVotes(rng, 30, true))
		check := func(what string, got *lb.Tally, votes []lb.Vote) {
			t.Helper()
			want := tallyOf(t, options, votes)
			for _, got := range []*lb.Tally{got, restored(t, got)} {
				same(t, what+": the boards", rank(t, got, estimatesAlone.Options), rank(t, want, estimatesAlone.Options))
				same(t, what+": the history", history(t, got, estimatesAlone), history(t, want, estimatesAlone))
			}
		}
		tally := tallyOf(t, options, votes[:400])
		if err := tally.Merge(tallyOf(t, options, votes[400:])); err != nil {
			t.Fatal(err)
		}
		check("merged", tally, votes)

		for _, vote := range votes[:100] {
			late := vote
			late.Time = late.Time.AddDate(1, 0, 0)
			if wrong, right := tally.Remove(late), tally.Remove(vote); !errors.Is(wrong, lb.ErrNoSuchVote) || right != nil {
				t.Fatalf("taking back a vote at the wrong time gives %v, and at the right one %v", wrong, right)
			}
		}
		votes = votes[100:]
		check("after removing", tally, votes)

		if err := tally.DropBefore(time.Date(2024, 3, 20, 0, 0, 0, 0, time.UTC)); err != nil {
			t.Fatal(err)
		}
		votes = slices.DeleteFunc(votes, func(v lb.Vote) bool { return !v.Time.IsZero() && v.Time.Month() < 3 })
		check("after dropping", tally, votes)
	}
	if err := new(lb.Tally).DropBefore(time.Now()); !errors.Is(err, lb.ErrInvalidOptions) {
		t.Errorf("a tally without periods drops them with %v", err)
	}
}

func TestDamagedPeriodsAreRefused(t *testing.T) {
	var saved bytes.Buffer
	if err := tallyOf(t, monthly, inMonth(0, record("A", "B", 7))).WriteJSON(&saved); err != nil {
		t.Fatal(err)
	}
	for old, damaged := range map[string]string{
		`"every":"month"`: `"every":""`,
		`"start":738886`:  `"start":738887`,
		`"dimension":2`:   `"dimension":3`,
		`"dimension":-1,"tag":0,"counts":[[0,1,1,7]]`: `"dimension":-1,"tag":0,"counts":[[0,1,1,6]]`,
		`"dimension":1,"tag":0,"counts":[[0,1,1,7]]`:  `"dimension":1,"tag":0,"counts":[[0,1,2,7]]`,
	} {
		if _, err := lb.ReadTally(strings.NewReader(strings.Replace(saved.String(), old, damaged, 1))); err == nil {
			t.Errorf("a tally opens with %s for %s", damaged, old)
		}
	}
}

func TestTooManyModelsForAHistory(t *testing.T) {
	var votes []lb.Vote
	for i := range 2600 {
		votes = append(votes, inMonth(i%2000, record("A", modelName(i), 1))...)
	}
	tally := tallyOf(t, monthly, votes)
	_, err := lb.History(t.Context(), tally, lb.HistoryOptions{Every: lb.EveryMonth})
	if !errors.Is(err, lb.ErrLimit) || !strings.Contains(err.Error(), "2,601 models") {
		t.Errorf("2,000 months of 2,601 models give %v", err)
	}

	votes = slices.Concat(inMonth(0, votes[:600]), inMonth(1, votes[600:1200]))
	result := history(t, tallyOf(t, monthly, votes), estimatesAlone)
	if result.Changes != nil || warning(result.Warnings, lb.WarnChangesUntested) == nil {
		t.Errorf("1,201 models have the changes %v", result.Changes)
	}
}
