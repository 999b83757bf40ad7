package winrate_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/votefile"
	"github.com/btrank/btrank/leaderboard/winrate"
)

// file returns a source whose lines are separated by " / ".
func file(lines ...string) leaderboard.Source {
	return votefile.FromReader("input",
		strings.NewReader(strings.ReplaceAll(strings.Join(lines, "\n"), " / ", "\n")+"\n"))
}

// judgment returns a record that oak judged. more holds further fields.
func judgment(uid, model, first, second string, more ...string) string {
	return fmt.Sprintf(`{"uid": %q, "judge": "oak", "model": %q, "games": [{"score": %q}, {"score": %q}]%s}`,
		uid, model, first, second, strings.Join(append([]string{""}, more...), ", "))
}

func measure(t *testing.T, source leaderboard.Source, options winrate.Options) *winrate.Result {
	t.Helper()
	result, err := winrate.Measure(t.Context(), source, options)
	if err != nil {
		t.Fatal(err)
	}
	if in := result.Input; in.Rows != in.Used+in.Filtered+in.Skipped {
		t.Errorf("the rows do not add up: %+v", in)
	}
	return result
}

// summary words every board: its slice and baseline, then each model's rank, rate, prompts, votes and unjudged.
func summary(result *winrate.Result) string {
	var lines []string
	for _, board := range result.Boards {
		line := board.Value + " v " + board.Baseline + ":"
		for _, e := range board.Entries {
			if e.Model != board.Baseline {
				line += fmt.Sprintf(" #%d %s %.4g %d/%d/%d", e.Rank, e.Model, e.WinRate, e.Prompts, e.Votes, e.Unjudged)
			}
		}
		lines = append(lines, line)
	}
	for _, warning := range result.Warnings {
		lines = append(lines, fmt.Sprint(warning.Code, warning.Models))
	}
	return strings.Join(lines, "; ")
}

func TestEveryScore(t *testing.T) {
	// In the second game the model is A. The first is a tie, of weight 1.
	for score, want := range map[string]float64{
		"A>>B": 3.5 / 4, "B<<A": 3.5 / 4, "A>B": 0.75, "B<A": 0.75, "A=B": 0.5, "B=A": 0.5,
		"A<B": 0.25, "B>A": 0.25, "A<<B": 0.5 / 4, "B>>A": 0.5 / 4, "[[A > B]]": 0.75,
	} {
		board := measure(t, file(judgment("1", "second", "A=B", score), judgment("1", "first", score, "A=B")),
			winrate.Options{}).Overall()
		if second, first := board.Entry("second").WinRate, board.Entry("first").WinRate; second != want ||
			first != 1-want {
			t.Errorf("%s gives %v in the second game and %v in the first, want %v and %v",
				score, second, first, want, 1-want)
		}
	}
}

func TestBoards(t *testing.T) {
	const birch, elm = `"baseline": "birch"`, `"baseline": "elm"`
	worked := judgment("1", "ash", "B>>A", "B>A", birch)
	twoBaselines := []string{worked, judgment("2", "ash", "A=B", "A=B", birch), judgment("3", "ash", "A>B", "B>A", elm)}
	type read = leaderboard.ReadOptions
	for name, c := range map[string]struct {
		lines   []string
		options winrate.Options
		want    string
	}{
		"a strong win and a plain loss": {[]string{worked}, winrate.Options{}, "all v birch: #1 ash 0.75 1/2/0"},
		"the same at weight 1": {[]string{worked}, winrate.Options{StrongWeight: 1},
			"all v birch: #1 ash 0.5 1/2/0"},
		"gaps": {
			[]string{
				worked, `{"uid": "2", "model": "ash", "baseline": "birch", "games": [{"score": "A>B"}, null]}`,
				`{"uid": "3", "model": "ash", "baseline": "birch", "games": [{"score": null}, {"score": "A>B"}]}`,
				`{"uid": "4", "model": "ash", "baseline": "birch", "games": [{"score": "A>B"}]}`,
				`{"uid": "4", "model": "fir", "baseline": "birch", "games": null}`,
			},
			winrate.Options{}, "all v birch: #1 ash 0.75 1/2/3; unjudged[ash fir]",
		},
		"no baseline named": {[]string{judgment("1", "ash", "A>B", "A=B")}, winrate.Options{},
			"all v (baseline): #2 ash 0.25 1/2/0"},
		"named by option": {[]string{judgment("1", "ash", "A>B", "A=B")}, winrate.Options{Baseline: "fir"},
			"all v fir: #2 ash 0.25 1/2/0"},
		"two baselines": {
			twoBaselines, winrate.Options{},
			"all v birch: #1 ash 0.6667 2/4/0; all v elm: #2 ash 0 1/2/0; several_baselines[birch elm]",
		},
		"one of two baselines": {twoBaselines, winrate.Options{Baseline: "elm"}, "all v elm: #2 ash 0 1/2/0"},
		"the judge": {
			[]string{worked, judgment("1", "oak", "B>A", "A>B", birch), judgment("1", "birch", "A=B", "A=B", birch)},
			winrate.Options{},
			"all v birch: #1 ash 0.75 1/2/0; self_votes[birch]; judge_left_out[oak]",
		},
		"the judge kept": {
			[]string{worked, judgment("1", "oak", "B>A", "A>B", birch)}, winrate.Options{KeepJudge: true},
			"all v birch: #1 oak 1 1/2/0 #2 ash 0.75 1/2/0",
		},
		"topics joined": {
			twoBaselines[:2], winrate.Options{Read: read{Join: leaderboard.Records("topics",
				[][]string{{"uid", "category"}, {"1", "Games"}}), JoinOn: "uid"}},
			"all v birch: #1 ash 0.6667 2/4/0; Games v birch: #1 ash 0.75 1/2/0; join_unmatched[]; " +
				"missing_slice_value[]",
		},
		"reading options on judgments": {
			[]string{
				worked, worked, judgment("2", "Ash", "A=B", "even", birch), judgment("3", "ash", "A>B", "A>B", birch),
				judgment("4", "fir", "A>B", "A>B", birch), judgment("5", "ash", "A>>>B", "A>B", birch),
			},
			winrate.Options{Read: read{
				Unique: "uid", Rename: map[string]string{"Ash": "ash"}, Labels: map[string]string{"even": "tie"},
				Where: []string{"uid!=3"}, Exclude: []string{"fir", "yew"}, SkipBadRows: true,
			}},
			"all v birch: #1 ash 0.6667 2/4/0; skipped_rows[]; repeated_votes[]; unknown_name[]",
		},
		"prompts under two names": {
			[]string{worked, strings.Replace(worked, "uid", "question_id", 1),
				judgment("2", "ash", "A=B", "A=B", birch)}, winrate.Options{},
			"all v birch: #1 ash 0.7 2/6/0",
		},
		"a cluster of prompts": {twoBaselines[:2], winrate.Options{Cluster: "judge"},
			"all v birch: #1 ash 0.6667 1/4/0"},
		"plain votes on either side": {
			[]string{"question_id,model_a,model_b,winner / 1,ash,birch,a / 1.0,birch,ash,tie (bothbad) / " +
				"2,birch,fir,a / 2,ash,fir,a / 2,yew,fir,b"},
			winrate.Options{Baseline: "birch"},
			"all v birch: #1 ash 0.75 1/2/0 #3 fir 0 1/1/0; other_pairs[]; never_met[yew]",
		},
		"the model in every vote": {
			[]string{"a,b,winner,count,weight,judge / ash,birch,a,3,1,x / birch,ash,a,1,9,x / birch,fir,b,1,1,fir"},
			winrate.Options{}, "all v birch: #2 ash 0.25 4/4/0; judge_left_out[fir]",
		},
		"scores in slices by side": {
			[]string{"a,b,score,language_a,language_b / ash,birch,0.8,Go,Go / birch,ash,0.4,Go,C"},
			winrate.Options{Baseline: "birch"}, "all v birch: #1 ash 0.7 2/2/0; Go v birch: #1 ash 0.8 1/1/0",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := summary(measure(t, file(c.lines...), c.options)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	const plain = "a,b,winner / ash,birch,a / birch,fir,b / fir,ash,tie"
	raw := judgment("1", "ash", "A>B", "A>B", `"baseline": "birch"`)
	columns := func(role, name string) leaderboard.ReadOptions {
		return leaderboard.ReadOptions{Columns: map[string]string{role: name}}
	}
	for _, c := range []struct {
		lines   string
		options winrate.Options
		kind    error
		want    string
	}{
		{plain, winrate.Options{Baseline: "brich"}, leaderboard.ErrNoVotes, `did you mean "birch"`},
		{raw, winrate.Options{Baseline: "sequoia"}, leaderboard.ErrNoVotes, `choose among "birch"`},
		{plain, winrate.Options{}, leaderboard.ErrInvalidOptions, "Baseline"},
		{"a,b,winner / ash,birch,a", winrate.Options{}, leaderboard.ErrInvalidOptions, `both "ash" and "birch"`},
		{plain, winrate.Options{Baseline: "ash", By: []string{"topic"}}, nil, `no column "topic"`},
		{plain, winrate.Options{Baseline: "ash", Read: columns("model", "a")}, leaderboard.ErrInvalidOptions,
			"raw judgments"},
		{raw, winrate.Options{Read: columns("winner", "uid")}, leaderboard.ErrInvalidOptions, `role "winner"`},
		{raw, winrate.Options{StrongWeight: math.NaN()}, leaderboard.ErrInvalidOptions, "StrongWeight"},
		{raw + " / " + judgment("2", "ash", "A>B", "AB"), winrate.Options{}, leaderboard.ErrBadVote,
			`line 2, column "games.1.score", value "AB"`},
		{judgment("", "ash", "A>B", "A>B"), winrate.Options{}, leaderboard.ErrBadVote, "empty prompt"},
		{judgment("1", "", "A>B", "A>B"), winrate.Options{}, leaderboard.ErrBadVote, "empty name"},
		{`{"model": "ash", "games": [{"score": "A>B"}, {"score": "A>B"}, {"score": "A>B"}]}`, winrate.Options{},
			leaderboard.ErrBadVote, "third game"},
		{judgment("1", "ash", "A>B", ""), winrate.Options{}, leaderboard.ErrNoVotes, `lacks a "score"`},
		{judgment("1", "oak", "A>B", "A>B"), winrate.Options{}, leaderboard.ErrNoVotes, "KeepJudge"},
		{"model,games / ash,2", winrate.Options{}, nil, "JSON Lines"},
	} {
		_, err := winrate.Measure(t.Context(), file(c.lines), c.options)
		if err == nil || !strings.Contains(err.Error(), c.want) || c.kind != nil && !errors.Is(err, c.kind) {
			t.Errorf("error = %v, want %q of kind %v", err, c.want, c.kind)
		}
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := winrate.Measure(stopped, file(raw), winrate.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestPromptsAreResampledWhole(t *testing.T) {
	for header, want := range map[string]float64{"question_id": 0.112, "note": 0.035} {
		records := [][]string{{header, "a", "b", "winner"}}
		for vote := range 200 {
			records = append(records, []string{fmt.Sprint(vote / 10), "ash", "birch", []string{"a", "b"}[vote/100]})
		}
		e := measure(t, leaderboard.Records("votes", records),
			winrate.Options{Baseline: "birch", Resamples: 4000}).Overall().Entry("ash")
		if got := (*e.Upper - *e.Lower) / (2 * 1.96); math.Abs(got/want-1) > 0.12 {
			t.Errorf("with a column %s the standard error is %.3f, want near %v", header, got, want)
		}
	}
}

func TestResultOwesNothingToOrderWorkersOrOtherModels(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var records [][]string
	for range 3000 {
		records = append(records, []string{
			fmt.Sprint(rng.IntN(200)), fmt.Sprint("m", rng.IntN(4)), "base", fmt.Sprint(rng.Float64()),
			fmt.Sprint(0.1 + rng.Float64()), fmt.Sprint(rng.IntN(3)),
		})
	}
	run := func(workers int, exclude ...string) *winrate.Result {
		source := leaderboard.Records("votes",
			slices.Concat([][]string{{"uid", "a", "b", "score", "weight", "topic"}}, records))
		return measure(t, source, winrate.Options{Workers: workers, Read: leaderboard.ReadOptions{Exclude: exclude}})
	}
	first := run(1)
	slices.Reverse(records)
	if diff := cmp.Diff(first, run(4)); diff != "" {
		t.Error(diff)
	}
	with, without := *first.Overall().Entry("m3"), *run(2, "m0").Overall().Entry("m3")
	if with.Rank = without.Rank; !cmp.Equal(with, without) {
		t.Errorf("leaving another model out moved %+v to %+v", with, without)
	}

	var saved bytes.Buffer
	if err := first.WriteJSON(&saved); err != nil {
		t.Fatal(err)
	}
	if read, err := winrate.ReadResult(&saved); err != nil || !cmp.Equal(first, read) {
		t.Errorf("the saved result reads back differently: %v", err)
	}
}

// Each model is one simulated trial. A prompt's later votes repeat its first 70% of the time.
func TestIntervalsCover(t *testing.T) {
	const trials = 1000
	for _, c := range []struct {
		rate           float64
		prompts, votes int
	}{{0.05, 20, 1}, {0.05, 20, 2}, {0.5, 30, 2}, {0.3, 100, 2}, {0.9, 60, 3}, {0.03, 30, 10}} {
		rng := rand.New(rand.NewPCG(uint64(c.prompts), uint64(c.votes)))
		records := [][]string{{"uid", "a", "b", "winner"}}
		for trial := range trials {
			for prompt := range c.prompts {
				first := rng.Float64() < c.rate
				for range c.votes {
					won := first
					if rng.Float64() > 0.7 {
						won = rng.Float64() < c.rate
					}
					records = append(records,
						[]string{fmt.Sprint(prompt), fmt.Sprint(trial), "base",
							map[bool]string{true: "a", false: "b"}[won]})
				}
			}
		}
		covered := 0
		for _, e := range measure(t, leaderboard.Records("simulated", records), winrate.Options{}).Overall().Entries {
			if e.Lower != nil && *e.Lower <= c.rate && c.rate <= *e.Upper {
				covered++
			}
		}
		t.Logf("%+v: covered %d of %d", c, covered, trials)
		// Where most trials have no winning prompt, or one, coverage can only be far too low or a little too high.
		if covered < 930 || covered > 975 && c.rate > 0.05 {
			t.Errorf("%+v: 95%% intervals covered %d of %d", c, covered, trials)
		}
	}
}
