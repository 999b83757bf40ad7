package leaderboard_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	lb "github.com/btrank/btrank/leaderboard"
)

func modelTable(t *testing.T, lines string) *lb.ModelTable {
	t.Helper()
	models, err := lb.ReadModels(t.Context(), table(lines))
	if err != nil {
		t.Fatal(err)
	}
	return models
}

// Hiding is the other way to leave models off a board, and is done while the board is made.
func TestOnlyListsAsHidingTheOthersDoes(t *testing.T) {
	tally := tallyOf(t, lb.TallyOptions{}, messyVotes(rand.New(rand.NewPCG(1, 2)), 1500, false))
	lines, closed := "model,licence", []string{}
	for i, e := range rank(t, tally, lb.Options{Resamples: lb.NoResamples}).Overall().Entries {
		lines += " " + e.Model + "," + []string{"closed", "open"}[i%2]
		if i%2 == 0 {
			closed = append(closed, e.Model)
		}
	}
	options := lb.Options{HeadToHead: true, Models: modelTable(t, lines)}
	all := rank(t, tally, options)
	before := jsonOf(t, all)
	hidden := rank(t, tally, lb.Options{HeadToHead: true, Hide: closed})
	options.Only = []string{"licence=open"}
	only := rank(t, tally, options)
	later, err := all.WithModels(nil, "licence=open")
	if err != nil {
		t.Fatal(err)
	}

	same(t, "win rates", only.WinRates, hidden.WinRates)
	same(t, "the later win rates", later.WinRates, hidden.WinRates)
	same(t, "the later models", later.Models, only.Models)
	for i, want := range hidden.Boards {
		same(t, want.Value, only.Boards[i].Entries, want.Entries)
		same(t, want.Value+", later", later.Boards[i].Entries, want.Entries)
		same(t, want.Value+", head to head", only.Boards[i].HeadToHead, want.HeadToHead)
	}
	judged := func(h lb.HeadToHead) bool { return h.Ahead != "" }
	if pairs := later.Overall().HeadToHead; len(pairs) == 0 || slices.ContainsFunc(pairs, judged) {
		t.Errorf("the later pairs are %+v", pairs)
	}
	if warning(later.Warnings, lb.WarnVerdictsDropped) == nil || warning(only.Warnings, lb.WarnVerdictsDropped) != nil {
		t.Errorf("the warnings are %+v, and later %+v", only.Warnings, later.Warnings)
	}
	if jsonOf(t, all) != before {
		t.Error("WithModels changed the result that it was to copy")
	}
}

func TestOnlyMovesNoRatingOfAnAlignedBoard(t *testing.T) {
	earlier := rankVotes(t, lb.Options{}, record("A", "B", 5, 5), record("B", "C", 5, 5))
	votes := slices.Concat(record("A", "B", 9, 1), record("B", "C", 6, 4))
	want := rankVotes(t, lb.Options{AlignTo: earlier}, votes).Overall().Entry("C").Rating
	options := lb.Options{AlignTo: earlier, Models: modelTable(t, "model A B C"), Only: []string{"model!=A"}}
	near(t, "the rating", rankVotes(t, options, votes).Overall().Entry("C").Rating, want, 0)
}

func TestOnlyKeepsTheChangesAndStandoutsOfListedModels(t *testing.T) {
	sliced := stepVotes()
	for i := range sliced {
		sliced[i].Count *= 10
		sliced[i].Tags = map[string]string{"topic": sliced[i].Time.Month().String()}
	}
	for only, want := range map[string]bool{"model=A": true, "model!=A": false} {
		options := lb.Options{Models: modelTable(t, "model A B C"), Only: []string{only}}
		changes := history(t, tallyOf(t, monthly, stepVotes()), lb.HistoryOptions{Options: options}).Changes
		options.Pool = true
		standouts := rankVotes(t, options, sliced).Dimensions[0].Standouts
		isA := func(s lb.Standout) bool { return s.Model == "A" }
		if changes == nil || len(changes) > 0 != want || slices.ContainsFunc(standouts, isA) != want {
			t.Errorf("%s gives the changes %+v and the standouts %+v", only, changes, standouts)
		}
	}
}

func TestModelsAreNamedAsVotesAre(t *testing.T) {
	votes := table("winner,loser old,caf\u00e9 caf\u00e9,007 007,oak oak,ash")
	tally := read(t, votes, lb.TallyOptions{}, lb.ReadOptions{Rename: map[string]string{"old": "ash"}})
	models := modelTable(t, "Size,MODEL,,maker,__index_level_0__ 007,old,0,N,0 ·1.50·,cafe\u0301·,1,,1 ,007,2,NA,2 1,7,3,x,3 ,,,, 9,unvoted,4,x,4")
	result := rank(t, tally, lb.Options{Models: models})
	same(t, "the fields", result.Method.Fields, []string{"Size", "maker"})
	want := []lb.Model{
		{Model: "007", Fields: map[string]string{"Size": "", "maker": "NA"}},
		{Model: "ash", Fields: map[string]string{"Size": "007", "maker": "N"}},
		{Model: "caf\u00e9", Fields: map[string]string{"Size": "1.50", "maker": ""}},
	}
	same(t, "the models", result.Models, want)
	if w := warning(result.Warnings, lb.WarnUndescribedModels); w == nil || !slices.Equal(w.Models, []string{"oak"}) {
		t.Errorf("the warning is %+v", w)
	}

	// Nothing shows that a model which the table lacks meets a condition, even one with !=.
	result = rank(t, tally, lb.Options{Models: models, Only: []string{"maker!=n"}})
	same(t, "the models that are left", result.Models, want)
	if result.Overall().Entry("oak") != nil || warning(result.Warnings, lb.WarnFilterIdle) == nil {
		t.Errorf("the result is %s", jsonOf(t, result))
	}
}

func TestAHiddenModelLeavesNoTraceAmongTheModels(t *testing.T) {
	result := rankVotes(t, lb.Options{
		Hide: []string{"ash", "unknown"}, Only: []string{"model!=ash", "model!~^a.h$"},
		Models: modelTable(t, "model,base,city ash,none,Skunk oak,ash·(tuned),Washington elm,oak,"),
	}, record("ash", "oak", 3, 1), record("oak", "elm", 2, 2), record("unknown", "elm", 1, 1))
	saved := strings.Replace(jsonOf(t, result), "Washington", "", 1)
	for _, trace := range []string{"ash", "a.h", "Skunk", "unknown"} {
		if strings.Contains(saved, trace) {
			t.Errorf("%s stands in %s", trace, saved)
		}
	}
	same(t, "the fields", result.Models[1].Fields, map[string]string{"base": "(hidden) (tuned)", "city": "Washington"})
}

func TestModelTablesThatAreRefused(t *testing.T) {
	tally := read(t, table("winner,loser a,b b,c"), lb.TallyOptions{}, lb.ReadOptions{Rename: map[string]string{"c": "a"}})
	for _, test := range []struct{ lines, only, want string }{
		{"name,maker a,x", "", `no column "model"`},
		{"model,maker,Maker a,x,y", "", `2 columns are called "maker"`},
		{"model,maker a,x b,y a·,x", "", `line 4, column "model", value "a": this model is also on line 2`},
		{"model,maker a,x c,y", "", "also on line 2 under another name"},
		{"model,maker a,x ,y", "", "line 3"},
		{"model,maker a,x", "mkaer=x", `did you mean "maker"`},
		{"model,maker a,x", "maker", `Only "maker": write`},
		{"model,maker a,x", "maker=X", "leaves no model to list"},
		{"model,maker A,x", "maker=x", "has none of the names"},
		{"model,price a,1 b,free", "price<2", `line 3, column "price", value "free": not a number`},
	} {
		models, err := lb.ReadModels(t.Context(), table(test.lines))
		if err == nil {
			_, err = lb.Rank(t.Context(), tally, lb.Options{Models: models, Only: strings.Fields(test.only)})
		}
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v gives %v", test, err)
		}
	}
	if err := (lb.Options{Only: []string{"maker=x"}}).Check(lb.TallyOptions{}); !errors.Is(err, lb.ErrInvalidOptions) {
		t.Errorf("a condition without a table gives %v", err)
	}
}
