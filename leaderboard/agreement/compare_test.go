package agreement_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/btrank/btrank/leaderboard"
	"github.com/btrank/btrank/leaderboard/agreement"
	"github.com/btrank/btrank/leaderboard/votefile"
	"github.com/btrank/btrank/leaderboard/winrate"
)

var nearly = cmpopts.EquateApprox(0, 1e-9)

// table returns a CSV file whose lines are separated by " / ".
func table(name, lines string) votefile.Source {
	return votefile.FromReader(name, strings.NewReader(strings.ReplaceAll(lines, " / ", "\n")+"\n"))
}

func readBoard(t *testing.T, lines string, options agreement.RankingOptions) agreement.Ranking {
	t.Helper()
	ranking, err := agreement.ReadRanking(t.Context(), "board", table("board.csv", lines), options)
	if err != nil {
		t.Fatal(err)
	}
	return ranking
}

func compare(t *testing.T, rankings ...agreement.Ranking) *agreement.Comparison {
	t.Helper()
	comparison, err := agreement.Compare(t.Context(), rankings, agreement.CompareOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return comparison
}

func message(warnings []leaderboard.Warning, code leaderboard.WarningCode) string {
	if i := slices.IndexFunc(warnings, func(w leaderboard.Warning) bool { return w.Code == code }); i >= 0 {
		return warnings[i].Message
	}
	return ""
}

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("error = %v, want one with %q", err, word)
		}
	}
}

func TestMovesAllowForEntrantsAndShifts(t *testing.T) {
	entry := func(rank int, model string, rating float64, votes int64) leaderboard.Entry {
		return leaderboard.Entry{Rank: rank, Group: 1, Model: model, Rating: rating, Votes: votes}
	}
	yesterday := leaderboard.Board{Entries: []leaderboard.Entry{
		entry(1, "ash", 1100, 10), entry(2, "birch", 1000, 10), entry(3, "cedar", 900, 10), entry(4, "old", 800, 5),
	}}
	today := leaderboard.Board{Entries: []leaderboard.Entry{
		entry(1, "new", 1300, 9), entry(2, "ash", 1000, 15), entry(3, "cedar", 870, 12), entry(4, "birch", 830, 10),
	}}
	got := compare(t, agreement.FromBoard("yesterday", &yesterday), agreement.FromBoard("today", &today))
	want := []agreement.Correlation{{
		Left: "yesterday", Right: "today", Shared: 3, Spearman: new(0.5), Kendall: new(1.0 / 3),
		OnlyLeft: []string{"old"}, OnlyRight: []string{"new"},
		Moves: []agreement.Move{
			{Model: "ash", RankLeft: 1, RankRight: 2, Places: 0, RatingChange: new(0.0), NewVotes: new(int64(5))},
			{Model: "cedar", RankLeft: 3, RankRight: 3, Places: 1, RatingChange: new(70.0), NewVotes: new(int64(2))},
			{Model: "birch", RankLeft: 2, RankRight: 4, Places: -1, RatingChange: new(-70.0), NewVotes: new(int64(0))},
		},
	}}
	if diff := cmp.Diff(want, got.Results, nearly); diff != "" {
		t.Error(diff)
	}

	var saved bytes.Buffer
	if err := got.WriteJSON(&saved); err != nil {
		t.Fatal(err)
	}
	if read, err := agreement.ReadComparison(&saved); err != nil || !cmp.Equal(got, read) {
		t.Errorf("read back %+v, %v", read, err)
	}
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	truth := agreement.FromScores("truth", map[string]float64{"ash": 3, "birch": 2, "cedar": 1, "none": math.NaN()})
	for name, c := range map[string]struct {
		lines   string
		options agreement.RankingOptions
	}{
		"scores":                  {lines: "Model,Arena Score / cedar,900 / ash,1100 / birch,1000"},
		"ranks":                   {lines: "rank,name / 3,cedar / 1,ash / 2,birch"},
		"ranks from 0":            {lines: "rank,name / 2,cedar / 0,ash / 1,birch"},
		"ranks by another name":   {lines: "Model,Rank* (UB) / ash,1 / birch,2 / cedar,3"},
		"a score named for ranks": {lines: "model,mean_reciprocal_rank / ash,0.9 / birch,0.5 / cedar,0.2"},
		"any second column":       {lines: "pass@1,model / 30%,cedar / 90%,ash / 50.5%,birch"},
		"low is good":             {lines: "rank,model,score / 1,ash,0.1 / 2,birch,0.2 / 3,cedar,0.3"},
		"shared ranks":            {lines: "rank,model,elo / 1,ash,1100 / 1,birch,1099 / 3,cedar,900"},
		"a maker's group":         {lines: "model,group,elo / ash,x,1100 / birch,y,1000 / cedar,z,900"},
		"an unscored model":       {lines: "model,elo / ash,3 / birch,2 / cedar,1 / oak,"},
		"named columns": {
			"llm,elo,mmlu / ash,1,3 / birch,2,2 / cedar,3,1",
			agreement.RankingOptions{Columns: map[string]string{"model": "llm", "score": "gpqa|mmlu"}},
		},
		"a slice of any column": {
			"day,model,elo / 1,ash,1 / 1,birch,2 / 2,ash,3 / 2,birch,2 / 2,cedar,1",
			agreement.RankingOptions{Slice: "day=2"},
		},
		"a filter": {
			"model,elo,votes / ash,3,9 / birch,2,9 / cedar,1,9 / oak,5,1",
			agreement.RankingOptions{Where: []string{"votes>1"}},
		},
		"a skipped row": {"model,elo / ash,3 / birch,2 / cedar,1 / oak,soon",
			agreement.RankingOptions{SkipBadRows: true}},
		"our overall board": {
			lines: "dimension,value,rank,model,rating / topic,x,1,cedar,9 / " +
				"overall,all,1,ash,3 / overall,all,2,birch,2 / overall,all,3,cedar,1",
		},
		"our slice of one baseline": {
			"dimension,value,baseline,rank,model,win_rate / language,C#,oak,1,cedar,1 / " +
				"language,C#,ash,1,ash,.5 / language,C#,ash,2,birch,.4 / language,C#,ash,3,cedar,.3",
			agreement.RankingOptions{Slice: "language=C##baseline=ash"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := compare(t, truth, readBoard(t, c.lines, c.options)).Results[0]
			if got.Shared != 3 || len(got.OnlyLeft)+len(got.OnlyRight) > 0 || *got.Spearman != 1 || *got.Kendall != 1 {
				t.Errorf("got %+v with Spearman %v", got, *got.Spearman)
			}
			if last := got.Moves[2]; last.Model != "cedar" || last.RankRight != 3 || last.NewVotes != nil {
				t.Errorf("last move = %+v", last)
			}
		})
	}
}

func TestRanksStayAsWritten(t *testing.T) {
	excerpt := readBoard(t, "model,rank / ash,4 / birch,9 / cedar,30", agreement.RankingOptions{})
	got := compare(t, excerpt, readBoard(t, "model,rank / cedar,1 / ash,2.5 / birch,2.5", agreement.RankingOptions{}))
	want := []agreement.Move{
		{Model: "cedar", RankLeft: 30, RankRight: 1, Places: 2},
		{Model: "ash", RankLeft: 4, RankRight: 2, Places: -1},
		{Model: "birch", RankLeft: 9, RankRight: 2},
	}
	if diff := cmp.Diff(want, got.Results[0].Moves); diff != "" {
		t.Error(diff)
	}
}

func TestBadTables(t *testing.T) {
	for _, c := range []struct {
		lines   string
		options agreement.RankingOptions
		words   []string
	}{
		{lines: "model_a,model_b,winner / ash,birch,tie", words: []string{"not a board", "rank them first"}},
		{lines: "model,elo / ash,1 / ash,2", words: []string{"line 3", "repeated model"}},
		{lines: "model,elo / ash,high", words: []string{"line 2", `"elo"`, `"high"`}},
		{lines: "model,elo / ,1", words: []string{"line 2", "empty name"}},
		{"model,elo / ash,1", agreement.RankingOptions{Where: []string{"elo>1"}}, []string{"no models"}},
		{"model,elo / ash,1", agreement.RankingOptions{Columns: map[string]string{"score": "eloo"}},
			[]string{`"eloo"`, `"elo"`}},
		{"model,elo / ash,1", agreement.RankingOptions{Columns: map[string]string{"winner": "elo"}},
			[]string{"no role"}},
		{"model,elo / ash,1", agreement.RankingOptions{Slice: "topic=x"}, []string{`"topic"`}},
		{"dimension,value,model,rating / topic,x,ash,1", agreement.RankingOptions{Slice: "topic=y"},
			[]string{"topic=y", "topic=x"}},
	} {
		_, err := agreement.ReadRanking(t.Context(), "board", table("board.csv", c.lines), c.options)
		wantError(t, err, c.words...)
	}
}

func TestGroupsHaveNoOrderBetweenThem(t *testing.T) {
	split := readBoard(t,
		"dimension,value,group,rank,model,rating / overall,all,1,1,ash,1010 / overall,all,1,2,birch,1000 / "+
			"overall,all,1,3,cedar,990 / overall,all,2,1,x,1500 / overall,all,2,2,y,500", agreement.RankingOptions{})
	joined := readBoard(t, "model,rating / ash,1210 / birch,1200 / cedar,1190 / x,1100 / y,100",
		agreement.RankingOptions{})
	got := compare(t, split, joined)
	if r := got.Results[0]; r.Shared != 5 || *r.Spearman != 1 {
		t.Errorf("shared %d, Spearman %v", r.Shared, *r.Spearman)
	}
	for _, move := range got.Results[0].Moves {
		if move.Places != 0 || math.Abs(*move.RatingChange) > 1e-9 {
			t.Errorf("%s moved %d places and %v points", move.Model, move.Places, *move.RatingChange)
		}
	}
	if text := message(got.Warnings, leaderboard.WarnDisconnected); !strings.Contains(text, `"x" and "y"`) {
		t.Errorf("warning = %q", text)
	}
}

func TestMethodChange(t *testing.T) {
	result := func(method leaderboard.Method) agreement.Ranking {
		boards := []leaderboard.Board{{Dimension: "overall", Value: "all",
			Entries: []leaderboard.Entry{{Model: "ash"}}}}
		ranking, err := agreement.FromResult("r", &leaderboard.Result{Method: method, Boards: boards}, "")
		if err != nil {
			t.Fatal(err)
		}
		return ranking
	}
	boards := []winrate.Board{{Dimension: "overall", Value: "all", Baseline: "ash",
		Entries: []winrate.Entry{{Model: "ash"}}}}
	rates, err := agreement.FromWinRates("w", &winrate.Result{Boards: boards}, "")
	if err != nil {
		t.Fatal(err)
	}
	for want, other := range map[string]agreement.Ranking{
		"":                            result(leaderboard.Method{Aligned: true}),
		`ties went from "" to "drop"`: result(leaderboard.Method{Ties: leaderboard.TiesDrop}),
		`where went from unset to ["n>=2"]`: result(leaderboard.Method{
			Reading: leaderboard.Reading{Where: []string{"n>=2"}},
		}),
		"win rates": rates,
	} {
		comparison := compare(t, result(leaderboard.Method{}), other)
		if got := message(comparison.Warnings, agreement.WarnMethodChanged); !strings.Contains(got, want) ||
			(got == "") != (want == "") {
			t.Errorf("warning = %q, want %q", got, want)
		}
		if r := comparison.Results[0]; r.Spearman != nil || r.Kendall != nil ||
			(r.Moves[0].RatingChange == nil) != (want == "win rates") {
			t.Errorf("one shared model gave %+v", r)
		}
	}
}

func TestSpellings(t *testing.T) {
	rankings := []agreement.Ranking{
		agreement.FromScores("left", map[string]float64{"GPT-4": 3, "ash": 2, "oak": 1}),
		agreement.FromScores("right", map[string]float64{"gpt4": 3, "ash": 2, "oak": 1}),
	}
	if text := message(compare(t, rankings...).Warnings, leaderboard.WarnSimilarNames); !strings.Contains(text,
		"differently") {
		t.Errorf("warning = %q", text)
	}
	options := agreement.CompareOptions{Rename: map[string]string{"gpt4": "GPT-4"}, Exclude: []string{"oak", "elm"}}
	got, err := agreement.Compare(t.Context(), rankings, options)
	if err != nil || got.Results[0].Shared != 2 ||
		!strings.Contains(message(got.Warnings, leaderboard.WarnUnknownName), "1 name") {
		t.Errorf("got %+v, %v", got, err)
	}

	_, err = agreement.Compare(t.Context(), rankings, agreement.CompareOptions{Rename: map[string]string{"oak": "ash"}})
	wantError(t, err, `"ash" twice`)
	_, err = agreement.Compare(t.Context(), rankings, agreement.CompareOptions{Exclude: []string{"oak", "ash"}})
	wantError(t, err, "share no model")

	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := agreement.Compare(stopped, rankings, agreement.CompareOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestARowOfTotalsIsNoModel(t *testing.T) {
	board := readBoard(t, "model,elo / ash,3 / birch,2 / cedar,1 / Total,6", agreement.RankingOptions{})
	got := compare(t, board, board)
	if got.Results[0].Shared != 3 || !strings.Contains(message(got.Warnings, leaderboard.WarnSkippedRows), `"Total"`) {
		t.Errorf("%d models are shared, with the warnings %v", got.Results[0].Shared, got.Warnings)
	}
}

func TestABoardWarnsOfNullsAndIdleFilters(t *testing.T) {
	board := readBoard(t, "model,elo / ash,3 / NA,2", agreement.RankingOptions{Where: []string{"model!=Ash"}})
	for _, code := range []leaderboard.WarningCode{leaderboard.WarnNullLikeName, leaderboard.WarnFilterIdle} {
		if message(compare(t, board, board).Warnings, code) == "" {
			t.Errorf("no %s", code)
		}
	}
}

func TestNilAndZeroValuesAreRefused(t *testing.T) {
	_, nilResult := agreement.FromResult("x", nil, "")
	_, zeroResult := agreement.FromResult("x", new(leaderboard.Result), "")
	_, nilRates := agreement.FromWinRates("x", nil, "")
	_, zeroRates := agreement.FromWinRates("x", new(winrate.Result), "")
	_, zeroRanking := agreement.Compare(t.Context(), []agreement.Ranking{{}, agreement.FromBoard("x", nil)},
		agreement.CompareOptions{})
	_, zeroSource := agreement.ReadRanking(t.Context(), "x", leaderboard.Source{}, agreement.RankingOptions{})
	_, zeroRater := agreement.Measure(t.Context(), agreement.Rater{}, nil, agreement.Options{Label: []string{"x", "y"}})
	_, zeroVotes := winrate.Measure(t.Context(), leaderboard.Source{}, winrate.Options{})
	for i, err := range []error{nilResult, zeroResult, nilRates, zeroRates, zeroRanking, zeroSource, zeroRater,
		zeroVotes} {
		if err == nil {
			t.Errorf("call %d gave no error", i+1)
		}
	}
	var rates *winrate.Result
	if rates.Overall().Entry("ash") != nil || rates.AllWarnings() != nil {
		t.Error("a nil result holds something")
	}
}
